//! The journal under crowds, kills, a full disk and tampering.

use std::collections::BTreeSet;
use std::fs;
use std::io::Write;
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use chainward_checkout::StateFolder;

use crate::support::{Act, Moment, Repo, Session};

const JOURNAL: &str = ".chainward/journal.jsonl";
const CONFIG: &str = "
workflows:
  planned:
    match: [planned]
    priority: 100
    gates: [{write: 'src/**', until: {step: plan}}]
    steps:
      - {id: plan, done: {file: PLAN.md, changed: true}}
      - {id: build, done: {file: 'src/**', changed: true}}
";
const PROMPT: &str = "Make the planned change to the parser";

/// A session whose run keeps `src/` closed until `PLAN.md` is written.
fn under_way() -> (Repo, Session) {
    let repo = Repo::new().config(CONFIG).commit();
    let session = repo.session();
    session.prompt(PROMPT).says("planned");
    (repo, session)
}

fn write_payload(repo: &Repo, session: &Session, path: &str) -> serde_json::Value {
    let act = Act::Write { path: repo.path(path), text: "" };
    session.payloads(&Moment::Before { id: path, act: &act }).remove(0)
}

fn refused_paths(repo: &Repo) -> Vec<String> {
    let log = StateFolder::of(repo.root().to_str().unwrap()).judgements().unwrap();
    log.into_iter().map(|(_, judgement)| judgement.subject).collect()
}

fn history(repo: &Repo) -> Vec<String> {
    let history = repo.run(["history", "--json"]).succeeds().json();
    let line = |run: &serde_json::Value| format!("{} {}", run["workflow"], run["state"]);
    history.as_array().unwrap().iter().map(|run| line(run).replace('"', "")).collect()
}

#[test]
fn sixty_four_parallel_hooks_lose_no_record_and_start_one_run() {
    let repo = Repo::new().config(CONFIG).commit();
    let session = repo.session();

    thread::scope(|scope| {
        for worker in 0..64 {
            let (repo, session) = (&repo, session.clone());
            scope.spawn(move || {
                session.prompt(PROMPT).passes();
                for call in 0..25 {
                    let payload = write_payload(repo, &session, &format!("src/{worker}-{call}"));
                    session.hook(&payload).refused("PLAN.md");
                }
            });
        }
    });

    let refused = refused_paths(&repo);
    assert_eq!((refused.len(), refused.iter().collect::<BTreeSet<_>>().len()), (1600, 1600));
    assert_eq!(history(&repo), ["planned running"]);
    assert!(!repo.path(".chainward/damaged").exists());
}

/// The delay homes in on the end of a call, where the writes are, however fast the machine is.
#[test]
fn five_hundred_kills_lose_nothing_that_was_acknowledged() {
    let (repo, session) = under_way();
    let mut random = fastrand::Rng::with_seed(1);
    let (mut delay, mut acknowledged, mut kills) = (Duration::from_millis(2), Vec::new(), 0);

    while kills < 500 {
        let path = format!("src/{}", kills + acknowledged.len());
        let mut hook = repo.chainward(["hook", "claude"]);
        let mut hook = hook.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let payload = write_payload(&repo, &session, &path).to_string();
        hook.stdin.take().unwrap().write_all(payload.as_bytes()).unwrap();
        thread::sleep(delay.mul_f64(0.5 + random.f64() / 2.0));
        hook.kill().unwrap();
        let output = hook.wait_with_output().unwrap();
        let reply = String::from_utf8(output.stdout).unwrap();
        if reply.is_empty() && !output.status.success() {
            (kills, delay) = (kills + 1, delay.mul_f64(1.02));
        } else {
            assert!(reply.contains("PLAN.md") && !reply.contains("starts again"), "{reply}");
            acknowledged.push(path);
            delay = delay.mul_f64(0.9);
        }
    }

    let stored = refused_paths(&repo);
    assert!(!acknowledged.is_empty());
    assert_eq!(acknowledged.iter().find(|path| !stored.contains(path)), None);
    assert_eq!(history(&repo), ["planned running"]);
    session.write("PLAN.md", "plan").passes();
    session.write("src/a.py", "").passes();
}

/// A limit on the size of files stops a write part of the way, as a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_is_named_and_loses_nothing() {
    let (repo, session) = under_way();
    session.write("PLAN.md", "plan").passes();
    let blocks = repo.read(JOURNAL).len() / 512 + 1;
    let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec chainward hook claude");

    let mut calls = (0..20).map(|number| {
        let (before, path) = (repo.read(JOURNAL), format!("src/{number}"));
        let payload = write_payload(&repo, &session, &path).to_string();
        (before, repo.output(repo.command("bash").args(["--posix", "-c", &script]), payload))
    });
    let (before, refusal) = calls.find(|(_, output)| !output.stdout.is_empty()).unwrap();

    refusal.succeeds().prints("deny").prints("journal.jsonl: File too large");
    assert_eq!(repo.read(JOURNAL), before);
    session.write("src/a.py", "").silent();
}

#[test]
fn a_torn_line_is_set_aside_with_one_notice() {
    let (repo, session) = under_way();
    session.write("PLAN.md", "plan").passes();
    repo.write(JOURNAL, repo.read(JOURNAL) + r#"{"at":17,"reco"#);

    session.write("src/a.py", "").passes().notifies("torn line");
    session.write("src/b.py", "").silent();
}

#[test]
fn a_missing_or_rewritten_journal_opens_no_gate_and_locks_no_one_out() {
    let ways: [fn(&Repo); 5] = [
        |repo| fs::remove_dir_all(repo.path(".chainward")).unwrap(),
        |repo| repo.write(JOURNAL, ""),
        |repo| repo.write(JOURNAL, "{}\n"),
        |repo| repo.write(JOURNAL, repo.read(JOURNAL).replace("\"strict\"", "\"advisory\"")),
        |repo| repo.write(JOURNAL, repo.read(JOURNAL).split_inclusive('\n').next().unwrap()),
    ];
    for tamper in ways {
        let (repo, session) = under_way();
        let id = session.status()["id"].clone();
        tamper(&repo);

        session.write("src/a.py", "").refused("PLAN.md").notifies("starts again");
        assert!(!session.write("src/a.py", "").refused("PLAN.md").notice.contains("journal"));
        assert_eq!(session.status()["id"], id);
        session.write("PLAN.md", "plan").passes();
        session.write("src/a.py", "").passes();
    }
}

#[test]
fn a_newer_format_is_refused_by_name_while_reads_and_stop_pass() {
    let (repo, session) = under_way();
    let newer = repo.read(JOURNAL).replace("\"format\":1", "\"format\":2");
    repo.write(JOURNAL, &newer);

    session.write("PLAN.md", "plan").refused("written by a newer chainward (format 2");
    session.read("chainward.yaml").passes();
    session.stop().passes();
    repo.run(["status"]).fails("written by a newer chainward (format 2");
    assert_eq!(repo.read(JOURNAL), newer);
}

#[test]
fn compaction_keeps_the_history_and_the_run() {
    let (repo, session) = under_way();
    repo.run(["abort"]).succeeds();
    session.prompt(PROMPT).passes();
    session.write("PLAN.md", "plan").passes();

    for number in 0..3000 {
        repo.write(format!("notes/{number:0200}"), "");
    }
    session.prompt("Go on").passes();

    assert!(repo.path(".chainward/journal.previous.jsonl").exists());
    fs::remove_file(repo.path(".chainward/snapshot")).unwrap();
    assert_eq!(history(&repo), ["planned running", "planned aborted"]);
    assert_eq!(session.status()["step"], "build");
}

/// The file was written by the first release. Never record it again: add one for a new format.
#[test]
fn a_journal_of_the_first_format_opens() {
    let repo = Repo::new().file(JOURNAL, include_str!("../fixtures/journal-format-1.jsonl"));

    let status = repo.run(["status", "--json"]).succeeds().json();

    assert_eq!(history(&repo), ["review blocked"]);
    assert_eq!(
        status["steps"],
        serde_json::json!([
            {"id": "check", "state": "done", "basis": "observed"},
            {"id": "read", "state": "done", "basis": "claimed"},
            {"id": "plan", "state": "skipped", "basis": "approved"},
            {"id": "ship", "state": "running", "basis": null},
        ])
    );
    assert_eq!(refused_paths(&repo), ["calc.py", "touch x"]);
}
