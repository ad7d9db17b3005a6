use serde_json::Value;

use super::native::{contract, decision, escalations, generation, presets, stage, transitions};
use super::shapes::{Key, list, named, object, text};

pub(super) fn file() -> Value {
    let chain =
        ("chain", "The chain; any section may also stand beside it", object(&[], sections()));
    object(&[], sections().chain([chain]))
}

fn sections() -> impl Iterator<Item = Key> {
    let detection = [("if", "A CEL condition", text()), ("then", "A preset or a chain", text())];
    let decision_point = decision().into_iter().chain([("at", "The state that asks", text())]);
    let node = object(&[], contract("required_skill_calls", "output_schema"));
    let keys = [
        ("version", "Ignored", text()),
        ("name", "What `start` takes; the file's name if absent", text()),
        ("description", "What it is for", text()),
        ("states", "The states; a run starts at the first", list(&state())),
        ("presets", "Shorter ways through it", presets("skip_states", "conditions")),
        ("preset_detection", "When to take a preset", list(&object(&["if", "then"], detection))),
        ("preset_escalation", "When a preset gives way to a longer way", escalations("condition")),
        (
            "decision_points",
            "Questions for a person",
            list(&object(&["at", "question"], decision_point)),
        ),
        ("nodes", "The contract of each state", named(&node)),
    ];
    keys.into_iter().chain(generation())
}

fn state() -> Value {
    let keys = [
        ("description", "What to do", text()),
        ("next", "The state that follows, or the ways out", transitions("condition", "state")),
        ("conditions", "Ways out that are tried before `next`", transitions("if", "then")),
        ("decision_point", "A question for a person", object(&["question"], decision())),
    ];
    object(&["id"], stage().into_iter().chain(keys))
}
