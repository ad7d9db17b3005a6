use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use super::Step;
use super::model::Model;
use crate::support::Repo;

const KEY: &str = "dummy-key-for-the-mock";

/// Which agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Claude,
    Codex,
    Gemini,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Claude => "claude",
            Self::Codex => "codex",
            Self::Gemini => "gemini",
        }
    }
}

/// One headless session of a real agent. Codex's commands run in its sandbox.
pub struct Client {
    kind: Kind,
    repo: Repo,
    model: Model,
    started: bool,
}

/// What came of one prompt.
pub struct Turn {
    /// What the model was sent: with the prompt, and then after each step.
    pub heard: Vec<String>,
}

impl Client {
    /// The agent in a project where the person has run `chainward init` and granted trust.
    pub fn set_up(kind: Kind, repo: &Repo) -> Self {
        let client = Self::new(kind, repo);
        repo.run(["init", "--agent", kind.name()]).succeeds();
        client.trust_hooks();
        client
    }

    /// The agent with its offline settings, in a project that it trusts.
    pub fn new(kind: Kind, repo: &Repo) -> Self {
        let model = Model::new(kind);
        let (url, root) = (model.url(), repo.root().to_str().unwrap());
        // Codex does not want its home folder inside the temporary one.
        let repo = repo.clone().home_file("tmp/.keep", "").env("TMPDIR", repo.home().join("tmp"));
        let repo = repo.env("SHELL", "/bin/bash").env("LANG", "C.UTF-8");
        let repo = match kind {
            Kind::Claude => offline_claude(repo, &url, root),
            Kind::Codex => offline_codex(repo, &url, root),
            Kind::Gemini => offline_gemini(repo, &url, root),
        };
        Self { kind, repo, model, started: false }
    }

    /// Trusts the project's hooks as Codex's own dialog does, with the hashes that Codex computes.
    pub fn trust_hooks(&self) {
        if self.kind != Kind::Codex {
            return;
        }
        let mut command = self.command();
        command
            .arg("app-server")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = command.spawn().unwrap();
        let mut requests = server.stdin.take().unwrap();
        for request in [
            json!({"id": 1, "method": "initialize", "params": {"clientInfo": {"name": "test", "version": "1"}}}),
            json!({"method": "initialized"}),
            json!({"id": 2, "method": "hooks/list", "params": {"cwds": [self.repo.root()]}}),
        ] {
            writeln!(requests, "{request}").unwrap();
        }
        let mut replies = (BufReader::new(server.stdout.take().unwrap()).lines())
            .map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
        let list = replies.find(|reply| reply["id"] == 2).unwrap();
        drop(requests);
        server.wait().unwrap();

        let path = self.repo.home().join(".codex/config.toml");
        let mut config = vec![self.repo.read(&path)];
        for hook in list["result"]["data"][0]["hooks"].as_array().unwrap() {
            config.push(format!(
                "[hooks.state.{}]\ntrusted_hash = {}\n",
                hook["key"], hook["currentHash"]
            ));
        }
        self.repo.write(path, config.concat());
    }

    /// Types a prompt, plays the steps, and checks each answer. Later prompts resume the session.
    #[track_caller]
    pub fn prompt(&mut self, prompt: &str, steps: &[Step]) -> Turn {
        let (first, resume): (&[_], &[_]) = match self.kind {
            Kind::Claude => (&["-p", "--permission-mode", "bypassPermissions"], &["--continue"]),
            Kind::Codex => (&["exec", "--skip-git-repo-check"], &["resume", "--last"]),
            Kind::Gemini => (&["--yolo"], &["--resume", "latest"]),
        };
        let mut command = self.command();
        command.args(first).args(if self.started { resume } else { &[] });
        self.started = true;

        let replies: Vec<_> =
            steps.iter().map(|step| step.calls(self.kind, self.repo.root())).collect();
        let (heard, output) = self.model.serve(&replies, || self.repo.output(&mut command, prompt));
        println!("> {prompt}");
        let mut faults = Vec::new();
        for (number, (step, calls)) in (1..).zip(steps.iter().zip(&replies)) {
            let answer = heard.get(number).map(String::as_str);
            let inputs: Vec<_> =
                calls.iter().map(|call| format!("{} {}", call.tool, call.input)).collect();
            println!("[{number}] {}\n{}", inputs.join(" & "), answer.unwrap_or("(the turn ended)"));
            faults.extend(
                step.fault(self.kind, answer).map(|fault| format!("step {number}: {fault}")),
            );
        }
        assert!(faults.is_empty(), "{}\n{output}", faults.join("\n"));
        assert_eq!(heard.len(), steps.len(), "requests to the model, against steps\n{output}");
        output.succeeds();
        Turn { heard }
    }

    /// The client's program, ready for its arguments.
    pub fn command(&self) -> Command {
        let mut command = self.repo.command("timeout");
        command.args(["--kill-after=5", "300", self.kind.name()]);
        command
    }
}

fn offline_claude(repo: Repo, url: &str, root: &str) -> Repo {
    let state = json!({
        "hasCompletedOnboarding": true,
        "customApiKeyResponses": {"approved": [KEY[KEY.len() - 20..]]},
        "projects": {root: {"hasTrustDialogAccepted": true}},
    });
    repo.home_file(".claude.json", state.to_string())
        .env("ANTHROPIC_BASE_URL", url)
        .env("ANTHROPIC_API_KEY", KEY)
        .env("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1")
        .env("DISABLE_AUTOUPDATER", "1")
        .env("DISABLE_TELEMETRY", "1")
}

fn offline_codex(repo: Repo, url: &str, root: &str) -> Repo {
    let config = format!(
        r#"model_provider = "mock"
sandbox_mode = "workspace-write"
sandbox_workspace_write.exclude_slash_tmp = true
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features = {{ plugins = false, apps = false, daemon_auto_start = false }}
model_providers.mock = {{ name = "mock", base_url = "{url}/v1", env_key = "MOCK_API_KEY", wire_api = "responses" }}
projects."{root}".trust_level = "trusted"
"#
    );
    // Its commands run in a login shell, which resets the PATH.
    let path = repo.output(repo.command("printenv").arg("PATH"), "").stdout;
    repo.home_file(".codex/config.toml", config)
        .home_file(".bash_profile", format!("export PATH='{}'\n", path.trim_end()))
        .env("MOCK_API_KEY", KEY)
}

fn offline_gemini(repo: Repo, url: &str, root: &str) -> Repo {
    let settings = json!({
        "security": {"auth": {"selectedType": "gemini-api-key"}},
        "general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
        "privacy": {"usageStatisticsEnabled": false},
        "telemetry": {"enabled": false},
        // Left to choose, it would first ask a router model.
        "model": {"name": "gemini-2.5-pro"},
    });
    repo.home_file(".gemini/settings.json", settings.to_string())
        .home_file(".gemini/trustedFolders.json", json!({root: "TRUST_FOLDER"}).to_string())
        .env("GOOGLE_GEMINI_BASE_URL", url)
        .env("GEMINI_API_KEY", KEY)
}
