//! A workflow that validates can be finished, or ends with a person.

use std::cell::Cell;

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{RngSeed, TestRunner};

use super::project;
use crate::support::Session;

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
            Some(0) if self.owed.is_empty() => {
                if self.write(&format!("tests/{name}_test.sh"), &format!("test -f src/{name}.sh\n"))
                {
                    self.owed.push(format!("src/{name}.sh"));
                }
            }
            Some(1) => self.mend(),
            Some(2) => drop(self.write("docs/notes.md", &name)),
            Some(3) => drop(self.write("src/part.sh", "true\n")),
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

#[test]
fn a_valid_workflow_is_finished_or_handed_to_a_person() {
    let cases = std::env::var("PROPTEST_CASES").map_or(40, |cases| cases.parse().unwrap());
    let config = ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        max_shrink_iters: 40,
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let (completed, handed_over) = (Cell::new(0), Cell::new(0));
    let outcome =
        TestRunner::new(config).run(&(workflows(), any::<u32>()), |((steps, gates), picks)| {
            let yaml = yaml(&steps, &gates);
            let repo = project(&yaml);
            prop_assume!(repo.run(["validate"]).code == 0);
            let mut worker = Worker { session: repo.session(), round: 0, owed: Vec::new() };
            worker.order("start w");
            for turn in 0..32 {
                let run = &repo.run(["history", "--json"]).json()[0];
                if run["state"] != "running" {
                    let is_complete = run["state"] == "completed";
                    prop_assert!(
                        is_complete
                            || run["reason"].as_str().unwrap().contains("a person takes over")
                    );
                    let count = if is_complete { &completed } else { &handed_over };
                    count.set(count.get() + 1);
                    return Ok(());
                }
                let step = steps.get(run["step"].as_str().unwrap()[1..].parse::<usize>().unwrap());
                worker.order(&format!("set pick={}", (picks >> turn) & 1));
                // What the gates wait for is tried only when the step's own work has led nowhere.
                let awaited = gates.iter().map(|gate| &*gate.1).filter(|_| turn % 4 == 3);
                let own = step.map_or(Some(EVIDENCE[1]), |step| step.done);
                let kept = steps
                    .iter()
                    .filter_map(|it| it.done)
                    .filter(|it| step.is_none() && EVIDENCE[2..5].contains(it));
                awaited.chain(own).chain(kept).for_each(|evidence| worker.work_for(evidence));
                if step.is_some_and(|step| step.decides) {
                    worker.session.prompt("chainward answer go");
                }
                if worker.session.status()["step"] == run["step"] {
                    worker.order("advance");
                }
            }
            Err(TestCaseError::fail(format!("stuck in\n{yaml}\n{}", repo.run(["next"]))))
        });
    if let Err(error) = outcome {
        panic!("{error}");
    }
    assert!(completed.get() > 0 && handed_over.get() > 0, "{completed:?}, {handed_over:?}");
}
