use serde_json::{Value, json};

use super::{Act, Dialect, Moment, Ran, Speaker};

/// Claude Code, as in the payloads captured under `crates/agents/tests/payloads/claude`.
pub struct Claude;

impl Dialect for Claude {
    fn name(&self) -> &'static str {
        "claude"
    }

    fn variables(&self, speaker: &Speaker) -> Vec<(&'static str, String)> {
        vec![
            ("CLAUDECODE", "1".into()),
            ("CLAUDE_CODE_SESSION_ID", speaker.session.clone()),
            ("CLAUDE_CODE_SESSION_ATTENDED", u8::from(speaker.attended).to_string()),
            ("CLAUDE_PROJECT_DIR", speaker.root.display().to_string()),
        ]
    }

    fn payloads(&self, speaker: &Speaker, moment: &Moment) -> Vec<Value> {
        let event = |name, fields| payload(speaker, name, fields);
        let stop = |again, message| json!({"stop_hook_active": again, "last_assistant_message": message, "background_tasks": []});
        vec![match *moment {
            Moment::Start(source) => event("SessionStart", json!({"source": source})),
            Moment::Prompt(prompt) => event("UserPromptSubmit", json!({"prompt": prompt})),
            Moment::Before { id, act } => event("PreToolUse", call(id, act)),
            Moment::After { id, act, ran } if ran.code != 0 => {
                let mut fields = call(id, act);
                fields["error"] =
                    format!("Exit code {}\n{}", ran.code, ran.output.trim_end()).into();
                fields["is_interrupt"] = false.into();
                event("PostToolUseFailure", fields)
            }
            Moment::After { id, act, ran } => {
                let mut fields = call(id, act);
                fields["tool_response"] = response(act, ran);
                event("PostToolUse", fields)
            }
            Moment::BatchEnd => event("PostToolBatch", json!({"tool_calls": []})),
            Moment::Compact => {
                return vec![
                    event("PreCompact", json!({"trigger": "auto", "custom_instructions": null})),
                    event("SessionStart", json!({"source": "compact"})),
                ];
            }
            Moment::Stop { again } => event("Stop", stop(again, "done")),
            Moment::SubagentStart => event("SubagentStart", json!({})),
            Moment::SubagentStop { message, again } => event("SubagentStop", stop(again, message)),
            Moment::End => event("SessionEnd", json!({"reason": "other"})),
        }]
    }
}

fn payload(speaker: &Speaker, name: &str, mut fields: Value) -> Value {
    let transcript = format!(".claude/projects/-project/{}.jsonl", speaker.session);
    fields["session_id"] = json!(speaker.session);
    fields["transcript_path"] = json!(speaker.home.join(transcript));
    fields["cwd"] = json!(speaker.cwd);
    fields["prompt_id"] = json!("d25cd13f-9840-48e6-a124-c4384dc6df50");
    fields["permission_mode"] = json!("default");
    fields["hook_event_name"] = json!(name);
    if let Some(id) = &speaker.subagent {
        fields["agent_id"] = json!(id);
        fields["agent_type"] = json!("general-purpose");
    }
    fields
}

impl Claude {
    /// The tool and its input.
    pub fn tool<'a>(act: &Act<'a>) -> (&'a str, Value) {
        match act {
            Act::Shell(command) => ("Bash", json!({"command": command})),
            Act::Write { path, text } => ("Write", json!({"file_path": path, "content": text})),
            Act::Edit { path, old, new } => (
                "Edit",
                json!({"file_path": path, "old_string": old, "new_string": new, "replace_all": false}),
            ),
            Act::Read(path) => ("Read", json!({"file_path": path})),
            Act::Skill(name) => ("Skill", json!({"skill": name})),
            Act::Tool { name, input } => (*name, input.clone()),
        }
    }
}

fn call(id: &str, act: &Act) -> Value {
    let (name, input) = Claude::tool(act);
    json!({"tool_name": name, "tool_input": input, "tool_use_id": id})
}

fn response(act: &Act, ran: &Ran) -> Value {
    match act {
        Act::Shell(_) => {
            json!({"stdout": ran.output.trim_end(), "stderr": "", "interrupted": false})
        }
        Act::Write { path, text } => {
            let kind = if ran.original.is_some() { "update" } else { "create" };
            json!({"type": kind, "filePath": path, "content": text, "originalFile": ran.original})
        }
        Act::Edit { path, old, new } => {
            json!({"filePath": path, "oldString": old, "newString": new, "originalFile": ran.original})
        }
        Act::Read(path) => {
            let lines = ran.output.split('\n').count();
            json!({"type": "text", "file": {
                "filePath": path, "content": ran.output,
                "numLines": lines, "startLine": 1, "totalLines": lines,
            }})
        }
        Act::Skill(name) => json!({"success": true, "commandName": name}),
        Act::Tool { .. } => json!([{"type": "text", "text": "ok"}]),
    }
}
