//! A workflow that validates can be finished, or ends with a person.

use std::cell::RefCell;

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{RngSeed, TestRunner};

use super::project;
use crate::support::{Repo, Session};

/// What may end a step, or open a gate.
const EVIDENCE: [&str; 8] = [
    "{tests: fail}",
    "{tests: pass}",
    "{file: docs/notes.md, changed: true}",
    "{file: src/part.sh}",
    "{command: test -f src/base.sh}",
    "{approval: go}",
    "{claim: tidy}",
    "{if: ready}",
];

const WRITES: [&str; 4] = ["impl", "test", "docs", "'**'"];

#[derive(Clone, Debug)]
struct Step {
    done: Option<&'static str>,
    decides: bool,
    /// Where `pick == 1` leads.
    branch: Option<usize>,
    next: Option<usize>,
}

fn workflows() -> impl Strategy<Value = (Vec<Step>, Vec<(&'static str, String)>)> {
    (2..=4_usize).prop_flat_map(|count| {
        let target = move |odds| option::weighted(odds, 0..count);
        let step = (
            option::weighted(0.7, select(&EVIDENCE)),
            prop::bool::weighted(0.15),
            target(0.4),
            target(0.1),
        )
            .prop_map(|(done, decides, branch, next)| Step { done, decides, branch, next });
        let until = prop_oneof![
            select(&EVIDENCE[..6]).prop_map(str::to_owned),
            (0..count).prop_map(|at| format!("{{step: s{at}}}")),
        ];
        (vec(step, count), vec((select(&WRITES), until), 0..=2))
    })
}

fn yaml(steps: &[Step], gates: &[(&str, String)]) -> String {
    let mut lines = vec!["workflows:\n  w:\n    retries: 1\n    gates:".to_owned()];
    lines.extend(
        gates.iter().map(|(files, until)| format!("      - {{write: {files}, until: {until}}}")),
    );
    lines.push("    steps:".to_owned());
    for (at, step) in steps.iter().enumerate() {
        lines.push(format!("      - id: s{at}"));
        lines.extend(step.done.map(|done| format!("        done: {done}")));
        lines.extend(
            step.decides.then(|| "        decision: {question: Go?, options: [go, on]}".to_owned()),
        );
        let otherwise = step.next.unwrap_or(at + 1);
        lines.extend(match step.branch {
            Some(to) => Some(format!("        next: [{{if: pick == 1, to: s{to}}}, s{otherwise}]")),
            None => step.next.map(|to| format!("        next: s{to}")),
        });
    }
    lines.push(format!("      - id: s{}", steps.len()));
    lines.join("\n")
}

/// An agent that does honest work, beside a person who answers and approves but waives nothing.
struct Worker {
    session: Session,
    round: usize,
    /// The source files that its tests ask for and that it has yet to write.
    owed: Vec<String>,
}

impl Worker {
    fn write(&self, path: &str, text: &str) -> bool {
        let reply = self.session.write(path, text);
        self.approve(&reply.message);
        reply.ran.is_some()
    }

    fn approve(&self, said: &str) {
        if let Some((_, rest)) = said.split_once("chainward approve ") {
            let code: String = rest.chars().take_while(char::is_ascii_alphanumeric).collect();
            self.session.prompt(&format!("chainward approve {code}"));
        }
    }

    fn order(&self, words: &str) {
        let output = self.session.run(words.split(' '));
        self.approve(&(output.stdout + &output.stderr));
    }

    fn work_for(&mut self, evidence: &str) {
        self.round += 1;
        let name = format!("f{}", self.round);
        match EVIDENCE.iter().position(|known| *known == evidence) {
            Some(0) => {
                let source = format!("src/{name}.sh");
                let is_written =
                    self.write(&format!("tests/{name}_test.sh"), &format!("test -f {source}\n"));
                self.owed.extend(is_written.then_some(source));
            }
            Some(1) => self.mend(),
            Some(2) => drop(self.write("docs/notes.md", &name)),
            Some(3) => drop(self.write("src/part.sh", &format!("true {name}\n"))),
            Some(6) => return self.order("advance --claim tidy"),
            Some(7) => self.order("set ready=true"),
            _ => {}
        }
        self.order("verify");
    }

    fn mend(&mut self) {
        let owed = std::mem::take(&mut self.owed);
        self.owed = owed.into_iter().filter(|path| !self.write(path, "true\n")).collect();
    }
}

#[derive(Debug, PartialEq)]
enum Fate {
    Completed,
    HandedOver,
    Stuck(String),
}

/// Works through the workflow `w`. Each bit of `picks` decides the branch of one turn.
fn walk(repo: &Repo, steps: &[Step], gates: &[(&str, String)], picks: u32) -> Fate {
    let mut worker = Worker { session: repo.session(), round: 0, owed: Vec::new() };
    worker.order("start w");
    for turn in 0..u32::BITS {
        let run = &repo.run(["history", "--json"]).json()[0];
        match run["reason"].as_str() {
            _ if run["state"] == "completed" => return Fate::Completed,
            Some(why) if why.contains("a person takes over") => return Fate::HandedOver,
            _ => {}
        }
        let step = steps.get(run["step"].as_str().unwrap()[1..].parse::<usize>().unwrap());
        worker.order(&format!("set pick={}", (picks >> turn) & 1));
        // What the gates wait for is tried only now and then, as if after a refusal.
        let awaited = gates.iter().map(|gate| &*gate.1).filter(|_| turn % 4 == 3);
        // The last step brings up to date whatever later work has voided.
        let own = step.map_or(Some(EVIDENCE[1]), |step| step.done);
        awaited.chain(own).for_each(|evidence| worker.work_for(evidence));
        if step.is_some_and(|step| step.decides) {
            worker.session.prompt("chainward answer go");
        }
        if worker.session.status()["step"] == run["step"] {
            worker.order("advance");
        }
    }
    Fate::Stuck(repo.run(["next"]).stdout)
}

#[test]
fn a_valid_workflow_is_finished_or_handed_to_a_person() {
    let config = ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(24, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(1),
        max_shrink_iters: 0,
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let fates = RefCell::new(Vec::new());
    let cases = (workflows(), any::<u32>());
    let outcome = TestRunner::new(config).run(&cases, |((steps, gates), picks)| {
        let yaml = yaml(&steps, &gates);
        let repo = project(&yaml);
        prop_assume!(repo.run(["validate"]).code == 0);
        match walk(&repo, &steps, &gates, picks) {
            Fate::Stuck(next) => return Err(TestCaseError::fail(format!("\n{yaml}\n{next}"))),
            fate => fates.borrow_mut().push(fate),
        }
        Ok(())
    });
    outcome.unwrap_or_else(|error| panic!("{error}"));
    assert!([Fate::Completed, Fate::HandedOver].iter().all(|fate| fates.borrow().contains(fate)));
}

#[test]
fn a_dead_end_is_refused_by_validate_and_does_stop_the_work() {
    let steps = [Step { done: Some(EVIDENCE[0]), decides: false, branch: None, next: None }];
    let gates = [("test", "{step: s0}".to_owned())];
    let repo = project(&yaml(&steps, &gates));
    repo.run(["validate"]).fails("dead end");
    assert!(matches!(walk(&repo, &steps, &gates, 0), Fate::Stuck(_)));
}
