//! `.claude/skill-gate.json`.

use chainward_engine::{Action, Case, Evidence, Gate, PathPattern, Problem, Selector, Source};

use crate::debris;
use crate::draft::Draft;
use crate::glob;
use crate::native::GateEntry;
use crate::report::Report;
use crate::yaml::{self, Fields, Node};

/// JSON is YAML, so it gets the same tree. But much that is broken JSON is also YAML, with another
/// meaning, so the syntax is checked first.
pub(crate) fn parse(name: &str, text: &str, report: &Report) -> Option<Node> {
    if text.trim().is_empty() {
        report
            .add(Problem::warning(&Source::new(name, 1), "the file is empty, so it gates nothing"));
        return None;
    }
    if let Err(error) = serde_json::from_str::<&serde_json::value::RawValue>(text) {
        let number = |count| u32::try_from(count).unwrap_or(u32::MAX);
        let (line, column) = (number(error.line()), number(error.column()));
        let message = error.to_string();
        let cause = message.split(" at line ").next().unwrap_or_default();
        let source = Source { column, ..Source::new(name, line) };
        let invalid = Problem::error(&source, format!("invalid JSON: {cause}"))
            .help("JSON takes no comments, and no comma before a closing bracket");
        report.add(debris::find(name, text).unwrap_or(invalid));
        return None;
    }
    yaml::parse_foreign(name, text, report)
}

pub(crate) fn read(root: &Node, draft: &mut Draft) {
    root.fields(|fields| {
        fields.get("$schema");
        let ignore = fields.get("ignore").filter(|list| !list.items().is_empty()).map(|list| {
            let patterns = list.each(|node| node.string().map(PathPattern::Containing));
            case(Selector::Write(patterns), Action::Allow, list)
        });
        let mut gates = fields.list("tools", |node| node.fields(|it| tool_gate(node, it)));
        let on_paths = if gates.is_empty() { fields.require("gates") } else { fields.get("gates") };
        for node in on_paths.into_iter().flat_map(Node::items) {
            let Some(mut gate) = node.fields(|fields| path_gate(node, fields)) else { continue };
            gate.cases.extend(ignore.clone());
            gates.push(gate);
        }
        gates.sort_by(|a, b| a.cases[0].source.cmp(&b.cases[0].source));
        draft.gates.extend(gates.into_iter().map(GateEntry::Define));
    });
}

fn path_gate(node: &Node, fields: &mut Fields) -> Option<Gate> {
    let patterns = fields.require("match").map(|list| list.each(pattern));
    let until = skills(fields);
    gate(node, Selector::Write(patterns?), until, "`skills`")
}

fn pattern(node: &Node) -> Option<PathPattern> {
    let text = node.string()?;
    if ["@(", "+(", "!(", "?(", "*("].iter().any(|opening| text.contains(opening)) {
        let problem = Problem::error(&node.source(), "extended globs are not supported");
        node.report(problem.help("write alternatives in braces, as in `*.{ts,tsx}`"));
    }
    glob::checked(node, glob::relative(&text).to_owned()).map(PathPattern::Glob)
}

fn tool_gate(node: &Node, fields: &mut Fields) -> Option<Gate> {
    let tool = fields.require("tool").and_then(Node::string);
    let mut until = skills(fields);
    until.extend(fields.list("references", reference));
    gate(node, Selector::Tool(vec![glob::escape(&tool?)]), until, "`skills` or `references`")
}

fn reference(node: &Node) -> Option<Evidence> {
    let path = node.string()?;
    if path.starts_with('/') || path.split('/').any(|segment| segment == "..") {
        node.error("a reference must be a path below `.claude/skills/`");
    }
    Some(Evidence::Read(format!(".claude/skills/{}", glob::relative(&path))))
}

fn skills(fields: &mut Fields) -> Vec<Evidence> {
    fields.list("skills", |node| node.string().map(Evidence::Skill))
}

fn gate(node: &Node, selector: Selector, until: Vec<Evidence>, keys: &str) -> Option<Gate> {
    if until.is_empty() {
        node.error_with_help("this gate asks for nothing", format!("name something in {keys}"));
        return None;
    }
    Some(Gate { name: None, cases: vec![case(selector, Action::Deny, node)], until })
}

fn case(selector: Selector, action: Action, node: &Node) -> Case {
    Case::new(selector, action, node.source())
}
