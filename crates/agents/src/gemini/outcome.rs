use chainward_engine::{Operation, Outcome};

use crate::fields::Fields;

/// The outcome in an `AfterTool`, most of which is told only in the text meant for the model.
pub(super) fn read(operation: &Operation, response: &Fields) -> Outcome {
    let content = || response.text("llmContent").unwrap_or_default();
    let mut outcome = match operation {
        Operation::Shell { background, .. } => shell(&content(), *background),
        Operation::Read(_) => Outcome {
            partial: content()
                .trim_start()
                .starts_with("IMPORTANT: The file content has been truncated"),
            ..Outcome::default()
        },
        _ => Outcome::default(),
    };
    outcome.failed |= response.has("error");
    outcome
}

fn shell(content: &str, started_in_background: bool) -> Outcome {
    let content = content.strip_prefix("<untrusted_context>\n").unwrap_or(content);
    let content = content.strip_suffix("\n</untrusted_context>").unwrap_or(content);
    let Some(mut output) = content.strip_prefix("Output: ") else {
        let begins = |openings: [&str; 2]| openings.iter().any(|text| content.starts_with(text));
        return Outcome {
            output: content.to_owned(),
            background: started_in_background
                || begins(["Command moved to background", "Command is running in background"]),
            interrupted: begins(["Command was automatically cancelled", "Command was cancelled"]),
            ..Outcome::default()
        };
    };
    let mut take_last_line = |label| {
        let (before, last) = output.rsplit_once('\n')?;
        let value = last.strip_prefix(label)?;
        output = before;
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
        output: if output == "(empty)" { String::new() } else { output.to_owned() },
        exit_code,
        failed: exit_code != Some(0),
        background,
        interrupted,
        partial: false,
    }
}
