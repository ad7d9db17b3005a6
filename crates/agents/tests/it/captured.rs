//! Every payload captured from a real client, and the event that it becomes.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use chainward_engine::{Agent, Event, EventKind, Outcome};

fn events(agent: Agent, folder: &str) -> BTreeMap<String, Event> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/payloads").join(folder);
    let read = |path: &Path| {
        let hook = chainward_agents::read(agent, &fs::read(path).unwrap(), &|_| None).unwrap();
        (path.file_stem().unwrap().to_str().unwrap().to_owned(), hook.event)
    };
    fs::read_dir(folder).unwrap().map(|entry| read(&entry.unwrap().path())).collect()
}

fn describe(events: &BTreeMap<String, Event>) -> String {
    let mut text = String::new();
    for (name, event) in events {
        let kind = match &event.kind {
            EventKind::BeforeTool(call) => format!("before {} {:?}", call.tool, call.operation),
            EventKind::AfterTool(call, outcome) => {
                format!("after {}{}", call.tool, summary(outcome))
            }
            other => format!("{other:?}"),
        };
        let subagent = if event.caller.subagent.is_some() { ", subagent" } else { "" };
        writeln!(text, "{name} ({}{subagent}): {kind}", event.cwd).unwrap();
    }
    text
}

fn summary(outcome: &Outcome) -> String {
    let code = outcome.exit_code.map(|code| format!(" exit {code}")).unwrap_or_default();
    let parts = [
        (!outcome.output.is_empty(), &*format!(" {:?}", outcome.output)),
        (true, &code),
        (outcome.failed, " failed"),
        (outcome.background, " background"),
        (outcome.interrupted, " interrupted"),
        (outcome.partial, " partial"),
    ];
    parts.iter().filter(|(holds, _)| *holds).map(|(_, text)| *text).collect()
}

#[test]
fn claude() {
    insta::assert_snapshot!(describe(&events(Agent::Claude, "claude")));
}

#[test]
fn codex() {
    insta::assert_snapshot!(describe(&events(Agent::Codex, "codex")));
}

#[test]
fn gemini() {
    insta::assert_snapshot!(describe(&events(Agent::Gemini, "gemini")));
}

#[test]
fn a_call_in_gemini_has_the_same_id_before_and_after() {
    let events = events(Agent::Gemini, "gemini");
    let mut ids = Vec::new();
    for (name, event) in &events {
        if let EventKind::BeforeTool(before) = &event.kind
            && let Some(later) = events.get(&name.replace("BeforeTool", "AfterTool"))
            && let EventKind::AfterTool(after, _) = &later.kind
        {
            assert_eq!(before, after, "{name}");
            assert!(!ids.contains(&&before.id), "{name}");
            ids.push(&before.id);
        }
    }
    assert_eq!(ids.len(), 10);
}

#[test]
fn both_announcements_of_a_patch_in_the_shell_are_one_call() {
    let events = events(Agent::Codex, "codex");
    assert_eq!(
        events["PreToolUse-bash-apply-patch-heredoc"],
        events["PreToolUse-apply-patch-from-shell"]
    );
}
