use chainward_engine::Agent::{self, Claude, Codex, Gemini, Other};

use crate::sandbox::Sandbox;

fn with_skills(folders: &[&str]) -> Sandbox {
    let sandbox = Sandbox::without_git();
    for folder in folders {
        sandbox.write(&format!("{folder}/SKILL.md"), "---\ndescription: Does it\n---\n");
    }
    sandbox
}

fn found(sandbox: &Sandbox, name: &str, agent: Agent) -> Option<String> {
    sandbox.checkout().skills().find(name, agent).map(|skill| skill.name)
}

#[test]
fn each_agent_sees_its_own_folders() {
    let sandbox = with_skills(&[
        ".claude/skills/a",
        ".agents/skills/b",
        ".codex/skills/c",
        "../home/.gemini/skills/d",
        "../home/.gemini/extensions/x/skills/e",
        "../home/.codex/plugins/cache/market/x/1.0/skills/f",
    ]);
    let seen = |agent| {
        let names = ["a", "b", "c", "d", "e", "f"].into_iter();
        names.filter_map(|name| found(&sandbox, name, agent)).collect::<Vec<_>>().join(" ")
    };

    assert_eq!(
        [Claude, Codex, Gemini, Other].map(seen),
        ["a", "b c x:f", "b d e", "a b c d e x:f"]
    );
}

#[test]
fn a_required_name_is_found_under_a_prefix_or_in_a_plugin() {
    let sandbox =
        with_skills(&[".claude/skills/cm-plan", "../on/skills/tdd", "../off/skills/review"]);
    let install = |folder| serde_json::json!([{"installPath": sandbox.path(folder)}]);
    let plugins =
        serde_json::json!({"plugins": {"on@m": install("../on"), "off@m": install("../off")}});
    sandbox.write("../home/.claude/plugins/installed_plugins.json", plugins.to_string());
    sandbox.write(".claude/settings.json", r#"{"enabledPlugins": {"off@m": false}}"#);
    let found = |name| found(&sandbox, name, Claude);

    assert_eq!(found("plan").as_deref(), Some("cm-plan"));
    assert_eq!(found("tdd").as_deref(), Some("on:tdd"));
    assert_eq!(found("on:tdd").as_deref(), Some("on:tdd"));
    assert_eq!(["other:tdd", "review", "../skills/cm-plan", ""].map(found), [const { None }; 4]);
}

#[cfg(unix)]
#[test]
fn a_skill_is_listed_once_for_all_the_agents_that_get_it() {
    let sandbox =
        with_skills(&[".agents/skills/a", "../home/.claude/skills/a", "../home/.codex/skills/b"]);
    sandbox.link(".claude/skills", "../.agents/skills").write(".agents/skills/notes/README.md", "");

    let all = sandbox.checkout().skills().all().into_iter();
    let all: Vec<_> = all.map(|it| format!("{} {} {:?}", it.name, it.scope, it.agents)).collect();

    assert_eq!(all, ["a project [Claude, Codex, Gemini]", "b user [Codex]"]);
}

#[test]
fn a_description_is_read_however_it_is_written() {
    for head in [
        "---\ndescription: Use when: it's late\n---",
        "\u{feff}---\r\nname: a\r\ndescription: \"Use when: it's late\"\r\n---\r\n",
        "---\ndescription: 'Use when: it''s late'\nname: a\n---",
        "---\ndescription: >-\n  Use when:\n\n  it's late\nname: a\n---\ndescription: no",
    ] {
        let sandbox = Sandbox::without_git();
        let all = sandbox.write(".claude/skills/a/SKILL.md", head).checkout().skills().all();
        assert_eq!(all[0].description, "Use when: it's late", "{head}");
    }
}

#[test]
fn a_subagent_starts_with_the_skills_that_its_file_names() {
    for skills in ["a, p:b", "[a, \"p:b\"] # both", "\n  - a\n  - p:b", "\n- a\n- p:b"] {
        let sandbox = Sandbox::without_git();
        sandbox.write(".claude/agents/x.md", format!("---\nskills: {skills}\nname: writer\n---"));
        let checkout = sandbox.checkout();

        assert_eq!(checkout.skills().preloaded("writer"), ["a", "p:b"], "{skills}");
        assert_eq!(checkout.skills().preloaded("reader"), [""; 0]);
    }
}

#[test]
fn many_looks_find_the_same_skills_and_the_next_transaction_finds_a_new_one() {
    let sandbox = with_skills(&[".claude/skills/Docs", ".claude/skills/cm-tdd"]);
    let checkout = sandbox.checkout();
    let installed = || ["Docs", "tdd", "review"].map(|name| checkout.skills().is_installed(name));
    for _ in 0..50 {
        assert_eq!(installed(), [true, true, false]);
    }
    sandbox.write(".agents/skills/review/SKILL.md", "");
    checkout.rehearse().unwrap();
    assert_eq!(installed(), [true; 3]);
}
