//! The schema of each way in which a [`Node`](crate::yaml::Node) is read.

use serde_json::{Map, Value, json};

/// A key, what it is for, and its value.
pub(super) type Key = (&'static str, &'static str, Value);

/// Any scalar, since the reader keeps `1.0` and `yes` as they are written.
pub(super) fn text() -> Value {
    json!({"type": ["string", "number", "boolean"]})
}

pub(super) fn texts() -> Value {
    list(&text())
}

pub(super) fn integer() -> Value {
    json!({"type": ["integer", "string"], "pattern": r"^[-+]?\d+$"})
}

pub(super) fn number() -> Value {
    json!({"type": ["number", "string"], "pattern": r"^[-+]?[\d.]+([eE][-+]?\d+)?$"})
}

pub(super) fn flag() -> Value {
    either(&json!({"type": "boolean"}), &any_case(&["true", "false", "yes", "no", "on", "off"]))
}

pub(super) fn word(words: &[&str]) -> Value {
    let mut forms = vec![json!({"enum": words}), any_case(words)];
    // Editors that follow YAML 1.1 read `off` as false.
    forms.extend(words.contains(&"off").then(|| json!({"const": false})));
    json!({"anyOf": forms})
}

/// The names of a reader's choices.
pub(super) fn choice<T>(choices: &[(&str, T)]) -> Value {
    word(&choices.iter().map(|(name, _)| *name).collect::<Vec<_>>())
}

pub(super) fn either(one: &Value, other: &Value) -> Value {
    json!({"anyOf": [one, other]})
}

/// A list, or a single item in its place.
pub(super) fn list(item: &Value) -> Value {
    either(&json!({"type": "array", "items": item}), item)
}

/// A list of what stands under this name in `definitions`.
pub(super) fn defined(name: &str) -> Value {
    list(&json!({"$ref": format!("#/definitions/{name}")}))
}

/// Values under names of the user's choice.
pub(super) fn named(value: &Value) -> Value {
    json!({"type": ["object", "array"], "maxItems": 0, "additionalProperties": or_empty(value)})
}

/// Fixed keys, each of which may be left empty unless it is required.
pub(super) fn object(required: &[&str], keys: impl IntoIterator<Item = Key>) -> Value {
    let property = |(key, description, value): Key| {
        let mut value = if required.contains(&key) { value } else { or_empty(&value) };
        value["description"] = json!(description);
        (key.to_owned(), value)
    };
    let properties: Map<_, _> = keys.into_iter().map(property).collect();
    let mut schema = json!({"properties": properties, "additionalProperties": false});
    if required.is_empty() {
        schema["type"] = json!(["object", "array", "null"]);
        schema["maxItems"] = json!(0);
    } else {
        schema["type"] = json!("object");
        schema["required"] = json!(required);
    }
    schema
}

fn or_empty(value: &Value) -> Value {
    let mut forms = value["anyOf"].as_array().cloned().unwrap_or_else(|| vec![value.clone()]);
    forms.push(json!({"type": "null"}));
    json!({"anyOf": forms})
}

fn any_case(words: &[&str]) -> Value {
    let letter = |c: char| format!("[{c}{}]", c.to_ascii_uppercase()).replace("[--]", "-");
    let words: Vec<String> = words.iter().map(|word| word.chars().map(letter).collect()).collect();
    json!({"type": "string", "pattern": format!("^({})$", words.join("|"))})
}
