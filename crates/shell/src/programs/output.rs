//! What a call prints, where its arguments tell.

use super::program::Prints;
use super::{Call, conventions, git};
use crate::word::Shape;
use crate::{Target, Word, path};

impl Call<'_> {
    pub fn printed(&self) -> Word {
        let mut printed = self.try_printed().unwrap_or_else(|| Word::unknown(""));
        if let Some(input) = self.input.filter(|_| !printed.literal) {
            printed.credit(&input.from);
        }
        printed
    }

    fn try_printed(&self) -> Option<Word> {
        let first = self.operands.first();
        let paths = |targets| Some(Word::new("", Shape::Paths(targets)));
        let mut line = match self.program.prints {
            Prints::Nothing => return Some(Word::default()),
            Prints::Setup => return Some(Word::new("", Shape::Setup)),
            Prints::Unknown => return self.printed_by_convention(),
            Prints::Echo => return Some(echo(self.args)),
            Prints::Printf => return printf(self.args),
            Prints::Input if first.is_some_and(|file| self.name == "cat" && file.text != "-") => {
                return Some(Word::new("", Shape::Stored));
            }
            Prints::Input => return self.input.cloned(),
            Prints::Matches
                if self.arguments.has("--files-with-matches --files-without-match --files") =>
            {
                return paths(self.matching_files());
            }
            Prints::Lines | Prints::Matches | Prints::Edited => return self.filtered(),
            Prints::Listing => {
                let listed = self.targets_or_here(&self.operands).into_iter();
                let bare = self.operands.is_empty();
                return paths(listed.map(|t| if bare { t.entries("*") } else { t }).collect());
            }
            Prints::Diff if !self.arguments.has("--name-only") => {
                return Some(Word::new("", Shape::Changes(git::uncommitted_in_diff(self)?)));
            }
            Prints::Archive if !self.arguments.has("--prefix --remote") => {
                let files = git::pathspecs(self, self.operands.get(1..)?);
                return Some(Word::new("", Shape::Archive(files)));
            }
            Prints::GitFiles | Prints::Diff => return paths(self.git_files()?),
            Prints::Cwd => Word::exact(self.cwd.as_deref()?),
            Prints::Root if self.arguments.has("--show-toplevel") => {
                let root = self.place.root?;
                path::below(root, self.cwd.as_deref()?)?;
                Word::exact(root)
            }
            Prints::TempPath => self.temp_path()?,
            Prints::BaseName => {
                let name = path::base_name(first?.as_literal()?);
                let suffix = self.operands.get(1).map_or("", |word| &word.text);
                Word::exact(name.strip_suffix(suffix).unwrap_or(name))
            }
            Prints::DirName => match first?.as_literal()?.trim_end_matches('/').rsplit_once('/') {
                Some((folder, _)) => Word::exact(if folder.is_empty() { "/" } else { folder }),
                None => Word::exact("."),
            },
            Prints::RealPath => Word::exact(first?.path(self.cwd.as_deref())?),
            Prints::Location => Word::exact(format!("/usr/bin/{}", first?.as_literal()?)),
            Prints::Root | Prints::Archive => return None,
        };
        line.push(&Word::exact("\n"));
        Some(line)
    }

    /// An unknown part of the template is as good as the random one.
    pub(super) fn temp_path(&self) -> Option<Word> {
        let template = self.operands.first().map_or("tmp.*".to_owned(), Word::pattern);
        let is_named = self.operands.first().is_some_and(|it| !it.is_opaque());
        let folder = match self.arguments.value("-p --tmpdir") {
            Some(folder) => folder.path(self.cwd.as_deref())?,
            None if !is_named || self.arguments.has("-t --tmpdir") => "/tmp".into(),
            None => self.cwd.clone()?,
        };
        Some(Word::exact(conventions::temporary_path(&folder, &template)))
    }

    fn filtered(&self) -> Option<Word> {
        let file = self.operands.last().filter(|it| conventions::holds_settings(&it.text));
        let settings = file.map(|_| Word::new("", Shape::Setup));
        let mut lines = self.input.cloned().or(settings)?;
        let is_edited = self.program.prints == Prints::Edited;
        match &lines.shape {
            Shape::Setup
                if !is_edited
                    || self.operands.iter().take(1).chain(&self.code).all(keeps_settings) => {}
            Shape::Paths(listed) if !is_edited => {
                lines.shape = Shape::Paths(listed.iter().flat_map(|it| self.kept(it)).collect());
            }
            // This cuts the file names out of a report such as `git status`.
            Shape::Paths(_)
                if lines.from.iter().any(|it| it == "git") && self.args.iter().all(only_cuts) => {}
            _ => return None,
        }
        Some(lines)
    }

    /// What a filter leaves of a listing of everything: less, if it is `grep` for plain names.
    fn kept(&self, listed: &Target) -> Vec<Target> {
        let is_plain_grep = matches!(self.name.as_str(), "grep" | "egrep")
            && !self.arguments.has("-v --invert-match -i --ignore-case -e -f -o -A -B -C");
        let regex = self.operands.first().and_then(Word::as_literal).filter(|_| is_plain_grep);
        let names = |folder: &str| {
            let below = self.cwd.as_deref().and_then(|cwd| path::below(cwd, folder));
            names_matching(regex?, below.unwrap_or(folder))
        };
        let narrowed = match listed {
            Target::Found { under, names: all } if all.is_empty() => {
                names(under).map(|names| vec![Target::Found { under: under.clone(), names }])
            }
            Target::Glob(glob) => glob.strip_suffix("/*").and_then(|folder| {
                Some(names(folder)?.iter().map(|it| Target::Glob(path::join(folder, it))).collect())
            }),
            _ => None,
        };
        narrowed.unwrap_or_else(|| vec![listed.clone()])
    }

    /// What `grep -l` or `rg -l` may print.
    fn matching_files(&self) -> Vec<Target> {
        let has_pattern = !self.arguments.has("--regexp --file --files");
        let folders = self.operands.get(usize::from(has_pattern)..).unwrap_or_default();
        let globs = self.arguments.values("--include --glob").filter(|g| !g.text.starts_with('!'));
        let mut names: Vec<_> = globs.map(|glob| path::base_name(&glob.text).to_owned()).collect();
        let kinds = self.arguments.values("--type").map(|kind| kind.text.as_str());
        let endings = kinds.filter(|kind| matches!(*kind, "py" | "go" | "md" | "java" | "json"));
        names.extend(endings.map(|ending| format!("*.{ending}")));
        let is_file = |path: &str| path::base_name(path).rfind('.').is_some_and(|dot| dot > 0);
        let search = |target| match target {
            Target::Path(ref path) if is_file(path) && Some(path) != self.cwd.as_ref() => target,
            folder => folder.search(&names),
        };
        self.targets_or_here(folders).into_iter().map(search).collect()
    }

    fn git_files(&self) -> Option<Vec<Target>> {
        let after_dashes = self.before_dashes.and_then(|count| self.operands.get(count..));
        let words = match self.name.as_str() {
            "git ls-files" | "git status" => &self.operands,
            _ if self.arguments.has("--name-only --files-with-matches") => {
                after_dashes.unwrap_or_default()
            }
            _ => return None,
        };
        let search = |target| match target {
            Target::Path(_) => Target::search(target, &[]),
            other => other,
        };
        Some(git::pathspecs(self, words).into_iter().map(search).collect())
    }
}

/// Whether a sed script only drops lines or exports them.
fn keeps_settings(script: &Word) -> bool {
    script.text.ends_with('d')
        || script.text.contains("/export ")
        || conventions::holds_settings(&script.text)
}

/// Whether an argument of a filter neither picks lines nor adds to them.
fn only_cuts(argument: &Word) -> bool {
    let text = argument.text.as_str();
    !text.contains(['/', '"', '=']) || text.starts_with("s/^.") && text.ends_with("//")
}

/// The globs for a regex such as `__pycache__|\.pyc$`, unless the listed folder itself matches it.
fn names_matching(regex: &str, folder: &str) -> Option<Vec<String>> {
    let whole = regex.strip_prefix('(').and_then(|it| it.strip_suffix(')')).unwrap_or(regex);
    let glob = |choice: &str| {
        let name = choice.trim_start_matches('/').trim_end_matches('$').replace("\\.", ".");
        let is_plain = name.chars().all(|c| c.is_alphanumeric() || "._-".contains(c))
            && name.chars().any(char::is_alphanumeric);
        let end = if choice.ends_with('$') { "" } else { "*" };
        (is_plain && !folder.contains(&name)).then(|| format!("*{name}{end}"))
    };
    whole.split('|').map(glob).collect()
}

fn echo(args: &[Word]) -> Word {
    let is_flag = |word: &&Word| {
        word.text
            .strip_prefix('-')
            .is_some_and(|f| !f.is_empty() && f.chars().all(|c| "neE".contains(c)))
    };
    let (flags, words) = args.split_at(args.iter().take_while(is_flag).count());
    let has = |letter| flags.iter().any(|flag| flag.text.contains(letter));
    let mut line = Word::joined(words, " ");
    if has('e') && line.literal {
        line.text = unescape(&line.text);
    }
    if !has('n') {
        line.push(&Word::exact("\n"));
    }
    line
}

/// Follows `%s` and `%d`, and gives up on any other conversion.
pub(crate) fn printf(args: &[Word]) -> Option<Word> {
    let args = if args.first()?.text == "--" { &args[1..] } else { args };
    let (format, mut values) = args.split_first()?;
    if format.text == "-v" {
        return Some(Word::default());
    }
    let format = format.as_literal().filter(|f| f.len() * values.len() < 1 << 20)?;
    let mut printed = Word::default();
    loop {
        let (mut rest, before) = (format, values.len());
        while let Some((text, conversion)) = rest.split_once('%') {
            printed.push(&Word::exact(unescape(text)));
            match (conversion.chars().next()?, values.split_first()) {
                ('%', _) => printed.push(&Word::exact("%")),
                ('s' | 'd', Some((value, more))) => {
                    printed.push(value);
                    values = more;
                }
                ('s', None) => {}
                _ => return None,
            }
            rest = &conversion[1..];
        }
        printed.push(&Word::exact(unescape(rest)));
        if values.is_empty() || values.len() == before {
            return Some(printed);
        }
    }
}

pub(super) fn unescape(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        let escaped =
            if c == '\\' { chars.next_if(|next| "ntr0\\\"'".contains(*next)) } else { None };
        plain.push(match escaped {
            Some('n' | '0') => '\n',
            Some('t') => '\t',
            Some('r') => '\r',
            other => other.unwrap_or(c),
        });
    }
    plain
}
