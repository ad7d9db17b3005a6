use chainward_engine::{Operation, Outcome};

use crate::fields::Fields;

/// The outcome in an `AfterTool`, most of which is told only in the text meant for the model.
pub(super) fn read(operation: &Operation, mut response: Fields) -> Outcome {
    let content = response.take_text("llmContent");
    let mut outcome = match operation {
        Operation::Shell { background, .. } => shell(content, *background),
        Operation::Read(_) => Outcome {
            partial: content
                .trim_start()
                .starts_with("IMPORTANT: The file content has been truncated"),
            ..Outcome::default()
        },
        _ => Outcome::default(),
    };
    outcome.failed |= response.has("error");
    outcome
}

fn shell(mut output: String, started_in_background: bool) -> Outcome {
    take_prefix(&mut output, "<untrusted_context>\n");
    output.truncate(output.strip_suffix("\n</untrusted_context>").unwrap_or(&output).len());
    if !take_prefix(&mut output, "Output: ") {
        let begins = |openings: [&str; 2]| openings.iter().any(|text| output.starts_with(text));
        return Outcome {
            background: started_in_background
                || begins(["Command moved to background", "Command is running in background"]),
            interrupted: begins(["Command was automatically cancelled", "Command was cancelled"]),
            output,
            ..Outcome::default()
        };
    }
    let mut take_last_line = |label| {
        let (before, last) = output.rsplit_once('\n')?;
        let value = last.strip_prefix(label)?.to_owned();
        output.truncate(before.len());
        Some(value)
    };
    take_last_line("Process Group PGID: ");
    let background = take_last_line("Background PIDs: ").is_some();
    let interrupted = take_last_line("Signal: ").is_some();
    let exit_code = match take_last_line("Exit Code: ") {
        Some(code) => code.parse().ok(),
        None => (!interrupted).then_some(0),
    };
    Outcome {
        output: if output == "(empty)" { String::new() } else { output },
        exit_code,
        failed: exit_code != Some(0),
        background,
        interrupted,
        partial: false,
    }
}

/// Works in place, as an output can be long.
fn take_prefix(text: &mut String, prefix: &str) -> bool {
    text.starts_with(prefix) && text.drain(..prefix.len()).count() > 0
}
