use chainward_engine::{Evidence, TextPattern};

use crate::glob;
use crate::yaml::Node;

#[derive(Clone, Copy)]
enum Type {
    FileExists,
    MarkerFound,
    CommandSuccess,
    Manual,
}

const TYPES: [(&str, Type); 4] = [
    ("file_exists", Type::FileExists),
    ("marker_found", Type::MarkerFound),
    ("command_success", Type::CommandSuccess),
    ("manual", Type::Manual),
];

/// A skill's artifact or a profile's completion requirement: a glob, or a map with a `type`.
pub(super) fn read(node: &Node) -> Option<Evidence> {
    if !node.is_map() {
        return existing_file(node);
    }
    node.fields(|fields| {
        let name = fields.read("name", Node::prose);
        let description = fields.read("description", Node::prose);
        let exit_code = fields.read("expected_exit_code", Node::integer).unwrap_or(0);
        fields.accept(&["pattern", "file", "command"]);
        match fields.require("type")?.one_of("type", &TYPES)? {
            Type::FileExists => existing_file(fields.require("pattern")?),
            Type::MarkerFound => {
                let (file, pattern) = (fields.require("file"), fields.require("pattern"));
                let glob = glob::escape(glob::relative(&file?.string()?));
                let contains = Some(TextPattern::Regex(pattern?.regex()?));
                Some(Evidence::File { glob, contains, changed: false })
            }
            Type::CommandSuccess => {
                Some(Evidence::Command { run: fields.require("command")?.string()?, exit_code })
            }
            Type::Manual => {
                let unnamed = || format!("the requirement at {}", node.source());
                Some(Evidence::Approval(description.or(name).unwrap_or_else(unnamed)))
            }
        }
    })
}

fn existing_file(node: &Node) -> Option<Evidence> {
    let glob = glob::exact(node, &node.string()?)?;
    Some(Evidence::File { glob, contains: None, changed: false })
}
