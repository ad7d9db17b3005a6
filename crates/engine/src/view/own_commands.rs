//! What an agent may ask of chainward itself.

use chainward_shell::{Command, Reach};

use super::{Hit, View};
use crate::text::brief;
use crate::{Action, Run, Strictness, Workflow, protection};

/// Our options that take a value.
const VALUE_OPTIONS: [&str; 5] = ["-C", "--cwd", "--run", "--preset", "--set"];

impl<'a> View<'a> {
    /// What stands against a command that speaks to chainward.
    pub(super) fn own_command(self, command: &Command) -> Option<Hit> {
        let hit = |action, reason: String| {
            let subject = format!("`{}`", brief(&command.line(), 100));
            Hit { reason: Some(reason), ..Hit::new(action, subject, protection::source(5)) }
        };
        if speaks_as_the_person(command) {
            return Some(hit(
                Action::Deny,
                "A chat command counts only when a person types it".to_owned(),
            ));
        }
        if feeds_the_hook(command) {
            return Some(hit(Action::Deny, "Only the agent's client sends hook events".to_owned()));
        }
        if hides_an_order(command) {
            return Some(hit(
                Action::Ask,
                "It gives chainward a command that may be a person's".to_owned(),
            ));
        }
        let verb = verb(command)?;
        let reason = self.loosens(verb, command)?;
        Some(Hit { permit: Some(verb.to_owned()), ..hit(Action::Ask, reason) })
    }

    /// Why a command is a person's to give, if it is.
    fn loosens(self, verb: &str, command: &Command) -> Option<String> {
        let argument = operands(command).nth(1);
        let mut strict = self.addressed(command).filter(|run| run.is_strict());
        let only_a_person = |what: &str| Some(format!("Only a person {what}"));
        match verb {
            "approve" => {
                let request = self
                    .state
                    .requests
                    .iter()
                    .find(|it| argument.is_some_and(|code| it.code.eq_ignore_ascii_case(code)));
                only_a_person(
                    &request.map_or("approves".to_owned(), |it| format!("approves {}", it.what)),
                )
            }
            "answer" => only_a_person("answers a decision"),
            "waive" => only_a_person("waives a step"),
            "pause" | "unpause" => only_a_person("turns the gates off and on"),
            // Shared entries pass without the binary, and would take the place of ones that do not.
            "init" if command.args.iter().any(|word| word.text == "--shared") => {
                only_a_person("changes the hooks")
            }
            "uninstall" => only_a_person("removes the hooks"),
            "escalate" => only_a_person("confirms an escalation"),
            "abort" => strict.next().and(only_a_person("ends a strict run")),
            "skip" => strict
                .find(|run| run.step().is_some_and(|it| !it.optional))
                .and(only_a_person("skips a required step")),
            "resume" if strict.any(|run| run.needs_person) => {
                only_a_person("resumes a run at its retry limit")
            }
            "resume" => {
                let present = self.run.filter(|run| run.is_strict())?;
                let is_other = self.addressed(command).any(|run| run.id != present.id);
                only_a_person("replaces a strict run").filter(|_| is_other)
            }
            "start" | "auto" | "activate-route" => {
                let wanted = match verb {
                    "start" => argument.map(str::to_owned),
                    "auto" => {
                        crate::route(
                            self.policy,
                            &operands(command).skip(1).collect::<Vec<_>>().join(" "),
                        )
                        .workflow
                    }
                    _ => None,
                };
                let wanted = wanted.and_then(|name| self.policy.workflow(&name));
                let is_shortened =
                    command.args.iter().any(|word| word.text.starts_with("--preset"));
                let is_harmless = wanted.is_some_and(|it| {
                    !is_shortened && self.run.is_some_and(|run| self.may_give_way(run, it))
                });
                self.run
                    .filter(|run| run.is_strict() && !is_harmless)
                    .and(only_a_person("replaces a strict run"))
            }
            "" => only_a_person("lets a chainward command run whose words are not known yet"),
            _ => None,
        }
    }

    /// Whether the agent may start `wanted` in place of a run: it loses nothing by it.
    pub(crate) fn may_give_way(self, run: &Run, wanted: &Workflow) -> bool {
        let is_kept = |gate: &crate::Gate| {
            wanted.gates.iter().any(|other| {
                other.until == gate.until
                    && gate.cases.iter().all(|case| other.cases.iter().any(|it| it.covers(case)))
            })
        };
        let is_as_strict = wanted.strictness == Strictness::Strict
            && !run.workflow.gates.is_empty()
            && run.workflow.gates.iter().all(is_kept);
        !run.is_strict()
            || run.workflow.name == wanted.name
            || (is_as_strict && !run.is_in_progress() && self.stray_gap().is_none())
    }

    /// The runs that a command may mean.
    fn addressed(self, command: &Command) -> impl Iterator<Item = &'a Run> {
        let words = command.args.iter().map(|word| word.text.trim_start_matches("--run="));
        let prefixes: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let is_named = |run: &&Run| prefixes.iter().any(|prefix| run.id.starts_with(prefix));
        let mut runs: Vec<_> = self.state.unfinished().filter(is_named).collect();
        if runs.is_empty() && command.args.iter().all(|word| word.literal) {
            runs.extend(self.run);
        }
        if runs.is_empty() {
            runs.extend(self.state.unfinished());
        }
        runs.into_iter()
    }
}

/// The subcommand of a call of chainward, under its main name; empty if the text does not say.
pub(super) fn verb(command: &Command) -> Option<&str> {
    if command.program != "chainward" {
        return None;
    }
    let mut options =
        command.args.iter().map(|word| word.text.as_str()).take_while(|it| *it != "--");
    let is_fed = command.run_by.iter().any(|wrapper| wrapper == "xargs");
    Some(match operands(command).next() {
        _ if options.any(|option| matches!(option, "-h" | "--help")) => "help",
        Some(word) if command.args.iter().any(|it| it.text == word && !it.literal) => "",
        Some("activate") => "start",
        Some("clear") => "abort",
        Some(verb) => verb,
        None if is_fed => "",
        None => "help",
    })
}

/// Whether a tool is one of our MCP server's.
pub(super) fn is_own_tool(tool: &str) -> bool {
    tool.starts_with("mcp__chainward__")
}

fn operands(command: &Command) -> impl Iterator<Item = &str> {
    let mut is_value = false;
    command.args.iter().map(|word| word.text.as_str()).filter(move |word| {
        let was_value = std::mem::replace(&mut is_value, VALUE_OPTIONS.contains(word));
        !was_value && !word.starts_with('-')
    })
}

/// An agent started by the agent would take its prompt for a person's message.
fn speaks_as_the_person(command: &Command) -> bool {
    let is_agent = ["claude", "claude-code", "codex", "gemini", "gemini-cli"]
        .contains(&command.program.as_str());
    let mut prompts = command.args.iter().map(|word| &word.text).chain(&command.input);
    is_agent
        && prompts
            .any(|text| text.trim_start_matches("--prompt=").trim_start().starts_with("chainward "))
}

/// A copy of the binary may go by any name.
fn feeds_the_hook(command: &Command) -> bool {
    let words: Vec<_> = operands(command).take(2).collect();
    let is_ours = matches!(
        words[..],
        ["hook", "claude" | "codex" | "gemini"] | ["hook-pre-tool-use" | "hook-stop", ..]
    );
    verb(command).map_or(is_ours && command.reach == Reach::Opaque && !command.wrapper, |verb| {
        verb.starts_with("hook")
    })
}

/// Inline code that starts chainward, which could do so without the agent's environment.
fn hides_an_order(command: &Command) -> bool {
    const INTERPRETERS: [&str; 7] = ["bun", "deno", "node", "perl", "php", "python", "ruby"];
    const SPAWNERS: [&str; 5] = ["exec", "popen", "spawn", "subprocess", "system"];
    const VERBS: [&str; 8] =
        ["abort", "answer", "approve", "hook", "pause", "skip", "uninstall", "waive"];
    let gives_order = |code: &String| {
        let mut after = code
            .split("chainward")
            .skip(1)
            .map(|rest| rest.trim_start_matches([' ', '"', '\'', ',', '[']));
        after.any(|rest| VERBS.iter().any(|verb| rest.starts_with(verb)))
            && SPAWNERS.iter().any(|it| code.contains(it))
    };
    INTERPRETERS.iter().any(|name| command.program.starts_with(name))
        && command.args.iter().map(|word| &word.text).chain(&command.input).any(gives_order)
}
