use super::tokens::Token::{self, Line, Mark, Name, Text};

/// Conditions that let every file through.
const OF_NO_NAME: [&str; 6] = ["is_file", "is_dir", "isfile", "isdir", "exists", "__name__"];

/// The files that a script acts on, of those in a folder that it walks.
#[derive(PartialEq, Eq)]
pub(super) enum Picks {
    All,
    /// Those that match one of these globs.
    Named(Vec<String>),
    /// Those that meet a condition which is not followed.
    Some,
}

impl Picks {
    pub fn of(tokens: &[Token]) -> Self {
        let ending = |tokens: &[Token]| match tokens {
            [Name("endswith" | "endsWith"), Mark('('), Text(end, _), ..]
            | [Name("suffix"), Mark('=' | '!'), Mark('='), Text(end, _)] => Some(format!("*{end}")),
            _ => None,
        };
        let endings: Vec<_> = tokens.windows(4).filter_map(ending).take(8).collect();
        let has = |token| tokens.contains(&token);
        let selects = |line: &[Token]| {
            line.iter().any(|it| matches!(it, Name("if" | "filter" | "select")))
                && !line.iter().any(|it| matches!(it, Name(name) if OF_NO_NAME.contains(name)))
        };
        if !endings.is_empty() {
            let spares_them = (has(Name("not")) || has(Mark('!'))) != has(Name("continue"));
            if spares_them { Self::All } else { Self::Named(endings) }
        } else if tokens.split(|it| matches!(it, Line(_))).any(selects) {
            Self::Some
        } else {
            Self::All
        }
    }
}
