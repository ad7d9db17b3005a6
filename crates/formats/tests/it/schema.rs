//! The schemas are written apart from the reader, so these tests hold the two together.

use std::collections::BTreeSet;

use chainward_formats::{compile, schema};
use serde_json::{Value, json};

use crate::config::file;

/// Checks that each object in `schema` has just the keys that the reader knows in its place, and
/// returns how many objects there were. `place` makes a whole file with a value in that place.
fn compare(name: &str, root: &Value, schema: &Value, place: &dyn Fn(Value) -> Value) -> usize {
    if let Some(reference) = schema["$ref"].as_str() {
        return compare(name, root, root.pointer(&reference[1..]).unwrap(), place);
    }
    if let Some(forms) = schema["anyOf"].as_array() {
        return forms.iter().map(|form| compare(name, root, form, place)).sum();
    }
    if schema["additionalProperties"].is_object() {
        let under_a_name = |value| place(json!({"a": value}));
        return compare(name, root, &schema["additionalProperties"], &under_a_name);
    }
    let Some(properties) = schema["properties"].as_object() else { return 0 };
    assert_eq!(schema["additionalProperties"], false);

    let text = place(json!({"zzzzzzzzzzzz": 1})).to_string();
    let problems = compile(&file(name, &text).inputs()).problems;
    let unknown =
        problems.iter().find(|it| it.message == "unknown key `zzzzzzzzzzzz`").expect(&text);
    let known = unknown.help.as_ref().unwrap().strip_prefix("expected one of: ").unwrap();
    let mut known: BTreeSet<_> = known.split(", ").collect();
    if text.contains(r#""chain":"#) {
        known.remove("chain");
    }
    assert_eq!(properties.keys().map(|key| &**key).collect::<BTreeSet<_>>(), known, "{text}");

    let inner = properties
        .iter()
        .map(|(key, schema)| compare(name, root, schema, &|value| place(json!({key: value}))));
    1 + inner.sum::<usize>()
}

#[test]
fn the_native_schema_has_the_keys_that_the_reader_knows() {
    let schema = schema::native();
    assert_eq!(compare("chainward.yaml", &schema, &schema, &|file| file), 21);
}

#[test]
fn the_chain_schema_has_the_keys_that_the_reader_knows() {
    let schema = schema::chain();
    let as_a_chain = |mut file: Value| {
        if file["chain"].is_null() && file["states"].is_null() {
            file["states"] = json!([]);
        }
        file
    };
    assert_eq!(compare("chain.yaml", &schema, &schema, &as_a_chain), 24);
}
