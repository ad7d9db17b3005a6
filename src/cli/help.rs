//! The overview of all commands, in groups, which clap does not have.

use clap::Command;

use super::Tone;

/// Each heading, with the command that opens its group.
const GROUPS: [(&str, &str); 7] = [
    ("init", "Setting up"),
    ("eval", "Rules"),
    ("list", "Workflows"),
    ("start", "Runs"),
    ("approve", "For a person, also as a chat message"),
    ("skills", "Skills"),
    ("hook", "Called by agents"),
];

pub fn grouped(cli: Command) -> Command {
    let mut lines = Vec::new();
    for command in cli.get_subcommands() {
        let name = command.get_name();
        let heading = GROUPS.iter().find(|(first, _)| *first == name);
        lines.extend(
            heading.map(|(_, text)| format!("\n{}", Tone::Strong.paint(format!("{text}:")))),
        );
        let about = command.get_about().map(ToString::to_string).unwrap_or_default();
        let aliases: String =
            command.get_visible_aliases().flat_map(|it| [" [", it, "]"]).collect();
        lines.push(format!("  {name:<18} {about}{aliases}"));
    }
    let (commands, options) = (lines.join("\n"), Tone::Strong.paint("Options:"));
    cli.help_template(format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n{commands}\n\n{options}\n{{options}}\n\n\
         New here? Try `chainward demo`, then `chainward init` in your project.\n"
    ))
}
