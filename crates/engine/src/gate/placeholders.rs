//! `{cmd}` and its like, in the reason of a gate on shell commands.

use chainward_shell::Command;
use jiff::Timestamp;

use crate::Facts;
use crate::text::brief;

/// Fills in `reason` for one command of the shell text `whole`. Other braces stay as they are.
pub(crate) fn filled(reason: &str, command: &Command, whole: &str, facts: &dyn Facts) -> String {
    let value = |name: &str| {
        Some(match name {
            "command" => brief(whole, 200),
            "cmd" => brief(&command.program, 200),
            "args" => brief(&command.line()[command.program.len()..], 200),
            "cwd" => facts.root().to_owned(),
            "id" => (facts.new_id() + &facts.new_id()).chars().take(12).collect(),
            "timestamp" => {
                let now = Timestamp::from_second(facts.now().try_into().ok()?).ok()?;
                now.strftime("%Y%m%d-%H%M%S").to_string()
            }
            _ => return None,
        })
    };
    let fill = |piece: &str| match piece
        .split_once('}')
        .and_then(|(name, rest)| Some((value(name)?, rest)))
    {
        Some((value, rest)) => value + rest,
        None => format!("{{{piece}"),
    };
    let mut pieces = reason.split('{');
    pieces.next().map(str::to_owned).into_iter().chain(pieces.map(fill)).collect()
}
