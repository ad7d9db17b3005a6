//! Shorter ways through a workflow, and the way back to a longer one.

use super::{Engine, Refusal};
use crate::run::FULL;
use crate::text::brief;
use crate::view::{Occasion, Purpose};
use crate::{Basis, Preset, Reroute, Run, RunEvent, Value, Workflow, condition, plan, route};

impl Engine<'_> {
    /// Moves a run to a more thorough way, or with `stays` keeps it where it is.
    ///
    /// The signal may be left out if one is raised, or if all lead the same way.
    pub fn escalate(&mut self, id: &str, signal: Option<&str>, stays: bool) -> Result<(), Refusal> {
        self.require_sound_config()?;
        self.observe();
        let run = self.unfinished(id)?;
        if run.preset() == FULL {
            return Err(Refusal(format!("the run {id} already takes the full way")));
        }
        let ways = run.escalations();
        let raised = self.view_of(run).raised_signal(run, Purpose::default());
        let way = match (signal, raised) {
            (Some(signal), _) => ways.iter().find(|way| way.signal == signal).cloned(),
            (None, Some(raised)) => Some(raised),
            (None, None) if stays => return Err(Refusal("no signal is raised".to_owned())),
            (None, None) => {
                ways.first().filter(|first| ways.iter().all(|it| it.to == first.to)).cloned()
            }
        };
        let way = way.ok_or_else(|| {
            let known: Vec<_> =
                ways.iter().map(|it| format!("{} (to {})", it.signal, it.to)).collect();
            Refusal(format!("name one of the signals of {}: {}", run.preset(), known.join(", ")))
        })?;
        self.require_person(&["escalate"], "decide on an escalation", "escalate")?;
        if stays {
            self.record_run(id, RunEvent::Stayed(way.signal));
        } else {
            let reroute = self.reroute(run, &way.to, &run.task)?;
            self.record_run(
                id,
                RunEvent::Allowed(format!("{} to {} on {}", way.from, way.to, way.signal)),
            );
            self.record_run(id, RunEvent::Rerouted(Box::new(reroute)));
        }
        self.settle(id, Occasion::Evidence);
        Ok(())
    }

    /// Refuses a preset that a run of the workflow could not take.
    pub(super) fn check_preset(&self, workflow: &Workflow, name: &str) -> Result<(), Refusal> {
        find(workflow, name)?.and_then(variant).map_or(Ok(()), |it| self.known(it).map(drop))
    }

    /// Puts a new run on the preset with this name, or else on one that its task speaks for.
    pub(super) fn take_preset(&mut self, id: &str, name: Option<&str>, task: &str) {
        let Some(run) = self.state.run(id).filter(|it| !it.workflow.presets.is_empty()) else {
            return;
        };
        for (name, value) in told_by_task(run, task) {
            self.record_run(id, RunEvent::Set(name, value, Basis::Claimed));
        }
        self.switch_to(id, name, task);
    }

    /// Looks for a preset again after `set`. Once work has begun, the agent's word no longer
    /// shortens the way.
    pub(super) fn detect_preset(&mut self, id: &str) {
        let is_open =
            |run: &&Run| run.shortcut.is_none() && (self.is_person || !run.is_in_progress());
        if let Some(task) = self.state.run(id).filter(is_open).map(|run| run.task.clone()) {
            self.switch_to(id, None, &task);
        }
    }

    /// Tells both sides of a signal when it is first raised.
    pub(super) fn announce_signal(&mut self, id: &str) {
        let run = self.state.run(id).filter(|run| !run.is_finished());
        let Some(gap) =
            run.and_then(|run| self.view_of(run).escalation_gap(run, Purpose::default()))
        else {
            return;
        };
        if self.is_news(id, &gap.why) {
            self.verdict.tell_agent(format!("chainward: {}.\nNext: {}.", gap.why, gap.next));
            self.verdict.tell_person(format!(
                "chainward: {}. {}",
                gap.why,
                sentence_for_person(&gap.next)
            ));
        }
    }

    fn switch_to(&mut self, id: &str, name: Option<&str>, task: &str) {
        let Some(run) = self.state.run(id) else { return };
        let holds = |when: &String| self.view_of(run).decide(when, Purpose::default()) == Ok(true);
        let detected = || run.workflow.presets.iter().find(|preset| preset.when.iter().any(holds));
        let Some(name) = name.or_else(|| detected().map(|preset| &*preset.name)) else { return };
        match self.reroute(run, name, task) {
            Ok(reroute) => self.record_run(id, RunEvent::Rerouted(Box::new(reroute))),
            Err(why) => self
                .verdict
                .tell_agent(format!("warning: the run takes the full way, because {why}.")),
        }
    }

    /// What it takes to put a run on the preset with this name.
    fn reroute(&self, run: &Run, name: &str, task: &str) -> Result<Reroute, Refusal> {
        let preset = find(&run.workflow, name)?;
        let base = run.shortcut.as_ref().map_or(&run.workflow.name, |it| &it.base);
        let wanted = preset.and_then(variant).unwrap_or(base);
        let mut reroute = Reroute {
            preset: preset.map_or(FULL, |preset| &preset.name).to_owned(),
            skipped: preset.map(|preset| preset.skip.clone()).unwrap_or_default(),
            workflow: None,
        };
        if *wanted != run.workflow.name {
            let mut plan = plan(self.policy, self.known(wanted)?, task);
            plan.workflow.presets.clone_from(&run.workflow.presets);
            plan.workflow.escalations.clone_from(&run.workflow.escalations);
            reroute.skipped.append(&mut plan.skipped);
            reroute.workflow = Some(plan.workflow);
        }
        Ok(reroute)
    }

    fn known(&self, name: &str) -> Result<&Workflow, Refusal> {
        self.policy.workflow(name).ok_or_else(|| Refusal(format!("there is no workflow `{name}`")))
    }
}

fn sentence_for_person(next: &str) -> String {
    format!("{}.", next.replace("ask the user to send", "Send"))
}

/// The preset with this name; `None` for the full way.
fn find<'w>(workflow: &'w Workflow, name: &str) -> Result<Option<&'w Preset>, Refusal> {
    let preset = workflow.presets.iter().find(|preset| preset.name == name);
    if preset.is_some() || name == FULL {
        return Ok(preset);
    }
    let names: Vec<_> = workflow.presets.iter().map(|it| &*it.name).chain([FULL]).collect();
    let (name, names) = (brief(name, 60), names.join(", "));
    Err(Refusal(format!("{} has no preset `{name}`; it has {names}", workflow.name)))
}

fn variant(preset: &Preset) -> Option<&String> {
    preset.workflow.as_ref()
}

/// The values that a task gives to the presets' conditions: `user_intent` is the preset that it
/// names, and `bug_fix` whether it reports a fault.
fn told_by_task(run: &Run, task: &str) -> Vec<(String, Value)> {
    let presets = &run.workflow.presets;
    let wanted: Vec<_> =
        presets.iter().flat_map(|it| &it.when).flat_map(|it| condition::variables(it)).collect();
    let intent = presets.iter().find(|preset| route::mentions(task, &preset.name));
    let told = [
        ("user_intent", intent.map(|preset| Value::Text(preset.name.clone()))),
        ("bug_fix", route::reports_fault(task).then_some(Value::Bool(true))),
    ];
    let told = told.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?)));
    told.filter(|(name, _)| wanted.contains(name) && !run.variables.contains_key(name)).collect()
}
