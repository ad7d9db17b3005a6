use serde::{Deserialize, Serialize};

/// What an agent reports, in the same form for every agent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    /// Who reports it.
    pub caller: Caller,
    /// The agent's working directory: absolute, with forward slashes.
    pub cwd: String,
    /// What happened.
    pub kind: EventKind,
}

/// The coding agents whose hooks we speak.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Agent {
    /// Claude Code.
    Claude,
    /// Codex CLI.
    Codex,
    /// Gemini CLI.
    Gemini,
    /// Any other harness. It sends no event after a tool.
    #[default]
    Other,
}

/// One conversation of one agent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Caller {
    /// The client.
    pub agent: Agent,
    /// The session, which subagents share with their parent.
    pub session: String,
    /// The subagent's id, where the client marks one.
    pub subagent: Option<String>,
    /// Whether the client can put a question to a person right now.
    pub can_ask: bool,
    /// Whether the payload shows a client that reports the end of each reply.
    pub marks_replies: bool,
}

/// The moments at which a hook runs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EventKind {
    /// A session began or was resumed.
    SessionStart {
        /// It follows `/clear`, so it is the previous session under a new id.
        cleared: bool,
    },
    /// A session ended.
    SessionEnd {
        /// It was ended by `/clear`.
        cleared: bool,
    },
    /// A prompt that a person typed.
    Prompt(String),
    /// The client put a skill into the conversation without a tool call, as for a typed `/name`.
    SkillLoaded(String),
    /// A call is about to run.
    BeforeTool(Call),
    /// A call ran, well or badly.
    AfterTool(Call, Outcome),
    /// All calls of one reply of the model have run.
    BatchEnd,
    /// The conversation was replaced by a summary.
    Compacted,
    /// A subagent of the named kind began.
    SubagentStart(String),
    /// A subagent wants to end, with this last message.
    SubagentStop(String),
    /// The agent wants to end its turn.
    Stop {
        /// Whether work that it started is still running; `None` where the client does not say.
        background: Option<bool>,
    },
    /// Anything that needs no answer, such as a prompt that no person typed.
    Other,
}

/// One use of a tool.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    /// The same before and after the call. Where the client gives none, a digest of the input.
    pub id: String,
    /// The tool's name. MCP tools are spelled `mcp__server__tool` for every agent.
    pub tool: String,
    /// The path or URL that the input names, for rules about a tool's argument.
    pub subject: Option<String>,
    /// A digest of what the call does, so that an approval fits this call and no other.
    pub input_digest: u64,
    /// What the tool does.
    pub operation: Operation,
}

/// What a tool does, as far as gates care.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Operation {
    /// Runs Bash text in the event's working directory.
    Shell {
        /// The text.
        command: String,
        /// The call returns before the command ends.
        background: bool,
    },
    /// Changes files.
    Edit(Vec<FileEdit>),
    /// Reads the file at this absolute path.
    Read(String),
    /// Loads the named skill.
    LoadSkill(String),
    /// Is known to change no file: search, web access, planning, dispatching a subagent.
    Inert,
    /// May do anything, as an MCP tool may.
    Opaque,
}

/// What an edit tool does to one file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileEdit {
    /// Absolute, with forward slashes.
    pub path: String,
    /// The change.
    pub edit: Edit,
}

/// A change to a file's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    /// The file gets this text.
    Replace(String),
    /// Pieces of the text are exchanged, in order.
    Substitute(Vec<Substitution>),
    /// The file is removed.
    Delete,
    /// The result cannot be told in advance.
    Unknown,
}

/// One exchange of text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Substitution {
    /// What is looked for; when empty, `new` is added at the end.
    pub old: String,
    /// What takes its place.
    pub new: String,
    /// Every occurrence, rather than the first.
    pub all: bool,
}

/// How a call ended.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "independent facts, not states")]
pub struct Outcome {
    /// What a shell command printed, without the client's own framing.
    pub output: String,
    /// A shell command's exit code, where the client reveals it.
    pub exit_code: Option<i32>,
    /// The tool reported an error.
    pub failed: bool,
    /// The command goes on in the background.
    pub background: bool,
    /// The command ran out of time or was interrupted.
    pub interrupted: bool,
    /// The agent was shown only a part of the file that it read, or of the output.
    pub partial: bool,
}
