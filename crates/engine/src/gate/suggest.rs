//! Rules proposed from the commands that an agent runs.

use std::collections::BTreeMap;

use chainward_shell::{Command, Intent, Place, analyze};
use serde::Serialize;

use super::{Case, Criterion, Scene, Selector, spelling};
use crate::effect::Effect;
use crate::{Action, Facts, Policy};

/// A rule that a person might add.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Suggestion {
    /// `Allow` for a program that only `fallback` stops, `Ask` for a deployment that nothing stops.
    pub action: Action,
    /// The program, with the subcommands that matter.
    pub run: String,
    /// How many of the commands it covers.
    pub count: usize,
    /// Each way round another rule that it would open.
    pub opens: Vec<String>,
}

/// Proposes rules for the command lines, the most needed first.
pub fn suggest(lines: &[String], policy: &Policy, facts: &dyn Facts) -> Vec<Suggestion> {
    let home = Some(facts.user().home.as_str()).filter(|home| !home.is_empty());
    let place = Place { cwd: facts.root(), home, root: Some(facts.root()) };
    let scene = Scene { kinds: &policy.kinds, facts };
    let mut found = BTreeMap::new();
    for command in lines.iter().flat_map(|line| analyze(line, &place).commands) {
        let Some((action, run)) = wanted(&command, policy, scene) else { continue };
        let opens =
            || if action == Action::Allow { openings(&command, policy) } else { Vec::new() };
        let new = || Suggestion { action, run: run.clone(), count: 0, opens: opens() };
        found.entry((action, run.clone())).or_insert_with(new).count += 1;
    }
    let mut suggestions: Vec<_> = found.into_values().collect();
    suggestions.sort_by_key(|it| (it.action, std::cmp::Reverse(it.count)));
    suggestions
}

fn wanted(command: &Command, policy: &Policy, scene: Scene) -> Option<(Action, String)> {
    let is_plain = |word: &str| {
        word.starts_with(char::is_alphabetic)
            && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_.:+".contains(c))
    };
    if !is_plain(&command.program) {
        return None;
    }
    let effects = [Effect::Run(command), Effect::Intent(Intent::Deploy, command)];
    let deploys = command.intents.contains(&Intent::Deploy);
    let deciding = |effect| policy.gates.deciding(effect, scene).into_iter().map(|(_, case)| case);
    let cases: Vec<_> = effects[..=usize::from(deploys)].iter().flat_map(deciding).collect();
    let stopping: Vec<_> = cases.into_iter().filter(|case| case.action >= Action::Ask).collect();
    match stopping.as_slice() {
        [only] if criteria(only) == [Criterion::DoesWork] && !deploys => {
            Some((Action::Allow, command.program.clone()))
        }
        [] if deploys => {
            let operands = command.arguments.operands().iter().map(|it| it.word.text.as_str());
            let words = [command.program.as_str()].into_iter().chain(operands);
            let mut words: Vec<_> = words.take(3).take_while(|word| is_plain(word)).collect();
            words.truncate(if words.get(1) == Some(&"run") { 3 } else { 2 });
            Some((Action::Ask, words.join(" ")))
        }
        _ => None,
    }
}

/// What an `allow` for the command's program would let past other rules.
fn openings(command: &Command, policy: &Policy) -> Vec<String> {
    let program = &command.program;
    let cases = policy.gates.iter().flat_map(|gate| gate.cases.iter().map(move |it| (gate, it)));
    let (packs, own): (Vec<_>, Vec<_>) = cases
        .filter(|(_, case)| case.action >= Action::Ask)
        .partition(|(_, case)| case.source.is_pack());
    let mut opens = Vec::new();

    let piped = own.iter().find_map(|(_, case)| match criteria(case) {
        [Criterion::Named(stage), Criterion::PipelineOf(first)] => {
            Some((first.first()?, stage.first()?, &case.source))
        }
        _ => None,
    });
    let named = own.iter().find_map(|(_, case)| match criteria(case) {
        [Criterion::Named(names) | Criterion::Is(names), ..] => {
            Some((names.first()?, &case.source))
        }
        _ => None,
    });
    if let Some((first, stage, source)) = piped.filter(|_| command.runs_code) {
        opens.push(format!(
            "`{first} | {program}` would pass, though {source} stops `{first} | {stage}`"
        ));
    }
    if let Some((other, source)) = named.filter(|_| command.runs_code) {
        opens.push(format!("its code can run `{other}` unseen, which {source} stops"));
    }

    let concerns = |case: &Case| match criteria(case) {
        [Criterion::Is(lines), ..] if lines == &["*"] => {
            command.runs_code || !command.losses.is_empty()
        }
        [Criterion::Is(lines), ..] => lines
            .iter()
            .filter_map(|it| spelling::program_of(it))
            .any(|it| spelling::is_one_of(it, program)),
        _ => false,
    };
    let lifted = packs.iter().filter(|(_, case)| concerns(case));
    let lifted: Vec<_> = lifted.filter_map(|(gate, _)| gate.name.as_deref()).collect();
    if !lifted.is_empty() {
        opens.push(format!("it would no longer meet the built-in {}", crate::text::list(lifted)));
    }
    opens
}

fn criteria(case: &Case) -> &[Criterion] {
    if let Selector::Run(pattern) = &case.selector { &pattern.0 } else { &[] }
}
