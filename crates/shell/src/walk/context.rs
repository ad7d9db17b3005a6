use std::rc::Rc;

use super::containers::Mount;
use crate::Word;

/// What surrounds a command: where its input comes from, where its output goes, who runs it.
#[derive(Debug, Clone, Default)]
#[expect(clippy::struct_excessive_bools, reason = "independent facts, not states")]
pub(super) struct Context {
    pub run_by: Vec<String>,
    pub piped_from: Vec<String>,
    /// How many of `piped_from` make up the first stage.
    pub first_stage: usize,
    /// Standard input, unless it is the terminal.
    pub input: Option<Rc<Word>>,
    /// Standard output is not the terminal.
    pub diverted: bool,
    pub background: bool,
    pub captured: bool,
    pub remote: bool,
    /// Inside a new container, all that it shares with the host.
    pub mounts: Option<Rc<[Mount]>>,
    /// The text, such as `{}`, that an enclosing `find` or `xargs` replaces, and its value.
    pub placeholder: Option<Rc<(String, Word)>>,
}

impl Context {
    /// The context of the commands that `wrapper` runs.
    pub fn under(&self, wrapper: &str) -> Self {
        let mut inner = self.clone();
        inner.run_by.push(wrapper.to_owned());
        inner
    }
}
