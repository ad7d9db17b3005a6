//! Commands that a person sends as a whole chat message.

use std::path::Path;

use chainward_engine::{Caller, Verdict};
use clap::Parser;
use clap::error::ErrorKind;

use super::{Cli, Command, Console, execute};

/// Runs the message as the person's command, if it is one. Both the person and the agent are told
/// the result.
pub fn run(message: &str, caller: &Caller, root: &Path) -> Option<Verdict> {
    let line = message.trim().trim_matches('`').trim();
    if !line.starts_with("chainward ") || line.contains('\n') {
        return None;
    }
    // People put apostrophes in a reason without thinking of quotes.
    let words =
        shlex::split(line).unwrap_or_else(|| line.split_whitespace().map(str::to_owned).collect());
    let output = match Cli::try_parse_from(words) {
        Ok(cli) if cli.command.suits_chat() => {
            let console = Console::capturing();
            let cwd = Some(root.join(cli.cwd.clone().unwrap_or_default()));
            execute(Cli { cwd, ..cli }, Some(caller.clone()), &console);
            console.into_text()
        }
        Err(error)
            if matches!(
                error.kind(),
                ErrorKind::MissingRequiredArgument | ErrorKind::ValueValidation
            ) =>
        {
            error.to_string()
        }
        // It is a sentence about chainward, or a command for the agent to run.
        Ok(_) | Err(_) => return None,
    };
    let output = output.trim_end();
    let mut verdict = Verdict::default();
    verdict.tell_person(output);
    verdict.tell_agent(format!("chainward has already run this command for the user. Do not run it again. It printed:\n{output}"));
    Some(verdict)
}

impl Command {
    /// A hook runs outside the agent's sandbox, so it takes only the commands that steer runs.
    fn suits_chat(&self) -> bool {
        matches!(
            self,
            Self::Abort(_)
                | Self::Advance(_)
                | Self::Answer(_)
                | Self::Approve(_)
                | Self::Auto(_)
                | Self::Escalate(_)
                | Self::Bus(_)
                | Self::Handoff(_)
                | Self::History(_)
                | Self::List(_)
                | Self::Next(_)
                | Self::Pause(_)
                | Self::Resume(_)
                | Self::Set(_)
                | Self::Skip(_)
                | Self::Start(_)
                | Self::Status(_)
                | Self::Uninstall(_)
                | Self::Unpause(_)
                | Self::Waive(_)
        )
    }
}
