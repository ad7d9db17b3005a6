use chainward_engine::{Call, Edit, FileEdit, Operation};
use chainward_shell::path;

use crate::fields::Fields;
use crate::tool_use::ToolUse;
use crate::{PayloadError, claude, codex, gemini};

/// Reads `{"tool": NAME, "input": {...}}`, as any other harness sends it.
///
/// The keys may also be `tool_name` and `tool_input`. The tool names of all three agents are known.
pub fn read_generic(tool_json: &str, cwd: &str) -> Result<Call, PayloadError> {
    let fields = Fields::parse(tool_json.as_bytes())?;
    let name = fields.first_text(&["tool", "tool_name"]).ok_or(PayloadError::Missing("tool"))?;
    let input_key = if fields.has("input") { "input" } else { "tool_input" };
    let mut tool = ToolUse::new(name, &fields, input_key, &path::join("/", cwd));
    tool.path_keys = &["path", "file_path", "filePath", "file", "filename", "notebook_path"];

    // Harnesses differ in whether they say `Bash` or `bash`.
    let known = ["Bash", "Edit", "MultiEdit", "NotebookEdit", "Read", "Skill", "Write"];
    if let Some(name) = known.iter().find(|name| name.eq_ignore_ascii_case(&tool.name)) {
        (*name).clone_into(&mut tool.name);
    }
    let operation = [claude::operation, gemini::operation, codex::operation]
        .iter()
        .filter_map(|operation| operation(&tool).ok())
        .find(|operation| *operation != Operation::Opaque);
    // A write that names no file could be to any, so it meets the gates on source files.
    let operation = operation.unwrap_or_else(|| match &*tool.name {
        "Edit" | "MultiEdit" | "NotebookEdit" | "Write" => {
            let path = path::join(cwd, "(unnamed file)");
            Operation::Edit(vec![FileEdit { path, edit: Edit::Unknown }])
        }
        _ => Operation::Opaque,
    });
    Ok(tool.into_call(operation))
}
