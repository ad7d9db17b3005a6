//! Plays Claude Code's part: sends its payloads to the hook, and does what the hook lets through.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::story::{FILES, Move};

const GIT_CONFIG: &str =
    "[user]\nname = Demo\nemail = demo@example.com\n[init]\ndefaultBranch = main\n";

/// A repository with a home folder of its own, so that the user's settings and state play no part.
pub struct Stage {
    home: TempDir,
    root: PathBuf,
}

/// What came of one move.
#[derive(Default, Serialize)]
pub struct Turn {
    #[serde(rename = "move")]
    what: String,
    pub refused: bool,
    /// What the agent was told.
    pub message: String,
    /// What the person was shown.
    pub notice: String,
    /// What the command printed.
    pub output: String,
}

impl Stage {
    pub fn set() -> Result<Self> {
        let home = TempDir::with_prefix("chainward-demo-")?;
        let stage = Self { root: home.path().join("shop"), home };
        fs::write(stage.home.path().join(".gitconfig"), GIT_CONFIG)?;
        for (path, text) in FILES {
            stage.write(path, text)?;
        }
        succeeded(stage.run("git init")?)?;
        succeeded(stage.chainward(&["init", "--agent", "claude"], "")?)?;
        succeeded(stage.run("git add .")?)?;
        succeeded(stage.run("git commit -m Start")?)?;
        Ok(stage)
    }

    pub fn play(&self, what: &Move) -> Result<Turn> {
        let mut turn = Turn { what: what.to_string(), ..Turn::default() };
        match *what {
            Move::Prompt(prompt) => {
                self.hook(&mut turn, "UserPromptSubmit", json!({"prompt": prompt}))?;
            }
            Move::Stop => self.hook(&mut turn, "Stop", json!({"stop_hook_active": false}))?,
            Move::Write { path, text } => {
                let input = json!({"file_path": self.root.join(path), "content": text});
                self.call(&mut turn, "Write", &input, || self.write(path, text).map(|()| None))?;
            }
            Move::Edit { path, old, new } => {
                let file = self.root.join(path);
                let input = json!({"file_path": file, "old_string": old, "new_string": new});
                self.call(&mut turn, "Edit", &input, || {
                    self.write(path, &fs::read_to_string(&file)?.replace(old, new)).map(|()| None)
                })?;
            }
            Move::Run(line) => {
                self.call(&mut turn, "Bash", &json!({"command": line}), || {
                    self.run(line).map(Some)
                })?;
            }
        }
        Ok(turn)
    }

    fn call(
        &self,
        turn: &mut Turn,
        tool: &str,
        input: &Value,
        perform: impl FnOnce() -> Result<Option<Output>>,
    ) -> Result<()> {
        let mut fields = json!({"tool_name": tool, "tool_input": input, "tool_use_id": "call"});
        self.hook(turn, "PreToolUse", fields.clone())?;
        if turn.refused {
            return Ok(());
        }
        let ran = perform()?;
        turn.output = ran.as_ref().map(printed).unwrap_or_default();
        if let Some(code) = ran.and_then(|it| it.status.code()).filter(|code| *code != 0) {
            fields["error"] = format!("Exit code {code}\n{}", turn.output).into();
            return self.hook(turn, "PostToolUseFailure", fields);
        }
        fields["tool_response"] = json!({"stdout": turn.output});
        self.hook(turn, "PostToolUse", fields)
    }

    fn hook(&self, turn: &mut Turn, event: &str, mut payload: Value) -> Result<()> {
        payload["hook_event_name"] = event.into();
        payload["session_id"] = "demo".into();
        payload["cwd"] = json!(self.root);
        let reply = succeeded(self.chainward(&["hook", "claude"], &payload.to_string())?)?.stdout;
        if reply.is_empty() {
            return Ok(());
        }
        let reply: Value = serde_json::from_slice(&reply)?;
        let specific = &reply["hookSpecificOutput"];
        turn.refused |= reply["decision"] == "block" || specific["permissionDecision"] == "deny";
        let said = [
            &reply["reason"],
            &specific["permissionDecisionReason"],
            &specific["additionalContext"],
        ];
        turn.message.extend(said.into_iter().filter_map(Value::as_str));
        turn.notice.extend(reply["systemMessage"].as_str());
        Ok(())
    }

    fn chainward(&self, args: &[&str], input: &str) -> Result<Output> {
        let mut child = Command::new(env::current_exe()?)
            .args(args)
            .current_dir(&self.root)
            .env_clear()
            .envs(env::var_os("PATH").map(|path| ("PATH", path)))
            .envs(["HOME", "USERPROFILE"].map(|name| (name, self.home.path())))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        child.stdin.take().context("the hook has no input")?.write_all(input.as_bytes())?;
        Ok(child.wait_with_output()?)
    }

    fn run(&self, line: &str) -> Result<Output> {
        let words = shlex::split(line).unwrap_or_default();
        let (program, args) = words.split_first().context("the command is empty")?;
        let is_git_setting = |name: &std::ffi::OsStr| name.as_encoded_bytes().starts_with(b"GIT_");
        Command::new(program)
            .args(args)
            .current_dir(&self.root)
            .env_clear()
            .envs(env::vars_os().filter(|(name, _)| !is_git_setting(name)))
            .env("GIT_CONFIG_GLOBAL", self.home.path().join(".gitconfig"))
            .env("GIT_CONFIG_NOSYSTEM", "1")
            .env("CARGO_TARGET_DIR", self.root.join("target"))
            .output()
            .with_context(|| format!("the demo needs `{program}`"))
    }

    fn write(&self, path: &str, text: &str) -> Result<()> {
        let file = self.root.join(path);
        file.parent().map(fs::create_dir_all).transpose()?;
        Ok(fs::write(file, text)?)
    }
}

fn succeeded(output: Output) -> Result<Output> {
    ensure!(output.status.success(), "a step of the demo failed: {}", printed(&output).trim_end());
    Ok(output)
}

fn printed(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stderr[..], &output.stdout].concat()).into_owned()
}
