use chainward_engine::Agent;

/// The agent in whose shell this process runs, and its session where the agent names it.
pub fn surrounding_agent(
    variable: &dyn Fn(&str) -> Option<String>,
) -> Option<(Agent, Option<String>)> {
    let set = |name| variable(name).filter(|value| !value.is_empty());
    // Claude Code comes last: when agents are nested, it is usually the one that started the other.
    if let Some(session) = set("CODEX_SESSION_ID").or_else(|| set("CODEX_THREAD_ID")) {
        return Some((Agent::Codex, Some(session)));
    }
    if set("CODEX_SANDBOX").is_some() {
        return Some((Agent::Codex, None));
    }
    if set("GEMINI_CLI").is_some() {
        return Some((Agent::Gemini, set("GEMINI_SESSION_ID")));
    }
    let session = set("CLAUDE_CODE_SESSION_ID");
    (session.is_some() || set("CLAUDECODE").is_some()).then_some((Agent::Claude, session))
}

/// Whether this process has the variables that `agent` gives its commands, rather than its hooks.
pub fn is_command_of(agent: Agent, variable: &dyn Fn(&str) -> Option<String>) -> bool {
    let has = |name| variable(name).is_some();
    match agent {
        Agent::Claude => has("CLAUDECODE") && !has("CLAUDE_PROJECT_DIR"),
        Agent::Codex => has("CODEX_SESSION_ID"),
        Agent::Gemini => has("GEMINI_CLI") && !has("GEMINI_SESSION_ID"),
        Agent::Other => false,
    }
}
