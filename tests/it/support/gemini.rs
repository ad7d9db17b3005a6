use serde_json::{Value, json};

use super::{Act, Dialect, Moment, Ran, Speaker};

/// Gemini CLI, as in the payloads captured under `crates/agents/tests/payloads/gemini`.
pub struct Gemini;

impl Dialect for Gemini {
    fn name(&self) -> &'static str {
        "gemini"
    }

    fn variables(&self, _: &Speaker) -> Vec<(&'static str, String)> {
        vec![("GEMINI_CLI", "1".into())]
    }

    fn payloads(&self, speaker: &Speaker, moment: &Moment) -> Vec<Value> {
        let (name, mut fields) = match *moment {
            Moment::Start(source) => ("SessionStart", json!({"source": source})),
            Moment::Prompt(prompt) => ("BeforeAgent", json!({"prompt": prompt})),
            Moment::Before { act, .. } => ("BeforeTool", call(act)),
            Moment::After { act, ran, .. } => {
                let mut fields = call(act);
                fields["tool_response"] = json!({"llmContent": content(act, ran)});
                ("AfterTool", fields)
            }
            Moment::Compact => ("PreCompress", json!({"trigger": "auto"})),
            Moment::Stop { again } => {
                ("AfterAgent", json!({"prompt_response": "done", "stop_hook_active": again}))
            }
            Moment::End => ("SessionEnd", json!({"reason": "exit"})),
            Moment::BatchEnd | Moment::SubagentStart | Moment::SubagentStop { .. } => {
                return Vec::new();
            }
        };
        fields["session_id"] = json!(speaker.session);
        fields["cwd"] = json!(speaker.cwd);
        fields["hook_event_name"] = json!(name);
        vec![fields]
    }
}

impl Gemini {
    /// The tool and its input.
    pub fn tool(act: &Act) -> (String, Value) {
        let (name, input) = match act {
            Act::Shell(command) => ("run_shell_command", json!({"command": command})),
            Act::Write { path, text } => {
                ("write_file", json!({"file_path": path, "content": text}))
            }
            Act::Edit { path, old, new } => (
                "replace",
                json!({"file_path": path, "instruction": "Edit", "old_string": old, "new_string": new}),
            ),
            Act::Read(path) => ("read_file", json!({"file_path": path})),
            Act::Skill(name) => ("activate_skill", json!({"name": name})),
            Act::Tool { name, input } => (*name, input.clone()),
        };
        (name.replace("__", "_"), input)
    }
}

fn call(act: &Act) -> Value {
    let (name, input) = Gemini::tool(act);
    let mut fields = json!({"tool_name": name, "tool_input": input});
    if let Act::Tool { name, .. } = act
        && let ["mcp", server, tool] = name.split("__").collect::<Vec<_>>()[..]
    {
        fields["mcp_context"] = json!({"server_name": server, "tool_name": tool});
    }
    fields
}

fn content(act: &Act, ran: &Ran) -> String {
    if !matches!(act, Act::Shell(_)) {
        return ran.output.clone();
    }
    let exit = if ran.code == 0 { String::new() } else { format!("Exit Code: {}\n", ran.code) };
    let output = ran.output.trim_end();
    format!(
        "<untrusted_context>\nOutput: {output}\n{exit}Process Group PGID: 1\n</untrusted_context>"
    )
}
