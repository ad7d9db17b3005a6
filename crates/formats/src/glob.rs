//! Paths and globs as people write them, made exact.

use std::path::Path;

use chainward_engine::{FileKind, PathPattern, Problem};

use crate::yaml::Node;

/// Kinds and globs, as `write`, `read` and `watch` take them.
pub(crate) fn patterns(node: &Node, text: &str) -> Vec<PathPattern> {
    let kinds = FileKind::ALL.map(|kind| kind.to_string());
    if let Some(index) = kinds.iter().position(|kind| kind == text) {
        return vec![PathPattern::Kind(FileKind::ALL[index])];
    }
    let is_usual_folder = matches!(text, "tests" | "doc" | "assets" | "configs" | "conf");
    if !is_usual_folder && text.chars().all(char::is_alphabetic) {
        let message = format!("`{text}` is not a kind of file, so it is read as a path");
        let problem = Problem::warning(&node.source(), message).suggest(text, &kinds);
        if problem.help.is_some() {
            node.report(problem);
        }
    }
    covering(node, text).into_iter().map(PathPattern::Glob).collect()
}

/// Globs for what `text` names. With no wildcard it may be a file or a folder, so both are covered.
pub(crate) fn covering(node: &Node, text: &str) -> Vec<String> {
    match exact(node, text) {
        Some(path) if is_literal(&path) => vec![path.clone(), format!("{path}/**")],
        glob => glob.into_iter().collect(),
    }
}

/// One glob for what a node names, where a name with an ending is taken for a file.
pub(crate) fn single(node: &Node) -> Option<String> {
    let glob = exact(node, &node.string()?)?;
    let may_be_folder = is_literal(&glob) && Path::new(&glob).extension().is_none();
    Some(if may_be_folder { format!("{{{glob},{glob}/**}}") } else { glob })
}

/// The glob without `./`, and with `**` after a closing slash.
pub(crate) fn exact(node: &Node, text: &str) -> Option<String> {
    if text.starts_with('!') {
        node.error_with_help(
            "a glob cannot be negated here",
            "only a gate's `write` and `read` take exceptions",
        );
        return None;
    }
    let glob = match relative(text) {
        "" | "." => "**".to_owned(),
        folder if folder.ends_with('/') => format!("{folder}**"),
        glob => glob.to_owned(),
    };
    checked(node, glob)
}

/// The glob, if it is well formed.
pub(crate) fn checked(node: &Node, glob: String) -> Option<String> {
    let outcome = fast_glob::validate(&glob);
    outcome.map_err(|error| node.error(format!("invalid glob: {error}"))).ok()?;
    Some(glob)
}

/// A glob that matches this very text.
pub(crate) fn escape(text: &str) -> String {
    let escaped = |c| r"\*?[]{}!".contains(c).then_some('\\').into_iter().chain([c]);
    text.chars().flat_map(escaped).collect()
}

pub(crate) fn relative(path: &str) -> &str {
    path.trim_start_matches("./")
}

fn is_literal(glob: &str) -> bool {
    !glob.contains(['*', '?'])
}
