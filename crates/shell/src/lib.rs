//! Reads Bash text into the commands it would run and the paths they touch, without running
//! anything or looking at the disk.
//!
//! [`analyze`] gives a [`Script`]: every [`Command`] in the text, however it is chained, nested or
//! wrapped, with what it reads, each [`Write`] it makes and each [`Loss`] it may cause. What cannot
//! be told from the text is an [`Unknown`], never a guess that nothing happens.
//!
//! ```
//! use chainward_shell::{Place, Target, analyze};
//!
//! let place = Place { cwd: "/repo", home: None, root: Some("/repo") };
//! let script = analyze("cd src && sudo sed -i s/a/b/ app.py", &place);
//!
//! let sed = &script.commands[2];
//! assert_eq!(sed.line(), "sed -i s/a/b/ app.py");
//! assert_eq!(sed.run_by, ["sudo"]);
//! assert_eq!(sed.writes[0].target, Target::Path("/repo/src/app.py".into()));
//! ```
//!
//! `syntax` turns text into a small tree, `walk` follows that tree as a shell would, and
//! `programs` holds the table of what each program does with its arguments.

mod arguments;
mod command;
pub mod path;
mod programs;
mod script;
mod syntax;
mod target;
mod walk;
mod word;
mod write;

use std::borrow::Cow;

pub use arguments::{Arguments, Operand};
pub use command::{Command, Intent, Reach, Read};
pub use script::{MAX_BYTES, MAX_NESTING, Place, Script, Unknown};
pub use target::Target;
pub use word::Word;
pub use write::{Change, Loss, Takes, Write};

/// Lists what `text` would do if Bash ran it at `place`.
pub fn analyze(text: &str, place: &Place) -> Script {
    if text.len() > MAX_BYTES {
        return Script { commands: Vec::new(), unknowns: vec![Unknown::TooLong] };
    }
    walk::Walker::new(place).finish(text)
}

/// Spells `word` so that a shell reads it back as one word.
pub fn quote(word: &str) -> Cow<'_, str> {
    // A NUL is the only thing that the quoter can refuse.
    shlex::Quoter::new().allow_nul(true).quote(word).unwrap_or_default()
}
