//! The keys of a gate on shell commands.

use chainward_engine::{RunPattern, Selector};

use crate::yaml::{Fields, Node};

/// One selector for each command under `run`.
pub(super) fn selectors(fields: &mut Fields) -> Vec<Selector> {
    let commands = fields.list("run", Node::string);
    let context = RunPattern {
        piped_from: fields.list("piped_from", Node::string),
        run_by: fields.list("run_by", Node::string),
        args: fields.read("args", Node::regex),
        ..RunPattern::default()
    };
    if fields.get("run").is_none() {
        for key in ["piped_from", "run_by", "args"] {
            fields.get(key).inspect(|node| node.error(format!("`{key}` needs `run` beside it")));
        }
    }
    let selector = |command: &String| {
        let words = command.split_whitespace().map(str::to_owned).collect();
        Selector::Run(Box::new(RunPattern { words, ..context.clone() }))
    };
    commands.iter().map(selector).collect()
}
