use std::fs;

use chainward_checkout::cached;
use chainward_engine::{Action, Agent, Facts, Judgement, Record, RunEvent, RunState, State, Watch};

use crate::sandbox::{Sandbox, scan, started};

fn judged(subject: String) -> Record {
    let (action, agent, tool, source) = (Action::Deny, Agent::Claude, "Bash".into(), String::new());
    Record::Judged(Judgement { action, agent, tool, subject, source, run: None })
}

fn ended(id: &str) -> Record {
    Record::Run(id.to_owned(), RunEvent::Ended(RunState::Aborted, String::new()))
}

fn history(sandbox: &Sandbox) -> Vec<String> {
    let history = sandbox.checkout().state_folder().history().unwrap();
    history.iter().map(|status| format!("{} {}", status.id, status.state)).collect()
}

#[test]
fn without_records_nothing_is_written() {
    let sandbox = Sandbox::with(&[]);
    let checkout = sandbox.checkout();

    checkout.transact(Some("s"), |_| (scan(&checkout, &Watch::Tree), vec![])).unwrap();

    assert_eq!(sandbox.names_in(""), [".git", "chainward.yaml"]);
    assert_eq!(sandbox.names_in(".."), ["repo"]);
}

#[test]
fn the_snapshot_is_only_a_cache() {
    let sandbox = Sandbox::with(&[]);
    sandbox.record(None, vec![started("aaaaaaaa", "s")]);
    let old_snapshot = fs::read(sandbox.path(".chainward/snapshot")).unwrap();
    sandbox.record(None, vec![Record::Paused(Some(9))]);
    let state = sandbox.state();
    assert_eq!((state.runs().count(), state.paused_until()), (1, Some(9)));

    assert_eq!(sandbox.remove(".chainward/snapshot").state(), state);
    assert_eq!(sandbox.write(".chainward/snapshot", &old_snapshot).state(), state);
    assert_eq!(sandbox.write(".chainward/snapshot", &old_snapshot[..40]).state(), state);
}

#[test]
fn parallel_transactions_see_each_other_from_the_very_first() {
    let sandbox = Sandbox::with(&[]);
    let count_up = || {
        let checkout = sandbox.checkout();
        let add_one = |state: &mut State| {
            let record = Record::Paused(Some(state.paused_until().unwrap_or(0) + 1));
            state.apply(&record, checkout.now());
            ((), vec![record])
        };
        assert_eq!(checkout.transact(Some("s"), add_one).unwrap().1, [""; 0]);
    };

    std::thread::scope(|scope| {
        for _ in 0..16 {
            scope.spawn(|| (0..10).for_each(|_| count_up()));
        }
    });

    assert_eq!(sandbox.remove(".chainward/snapshot").state().paused_until(), Some(160));
}

#[test]
fn a_finished_run_moves_to_the_history() {
    let sandbox = Sandbox::with(&[]);
    sandbox.record(None, vec![started("aaaaaaaa", "s"), ended("aaaaaaaa")]);
    sandbox.record(None, vec![started("bbbbbbbb", "s")]);
    let folder = sandbox.checkout().state_folder();

    assert_eq!(sandbox.state().runs().count(), 1);
    assert_eq!(history(&sandbox), ["bbbbbbbb running", "aaaaaaaa aborted"]);
    assert_eq!(folder.archived_ids("aa"), ["aaaaaaaa"]);
    assert_eq!(folder.archived("aaaaaaaa").unwrap().workflow.name, "bug-fix");
}

#[test]
fn the_history_bears_a_repeated_and_a_torn_line() {
    let sandbox = Sandbox::with(&[]);
    sandbox.record(None, vec![started("aaaaaaaa", "s"), ended("aaaaaaaa")]);
    let line = sandbox.read(".chainward/history.jsonl");
    sandbox.write(".chainward/history.jsonl", format!("{line}{line}{}", &line[..20]));

    sandbox.record(None, vec![started("bbbbbbbb", "s"), ended("bbbbbbbb")]);

    assert_eq!(history(&sandbox), ["bbbbbbbb aborted", "aaaaaaaa aborted"]);
}

#[test]
fn compaction_bounds_the_journal_and_keeps_the_state_the_history_and_the_recent_log() {
    let sandbox = Sandbox::with(&[]);
    sandbox.record(None, vec![started("aaaaaaaa", "s"), ended("aaaaaaaa")]);
    sandbox.record(Some("s"), vec![started("bbbbbbbb", "s")]);
    sandbox.scan(&Watch::Tree);

    for number in 0..25 {
        sandbox.record(None, vec![judged(format!("{number:02}").repeat(50_000))]);
    }

    let state = sandbox.state();
    assert!(sandbox.read(".chainward/journal.jsonl").len() < 400_000);
    assert_eq!(sandbox.remove(".chainward/snapshot").state(), state);
    assert_eq!(history(&sandbox), ["bbbbbbbb running", "aaaaaaaa aborted"]);
    assert_eq!(sandbox.record(Some("s"), vec![]), [""; 0]);
    assert_eq!(sandbox.scan(&Watch::Tree), "");

    let log = sandbox.checkout().state_folder().judgements().unwrap();
    let numbers: Vec<u8> = log.iter().map(|(_, it)| it.subject[..2].parse().unwrap()).collect();
    assert_eq!(numbers, (11..25).collect::<Vec<_>>());
}

#[cfg(unix)]
#[test]
fn only_the_owner_may_read_the_state_and_git_does_not_see_it() {
    use std::os::unix::fs::PermissionsExt;

    let sandbox = Sandbox::with(&[]);
    sandbox.record(Some("s"), vec![started("aaaaaaaa", "s"), ended("aaaaaaaa")]);
    sandbox.scan(&Watch::Tree);
    sandbox.checkout().state_folder().note_fired(Agent::Claude, "Stop");
    cached(&sandbox.user(), "slot", 1, || Ok::<_, ()>(1)).unwrap();

    let (mut pending, mut files) = (vec![".chainward".to_owned(), "../home".to_owned()], 0);
    while let Some(path) = pending.pop() {
        let metadata = fs::metadata(sandbox.path(&path)).unwrap();
        if metadata.is_dir() {
            pending.extend(sandbox.names_in(&path).iter().map(|name| format!("{path}/{name}")));
        } else {
            assert_eq!(metadata.permissions().mode() & 0o777, 0o600, "{path}");
            files += 1;
        }
    }
    assert_eq!(files, 10);
    assert_eq!(sandbox.git_output("status --porcelain"), "");
}

#[cfg(unix)]
#[test]
fn a_link_in_a_cloned_state_folder_is_not_written_through() {
    let sandbox = Sandbox::with(&[("precious", "text")]);
    sandbox.link(".chainward/snapshot", "../precious");
    sandbox.link(".chainward/fired/claude-Stop", "../../precious");

    sandbox.record(None, vec![Record::Paused(Some(1))]);
    sandbox.checkout().state_folder().note_fired(Agent::Claude, "Stop");

    assert_eq!(sandbox.read("precious"), "text");
}

#[test]
fn a_home_that_cannot_be_written_is_no_error() {
    let sandbox = Sandbox::with(&[]);
    sandbox.write("../home", "not a folder");

    assert_eq!(sandbox.record(Some("s"), vec![started("aaaaaaaa", "s")]), [""; 0]);
    assert_eq!(cached(&sandbox.user(), "slot", 1, || Ok::<_, ()>(5)), Ok(5));
    assert!(sandbox.state().run_of("s").is_some());
}

#[test]
fn a_cached_value_is_made_again_for_other_inputs_or_after_damage() {
    let sandbox = Sandbox::without_git();
    let get = |inputs, made: u8| cached(&sandbox.user(), "slot", inputs, || Ok::<_, ()>(made));
    assert_eq!([get("a", 1), get("a", 2), get("b", 3)], [Ok(1), Ok(1), Ok(3)]);

    let folder = "../home/.cache/chainward";
    let file = format!("{folder}/{}", sandbox.names_in(folder)[0]);
    let mut bytes = fs::read(sandbox.path(&file)).unwrap();
    *bytes.last_mut().unwrap() += 1;
    sandbox.write(&file, bytes);

    assert_eq!(get("b", 9), Ok(9));
}

#[test]
fn a_hook_that_fires_again_moves_its_time() {
    let sandbox = Sandbox::without_git();
    let folder = sandbox.checkout().state_folder();
    assert_eq!(folder.last_fired(Agent::Codex, "Stop"), None);
    folder.note_fired(Agent::Codex, "Stop");
    let file = fs::File::create(sandbox.path(".chainward/fired/codex-Stop")).unwrap();
    file.set_modified(std::time::UNIX_EPOCH).unwrap();

    folder.note_fired(Agent::Codex, "Stop");

    assert!(folder.last_fired(Agent::Codex, "Stop") > Some(0));
}
