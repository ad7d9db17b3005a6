//! Targets run by make and just.

use super::arguments::{Arguments, Options};
use super::call::Call;
use super::step::Step;
use crate::recipes::{JUSTFILES, MAKEFILES, Recipes};

const MAKE: Options = Options {
    others: "-C|--directory= -f|--file|--makefile=",
    inert: "-n|--dry-run|--just-print -q -h -v",
    ..Options::NONE
};

pub(super) fn make(call: &Call, args: &[&str]) -> Vec<Step> {
    let arguments = Arguments::parse(MAKE, args);
    let call = call.within(arguments.value("-C").unwrap_or_default());
    let names = arguments.value("-f").map_or(MAKEFILES.to_vec(), |name| vec![name]);
    let Some(mut recipes) = Recipes::at(call.files, &call.dir, &names).filter(|_| !arguments.inert)
    else {
        return Vec::new();
    };
    let (assignments, targets): (Vec<&str>, Vec<&str>) =
        arguments.words().into_iter().partition(|word| word.contains('='));
    for (name, value) in assignments.iter().filter_map(|word| word.split_once('=')) {
        recipes.set(name, value);
    }
    targets
        .iter()
        .take(16)
        .flat_map(|target| steps(&call, &recipes, target, &assignments))
        .collect()
}

pub(super) fn just(call: &Call, args: &[&str]) -> Vec<Step> {
    let [target, rest @ ..] = args else { return Vec::new() };
    let mut dirs = crate::path::ancestors(&call.dir);
    let Some((dir, mut recipes)) =
        dirs.find_map(|dir| Some((dir, Recipes::at(call.files, dir, &JUSTFILES)?)))
    else {
        return Vec::new();
    };
    recipes.bind(target, rest);
    let mut call = call.clone();
    dir.clone_into(&mut call.dir);
    steps(&call, &recipes, target, rest)
}

/// Where we cannot see what a recipe does with the `given` values, each may narrow it.
fn steps(call: &Call, recipes: &Recipes, target: &str, given: &[&str]) -> Vec<Step> {
    let mut steps = call.task(target, &recipes.commands(target), &[]);
    for step in steps.iter_mut().filter(|step| step.runner.is_none()) {
        step.selection.filters.extend(given.iter().map(|&word| word.to_owned()));
    }
    steps
}
