use chainward_engine::{Basis, Record, RunEvent, RunState, StepState};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::sandbox::{Sandbox, record, started};

const JOURNAL: &str = ".chainward/journal.jsonl";
const RESTARTED: &str = "Run aaaaaaaa (bug-fix) starts again without its evidence.";

/// Session `s` has a run whose first step is done, and the gates are paused: four lines.
fn under_way() -> Sandbox {
    let sandbox = Sandbox::with(&[]);
    let left =
        RunEvent::Left { step: "red".into(), state: StepState::Done, basis: Basis::Observed };
    let records =
        [started("aaaaaaaa", "s"), Record::Run("aaaaaaaa".into(), left), Record::Paused(Some(1))];
    for record in records {
        sandbox.record(Some("s"), vec![record]);
    }
    sandbox
}

/// The one notice of the next transaction, with the name of what was kept aside left out.
fn notice(sandbox: &Sandbox, session: Option<&str>) -> String {
    let notices = sandbox.record(session, vec![]);
    assert_eq!(sandbox.record(session, vec![]), [""; 0]);
    let words = notices[0].split(' ');
    words.map(|it| if it.contains("/damaged/") { "…" } else { it }).collect::<Vec<_>>().join(" ")
}

fn kept(sandbox: &Sandbox) -> Vec<String> {
    let names = sandbox.names_in(".chainward/damaged");
    names.iter().map(|name| sandbox.read(&format!(".chainward/damaged/{name}"))).collect()
}

#[track_caller]
fn assert_restarted(sandbox: &Sandbox) {
    let state = sandbox.state();
    assert_eq!(state.runs().count(), 1);
    assert_eq!(state.run_of("s").unwrap().progress[0].state, StepState::Pending);
    assert_eq!(state.paused_until(), None);
}

#[test]
fn a_line_torn_at_any_byte_is_kept_aside_and_loses_nothing() {
    let sandbox = under_way();
    let (whole, state) = (sandbox.read(JOURNAL), sandbox.state());
    let line = whole.lines().last().unwrap();

    for length in 1..=line.len() {
        sandbox.write(JOURNAL, format!("{whole}{}", &line[..length]));
        assert_eq!(sandbox.state(), state);
        assert_eq!(
            notice(&sandbox, Some("s")),
            "The journal ended in a torn line, which is kept as …"
        );
        assert_eq!(sandbox.read(JOURNAL), whole);
    }
    assert_eq!(kept(&sandbox).len(), line.len());
}

#[test]
fn an_edited_line_restarts_the_runs_even_without_a_witness() {
    let sandbox = under_way();
    let edited = sandbox.read(JOURNAL).replace("\"step\":\"red\"", "\"step\":\"rod\"");
    sandbox.write(JOURNAL, &edited);

    let expected = format!("The journal is damaged at line 3; it is kept as … {RESTARTED}");
    assert_eq!(notice(&sandbox, None), expected);
    assert_eq!(sandbox.record(Some("s"), vec![]), [""; 0]);
    assert_restarted(&sandbox);
    assert_eq!(kept(&sandbox), [edited]);
}

#[test]
fn a_journal_of_garbage_restarts_the_witnessed_run() {
    let sandbox = under_way();
    sandbox.write(JOURNAL, "garbage");

    let expected = format!("The journal is damaged at line 1; it is kept as … {RESTARTED}");
    assert_eq!(notice(&sandbox, Some("s")), expected);
    assert_restarted(&sandbox);
}

#[test]
fn a_removed_or_emptied_journal_restarts_the_witnessed_run() {
    let ways: [fn(&Sandbox) -> &Sandbox; 3] =
        [|it| it.remove(".chainward"), |it| it.remove(JOURNAL), |it| it.write(JOURNAL, "")];
    for way in ways {
        let sandbox = under_way();
        let notice = notice(way(&sandbox), Some("s"));

        assert_eq!(notice, format!("The journal was removed or replaced. {RESTARTED}"));
        assert_restarted(&sandbox);
    }
}

#[test]
fn a_journal_that_was_wound_back_is_noticed_even_after_it_has_grown_again() {
    let sandbox = under_way();
    let earlier = sandbox.read(JOURNAL);
    sandbox.record(Some("s"), vec![Record::Paused(None)]);
    sandbox.write(JOURNAL, earlier);
    sandbox.record(None, vec![Record::Paused(Some(2))]);
    sandbox.record(None, vec![Record::Paused(Some(3))]);

    let expected = format!("The journal was rewritten; it is kept as … {RESTARTED}");
    assert_eq!(notice(&sandbox, Some("s")), expected);
    assert_restarted(&sandbox);
}

#[test]
fn a_run_that_is_started_in_the_gap_does_not_take_the_place_of_the_lost_one() {
    let sandbox = under_way();
    sandbox.remove(".chainward").record(None, vec![started("bbbbbbbb", "s")]);

    notice(&sandbox, Some("s"));

    assert_eq!(sandbox.state().run_of("s").unwrap().id, "aaaaaaaa");
}

#[test]
fn each_session_gets_its_own_run_back() {
    let sandbox = under_way();
    sandbox.record(Some("t"), vec![started("bbbbbbbb", "t")]);
    sandbox.remove(".chainward");

    for session in ["s", "t"] {
        notice(&sandbox, Some(session));
    }

    assert_eq!(sandbox.state().unfinished().count(), 2);
    assert_eq!(sandbox.record(Some("s"), vec![]), [""; 0]);
}

#[test]
fn a_run_that_has_ended_does_not_come_back() {
    for (hook_in_between, removed) in [(true, ".chainward"), (false, JOURNAL)] {
        let sandbox = under_way();
        let ended = RunEvent::Ended(RunState::Aborted, String::new());
        sandbox.record(None, vec![Record::Run("aaaaaaaa".into(), ended)]);
        if hook_in_between {
            sandbox.record(Some("s"), vec![]);
        }

        assert_eq!(sandbox.remove(removed).record(Some("s"), vec![]), [""; 0]);
        assert_eq!(sandbox.state().runs().count(), 0);
    }
}

#[test]
fn a_run_outlives_the_work_tree_that_it_started_in() {
    let sandbox = Sandbox::with(&[]);
    sandbox.git("worktree add -q ../side");
    record(&sandbox.checkout_at("../side"), Some("s"), vec![started("aaaaaaaa", "s")]);
    sandbox.git("worktree remove --force ../side");

    assert_eq!(
        notice(&sandbox, Some("s")),
        format!("The journal was removed or replaced. {RESTARTED}")
    );
}

#[test]
fn what_a_newer_release_wrote_is_refused_by_name_and_left_alone() {
    let sandbox = under_way();
    let whole = sandbox.read(JOURNAL);
    let sum = u64::from_str_radix(&whole[whole.len() - 19..][..16], 16).unwrap();
    let line = r#"{"at":1,"records":[{"invented":1}]"#;
    let sum = xxh3_64_with_seed(line.as_bytes(), sum);

    for (journal, what) in [
        (whole.replace("\"format\":1", "\"format\":2"), "format 2, and this one reads 1"),
        (
            format!("{whole}{line},\"sum\":\"{sum:016x}\"}}\n"),
            "line 5 holds a record that this one does not know",
        ),
    ] {
        let checkout = sandbox.write(JOURNAL, &journal).checkout();
        let error = checkout.transact(Some("s"), |_| ((), vec![])).unwrap_err().to_string();

        let version = env!("CARGO_PKG_VERSION");
        let expected =
            format!("{JOURNAL} was written by a newer chainward ({what}); upgrade from {version}");
        assert_eq!(sandbox.short(&error), expected);
        assert_eq!(sandbox.read(JOURNAL), journal);
    }
}
