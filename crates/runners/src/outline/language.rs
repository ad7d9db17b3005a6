//! What the tokenizer needs to know about each language.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    Python,
    JavaScript,
    Go,
    Rust,
    Ruby,
    Php,
    Kotlin,
    /// Java, C# and others with braces, semicolons and C's comments.
    Curly,
}

impl Language {
    pub fn of(path: &str) -> Option<Self> {
        Some(match path.rsplit_once('.')?.1 {
            "py" | "pyi" => Self::Python,
            "js" | "jsx" | "mjs" | "cjs" | "ts" | "tsx" | "mts" | "cts" | "json" => {
                Self::JavaScript
            }
            "go" => Self::Go,
            "rs" => Self::Rust,
            "rb" => Self::Ruby,
            "php" => Self::Php,
            "kt" | "kts" => Self::Kotlin,
            "java" | "cs" | "c" | "h" | "cc" | "cpp" | "hpp" => Self::Curly,
            _ => return None,
        })
    }

    pub(super) fn opens_line_comment(self, text: &str) -> bool {
        match self {
            Self::Python | Self::Ruby => text.starts_with('#'),
            Self::Php => {
                text.starts_with("//") || (text.starts_with('#') && !text.starts_with("#["))
            }
            _ => text.starts_with("//"),
        }
    }

    /// The part of a comment that a compiler or test runner acts on.
    pub(super) fn directive(self, comment: &str) -> Option<&str> {
        match self {
            Self::Go if comment.starts_with("//go:") || comment.starts_with("// +build") => {
                Some(comment.trim_end())
            }
            Self::Go if comment.starts_with("// Output:") => Some(comment.trim_end()),
            Self::Php if comment.contains("@test") => Some("@test"),
            _ => None,
        }
    }

    pub(super) fn blocks_by_indentation(self) -> bool {
        matches!(self, Self::Python | Self::Ruby)
    }

    pub(super) fn ends_statements_at_newline(self) -> bool {
        matches!(self, Self::JavaScript | Self::Go | Self::Kotlin)
    }

    pub(super) fn has_triple_quotes(self) -> bool {
        matches!(self, Self::Python | Self::Kotlin | Self::Curly)
    }

    pub(super) fn has_multiline_strings(self) -> bool {
        matches!(self, Self::Rust | Self::Php)
    }

    /// Whether `word`, directly before a quote, is part of the string.
    pub(super) fn is_string_prefix(self, word: &str) -> bool {
        match self {
            Self::Python => {
                word.len() <= 2 && word.chars().all(|letter| "rbfutRBFUT".contains(letter))
            }
            Self::Rust => matches!(word, "r" | "b" | "br" | "c" | "cr"),
            _ => false,
        }
    }
}
