use crate::{Target, path};

/// One argument, after quote removal and as much expansion as the text allows.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Word {
    /// Known variables and braces are expanded; globs and unknown parts stay as written.
    pub text: String,
    /// Whether the program receives exactly `text`.
    pub literal: bool,
    /// The programs whose output is part of this word.
    pub from: Vec<String>,
    pub(crate) shape: Shape,
}

/// How much is known of a word's value.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Shape {
    Exact,
    /// It matches this glob.
    Pattern(String),
    /// It names some of these files.
    Paths(Vec<Target>),
    /// It is a patch of the uncommitted changes to these files.
    Changes(Vec<Target>),
    /// It is an archive of these files as git has them.
    Archive(Vec<Target>),
    /// It only sets up a shell, as `.env` and the output of `ssh-agent` do.
    Setup,
    /// It is the content of a file.
    Stored,
    Unknown,
}

impl Default for Word {
    fn default() -> Self {
        Self::exact("")
    }
}

impl Word {
    /// A word that is exactly `text`.
    pub fn exact(text: impl Into<String>) -> Self {
        Self::new(text, Shape::Exact)
    }

    pub(crate) fn new(text: impl Into<String>, shape: Shape) -> Self {
        Self { text: text.into(), literal: shape == Shape::Exact, from: Vec::new(), shape }
    }

    pub(crate) fn unknown(written: impl Into<String>) -> Self {
        Self::new(written, Shape::Unknown)
    }

    /// Unquoted text, in which glob characters are live.
    pub(crate) fn bare(text: &str) -> Self {
        let class = text.find('[').is_some_and(|open| text[open..].contains(']'));
        if let Some(extended) = text.find('(').filter(|&open| open > 0) {
            let start = text[..extended].trim_end_matches(['!', '@', '+', '?', '*']);
            Self::new(text, Shape::Pattern(format!("{start}*")))
        } else if class || text.contains(['*', '?']) {
            Self::new(text, Shape::Pattern(text.to_owned()))
        } else {
            Self::exact(text)
        }
    }

    /// The text, if the program receives exactly that.
    pub fn as_literal(&self) -> Option<&str> {
        self.literal.then_some(&self.text)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.literal && self.text.is_empty()
    }

    /// Whether even the start of the value is unknown.
    pub(crate) fn is_opaque(&self) -> bool {
        !matches!(self.shape, Shape::Exact | Shape::Pattern(_))
    }

    /// A glob that the value matches.
    pub(crate) fn pattern(&self) -> String {
        match &self.shape {
            Shape::Exact => path::escape(&self.text),
            Shape::Pattern(pattern) => pattern.clone(),
            _ => "*".to_owned(),
        }
    }

    pub(crate) fn push(&mut self, next: &Self) {
        self.credit(&next.from);
        if next.is_empty() {
            return;
        }
        self.shape = match (std::mem::replace(&mut self.shape, Shape::Unknown), &next.shape) {
            (Shape::Exact, shape) if self.text.is_empty() => shape.clone(),
            (Shape::Exact, Shape::Exact) => Shape::Exact,
            (Shape::Exact, _) => Shape::Pattern(path::escape(&self.text) + &next.pattern()),
            (Shape::Pattern(start), _) => Shape::Pattern(start + &next.pattern()),
            (Shape::Paths(paths), Shape::Exact) if !next.text.trim().is_empty() => {
                Shape::Paths(paths.iter().map(|path| path.with_suffix(&next.text)).collect())
            }
            (Shape::Paths(mut paths), Shape::Paths(more)) => {
                paths.extend_from_slice(more);
                Shape::Paths(paths)
            }
            (paths @ Shape::Paths(_), _) => paths,
            _ => Shape::Unknown,
        };
        self.literal = self.shape == Shape::Exact;
        self.text.push_str(&next.text);
    }

    /// Records that the output of `programs` is part of this word.
    pub(crate) fn credit(&mut self, programs: &[String]) {
        for program in programs {
            add_once(&mut self.from, program);
        }
    }

    pub(crate) fn joined(words: &[Self], separator: &str) -> Self {
        let separator = Self::exact(separator);
        let mut all = Self::default();
        for (index, word) in words.iter().enumerate() {
            if index > 0 {
                all.push(&separator);
            }
            all.push(word);
        }
        all
    }

    /// The word without its first `length` bytes, as for the value in `--output=FILE`.
    pub(crate) fn after(&self, length: usize) -> Self {
        let (start, text) = self.text.split_at(length);
        let shape = match &self.shape {
            Shape::Exact => Shape::Exact,
            Shape::Pattern(pattern) if !text.starts_with(['$', '`']) => pattern
                .strip_prefix(start)
                .map_or(Shape::Unknown, |rest| Shape::Pattern(rest.to_owned())),
            _ => Shape::Unknown,
        };
        Self { from: self.from.clone(), ..Self::new(text, shape) }
    }

    /// The fields that a shell makes of this value when it is not quoted.
    pub(crate) fn fields(&self) -> Vec<Self> {
        if self.is_opaque() || !self.literal && !self.text.trim().contains(char::is_whitespace) {
            return vec![self.clone()];
        }
        let field = |text: &str| match text.find(['$', '`']).filter(|_| !self.literal) {
            Some(unknown) => {
                let mut field = Self::bare(&text[..unknown]);
                field.push(&Self::unknown(&text[unknown..]));
                field
            }
            None => Self::bare(text),
        };
        self.text.split_whitespace().map(field).collect()
    }

    /// The word with `value` in place of each `placeholder`, as `find` and `xargs` fill in `{}`.
    pub(crate) fn filled(&self, placeholder: &str, value: &Self) -> Self {
        if !self.literal || placeholder.is_empty() || !self.text.contains(placeholder) {
            return self.clone();
        }
        let mut filled = Self::default();
        for (index, piece) in self.text.split(placeholder).enumerate() {
            if index > 0 {
                filled.push(value);
            }
            filled.push(&Self::exact(piece));
        }
        filled
    }

    /// The files that this word names for a program that runs in `cwd`.
    pub fn targets(&self, cwd: Option<&str>) -> Vec<Target> {
        let base = if path::is_absolute(&self.text) { Some("") } else { cwd };
        match (&self.shape, base) {
            (Shape::Exact, _) if self.text.is_empty() => Vec::new(),
            (Shape::Exact, Some(base)) => vec![Target::Path(path::join(base, &self.text))],
            (Shape::Pattern(pattern), Some(base)) => {
                vec![Target::Glob(path::join(&path::escape(base), pattern))]
            }
            (Shape::Paths(paths), _) => paths.clone(),
            _ => vec![Target::Unknown],
        }
    }

    /// The one path that this word names for a program that runs in `cwd`.
    pub(crate) fn path(&self, cwd: Option<&str>) -> Option<String> {
        let text = self.as_literal()?;
        Some(path::join(if path::is_absolute(text) { "" } else { cwd? }, text))
    }

    /// Roughly the bytes that a copy of this word takes.
    pub(crate) fn weight(&self) -> usize {
        let paths = match &self.shape {
            Shape::Paths(paths) | Shape::Changes(paths) | Shape::Archive(paths) => paths.len(),
            _ => 0,
        };
        self.text.len() + 32 * (1 + paths + self.from.len())
    }
}

/// Adds a program to a short list of distinct ones.
pub(crate) fn add_once(programs: &mut Vec<String>, program: &str) {
    if !program.is_empty() && !programs.iter().any(|known| known == program) {
        programs.push(program.to_owned());
    }
}
