use std::sync::{Arc, OnceLock};

use chainward_shell::path;
use gix_ignore::glob::pattern::Case;
use gix_ignore::glob::{Pattern, wildmatch};

use crate::hash;

/// The ignore files that apply in one folder, the nearest first.
pub(crate) struct Scope {
    outer: Option<Arc<Self>>,
    folder: String,
    text: Vec<u8>,
    /// A scan that finds no new name never needs them.
    patterns: OnceLock<Vec<Pattern>>,
    /// Differs whenever the verdict on a name may.
    pub(crate) digest: u64,
}

impl Scope {
    pub(super) fn new(outer: Option<Arc<Self>>, folder: &str, text: Vec<u8>) -> Arc<Self> {
        let digest = hash::of((outer.as_ref().map(|outer| outer.digest), folder, &text));
        Arc::new(Self { outer, folder: folder.to_owned(), text, patterns: OnceLock::new(), digest })
    }

    /// Whether the patterns ignore this very path, whatever they say of the folders above it.
    pub(super) fn matches(&self, absolute: &str, is_folder: bool, ignores_case: bool) -> bool {
        let case = if ignores_case { Case::Fold } else { Case::Sensitive };
        let mut scopes = std::iter::successors(Some(self), |scope| scope.outer.as_deref());
        let decisive = scopes.find_map(|scope| {
            let relative = path::below(&scope.folder, absolute)?;
            let name_start = relative.rfind('/').map(|slash| slash + 1);
            let mode = wildmatch::Mode::NO_MATCH_SLASH_LITERAL;
            scope.patterns().iter().rfind(|pattern| {
                pattern.matches_repo_relative_path(
                    relative.into(),
                    name_start,
                    Some(is_folder),
                    case,
                    mode,
                )
            })
        });
        decisive.is_some_and(|pattern| !pattern.is_negative())
    }

    fn patterns(&self) -> &[Pattern] {
        let parse = || gix_ignore::parse(&self.text, false).map(|(pattern, ..)| pattern).collect();
        self.patterns.get_or_init(parse)
    }
}
