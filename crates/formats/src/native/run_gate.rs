//! The keys of a gate on shell commands.

use chainward_engine::{Action, Criterion, Gate, Problem, Risk, RunPattern, Selector};

use super::gate::unless_empty;
use crate::yaml::{Fields, Node};

/// The keys that narrow `run`.
const NARROWING: [&str; 7] =
    ["piped_from", "run_by", "code_from", "args", "text", "risks", "except"];

/// The commands that the gate selects, and those that it excepts from them.
pub(super) fn selectors(fields: &mut Fields) -> (Option<Selector>, Option<Selector>) {
    let commands = unless_empty(fields.list("run", command)).map(Criterion::Is);
    let narrowing = [
        unless_empty(fields.list("piped_from", Node::string)).map(Criterion::PipedFrom),
        unless_empty(fields.list("run_by", Node::string)).map(Criterion::RunBy),
        unless_empty(fields.list("code_from", Node::string)).map(Criterion::CodeFrom),
        fields.read("args", Node::regex).map(Criterion::Args),
        fields.read("text", Node::regex).map(Criterion::Text),
        unless_empty(fields.list("risks", |risk| risk.one_of("risk", &Risk::NAMED)))
            .map(Criterion::Risks),
    ];
    let excepted =
        unless_empty(fields.list("except", command)).map(|lines| vec![Criterion::Is(lines)]);
    if fields.get("run").is_none() {
        for key in NARROWING {
            fields.get(key).inspect(|node| node.error(format!("`{key}` needs `run` beside it")));
        }
    }
    let selected = commands.map(|is| [is].into_iter().chain(narrowing.into_iter().flatten()));
    let selector = |criteria| Selector::Run(Box::new(RunPattern(criteria)));
    (selected.map(Iterator::collect).map(selector), excepted.map(selector))
}

/// Tries the gate on the command lines under `stops` and `passes`. The built-in examples need a
/// repository, and are tried in one by the tests.
pub(super) fn check_examples(gate: &Gate, fields: &mut Fields) {
    for (key, should_stop) in [("stops", true), ("passes", false)] {
        for example in fields.items(key).iter().filter(|it| !it.source().is_built_in()) {
            let Some(line) = example.string() else { continue };
            let source = example.source();
            match gate.action_on(&line).map(|action| action != Action::Allow) {
                Some(stops) if stops == should_stop => {}
                Some(true) => example.flaw(Problem::error(&source, "the gate stops this example")),
                Some(false) => {
                    example.flaw(Problem::error(&source, "the gate misses this example"));
                }
                None => {
                    let problem = Problem::warning(&source, "this example is not checked");
                    example.flaw(problem.help("only gates with `run` and no `risks` can be"));
                }
            }
        }
    }
}

fn command(node: &Node) -> Option<String> {
    let line = node.string()?;
    if line.split_whitespace().any(|word| matches!(word, "|" | "&&" | "||" | ";" | ">" | ">>")) {
        node.error_with_help(
            "this names more than one command, so it would never match",
            "name one program; for a pipe, put the earlier program under `piped_from`",
        );
        return None;
    }
    Some(line)
}
