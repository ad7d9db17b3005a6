//! The MCP server, over its standard streams.

mod server;

use serde_json::{Value, json};

use self::server::Server;
use crate::runs::{id, project, start};
use crate::support::DIALECTS;

#[test]
fn it_greets_answers_a_ping_and_outlives_bad_requests() {
    let repo = project();
    let mut server = Server::start(&repo);
    assert_eq!(server.greeting["serverInfo"]["name"], "chainward");
    assert_eq!(server.greeting["protocolVersion"], "2024-11-05");
    server.send("not JSON");
    assert_eq!(server.request("tools/call", &json!({"name": "approve"}))["error"]["code"], -32602);
    let mut fault = |tool, arguments| server.call(tool, &arguments).unwrap_err();
    assert_eq!(fault("start", json!({})), "wrong arguments: missing field `workflow`");
    assert!(fault("advance", json!({"id": "3f2a"})).contains("unknown field `id`"));
    assert!(fault("start", json!({"workflow": "relase"})).contains("release"));
    assert_eq!(server.request("ping", &json!({}))["result"], json!({}));
}

#[test]
fn it_ends_quietly_with_its_input() {
    assert_eq!(project().run(["mcp"]).succeeds().to_string(), "");
}

#[test]
fn its_tools_take_a_run_to_its_end_as_the_commands_do() {
    let repo = project();
    let mut server = Server::start(&repo);
    let mut call = |tool, arguments| server.call(tool, &arguments).unwrap();
    let command = |line: &str| repo.run(line.split(' ').chain(["--json"])).json();
    assert_eq!(call("list", json!({}))["workflows"], command("list"));
    assert_eq!(call("suggest", json!({"task": "rollout"})), command("route rollout"));
    assert_eq!(call("status", json!({}))["active"], false);
    assert_eq!(call("cm_bus_read", json!({}))["active"], false);

    assert_eq!(call("start", json!({"workflow": "notes", "task": "minutes"}))["step"], "draft");
    repo.write("draft.md", "text");
    let progress = call("advance", json!({"summary": "drafted", "output_path": "draft.md"}));
    assert!(progress["briefing"].as_str().unwrap().contains("draft: drafted (draft.md)"));
    let note = json!({
        "skill": "draft", "summary": "", "affected_files": ["said.md"],
        "metadata": {"words": 1}, "resource_state": {"qmd_synced": "today"},
    });
    assert_eq!(
        call("cm_bus_write", note),
        json!({"ok": true, "skill": "draft", "current_step": "edit", "pipeline": "notes"})
    );
    let bus = call("cm_bus_read", json!({}))["bus"].take();
    assert_eq!(bus, command("bus"));
    assert_eq!(bus["resource_state"]["qmd_synced"], "today");
    assert_eq!(
        bus["shared_context"]["draft"],
        json!({
            "summary": "drafted", "output_path": "draft.md", "affected_files": ["draft.md"],
            "metadata": {"claimed_files": ["said.md"], "words": 1}, "state": "done", "basis": "claimed",
        })
    );
    assert_eq!(call("handoff", json!({})), command("handoff"));

    assert_eq!(call("blocked", json!({"why": "no editor"}))["reason"], "no editor");
    assert_eq!(call("resume", json!({}))["state"], "running");
    assert_eq!(call("skip", json!({"why": "it reads well"}))["step"], "file");
    assert_eq!(call("advance", json!({}))["state"], "completed");
}

#[test]
fn it_has_an_agents_rights_and_runs_no_command() {
    let steps = "[{id: check, done: {command: touch ran}}]";
    let repo = project().config(&format!("workflows: {{checked: {{steps: {steps}}}}}"));
    let mut server = Server::start(&repo);
    let run = id(&server.call("start", &json!({"workflow": "checked"})).unwrap());

    let mut refusal = |tool, arguments| server.call(tool, &arguments).unwrap_err();
    assert!(refusal("advance", json!({})).contains("`touch ran`"));
    assert!(refusal("skip", json!({"why": "slow"})).contains("only a person"));
    assert!(refusal("start", json!({"workflow": "code-review"})).contains("only a person"));
    assert!(refusal("set", json!({"name": "tests_pass", "value": "true"})).contains("measured"));
    assert!(refusal("cm_bus_write", json!({"skill": "other"})).contains("has no step"));
    assert!(refusal("advance", json!({"run": "zz"})).contains("no run has the id"));
    assert!(!repo.path("ran").exists());

    repo.run(["abort"]).succeeds();
    assert!(refusal("advance", json!({"run": run})).contains("which is final"));
}

#[test]
fn a_call_goes_to_the_run_of_the_session_that_makes_it() {
    for dialect in DIALECTS {
        let repo = project();
        let mut server = Server::start(&repo);
        let (one, other) = (repo.session_of(dialect), repo.session_of(dialect));
        server.call_in(&one, "start", &json!({"workflow": "release"}));
        server.call_in(&other, "start", &json!({"workflow": "notes"}));
        assert_eq!(server.call_in(&one, "advance", &json!({}))["step"], "build");
        assert_eq!(server.call_in(&other, "status", &json!({}))["step"], "draft");
        one.judge("git commit -m x").refused("built.txt");
        other.judge("git commit -m x").passes();
        assert!(server.call("advance", &json!({})).unwrap_err().contains("several runs"));
    }
}

#[test]
fn a_changed_config_counts_at_the_next_request() {
    let repo = project();
    let mut server = Server::start(&repo);
    repo.write("chainward.yaml", "workflows: [");
    assert!(server.call("list", &json!({})).unwrap_err().contains("chainward.yaml:1"));
    repo.write("chainward.yaml", "workflows: {fresh: {steps: [{id: one}]}}");
    assert_eq!(server.call("start", &json!({"workflow": "fresh"})).unwrap()["step"], "one");
}

#[test]
fn resources_show_the_bus_the_memory_and_the_skills() {
    let repo = project().skill("cm-tdd").skill("发布 notes");
    let mut server = Server::start(&repo);
    assert!(server.read("cm://pipeline/current").unwrap().contains(r#""active":false"#));
    let run = start(&repo, "notes", "minutes");
    repo.run(["advance", "drafted"]).succeeds();

    let json = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    let bus = json(&server.read("cm://pipeline/current").unwrap());
    assert_eq!(bus, json(&repo.read(".chainward/context-bus.json")));
    assert_eq!(server.read("cm://memory/working"), Some(repo.read(".chainward/CONTINUITY.md")));
    assert!(server.read(&format!("cm://pipeline/{}", &run[..4])).unwrap().contains("drafted"));
    assert_eq!(server.read("cm://skills/tdd"), Some(repo.read(".claude/skills/cm-tdd/SKILL.md")));

    let listed = server.request("resources/list", &json!({}))["result"]["resources"].take();
    let uris: Vec<_> =
        listed.as_array().unwrap().iter().map(|it| it["uri"].as_str().unwrap()).collect();
    assert_eq!(uris.len(), 4);
    assert!(uris.iter().all(|uri| server.read(uri).is_some()), "{uris:?}");

    for uri in
        ["cm://skills/absent", "cm://skills/..%2Fskills%2Fcm-tdd", "cm://pipeline/zz", "README.md"]
    {
        assert_eq!(server.request("resources/read", &json!({"uri": uri}))["error"]["code"], -32002);
        assert_eq!(server.call("cm_resolve", &json!({"uri": uri})).unwrap()["found"], false);
    }
}

#[test]
#[ignore = "needs the official client: see .ci/install-sdks"]
fn the_official_client_drives_a_run() {
    let seen = project().skill("tdd").node(include_str!("client.cjs"), "").succeeds().json();
    assert_eq!(
        seen,
        json!({
            "server": "chainward",
            "tools": [
                "list", "suggest", "start", "status", "advance", "skip", "set", "blocked", "resume",
                "handoff", "cm_bus_read", "cm_bus_write", "cm_resolve",
            ],
            "resources": ["cm://pipeline/current", "cm://memory/working", "cm://skills/tdd"],
            "templates": ["cm://pipeline/{run}", "cm://skills/{name}"],
            "step": "build",
            "skipIsRefused": true,
            "summary": "three tasks",
        })
    );
}
