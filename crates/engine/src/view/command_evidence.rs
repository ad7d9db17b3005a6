//! Commands as evidence: when a call ran one, and whether its result still stands.

use chainward_shell::{Command, Script};

use super::View;
use crate::finding::Finding;
use crate::{Agent, Basis, CommandRun, FileKind, Outcome};

impl<'a> View<'a> {
    pub(super) fn check_command(self, command: &str, wanted: i32, since: u64) -> Finding {
        let next = match self.agent {
            // Neither tells a hook how a command ended.
            Agent::Codex | Agent::Other => "run `chainward verify`".to_owned(),
            Agent::Claude | Agent::Gemini => format!("run `{command}` at the root, just as it is"),
        };
        let has_run = self.ledger().is_some_and(|ledger| ledger.commands.contains_key(command));
        match self.fresh_run(command).filter(|run| run.tick > since) {
            Some(run) if run.exit_code == wanted => Finding::Holds(Basis::Observed),
            Some(run) => Finding::missing(
                format!("`{command}` exited with {}", run.exit_code),
                format!("mend what it reports, then {next}"),
            ),
            None if has_run => {
                Finding::missing(format!("`{command}` ran before the latest change"), next)
            }
            None => Finding::missing(format!("`{command}` has not run"), next),
        }
    }

    /// The latest run of a command, if the content is still the same.
    pub(super) fn fresh_run(self, command: &str) -> Option<&'a CommandRun> {
        self.ledger()?.commands.get(command).filter(|run| run.digest == self.content_digest())
    }

    /// A command may check any file, prose included.
    pub(crate) fn content_digest(self) -> u64 {
        let in_scope = |path: &str| self.policy.kinds.of(path) != FileKind::Ignore;
        self.ledger().map_or_else(
            || crate::run::Ledger::default().digest(in_scope),
            |it| it.digest(in_scope),
        )
    }

    /// The exit code of `wanted`, if the shell text of a finished call ran it and shows that code.
    pub(crate) fn exit_code_of(
        self,
        wanted: &str,
        text: &str,
        script: &Script,
        outcome: &Outcome,
    ) -> Option<i32> {
        let exit_code =
            outcome.exit_code.filter(|_| !outcome.background && !outcome.interrupted)?;
        let model = self.analyze(wanted, self.facts.root());
        let (ran, expected) = (programs(script), programs(&model));
        let is_same = |ran: &[&Command]| {
            ran.len() == expected.len()
                && ran.iter().zip(&expected).all(|(a, b)| (&a.cwd, a.line()) == (&b.cwd, b.line()))
        };
        if text.trim() == wanted.trim() {
            return is_same(&ran).then_some(exit_code);
        }
        if expected.is_empty() || !is_plain_chain(text) {
            return None;
        }
        if is_same(&ran) && text.matches("&&").count() <= 1 + wanted.matches("&&").count() {
            return (exit_code == 0
                || !text.contains("&&")
                || text.trim_start().starts_with("cd "))
            .then_some(exit_code);
        }
        // In a longer chain only success shows that it ran, and only if nothing wrote after it.
        let start = ran.windows(expected.len()).position(is_same)?;
        let is_last_word =
            ran[start + expected.len()..].iter().all(|later| later.writes.is_empty());
        (exit_code == 0 && is_last_word).then_some(0)
    }
}

fn programs(script: &Script) -> Vec<&Command> {
    script.commands.iter().filter(|command| command.program != "cd").collect()
}

/// Whether the text is simple commands joined by `&&`, so that each must succeed for it to succeed.
fn is_plain_chain(text: &str) -> bool {
    let rest = text.trim().replace("2>&1", "").replace("&&", "");
    !rest.contains([';', '|', '&', '\n', '!', '`', '('])
}
