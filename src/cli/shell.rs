//! Runs a project's checks for `verify` and `advance`, in the caller's own environment.

use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use chainward_engine::Outcome;
use indicatif::{ProgressBar, ProgressStyle};

use super::{Context, Tone, tone};

/// So many lines are shown of a check that fails. Runners put their summary last.
const TAIL: usize = 60;

/// Runs Bash text with a progress display, and shows the end of its output if it fails.
pub fn run(context: &Context, command: &str, folder: &Path) -> io::Result<Outcome> {
    let (reader, writer) = io::pipe()?;
    let mut child = Command::new("bash")
        .args(["-c", command])
        .current_dir(folder)
        .stdin(Stdio::null())
        .stdout(writer.try_clone()?)
        .stderr(writer)
        .spawn()?;
    let style = ProgressStyle::with_template("{spinner} {prefix} ({elapsed}) {wide_msg:.dim}")
        .map_err(io::Error::other)?;
    let spinner =
        ProgressBar::new_spinner().with_style(style).with_prefix(tone::printable(command));
    spinner.enable_steady_tick(Duration::from_millis(100));
    let mut output = String::new();
    for line in BufReader::new(reader).split(b'\n') {
        let line = line?;
        let line = String::from_utf8_lossy(&line);
        output.extend([&line, "\n"]);
        if !spinner.is_hidden() {
            spinner.set_message(tone::printable(plain(&line).trim()));
        }
    }
    let status = child.wait()?;
    spinner.finish_and_clear();
    if status.success() {
        context.note(format_args!("{} {command}", Tone::Good.paint("✓")));
    } else {
        let mut tail: Vec<_> = output.lines().rev().take(TAIL).collect();
        tail.reverse();
        context.note(format_args!(
            "{} {command} ({status})\n{}",
            Tone::Bad.paint("✗"),
            plain(&tail.join("\n"))
        ));
    }
    let exit_code = status.code();
    Ok(Outcome {
        output,
        exit_code,
        failed: !status.success(),
        interrupted: exit_code.is_none(),
        ..Outcome::default()
    })
}

fn plain(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}
