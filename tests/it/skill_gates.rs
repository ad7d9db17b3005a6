//! Gates that open when a skill is loaded, and the ledger of loads behind them.

use serde_json::json;

use crate::support::{Act, Codex, DIALECTS, Gemini, Moment, Ran, Repo, Session, corpus};

const DOCS: &str = "gates: [{write: '**/*.md', until: {skill: docs}}]";
const SKILL: &str = "---\nname: docs\ndescription: How to write\n---\nOne.\nTwo.\n";
const FIELDS: &str = ".claude/skills/tickets/fields.md";
const UPDATE: &str = "mcp__tracker__update_ticket";

fn docs() -> Repo {
    Repo::new().skill_for_all("docs").config(DOCS).commit()
}

fn tickets() -> Repo {
    let gate =
        format!("gates: [{{tool: {UPDATE}, until: [{{skill: tickets}}, {{read: {FIELDS}}}]}}]");
    Repo::new().skill_for_all("tickets").file(FIELDS, "one\ntwo\nthree\n").config(&gate).commit()
}

/// Sends the first payload of a moment with some fields changed.
fn send_altered(session: &Session, moment: &Moment, alter: impl FnOnce(&mut serde_json::Value)) {
    let mut payload = session.payloads(moment).remove(0);
    alter(&mut payload);
    session.hook(&payload).passes();
}

#[test]
fn a_refusal_says_how_this_agent_loads_the_skill() {
    for (dialect, how) in
        DIALECTS.into_iter().zip(["Skill", ".agents/skills/docs/SKILL.md", "activate_skill"])
    {
        let session = docs().session_of(dialect);
        session.write("a.txt", "x\n").silent();
        session.write("a.md", "x\n").refused("docs").says(how);
        session.bash("echo x > a.md").refused("docs");
        session.skill("docs").passes();
        session.write("a.md", "x\n").silent();
    }
}

#[test]
fn one_refusal_names_all_that_is_missing() {
    let gates = "gates:\n- {write: '**/*.md', until: {skill: prose}}\n\
        - {write: 'api/**', until: [{skill: naming}, {skill: errors}]}";
    let session =
        Repo::new().skill("prose").skill("naming").skill("errors").config(gates).session();
    session.write("api/a.md", "x").refused("prose").says("naming").says("errors");
    session.skill("naming");
    let reply = session.write("api/a.md", "x").refused("prose").says("errors");
    assert!(!reply.message.contains("naming") && reply.message.lines().count() <= 6, "{reply}");
}

#[test]
fn a_tool_waits_for_its_skill_and_its_reference() {
    for dialect in DIALECTS {
        let session = tickets().session_of(dialect);
        session.tool("mcp__tracker__get_ticket", json!({})).silent();
        session.tool(UPDATE, json!({})).refused("tickets").says(FIELDS);
        session.skill("tickets");
        session.tool(UPDATE, json!({})).refused(FIELDS);
        session.read(FIELDS).passes();
        session.tool(UPDATE, json!({})).silent();
    }
}

#[test]
fn a_partial_read_is_no_read() {
    let repo = tickets();
    let session = repo.session();
    session.skill("tickets");
    let (act, ran) = (Act::Read(repo.path(FIELDS)), Ran::default());
    send_altered(&session, &Moment::After { id: "1", act: &act, ran: &ran }, |payload| {
        payload["tool_input"]["limit"] = 1.into();
        payload["tool_response"]["file"] = json!({"startLine": 1, "numLines": 1, "totalLines": 4});
    });
    session.send(&Moment::BatchEnd);
    for command in
        ["head -1 {}", "cat {} | head -1", "cat {} > /dev/null", "wc -l {}", "false && cat {}"]
    {
        session.bash(&command.replace("{}", FIELDS));
        let reply = session.tool(UPDATE, json!({}));
        assert!(reply.ran.is_none(), "{command}");
    }
    session.bash(&format!("cat {FIELDS}"));
    session.tool(UPDATE, json!({})).silent();
}

#[test]
fn codex_loads_a_skill_by_reading_all_of_it() {
    let repo = Repo::new().file(".agents/skills/docs/SKILL.md", SKILL).config(DOCS);
    for (command, loads) in [
        ("cat .agents/skills/docs/SKILL.md", true),
        ("sed -n '1,220p' .agents/skills/docs/SKILL.md", true),
        ("cd .agents/skills && nl -ba docs/SKILL.md", true),
        ("head -n 100 .agents/skills/docs/SKILL.md", true),
        ("nl -ba .agents/skills/docs/SKILL.md | sed -n '1,200p'", true),
        ("cat .agents/skills/docs/SKILL.md | head -n 200", true),
        ("cat .agents/skills/docs/SKILL.md | head -n 5", false),
        ("test -f absent && cat .agents/skills/docs/SKILL.md; true", false),
        ("sed -n '1,2p' .agents/skills/docs/SKILL.md", false),
        ("ls .agents/skills/docs/SKILL.md", false),
        ("grep -c name .agents/skills/docs/SKILL.md", false),
        ("echo cat .agents/skills/docs/SKILL.md", false),
    ] {
        let session = repo.session_of(&Codex);
        session.bash(command).succeeds();
        assert_eq!(session.write("a.md", "x\n").ran.is_some(), loads, "{command}");
    }
}

#[test]
fn codex_loads_a_skill_that_the_prompt_mentions() {
    for (prompt, loads) in
        [("use $docs here", true), ("$docs.", true), ("use $docs-two", false), ("docs", false)]
    {
        let session = docs().session_of(&Codex);
        session.prompt(prompt);
        assert_eq!(session.write("a.md", "x\n").ran.is_some(), loads, "{prompt}");
    }
    let session = docs().session();
    session.prompt("use $docs here");
    session.write("a.md", "x\n").refused("docs");
}

#[test]
fn a_typed_slash_command_is_a_load() {
    let session = docs().session();
    send_altered(&session, &Moment::Prompt("/docs"), |payload| {
        payload["hook_event_name"] = "UserPromptExpansion".into();
        payload["expansion_type"] = "slash_command".into();
        payload["command_name"] = "docs".into();
    });
    session.prompt("/docs");
    session.write("a.md", "x").silent();
}

#[test]
fn a_load_that_failed_does_not_count() {
    let session = docs().session();
    session.act(&Act::Skill("docs"), || Ran { code: 1, ..Ran::default() });
    session.write("a.md", "x").refused("docs");
}

#[test]
fn an_edit_in_the_same_reply_as_the_load_is_not_informed() {
    let repo = docs();
    let session = repo.session();
    session.bash("true");
    let act = &Act::Skill("docs");
    session.send(&Moment::Before { id: "1", act });
    session.send(&Moment::After { id: "1", act, ran: &Ran::default() });
    session.write("a.md", "x").refused("docs");
    session.write("a.md", "x").silent();
}

#[test]
fn loads_count_for_one_context() {
    for dialect in &DIALECTS[..2] {
        let repo = docs();
        let parent = repo.session_of(*dialect);
        let (first, second) = (parent.subagent(), parent.subagent());
        first.start();
        first.skill("docs");
        first.write("a.md", "x\n").silent();
        parent.write("b.md", "x\n").refused("docs");
        parent.skill("docs");
        second.start();
        second.write("b.md", "x\n").refused("docs");
        repo.session_of(*dialect).write("b.md", "x\n").refused("docs");
    }
}

#[test]
fn a_subagent_starts_with_its_preloaded_skills() {
    let definition = "---\nname: general-purpose\ndescription: x\nskills:\n  - docs\n---\n";
    let parent = docs().file(".claude/agents/writer.md", definition).session();
    let subagent = parent.subagent();
    subagent.start();
    subagent.write("a.md", "x").silent();
    parent.write("b.md", "x").refused("docs");
}

#[test]
fn loads_lapse_at_compaction_and_outlast_a_resume() {
    for dialect in &DIALECTS[..2] {
        let session = docs().session_of(*dialect);
        session.skill("docs");
        session.send(&Moment::End);
        session.send(&Moment::Start("resume"));
        session.write("a.md", "x\n").silent();
        session.compact();
        session.write("b.md", "x\n").refused("docs").says("compact");
        session.skill("docs");
        session.write("b.md", "x\n").silent();
    }
}

#[test]
fn geminis_notice_of_a_possible_compression_voids_nothing() {
    let session = docs().session_of(&Gemini);
    session.skill("docs");
    session.compact();
    session.write("a.md", "x\n").silent();
}

#[test]
fn skills_of_the_user_and_of_plugins_count() {
    let personal = Repo::new().config(DOCS).home_file(".claude/skills/docs/SKILL.md", SKILL);
    let plugin = Repo::new().config(DOCS);
    let folder = plugin.home().join(".claude/plugins/cache/market/kit/1.0.0");
    plugin.write(folder.join("skills/docs/SKILL.md"), SKILL);
    let list = json!({"version": 2, "plugins": {"kit@market": [{"scope": "user", "installPath": folder}]}});
    let plugin = plugin
        .home_file(".claude/plugins/installed_plugins.json", list.to_string())
        .home_file(".claude/settings.json", r#"{"enabledPlugins": {"kit@market": true}}"#);

    for (repo, name) in [(&personal, "docs"), (&plugin, "kit:docs"), (&plugin, "docs")] {
        let session = repo.session();
        session.write("a.md", name).refused("docs");
        session.skill(name);
        session.write("a.md", name).silent();
    }
}

#[test]
fn a_skill_that_is_not_installed_is_a_warning_and_no_dead_end() {
    let repo = Repo::new().config(DOCS);
    repo.run(["validate"]).succeeds().prints("`docs` is not installed");
    for dialect in DIALECTS {
        let session = repo.session_of(dialect);
        let start = session.start().passes();
        assert!(start.to_string().contains("docs"), "{start}");
        session.write("a.md", "x\n").passes();
    }
}

#[test]
fn a_skill_that_the_project_keeps_for_another_agent_is_loaded_by_reading() {
    let file = ".claude/skills/docs/SKILL.md";
    for dialect in &DIALECTS[1..] {
        let session = Repo::new().skill("docs").config(DOCS).session_of(*dialect);
        session.start().silent();
        session.prompt("use $docs");
        session.write("a.md", "x\n").refused(file);
        session.read(file);
        session.write("a.md", "x\n").silent();
    }
    let session = docs().session();
    session.read(file);
    session.write("a.md", "x").refused("Skill tool");
}

#[test]
fn a_copy_of_a_reference_will_do() {
    let twin = ".agents/skills/tickets/fields.md";
    let repo = tickets().file(twin, "one\ntwo\nthree\n").file("fields.md", "other\n");
    let session = repo.session_of(&Codex);
    session.skill("tickets");
    session.read("fields.md");
    session.tool(UPDATE, json!({})).refused(FIELDS);
    session.read(twin);
    session.tool(UPDATE, json!({})).silent();
}

#[test]
fn only_a_person_removes_what_a_closed_gate_waits_for() {
    let session = tickets().skill("other").commit().session().attended();
    session.judge("mv .claude/skills/tickets old").asks("SKILL.md");
    session.judge(&format!("git rm {FIELDS}")).asks(FIELDS);
    session.judge("mv .claude/skills/other old").silent();
    session.skill("tickets");
    session.read(FIELDS);
    session.judge("mv .claude/skills/tickets old").silent();
}

#[test]
fn one_gated_file_refuses_the_whole_patch() {
    let session = docs().file("a.txt", "x\n").file("old.md", "x\n").session_of(&Codex);
    for hunk in [
        "*** Add File: docs/b.md\n+x",
        "*** Delete File: old.md",
        "*** Update File: a.txt\n*** Move to: a.md\n@@\n-x\n+y",
        "*** Update File: old.md\n*** Move to: new.txt\n@@\n-x\n+y",
    ] {
        let patch = format!("*** Begin Patch\n*** Add File: b.txt\n+x\n{hunk}\n*** End Patch");
        session.tool("apply_patch", json!({"command": patch})).refused("docs");
        session.judge(&format!("apply_patch <<'EOF'\n{patch}\nEOF")).refused("docs");
    }
}

#[test]
fn a_shell_whose_input_is_hidden_waits_for_the_gate() {
    let session = docs().session_of(&Codex);
    session.judge("bash").refused("");
    session.judge("bash -c 'ls'").silent();
    session.skill("docs");
    session.judge("bash").silent();
}

#[test]
fn skill_gate_json_is_read_in_place() {
    let rules = json!({
        "ignore": ["dist/", ".generated."],
        "gates": [{"match": "**/*.md", "skills": ["docs"]}, {"match": "{*.{ts,tsx},web/app/**}", "skills": ["docs"]}],
        "tools": [{"tool": UPDATE, "references": ["tickets/fields.md"]}],
    });
    let repo = Repo::new()
        .skill("docs")
        .file(FIELDS, "x\n")
        .file(".claude/skill-gate.json", rules.to_string());
    let session = repo.session();
    for path in ["a.md", ".github/a.md", "a.tsx", "web/app/x/a.css"] {
        session.write(path, "x").refused("docs");
    }
    for path in ["dist/a.md", "redist/a.md", "a.generated.md", "src/a.ts", "a.MD", "../outside.md"]
    {
        session.write(path, "x").silent();
    }
    session.tool(UPDATE, json!({})).refused("fields.md");
    session.read(FIELDS);
    session.tool(UPDATE, json!({})).silent();
}

#[test]
#[ignore = "reads the corpus"]
fn the_real_rules_file_of_the_corpus_gates_as_written() {
    let rules = std::fs::read(corpus("data/skill-gate/skill-gate.json")).unwrap();
    let skills = ["skill-writing", "docs-writing", "deslop", "code-style"];
    let repo =
        skills.into_iter().fold(Repo::new(), Repo::skill).file(".claude/skill-gate.json", rules);
    let validation = repo.run(["validate"]).succeeds();
    assert!(!validation.to_string().contains("warning:"), "{validation}");

    let session = repo.session();
    let missing = |path| {
        let reply = session.write(path, "x");
        skills.into_iter().filter(|skill| reply.message.contains(skill)).collect::<Vec<_>>()
    };
    assert_eq!(missing("skills/a/SKILL.md"), skills[..3]);
    assert_eq!(missing(".agents/skills/a/references/deep/b.ts"), skills);
    assert_eq!(missing("a.ts"), ["code-style"]);
    for path in ["skills/a/b/SKILL.md", "web/node_modules/x/a.ts", "a.tsx", "README.md"] {
        session.write(path, "x").silent();
    }
    session.skill("code-style");
    assert_eq!(missing("skills/a/references/b.ts"), skills[..3]);
}
