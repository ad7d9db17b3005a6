//! One process to time, or one call that does its work.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Write;
use std::process::{Command, Output, Stdio};
use std::rc::Rc;
use std::time::Instant;

use tempfile::NamedTempFile;

use crate::memory;
use crate::support::{Moment, Repo, Session, binary};

/// From the project and the input to the output.
type Call = fn(&Repo, &[u8]) -> String;

#[derive(Clone)]
pub struct Job {
    repo: Repo,
    words: Vec<OsString>,
    input: Rc<NamedTempFile>,
    /// Text that it must print, or else it must print nothing.
    expected: Option<&'static str>,
    prepare: Rc<dyn Fn()>,
    call: Option<Call>,
}

impl Job {
    pub fn new(repo: &Repo, program: impl Into<OsString>, args: &[&str]) -> Self {
        // With a bare name, `Command` would fork and search instead of spawning.
        let program = which::which(program.into()).unwrap().into();
        Self {
            repo: repo.clone(),
            words: [program].into_iter().chain(args.iter().map(OsString::from)).collect(),
            input: NamedTempFile::new().unwrap().into(),
            expected: None,
            prepare: Rc::new(|| {}),
            call: None,
        }
    }

    pub fn chainward(repo: &Repo, args: &[&str]) -> Self {
        Self::new(repo, binary(), args)
    }

    pub fn hook(repo: &Repo, session: &Session, moment: &Moment) -> Self {
        let payload = session.payloads(moment)[0].to_string();
        Self::chainward(repo, &["hook", session.agent()]).reading(&payload)
    }

    pub fn floor(repo: &Repo) -> Self {
        Self::new(repo, "true", &[])
    }

    pub fn git_status(repo: &Repo) -> Self {
        Self::new(repo, "git", &["status", "--porcelain"]).printing("")
    }

    pub fn reading(self, text: &str) -> Self {
        let mut input = NamedTempFile::new().unwrap();
        input.write_all(text.as_bytes()).unwrap();
        Self { input: input.into(), ..self }
    }

    pub fn printing(self, text: &'static str) -> Self {
        Self { expected: Some(text), ..self }
    }

    /// Does this before each run and its other preparations, off the clock.
    pub fn after(self, prepare: impl Fn() + 'static) -> Self {
        let others = self.prepare.clone();
        let prepare = Rc::new(move || {
            prepare();
            others();
        });
        Self { prepare, ..self }
    }

    /// Makes this call instead of starting the process.
    pub fn in_process(self, call: Call) -> Self {
        Self { call: Some(call), ..self }
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.words == other.words
    }

    /// Makes sure that it does the work that its row claims.
    pub fn check(&self) {
        let (is_success, text) = if let Some(call) = self.call {
            (true, call(&self.repo, &self.input()))
        } else {
            let Output { status, stdout, stderr } = self.command(&self.words).output().unwrap();
            (status.success(), String::from_utf8_lossy(&[stdout, stderr].concat()).into_owned())
        };
        let is_expected = self.expected.map_or(text.is_empty(), |it| text.contains(it));
        assert!(is_success && is_expected, "{:?} printed: {text:.2000}", self.words);
    }

    pub fn milliseconds(&self) -> f64 {
        if let Some(call) = self.call {
            let (input, start) = (self.input(), Instant::now());
            call(&self.repo, &input);
            return start.elapsed().as_secs_f64() * 1e3;
        }
        let mut command = self.command(&self.words);
        command.stdout(Stdio::null());
        let start = Instant::now();
        let status = command.status().unwrap();
        let elapsed = start.elapsed();
        assert!(status.success(), "{:?} failed", self.words);
        elapsed.as_secs_f64() * 1e3
    }

    /// A call in this process has no peak of its own.
    pub fn peak_megabytes(&self) -> Option<f64> {
        if self.call.is_some() {
            return None;
        }
        let launcher = [std::env::current_exe().unwrap().into(), memory::FLAG.into()];
        let output = self.command(&[&launcher, &*self.words].concat()).output().unwrap();
        Some(String::from_utf8_lossy(&output.stdout).trim().parse::<f64>().ok()? / 1e6)
    }

    fn input(&self) -> Vec<u8> {
        fs::read(self.input.path()).unwrap()
    }

    fn command(&self, words: &[OsString]) -> Command {
        (self.prepare)();
        let mut command = self.repo.command(&words[0]);
        command.args(&words[1..]).stdin(File::open(self.input.path()).unwrap());
        command
    }
}
