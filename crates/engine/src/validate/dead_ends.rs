//! Gates, steps and checks that wait for each other, so that a run can never finish.

use std::collections::HashMap;
use std::rc::Rc;

use super::barriers::{Barriers, Denied};
use super::dependencies::Dependencies;
use super::flow::Flow;
use super::need::Need;
use crate::{Evidence, Gate, Policy, Problem, Source, Step, Strictness, TestGoal, Workflow};

const RED: Evidence = Evidence::Tests(TestGoal::Fail);

pub(super) fn find<'a>(
    policy: &'a Policy,
    shared: &Barriers<'a>,
    workflow: &'a Workflow,
) -> Vec<Problem> {
    let blocks = workflow.strictness == Strictness::Strict;
    let own = Barriers::of(if blocks { &workflow.gates } else { &[] }, policy);
    let graph = Graph::of([shared, &own], workflow);
    let deadlocks = graph.dependencies.deadlocks();
    let rounds: Vec<_> = deadlocks.iter().filter_map(|round| graph.explain(round)).collect();
    [graph.forbidden, rounds].concat()
}

/// What one of the things in [`Dependencies`] stands for.
enum Thing<'a> {
    StepBegins,
    StepEnds(&'a Step),
    CheckHolds(&'a str),
    GateOpens(&'a Gate),
    /// Every gate that selects the same effects is open.
    WayIsClear,
    /// The agent may do what the evidence calls for.
    NeedIsMet(&'a Evidence, Rc<Denied<'a>>),
    RunEnds,
}

struct Graph<'a> {
    workflow: &'a Workflow,
    dependencies: Dependencies,
    things: Vec<Thing<'a>>,
    step_ends: HashMap<&'a str, usize>,
    /// By name, and by whether a test has been made to fail before.
    checks: HashMap<(&'a str, bool), usize>,
    /// Needs that a gate with no `until` denies.
    forbidden: Vec<Problem>,
}

impl<'a> Graph<'a> {
    fn of(barriers: [&Barriers<'a>; 2], workflow: &'a Workflow) -> Self {
        let mut graph = Self {
            workflow,
            dependencies: Dependencies::default(),
            things: Vec::new(),
            step_ends: HashMap::new(),
            checks: HashMap::new(),
            forbidden: Vec::new(),
        };
        let first_red = workflow.steps.iter().position(|step| shows_red(workflow, &step.done));
        let has_red = workflow.all_evidence().any(|(_, evidence)| *evidence == RED);

        let mut waits: Vec<(usize, &[Evidence], bool)> = Vec::new();
        let barriers = barriers.map(|barriers| {
            let ways: Vec<_> = barriers.ways.iter().map(|_| graph.add(Thing::WayIsClear)).collect();
            for &(gate, way) in &barriers.waiting {
                let opens = graph.add(Thing::GateOpens(gate));
                graph.dependencies.wait(ways[way], opens);
                waits.push((opens, &gate.until, has_red));
            }
            (barriers, ways)
        });
        for (thing, at) in graph.add_steps() {
            waits.push((thing, &workflow.steps[at].done, first_red.is_some_and(|red| red <= at)));
        }
        waits.push((graph.add(Thing::RunEnds), &workflow.finish, has_red));
        for (name, evidence) in &workflow.checks {
            for after_red in [false, has_red] {
                let thing = graph.add(Thing::CheckHolds(name));
                graph.checks.insert((name, after_red), thing);
                waits.push((thing, evidence, after_red));
            }
        }
        for (thing, evidence, after_red) in waits {
            for evidence in evidence {
                graph.wait_for_named(thing, evidence, after_red);
                for (barriers, ways) in &barriers {
                    for denied in barriers.against(evidence, after_red) {
                        graph.wait_for_ways(thing, evidence, &denied, ways);
                    }
                }
            }
        }
        graph
    }

    fn add(&mut self, thing: Thing<'a>) -> usize {
        let needs_all = !matches!(thing, Thing::StepBegins);
        self.things.push(thing);
        self.dependencies.add(needs_all)
    }

    /// Adds the steps that a run can get to. The first that each waits for is on its shortest way.
    fn add_steps(&mut self) -> Vec<(usize, usize)> {
        let (steps, flow) = (&self.workflow.steps, Flow::of(self.workflow));
        let (mut added, mut begins) = (Vec::new(), HashMap::new());
        for at in flow.reachable() {
            let ends = self.add(Thing::StepEnds(&steps[at]));
            self.step_ends.insert(&steps[at].id, ends);
            if let Some(&begun) = begins.get(&at) {
                self.dependencies.wait(ends, begun);
            }
            for &next in &flow.successors[at] {
                let begun = *begins.entry(next).or_insert_with(|| self.add(Thing::StepBegins));
                self.dependencies.wait(begun, ends);
            }
            added.push((ends, at));
        }
        added
    }

    /// Names that name nothing are reported elsewhere, and hold nothing up here.
    fn wait_for_named(&mut self, thing: usize, evidence: &'a Evidence, after_red: bool) {
        let named = match evidence {
            Evidence::Step(id) => self.step_ends.get(id.as_str()),
            Evidence::Capability(name) => self.checks.get(&(name.as_str(), after_red)),
            _ => None,
        };
        if let Some(&named) = named {
            self.dependencies.wait(thing, named);
        }
    }

    /// `ways` holds the [`Thing::WayIsClear`] of each way of the barriers that deny the need.
    fn wait_for_ways(
        &mut self,
        thing: usize,
        evidence: &'a Evidence,
        denied: &Rc<Denied<'a>>,
        ways: &[usize],
    ) {
        if let Some(gate) = denied.for_good {
            self.forbidden.push(self.denial(gate, evidence, &denied.need));
        }
        let met = self.add(Thing::NeedIsMet(evidence, Rc::clone(denied)));
        self.dependencies.wait(thing, met);
        for &way in &denied.ways {
            self.dependencies.wait(met, ways[way]);
        }
    }

    fn explain(&self, round: &[usize]) -> Option<Problem> {
        let things = || round.iter().map(|&thing| &self.things[thing]);
        // A need waits for a clear way, which waits for a gate.
        let denial = things().zip(things().cycle().skip(2)).find_map(|pair| match pair {
            (Thing::NeedIsMet(evidence, denied), Thing::GateOpens(gate)) => {
                Some(self.denial(gate, evidence, &denied.need))
            }
            _ => None,
        });
        denial.or_else(|| {
            let waiting = things().filter_map(|thing| match thing {
                Thing::StepEnds(step) => Some((&step.source, format!("`{}`", step.id))),
                Thing::CheckHolds(name) => Some((&self.workflow.source, format!("`{name}`"))),
                _ => None,
            });
            let (sources, mut names): (Vec<_>, Vec<_>) = waiting.unzip();
            names.push(names.first()?.clone());
            let problem = self.dead_end(sources[0], &names.join(" waits for "));
            Some(problem.help("a step can wait only for what comes before it"))
        })
    }

    fn denial(&self, gate: &Gate, evidence: &Evidence, need: &Need) -> Problem {
        let awaited: Vec<_> = gate.until.iter().map(Evidence::to_string).collect();
        let denies = match &awaited[..] {
            [] => "always denies".to_owned(),
            awaited => format!("denies until {}", awaited.join(" and ")),
        };
        let help = if matches!(need, Need::Write { .. }) && !awaited.is_empty() {
            "gate `commit` instead, or narrow the gate to files that the evidence does not need"
        } else {
            "narrow the gate, or ask for other evidence"
        };
        let cause = format!("{evidence} only after {need}, which this gate {denies}");
        self.dead_end(&gate.cases[0].source, &cause).help(help)
    }

    fn dead_end(&self, source: &Source, cause: &str) -> Problem {
        match &*self.workflow.name {
            "" => Problem::error(source, format!("dead end: {cause}")),
            name => Problem::error(source, format!("dead end in `{name}`: {cause}")),
        }
    }
}

fn shows_red(workflow: &Workflow, evidence: &[Evidence]) -> bool {
    evidence.iter().any(|evidence| match evidence {
        Evidence::Capability(name) => workflow.checks.get(name).is_some_and(|it| it.contains(&RED)),
        evidence => *evidence == RED,
    })
}
