use std::path::Path;

use serde_json::{Value, json};

/// One of our hooks, as found in an agent's settings.
pub(crate) struct Entry {
    pub file: &'static str,
    pub event: String,
    pub group: usize,
    pub index: usize,
    /// Its group holds nothing else.
    pub alone: bool,
    /// The group's matcher, where it leaves some tools or sources out.
    pub matcher: Option<String>,
    pub program: String,
    pub handler: Value,
}

impl Entry {
    /// Our entries for the agent called `name`, in the order of the file.
    pub fn all(settings: &Value, file: &'static str, name: &str) -> Vec<Self> {
        let mut entries = Vec::new();
        for (event, groups) in settings["hooks"].as_object().into_iter().flatten() {
            for (group, holder) in groups.as_array().into_iter().flatten().enumerate() {
                let handlers = holder["hooks"].as_array().map_or(&[][..], Vec::as_slice);
                let matcher = holder["matcher"].as_str().filter(|text| !["", "*"].contains(text));
                for (index, handler) in handlers.iter().enumerate() {
                    entries.extend(program(handler, name).map(|program| Self {
                        file,
                        event: event.clone(),
                        group,
                        index,
                        alone: handlers.len() == 1,
                        matcher: matcher.map(str::to_owned),
                        program,
                        handler: handler.clone(),
                    }));
                }
            }
        }
        entries
    }

    /// What has to go for this entry to be gone.
    pub fn pointer(&self) -> String {
        let group = format!("/hooks/{}/{}", self.event, self.group);
        if self.alone { group } else { format!("{group}/hooks/{}", self.index) }
    }

    /// It does what `wanted` does. A key that the user added, such as a timeout, is no difference.
    pub fn serves_as(&self, wanted: &Value) -> bool {
        let keys = ["type", "command", "args", "onFailure"];
        self.matcher.is_none() && keys.iter().all(|key| self.handler[key] == wanted[key])
    }
}

/// A handler that runs `program` through the shell.
pub(crate) fn plain(program: &str, name: &str) -> Value {
    json!({"type": "command", "command": format!("{} hook {name}", quote(program))})
}

/// A handler that passes when there is no such program.
pub(crate) fn optional(program: &str, name: &str) -> Value {
    let program = quote(program);
    let command = format!("command -v {program} >/dev/null || exit 0; exec {program} hook {name}");
    json!({"type": "command", "command": command})
}

pub(crate) fn is_our_binary(program: &str) -> bool {
    Path::new(program)
        .file_stem()
        .is_some_and(|stem| stem.to_string_lossy().starts_with("chainward"))
}

/// The binary that a handler runs, if the handler does nothing but call our hook.
fn program(handler: &Value, name: &str) -> Option<String> {
    let command = handler["command"].as_str()?;
    let program = if handler["args"] == json!(["hook", name]) {
        command.to_owned()
    } else {
        match shlex::split(command)?.as_slice() {
            [program, hook, agent] if hook == "hook" && agent == name => program.clone(),
            [.., program, _, _] if optional(program, name)["command"] == command => program.clone(),
            _ => return None,
        }
    };
    is_our_binary(&program).then_some(program)
}

fn quote(program: &str) -> String {
    shlex::try_quote(program).unwrap_or_default().into_owned()
}
