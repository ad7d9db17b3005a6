//! JSON Schemas, for completion and checks in an editor.
//!
//! They take every spelling that the reader takes. What depends on other parts of a file, such as
//! whether a step exists, is left to [`validate`](crate::validate).

mod chain;
mod native;
mod shapes;

use serde_json::{Value, json};

/// The schema of `chainward.yaml` and its layers.
pub fn native() -> Value {
    document("chainward.yaml", native::file())
}

/// The schema of `chain.yaml`.
pub fn chain() -> Value {
    document("chain.yaml", chain::file())
}

fn document(title: &str, mut schema: Value) -> Value {
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!(title);
    schema["definitions"] = json!({"evidence": native::evidence(), "gate": native::gate()});
    schema
}
