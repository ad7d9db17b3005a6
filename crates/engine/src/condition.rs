//! CEL conditions. They are compiled when a transition or a closed gate needs them, never up front.

use std::fmt;

use cel::{Context, ExecutionError, Program};
use serde::{Deserialize, Serialize};

/// The value of a variable.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Value {
    /// `true` or `false`.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// Anything else.
    Text(String),
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        let typed = text.parse().map(Self::Bool).or_else(|_| text.parse().map(Self::Int));
        typed.unwrap_or_else(|_| Self::Text(text.to_owned()))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(formatter),
            Self::Int(value) => value.fmt(formatter),
            Self::Text(value) => value.fmt(formatter),
        }
    }
}

/// Why a condition is neither true nor false.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Undecided {
    Unset(String),
    Invalid(String),
}

/// The variables that a condition names.
pub(crate) fn variables(condition: &str) -> Vec<String> {
    Program::compile(condition).map(|program| names(&program)).unwrap_or_default()
}

pub(crate) fn evaluate(
    condition: &str,
    lookup: impl Fn(&str) -> Option<Value>,
) -> Result<bool, Undecided> {
    let program =
        Program::compile(condition).map_err(|error| Undecided::Invalid(error.to_string()))?;
    let mut context = Context::default();
    for name in names(&program) {
        match lookup(&name) {
            Some(Value::Bool(value)) => context.add_variable_from_value(name, value),
            Some(Value::Int(value)) => context.add_variable_from_value(name, value),
            Some(Value::Text(value)) => context.add_variable_from_value(name, value),
            None => {}
        }
    }
    match program.execute(&context) {
        Ok(cel::Value::Bool(holds)) => Ok(holds),
        Ok(_) => Err(Undecided::Invalid("it is neither true nor false".to_owned())),
        Err(ExecutionError::UndeclaredReference(name)) => Err(Undecided::Unset(name.to_string())),
        Err(error) => Err(Undecided::Invalid(error.to_string())),
    }
}

fn names(program: &Program) -> Vec<String> {
    let mut names: Vec<_> =
        program.references().variables().into_iter().map(str::to_owned).collect();
    names.sort();
    names
}
