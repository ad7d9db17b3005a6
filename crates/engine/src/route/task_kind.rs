use std::fmt;

use serde::{Deserialize, Serialize};

/// A kind of task that a prompt can be recognised as, whatever its words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TaskKind {
    /// A fault is reported, or a repair asked for.
    Bug,
    /// The product is to do something new.
    Feature,
    /// Code is to change its shape and keep its behaviour.
    Refactor,
    /// Finished work is to be judged.
    Review,
    /// Something is to be written for an audience.
    Content,
    /// Software is to be started from nothing.
    NewProject,
}

impl fmt::Display for TaskKind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}
