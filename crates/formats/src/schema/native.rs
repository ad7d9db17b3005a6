use chainward_engine::Risk;
use serde_json::Value;

use super::shapes::{
    Key, choice, defined, either, flag, integer, list, named, number, object, text, texts, word,
};
use crate::built_in::PACKS;
use crate::native::{
    ACTIONS, BUILD_MODES, GOALS, INTENTS, ISOLATIONS, KINDS, LEVELS, REVIEW_MODES, STRICTNESSES,
    TASKS, TDD_MODES,
};

pub(super) fn file() -> Value {
    let kinds = [
        ("ignore", "Build output and scratch files", texts()),
        ("test", "Tests, fixtures and snapshots", texts()),
        ("config", "Settings and manifests", texts()),
        ("docs", "Prose", texts()),
        ("asset", "Styles, markup and images", texts()),
        ("impl", "Source", texts()),
    ];
    let keys = [
        ("$schema", "The address of this schema", text()),
        ("version", "The version of the format: 1", text()),
        ("test", "The command that runs the whole suite", text()),
        ("paths", "Globs for each kind of file, tried before the usual ones", object(&[], kinds)),
        ("generators", "Commands whose changes meet no write gate", texts()),
        ("packs", "The built-in shell rules in force", list(&word(&PACKS.map(|(name, ..)| name)))),
        ("gates", "Gates that are always on", defined("gate")),
        ("workflows", "New workflows, and changes to earlier ones", named(&workflow())),
        ("skills", "What each skill provides, for `needs`", named(&skill())),
        ("default_workflow", "The workflow for a task that matches no other", text()),
    ];
    object(&[], keys)
}

pub(super) fn gate() -> Value {
    let keys = [
        ("name", "A later layer replaces or amends the gate by this name", text()),
        ("write", "Globs or kinds of file; `!` makes an exception", texts()),
        ("read", "Globs or kinds of file; `!` makes an exception", texts()),
        ("run", "A program with its subcommands and flags", texts()),
        ("piped_from", "Only where one of these programs feeds it", texts()),
        ("run_by", "Only where one of these wrappers runs it", texts()),
        ("args", "Only where its arguments match this regular expression", text()),
        ("code_from", "Only where it runs code that one of these programs prints", texts()),
        ("text", "Only where an argument or its input matches this regular expression", text()),
        ("risks", "Only where it would do one of these harms", list(&choice(&Risk::NAMED))),
        ("except", "Commands that pass all the same", texts()),
        ("stops", "Example commands that the gate must select", texts()),
        ("passes", "Example commands that the gate must not select", texts()),
        ("tool", "Names of tools, or globs for them", texts()),
        ("intent", "What a command is for", list(&choice(&INTENTS))),
        ("until", "The evidence that opens the gate", defined("evidence")),
        ("action", "What happens while it is closed", choice(&ACTIONS)),
        ("reason", "What the agent is told", text()),
    ];
    object(&[], keys)
}

pub(super) fn evidence() -> Value {
    let keys = [
        ("skill", "The skill is loaded", texts()),
        ("read", "The file was read", texts()),
        ("tests", "A test of this task fails, or the suite passes", list(&choice(&GOALS))),
        ("command", "The command succeeded on the present content", texts()),
        ("exit_code", "The code that counts as the command's success", integer()),
        ("file", "A file matches the glob", texts()),
        ("contains", "The file holds this text", texts()),
        ("matches", "The file matches this regular expression", text()),
        ("changed", "The file changed in this run", flag()),
        ("step", "The step has ended", texts()),
        ("capability", "The capability or named check holds", texts()),
        ("approval", "A person approved this", texts()),
        ("if", "The CEL condition is true", texts()),
        ("claim", "The agent claimed this", texts()),
        ("isolation", "Where the work happens", choice(&ISOLATIONS)),
    ];
    object(&[], keys)
}

fn workflow() -> Value {
    let task = object(&["task"], [("task", "A kind of task, in any words", choice(&TASKS))]);
    let keys = [
        ("description", "What it is for", text()),
        ("aliases", "Other names for it", texts()),
        ("match", "Words or /patterns/ in a prompt that start it", list(&either(&text(), &task))),
        ("priority", "Decides between equal matches", number()),
        ("strictness", "Whether its gates block, warn or only record", choice(&STRICTNESSES)),
        ("watch", "The globs or kinds of file that it is about", texts()),
        ("gates", "Gates in force during a run", defined("gate")),
        ("steps", "The steps; a run starts at the first", list(&step())),
        ("needs", "Capabilities from which the steps are resolved", texts()),
        ("finish", "What must hold at the end", defined("evidence")),
        ("checks", "Named evidence, for conditions and `capability`", named(&defined("evidence"))),
        ("retries", "How often a loop may come round before a person takes over", integer()),
        ("presets", "Shorter ways through it", presets("skip", "if")),
        ("escalations", "When a preset gives way to a longer way", escalations("if")),
    ];
    object(&[], keys.into_iter().chain(generation()))
}

fn step() -> Value {
    let keys = [
        ("instructions", "What to do", text()),
        ("next", "The ways out; the first that applies is taken", transitions("if", "to")),
        ("optional", "It runs only for a task that calls for it", flag()),
        ("keywords", "Words in a task that call for an optional step", texts()),
        ("decision", "A question for a person", object(&["question"], decision())),
    ];
    object(&["id"], stage().into_iter().chain(keys).chain(contract("required_skills", "outputs")))
}

fn skill() -> Value {
    let keys = [
        ("provides", "Capabilities that hold once it is done", texts()),
        ("requires", "Capabilities that must come before it", texts()),
        ("conflicts", "Skills that cannot share a chain with it", texts()),
        ("risk", "The first tie-break between providers", choice(&LEVELS)),
        ("cost", "The second tie-break", choice(&LEVELS)),
        ("done", "What shows that it is done", defined("evidence")),
        ("gates", "Gates that it brings into a chain", defined("gate")),
        ("instructions", "What to do where it is not installed", text()),
    ];
    object(&[], keys)
}

/// The keys that a step shares with a chain's state.
pub(super) fn stage() -> [Key; 11] {
    [
        ("id", "Unique in the workflow", text()),
        ("name", "A title for people", text()),
        ("skill", "Must be loaded before the step ends, if it is installed", text()),
        ("done", "The evidence that ends it", defined("evidence")),
        ("end", "The run ends here", flag()),
        ("workflow", "Another workflow to run here", text()),
        ("model", "The model to use", text()),
        ("build_mode", "How the work is shared out", word(&BUILD_MODES)),
        ("tdd_mode", "`tdd` turns on the test-first gates", word(&TDD_MODES)),
        ("review_mode", "How closely the work is reviewed", word(&REVIEW_MODES)),
        ("isolation", "Where the work must happen", choice(&ISOLATIONS)),
    ]
}

pub(super) fn generation() -> [Key; 3] {
    [
        ("model", "The model that its generated skill asks for", text()),
        ("kind", "Whether it keeps a `.comet.yaml`", choice(&KINDS)),
        ("reuse_check", "Whether `generate` writes a reuse report", flag()),
    ]
}

pub(super) fn decision() -> [Key; 2] {
    [
        ("question", "What is asked", text()),
        ("options", "The replies; yes and no if absent", texts()),
    ]
}

pub(super) fn contract(skills: &'static str, outputs: &'static str) -> [Key; 4] {
    let call = object(&["skill"], [("skill", "Its name", text()), ("reason", "Why", text())]);
    [
        (skills, "Skills that must be loaded", list(&either(&text(), &call))),
        (outputs, "What the step produces; each is claimed", texts()),
        ("guardrail", "What must not happen; it is claimed", text()),
        ("handoff", "What the next step is given", text()),
    ]
}

pub(super) fn transitions(when: &'static str, to: &'static str) -> Value {
    let way = object(&[to], [(when, "A CEL condition", text()), (to, "The next step", text())]);
    list(&either(&text(), &way))
}

pub(super) fn presets(skip: &'static str, when: &'static str) -> Value {
    let keys = [
        (skip, "The steps that it leaves out", texts()),
        (when, "CEL conditions, any of which selects it", texts()),
        ("workflow", "A workflow to run instead", text()),
    ];
    named(&object(&[], keys))
}

pub(super) fn escalations(when: &'static str) -> Value {
    let keys = [
        ("from", "The preset in use", text()),
        ("to", "The preset to move to; `full` if absent", text()),
        ("signal", "A name for what was noticed", text()),
        (when, "A CEL condition that raises the signal", text()),
    ];
    list(&object(&["from", "signal"], keys))
}
