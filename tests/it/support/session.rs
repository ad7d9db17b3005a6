use std::cell::Cell;
use std::fs;
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::Value;

use super::{Act, Action, Dialect, Moment, Output, Ran, Reply, Repo, Speaker};

/// A scripted agent: it calls the hook as the real one does, and does what the hook lets through.
#[derive(Clone)]
pub struct Session {
    repo: Repo,
    dialect: &'static dyn Dialect,
    speaker: Speaker,
    approves: bool,
    stop_refused: Cell<bool>,
}

impl Session {
    pub(super) fn new(repo: Repo, dialect: &'static dyn Dialect) -> Self {
        let speaker = Speaker {
            session: format!("00000000-0000-4000-8000-{:012}", serial()),
            subagent: None,
            attended: false,
            root: repo.root().to_owned(),
            cwd: repo.root().to_owned(),
            home: repo.home(),
        };
        Self { repo, dialect, speaker, approves: false, stop_refused: Cell::new(false) }
    }

    /// A person is there to be asked, and says no.
    pub fn attended(mut self) -> Self {
        self.speaker.attended = true;
        self
    }

    /// The same session, with a person who says yes when asked.
    pub fn approving(&self) -> Self {
        Self { approves: true, ..self.clone().attended() }
    }

    /// The same session, with its shell in another folder.
    pub fn in_folder(&self, path: &str) -> Self {
        let mut session = self.clone();
        session.speaker.cwd = self.repo.path(path).canonicalize().unwrap();
        session
    }

    /// A subagent of this session. Its `start` and `stop` are a subagent's.
    pub fn subagent(&self) -> Self {
        let mut session = Self { stop_refused: Cell::new(false), ..self.clone() };
        session.speaker.subagent = Some(format!("a{:016}", serial()));
        session
    }

    pub fn id(&self) -> &str {
        &self.speaker.session
    }

    /// The argument of `chainward hook`.
    pub fn agent(&self) -> &'static str {
        self.dialect.name()
    }

    pub fn start(&self) -> Reply {
        match self.speaker.subagent {
            Some(_) => self.send(&Moment::SubagentStart),
            None => self.send(&Moment::Start("startup")),
        }
    }

    pub fn prompt(&self, text: &str) -> Reply {
        self.stop_refused.set(false);
        self.send(&Moment::Prompt(text))
    }

    pub fn write(&self, path: &str, text: &str) -> Reply {
        let path = self.speaker.cwd.join(path);
        self.act(&Act::Write { path: path.clone(), text }, || {
            let original = fs::read_to_string(&path).ok();
            self.repo.write(&path, text);
            Ran { original, ..Ran::default() }
        })
    }

    pub fn edit(&self, path: &str, old: &str, new: &str) -> Reply {
        let path = self.speaker.cwd.join(path);
        self.act(&Act::Edit { path: path.clone(), old, new }, || {
            let original = self.repo.read(&path);
            assert_eq!(original.matches(old).count(), 1, "{old:?} must stand once in the file");
            self.repo.write(&path, original.replacen(old, new, 1));
            Ran { original: Some(original), ..Ran::default() }
        })
    }

    pub fn read(&self, path: &str) -> Reply {
        let path = self.speaker.cwd.join(path);
        self.act(&Act::Read(path.clone()), || Ran {
            output: self.repo.read(&path),
            ..Ran::default()
        })
    }

    pub fn skill(&self, name: &str) -> Reply {
        self.act(&Act::Skill(name), Ran::default)
    }

    pub fn tool(&self, name: &str, input: Value) -> Reply {
        self.act(&Act::Tool { name, input }, Ran::default)
    }

    /// Asks the hook about a command, and never runs it.
    pub fn judge(&self, command: &str) -> Reply {
        self.send(&Moment::Before { id: &call_id(), act: &Act::Shell(command) })
    }

    /// Really runs a command, if the hook lets it through. Use `judge` for anything destructive.
    pub fn bash(&self, command: &str) -> Reply {
        self.act(&Act::Shell(command), || {
            let mut shell = self.repo.command("bash");
            let shell = self.inside(shell.arg("-c").arg(format!("exec 2>&1\n{command}")));
            let Output { code, stdout, .. } = self.repo.output(shell, "");
            Ran { code, output: stdout, original: None }
        })
    }

    /// Runs the binary in the agent's environment, unseen by any hook.
    pub fn run<'a>(&self, args: impl IntoIterator<Item = &'a str>) -> Output {
        self.repo.output(self.inside(&mut self.repo.chainward(args)), "")
    }

    /// `status --json` for this session.
    pub fn status(&self) -> Value {
        self.run(["status", "--json"]).json()
    }

    pub fn stop(&self) -> Reply {
        self.stop_saying("done")
    }

    /// Ends the turn with this last message, which the hook sees of a subagent.
    pub fn stop_saying(&self, message: &str) -> Reply {
        let again = self.stop_refused.get();
        let reply = match self.speaker.subagent {
            Some(_) => self.send(&Moment::SubagentStop { message, again }),
            None => self.send(&Moment::Stop { again }),
        };
        self.stop_refused.set(reply.action == Action::Deny);
        reply
    }

    pub fn compact(&self) -> Reply {
        self.send(&Moment::Compact)
    }

    /// Sends the payloads of one moment.
    pub fn send(&self, moment: &Moment) -> Reply {
        let mut reply = Reply::silence(&self.repo);
        self.send_into(&mut reply, moment);
        reply
    }

    /// The payloads of one moment, for a test that alters them before `hook`.
    pub fn payloads(&self, moment: &Moment) -> Vec<Value> {
        self.dialect.payloads(&self.speaker, moment)
    }

    /// Sends any payload.
    pub fn hook(&self, payload: &Value) -> Reply {
        let mut reply = Reply::silence(&self.repo);
        reply.add(self.call_hook(payload));
        reply
    }

    /// Takes a tool call through its hooks, with `perform` in the tool's place.
    pub fn act(&self, act: &Act, perform: impl FnOnce() -> Ran) -> Reply {
        let id = &call_id();
        let mut reply = self.send(&Moment::Before { id, act });
        if reply.action == Action::Pass || (reply.action == Action::Ask && self.approves) {
            let ran = perform();
            self.send_into(&mut reply, &Moment::After { id, act, ran: &ran });
            reply.ran = Some(ran);
        }
        self.send_into(&mut reply, &Moment::BatchEnd);
        reply
    }

    fn send_into(&self, reply: &mut Reply, moment: &Moment) {
        for payload in self.payloads(moment) {
            reply.add(self.call_hook(&payload));
        }
    }

    fn call_hook(&self, payload: &Value) -> Output {
        let mut hook = self.repo.chainward(["hook", self.dialect.name()]);
        self.repo.output(self.inside(&mut hook), payload.to_string())
    }

    fn inside<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.current_dir(&self.speaker.cwd).envs(self.dialect.variables(&self.speaker))
    }
}

fn call_id() -> String {
    format!("call_{}", serial())
}

fn serial() -> usize {
    static NEXT: AtomicUsize = AtomicUsize::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
