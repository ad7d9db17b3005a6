use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

use chainward_engine::{Operation, Outcome};

use crate::fields::Fields;

/// How much of the end of a saved output is read. A runner's summary comes last.
const SAVED_OUTPUT_LIMIT: u64 = 16 << 20;

/// The outcome in a `PostToolUse`, which does not always mean success.
pub(super) fn finished(operation: &Operation, payload: &mut Fields) -> Outcome {
    let mut response = payload.take_object("tool_response");
    match operation {
        Operation::Shell { background, .. } => shell(&mut response, *background),
        Operation::Read(_) => {
            Outcome { partial: is_partial(payload, &response.object("file")), ..Outcome::default() }
        }
        Operation::LoadSkill(_) => {
            Outcome { failed: response.get("success") == Some(false), ..Outcome::default() }
        }
        Operation::Inert => Outcome { background: response.flag("isAsync"), ..Outcome::default() },
        Operation::Edit(_) | Operation::Opaque => Outcome::default(),
    }
}

/// The outcome in a `PostToolUseFailure`.
pub(super) fn failed(payload: &mut Fields) -> Outcome {
    let mut output = payload.take_text("error");
    let first = output.split_inclusive('\n').next().unwrap_or_default();
    let exit_code = first.strip_prefix("Exit code ").and_then(|code| code.trim().parse().ok());
    if exit_code.is_some() {
        output.drain(..first.len());
    }
    Outcome {
        exit_code,
        failed: true,
        interrupted: payload.flag("is_interrupt") || output.starts_with("Command timed out after "),
        partial: output.contains(" characters truncated] ...\n"),
        output,
        background: false,
    }
}

fn shell(response: &mut Fields, started_in_background: bool) -> Outcome {
    let background = started_in_background || response.has("backgroundTaskId");
    let interrupted = response.flag("interrupted") || response.has("timedOutAfterMs");
    // The client excuses exit code 1 from `grep`, `diff` and `test`, and says so.
    let failed = response.has("returnCodeInterpretation");
    let saved = response.text("persistedOutputPath");
    let output = saved.as_deref().and_then(|path| read_end(path).ok()).unwrap_or_else(|| {
        let mut output = response.take_text("stdout");
        let errors = response.take_text("stderr");
        if !errors.is_empty() {
            output.extend(["\n", &errors]);
        }
        output
    });
    Outcome {
        output,
        exit_code: (!background && !interrupted).then_some(failed.into()),
        failed,
        background,
        interrupted,
        partial: saved.is_some(),
    }
}

fn read_end(path: &str) -> io::Result<String> {
    let length = std::fs::metadata(path)?.len();
    if length == 0 {
        // Also what a pipe reports, and opening one would wait for ever.
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    let mut file = File::open(path)?;
    file.seek(SeekFrom::Start(length.saturating_sub(SAVED_OUTPUT_LIMIT)))?;
    let mut bytes = Vec::new();
    file.take(SAVED_OUTPUT_LIMIT).read_to_end(&mut bytes)?;
    Ok(String::from_utf8(bytes).unwrap_or_else(|it| String::from_utf8_lossy(it.as_bytes()).into()))
}

fn is_partial(payload: &Fields, file: &Fields) -> bool {
    if let (Some(read), Some(total)) = (file.get::<u64>("numLines"), file.get::<u64>("totalLines"))
    {
        return read < total || file.flag("truncatedByTokenCap");
    }
    let input = payload.object("tool_input");
    input.get::<u64>("offset") > Some(1) || input.has("limit") || input.has("pages")
}
