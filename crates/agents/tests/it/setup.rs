use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use chainward_agents::{Installed, Scope, Setup, SetupError, Status};
use chainward_engine::Agent::{self, Claude, Codex, Gemini};
use chainward_engine::UserFolders;
use proptest::prelude::*;
use serde_json::{Value, json};
use tempfile::TempDir;

const LOCAL: &str = ".claude/settings.local.json";
const GEMINI: &str = ".gemini/settings.json";
const BINARY: &str = "/opt/my tools/chainward";

/// A project and a home folder.
struct Machine(TempDir);

impl Machine {
    fn with(files: &[(&str, &str)]) -> Self {
        let machine = Self(TempDir::new().unwrap());
        fs::create_dir(machine.path("")).unwrap();
        for (name, text) in files {
            machine.write(name, text);
        }
        machine
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("project").join(name).components().collect()
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    fn git(&self, arguments: &str) -> String {
        let mut git = Command::new("git");
        git.args(arguments.split(' ')).current_dir(self.path("")).env("HOME", self.0.path());
        String::from_utf8(git.output().unwrap().stdout).unwrap()
    }

    fn setup<T>(&self, act: impl FnOnce(&Setup) -> T) -> T {
        let home = format!("{}/home", self.0.path().display());
        let (claude, codex) = (format!("{home}/.claude"), format!("{home}/.codex"));
        let user = UserFolders { home, claude, codex, ..UserFolders::default() };
        act(&Setup { root: &self.path(""), user: &user, variable: &|_| None })
    }

    fn install(&self, scope: Scope) -> Result<Vec<Installed>, SetupError> {
        self.setup(|setup| setup.install(&Setup::AGENTS, scope, Path::new(BINARY)))
    }

    fn uninstall(&self) {
        self.setup(|setup| setup.uninstall(&Setup::AGENTS)).unwrap();
    }

    fn finding(&self, agent: Agent, name: &str) -> (Status, String) {
        let checks = self.setup(|setup| setup.health(agent));
        let check = checks.into_iter().find(|check| check.name == name).unwrap();
        (check.status, check.detail)
    }

    /// Every file and folder of the user's.
    fn content(&self) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        let (mut content, mut queue) = (BTreeMap::new(), vec![self.path("")]);
        while let Some(path) = queue.pop() {
            let inside = path.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
            queue.extend(inside.filter(|path| !path.ends_with(".chainward")));
            content.insert(path.clone(), fs::read(path).ok());
        }
        content
    }
}

#[test]
fn personal_entries_fail_closed_before_a_tool_and_nowhere_else() {
    let machine = Machine::with(&[]);
    machine.install(Scope::Personal).unwrap();
    let group = |file: &str, event: &str| machine.json(file)["hooks"][event].to_string();
    insta::assert_snapshot!(
        [
            group(LOCAL, "PreToolUse"),
            group(LOCAL, "Stop"),
            group(".codex/hooks.json", "PreToolUse"),
            group(".codex/hooks.json", "Stop"),
            group(GEMINI, "BeforeTool"),
            group(GEMINI, "AfterAgent"),
            machine.json(".mcp.json").to_string(),
            machine.read(".codex/config.toml"),
        ]
        .join("\n"),
        @r#"
    [{"hooks":[{"type":"command","command":"/opt/my tools/chainward","args":["hook","claude"],"onFailure":"block"}]}]
    [{"hooks":[{"type":"command","command":"/opt/my tools/chainward","args":["hook","claude"]}]}]
    [{"hooks":[{"type":"command","command":"'/opt/my tools/chainward' hook codex","onFailure":"block"}]}]
    [{"hooks":[{"type":"command","command":"'/opt/my tools/chainward' hook codex"}]}]
    [{"hooks":[{"type":"command","command":"'/opt/my tools/chainward' hook gemini"}]}]
    [{"hooks":[{"type":"command","command":"command -v '/opt/my tools/chainward' >/dev/null || exit 0; exec '/opt/my tools/chainward' hook gemini"}]}]
    {"mcpServers":{"chainward":{"command":"/opt/my tools/chainward","args":["mcp"]}}}
    [mcp_servers.chainward]
    command = "/opt/my tools/chainward"
    args = ["mcp"]
    "#
    );
}

#[cfg(unix)]
#[test]
fn shared_entries_pass_in_silence_without_the_binary() {
    let machine = Machine::with(&[]);
    machine.install(Scope::Shared).unwrap();
    let settings = machine.json(".claude/settings.json");
    let command = settings["hooks"]["PreToolUse"][0]["hooks"][0]["command"].as_str().unwrap();
    let output =
        Command::new("/bin/sh").args(["-c", command]).env("PATH", "/none").output().unwrap();
    assert_eq!((output.status.code(), output.stdout, output.stderr), (Some(0), vec![], vec![]));
}

#[test]
fn entries_follow_the_style_of_the_file_and_leave_comments_in_place() {
    let machine = Machine::with(&[(GEMINI, "\u{feff}{\r\n\t\"z\": 1.50 // mine\r\n}")]);
    machine.install(Scope::Personal).unwrap();
    let text = machine.read(GEMINI);
    assert!(
        text.starts_with("\u{feff}{\r\n\t\"z\": 1.50, // mine\r\n\t\"hooks\": {\r\n\t\t\"Sess")
    );
    assert_eq!(text.matches('\n').count(), text.matches("\r\n").count());
    assert!(machine.finding(Gemini, "hooks").1.contains("byte order mark"));
}

#[test]
fn uninstall_restores_every_byte() {
    let theirs = r#"{"hooks":{"Stop":[{"hooks":[{"type":"command","command":"x && chainward hook claude"}]}]}}"#;
    let cases: &[&[(&str, &str)]] = &[
        &[],
        &[(LOCAL, ""), (".codex/config.toml", ""), (".mcp.json", "\n")],
        &[(LOCAL, "{}"), (GEMINI, "{\n}\n"), (".mcp.json", r#"{"mcpServers": { }}"#)],
        &[(LOCAL, r#"{"hooks": {"Stop": []}}"#), (GEMINI, "// top\n{ /* none */ }\n// end")],
        &[(LOCAL, theirs), (".claude/settings.json", theirs)],
        &[(LOCAL, "\u{feff}{\r\n    \"b\": \"\\u00e9é\",\r\n    \"a\": 1e3\r\n}\r\n")],
        &[(GEMINI, "{\n  \"url\": \"http://a\" // one, two\n  // three\n}")],
        &[(".codex/config.toml", "# mine\r\nmodel = 'x'")],
        &[(".codex/config.toml", "mcp_servers = { a = { command = 'a' } }\n")],
        &[(".mcp.json", r#"{"mcpServers": {"chainward": {"command": "docker"}}}"#)],
    ];
    for (files, scope) in
        cases.iter().flat_map(|files| [(files, Scope::Personal), (files, Scope::Shared)])
    {
        let machine = Machine::with(files);
        fs::create_dir_all(machine.path(".gemini")).unwrap();
        let before = machine.content();
        machine.install(scope).unwrap();
        let installed = machine.content();
        assert!(machine.install(scope).unwrap().iter().all(|agent| !agent.changed), "{files:?}");
        assert_eq!(machine.content(), installed);
        for agent in Setup::AGENTS {
            assert_eq!(machine.finding(agent, "hooks").0, Status::Ok, "{files:?}");
        }
        machine.uninstall();
        assert_eq!(machine.content(), before, "{files:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_spacing_survives_a_round_trip(
        gaps in prop::collection::vec(prop::sample::select(&["", " ", "\n", "\n\t", "/* , */", " // ,}\n"]), 18),
    ) {
        let tokens = r#"{ "a" : [ ] , "hooks" : { "AfterTool" : [ {} ] } }"#.split(' ');
        let text: String = tokens.zip(gaps).flat_map(|(token, gap)| [token, gap]).collect();
        let machine = Machine::with(&[(GEMINI, &text)]);
        machine.setup(|setup| setup.install(&[Gemini], Scope::Shared, Path::new(BINARY))).unwrap();
        prop_assert_eq!(machine.finding(Gemini, "hooks").0, Status::Ok);
        machine.uninstall();
        prop_assert_eq!(machine.read(GEMINI), text);
    }
}

#[test]
fn what_the_user_added_since_stays() {
    let machine = Machine::with(&[]);
    machine.install(Scope::Personal).unwrap();
    let mut settings = machine.json(LOCAL);
    let theirs = json!({"type": "command", "command": "say done"});
    settings["hooks"]["Stop"][0]["hooks"].as_array_mut().unwrap().push(theirs.clone());
    settings["hooks"]["PreToolUse"][0]["hooks"][0]["timeout"] = 5.into();
    settings["model"] = "opus".into();
    machine.write(LOCAL, &format!("{settings:#}"));

    assert!(!machine.install(Scope::Personal).unwrap()[0].changed);
    machine.uninstall();
    assert_eq!(
        machine.json(LOCAL),
        json!({"hooks": {"Stop": [{"hooks": [theirs]}]}, "model": "opus"})
    );
}

#[test]
fn a_malformed_file_is_named_and_nothing_is_written() {
    for (file, text, cause) in [
        (GEMINI, "{\n  \"a\": 1,\n}", "line 2"),
        (LOCAL, "{} // no comments here", "line 1"),
        (LOCAL, "[]", "must be a JSON object"),
        (LOCAL, r#"{"hooks": []}"#, "`hooks` must be an object"),
        (".codex/hooks.json", r#"{"hooks": {"Stop": {}}}"#, "`hooks.Stop` must be a list"),
        (".codex/config.toml", "model =", "line 1"),
    ] {
        let machine = Machine::with(&[(file, text)]);
        let before = machine.content();
        let error = machine.install(Scope::Personal).unwrap_err().to_string();
        assert!(error.contains(file) && error.contains(cause), "{error}");
        assert_eq!(machine.content(), before);
    }
}

#[cfg(unix)]
#[test]
fn links_and_permissions_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let machine = Machine::with(&[("../dotfiles.json", "{}\n"), (".claude/other", "")]);
    let target = machine.path("../dotfiles.json");
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&target, machine.path(LOCAL)).unwrap();
    machine.install(Scope::Personal).unwrap();
    assert!(machine.read("../dotfiles.json").contains("PreToolUse"));
    machine.uninstall();
    assert!(machine.path(LOCAL).is_symlink());
    assert_eq!(machine.read(LOCAL), "{}\n");
    assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn personal_files_stay_out_of_git_until_they_are_shared() {
    let machine = Machine::with(&[]);
    machine.git("init");
    let before = machine.content();
    machine.install(Scope::Personal).unwrap();
    assert_eq!(machine.git("status --short"), "");

    machine.install(Scope::Shared).unwrap();
    assert!(!machine.path(LOCAL).exists());
    assert_eq!(
        machine.git("status --short"),
        "?? .claude/\n?? .codex/\n?? .gemini/\n?? .mcp.json\n"
    );
    assert!(
        machine
            .content()
            .values()
            .flatten()
            .all(|file| !String::from_utf8_lossy(file).contains(BINARY))
    );

    assert!(machine.install(Scope::Personal).unwrap().iter().all(|agent| !agent.changed));
    machine.uninstall();
    assert_eq!(machine.content(), before);
}

#[test]
fn a_file_of_the_team_never_gets_a_path_of_this_machine() {
    let machine = Machine::with(&[(GEMINI, "{}"), (".mcp.json", "{}")]);
    machine.git("init");
    machine.git("add .");
    let installed = machine.install(Scope::Personal).unwrap();
    assert_eq!((installed[0].scope, installed[0].mcp_file), (Scope::Personal, None));
    assert_eq!((installed[2].scope, installed[2].mcp_file), (Scope::Shared, Some(GEMINI)));
    assert!(!machine.read(GEMINI).contains(BINARY));
    assert_eq!(machine.read(".mcp.json"), "{}");
}

#[test]
fn a_narrowed_entry_is_found_and_repaired() {
    let narrow = json!({"hooks": {"BeforeTool": [
        {"matcher": "replace", "hooks": [{"type": "command", "command": "/old/chainward hook gemini"}]},
    ]}});
    let machine = Machine::with(&[(GEMINI, &narrow.to_string())]);
    assert!(machine.finding(Gemini, "hooks").1.contains("BeforeTool"));
    assert_eq!(machine.finding(Gemini, "binary"), (Status::Fail, "/old/chainward is gone".into()));
    machine.install(Scope::Personal).unwrap();
    assert_eq!(machine.finding(Gemini, "hooks").0, Status::Ok);
    assert!(!machine.read(GEMINI).contains("/old/"));
}

#[test]
fn hooks_that_the_agent_would_skip_are_found() {
    let machine = Machine::with(&[]);
    machine.install(Scope::Personal).unwrap();
    assert_eq!(machine.finding(Claude, "trust").0, Status::Ok);
    machine.write("../home/.claude/settings.json", r#"{"disableAllHooks": true}"#);
    assert_eq!(machine.finding(Claude, "trust").0, Status::Fail);

    assert_eq!(machine.finding(Codex, "trust").1, "the project is not trusted yet");
    let project = format!("[projects.{}]\ntrust_level = 'trusted'", json!(machine.path("")));
    machine.write("../home/.codex/config.toml", &project);
    assert_eq!(machine.finding(Codex, "trust").1, "the hooks are not trusted yet");

    assert_eq!(machine.finding(Gemini, "trust").0, Status::Warn);
    let folders = json!({machine.path("").to_str().unwrap(): "TRUST_FOLDER"});
    machine.write("../home/.gemini/trustedFolders.json", &folders.to_string());
    assert_eq!(machine.finding(Gemini, "trust").0, Status::Ok);
    machine.write("../home/.gemini/settings.json", r#"{"hooksConfig": {"enabled": false}}"#);
    assert_eq!(machine.finding(Gemini, "trust").0, Status::Fail);
}
