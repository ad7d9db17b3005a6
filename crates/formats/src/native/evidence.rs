use chainward_engine::{Evidence, Isolation, TestGoal, TextPattern};

use crate::glob;
use crate::yaml::{Fields, Node};

pub(crate) const GOALS: [(&str, TestGoal); 2] =
    [("fail", TestGoal::Fail), ("pass", TestGoal::Pass)];

pub(crate) const ISOLATIONS: [(&str, Isolation); 3] = [
    ("current", Isolation::Current),
    ("branch", Isolation::Branch),
    ("worktree", Isolation::Worktree),
];

/// What `until`, `done`, `finish` and each of `checks` take.
pub(crate) fn read(node: &Node) -> Vec<Evidence> {
    node.items().iter().flat_map(item).collect()
}

fn item(node: &Node) -> Vec<Evidence> {
    if !node.is_map() {
        node.error_with_help(
            "evidence must name its kind",
            "write it as `{tests: pass}`, `{step: NAME}` or `{capability: NAME}`",
        );
        return Vec::new();
    }
    node.fields(|fields| {
        let evidence = kinds(fields);
        // Evidence that asks for nothing would hold at once, or never.
        let is_blank = node.entries().all(|(.., value)| value.items().is_empty());
        if is_blank && fields.all_known() {
            node.error("this evidence is empty");
        }
        evidence
    })
}

fn kinds(fields: &mut Fields) -> Vec<Evidence> {
    let mut all = fields.list("skill", |node| node.string().map(Evidence::Skill));
    all.extend(
        fields
            .list("read", |node| Some(Evidence::Read(glob::relative(&node.string()?).to_owned()))),
    );
    all.extend(fields.list("tests", |node| node.one_of("goal", &GOALS).map(Evidence::Tests)));
    all.extend(commands(fields));
    all.extend(files(fields));
    all.extend(fields.list("step", |node| node.string().map(Evidence::Step)));
    all.extend(fields.list("capability", |node| node.string().map(Evidence::Capability)));
    all.extend(fields.list("approval", approval));
    all.extend(fields.list("if", |node| node.condition().map(Evidence::If)));
    all.extend(fields.list("claim", |node| node.string().map(Evidence::Claim)));
    all.extend(fields.read("isolation", isolation).map(Evidence::Isolation));
    all
}

fn commands(fields: &mut Fields) -> Vec<Evidence> {
    let runs = fields.list("command", Node::string);
    let exit_code = detail(fields, "exit_code", "command").and_then(Node::integer).unwrap_or(0);
    runs.into_iter().map(|run| Evidence::Command { run, exit_code }).collect()
}

fn files(fields: &mut Fields) -> Vec<Evidence> {
    let globs = fields.list("file", glob::single);
    let literal = detail(fields, "contains", "file").map(|node| node.each(literal));
    let regex = detail(fields, "matches", "file").and_then(Node::regex).map(TextPattern::Regex);
    let changed = detail(fields, "changed", "file").and_then(Node::flag).unwrap_or(false);
    let mut texts: Vec<_> = literal.into_iter().flatten().chain(regex).map(Some).collect();
    if texts.is_empty() {
        texts.push(None);
    }
    if let (Some(node), 2.., 2..) = (fields.get("file"), globs.len(), texts.len()) {
        node.error("give either several files or several texts to look for, not both");
        return Vec::new();
    }
    let pairs = globs.iter().flat_map(|glob| texts.iter().map(move |text| (glob, text)));
    pairs
        .map(|(glob, text)| Evidence::File { glob: glob.clone(), contains: text.clone(), changed })
        .collect()
}

fn literal(node: &Node) -> Option<TextPattern> {
    Some(TextPattern::Literal(node.text()?.to_owned()))
}

fn approval(node: &Node) -> Option<Evidence> {
    let what = node.string()?;
    let is_unnamed = matches!(&*what, "true" | "yes" | "required");
    Some(Evidence::Approval(if is_unnamed {
        format!("the rule at {}", node.source())
    } else {
        what
    }))
}

/// A key that only has a meaning beside `owner`.
fn detail<'a>(fields: &mut Fields<'a>, key: &'static str, owner: &'static str) -> Option<&'a Node> {
    let node = fields.get(key)?;
    if fields.get(owner).is_none() {
        node.error(format!("`{key}` needs `{owner}` beside it"));
    }
    Some(node)
}

pub(super) fn isolation(node: &Node) -> Option<Isolation> {
    node.one_of("isolation", &ISOLATIONS)
}
