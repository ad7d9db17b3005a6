use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use super::{Act, Dialect, Moment, Speaker};

/// Codex CLI, as in the payloads captured under `crates/agents/tests/payloads/codex`.
pub struct Codex;

impl Dialect for Codex {
    fn name(&self) -> &'static str {
        "codex"
    }

    fn variables(&self, speaker: &Speaker) -> Vec<(&'static str, String)> {
        let thread = speaker.subagent.as_ref().unwrap_or(&speaker.session);
        vec![("CODEX_SESSION_ID", speaker.session.clone()), ("CODEX_THREAD_ID", thread.clone())]
    }

    fn payloads(&self, speaker: &Speaker, moment: &Moment) -> Vec<Value> {
        let stop =
            |again, message| json!({"stop_hook_active": again, "last_assistant_message": message});
        let (name, mut fields) = match *moment {
            Moment::Start(source) => ("SessionStart", json!({"source": source})),
            Moment::Prompt(prompt) => ("UserPromptSubmit", json!({"prompt": prompt})),
            Moment::Before { id, act } => ("PreToolUse", call(id, act)),
            Moment::After { id, act, ran } => {
                let mut fields = call(id, act);
                fields["tool_response"] = match act {
                    Act::Skill(name) => {
                        json!(fs::read_to_string(speaker.cwd.join(skill_file(name))).ok())
                    }
                    Act::Tool { .. } => json!({"content": [], "isError": false}),
                    _ => json!(ran.output),
                };
                ("PostToolUse", fields)
            }
            Moment::BatchEnd => return Vec::new(),
            Moment::Compact => ("PostCompact", json!({"trigger": "auto"})),
            Moment::Stop { again } => ("Stop", stop(again, "done")),
            Moment::SubagentStart => ("SubagentStart", json!({})),
            Moment::SubagentStop { message, again } => ("SubagentStop", stop(again, message)),
            Moment::End => ("SessionEnd", json!({"reason": "other"})),
        };
        fields["session_id"] = json!(speaker.session);
        fields["transcript_path"] = Value::Null;
        fields["cwd"] = json!(speaker.cwd);
        fields["hook_event_name"] = json!(name);
        if let Some(id) = &speaker.subagent {
            fields["agent_id"] = json!(id);
            fields["agent_type"] = json!("default");
        }
        vec![fields]
    }
}

impl Codex {
    /// The tool and its input. Codex reads files and skills in the shell, and edits by patch.
    pub fn tool<'a>(act: &Act<'a>) -> (&'a str, Value) {
        let lines = |mark: &str, text: &str| {
            text.lines().flat_map(|line| [mark, line, "\n"]).collect::<String>()
        };
        let hunk = |verb, path: &Path, body| {
            (
                "apply_patch",
                format!(
                    "*** Begin Patch\n*** {verb} File: {}\n{body}*** End Patch",
                    path.display()
                ),
            )
        };
        let (name, command) = match act {
            Act::Shell(command) => ("Bash", (*command).to_owned()),
            Act::Write { path, text } => hunk("Add", path, lines("+", text)),
            Act::Edit { path, old, new } => {
                hunk("Update", path, format!("@@\n{}{}", lines("-", old), lines("+", new)))
            }
            Act::Read(path) => ("Bash", format!("cat {}", path.display())),
            Act::Skill(name) => ("Bash", format!("cat {}", skill_file(name))),
            Act::Tool { name, input } => return (name, input.clone()),
        };
        (name, json!({"command": command}))
    }
}

fn call(id: &str, act: &Act) -> Value {
    let (name, input) = Codex::tool(act);
    json!({"tool_name": name, "tool_input": input, "tool_use_id": id})
}

fn skill_file(name: &str) -> String {
    format!(".agents/skills/{name}/SKILL.md")
}
