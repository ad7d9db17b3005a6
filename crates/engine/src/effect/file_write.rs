use std::cell::OnceCell;

use xxhash_rust::xxh3::xxh3_64;

use crate::{Edit, Facts, Location, Mark, Substitution, protection};

/// A change to one file. The disk is read only when a gate asks what would change.
pub(crate) struct FileWrite<'a> {
    pub(crate) location: Location,
    content: Content<'a>,
    facts: &'a dyn Facts,
    present: OnceCell<Option<Vec<u8>>>,
    /// The content that it leaves, where that comes from other content.
    derived: OnceCell<Option<Vec<u8>>>,
}

/// What a file holds after a write.
#[derive(Clone)]
pub(crate) enum Content<'a> {
    Text(&'a str),
    Appended(&'a str),
    Substituted(&'a [Substitution]),
    CopyOf(String),
    /// What git has.
    Restored,
    Gone,
    Unknown,
    /// The write is over, and a scan saw the file go from the first mark to the second.
    Seen(Option<Mark>, Option<Mark>),
}

/// A file as a write would leave it.
enum Outcome<'a> {
    Bytes(&'a [u8]),
    Gone,
}

impl<'a> From<&'a Edit> for Content<'a> {
    fn from(edit: &'a Edit) -> Self {
        match edit {
            Edit::Replace(text) => Self::Text(text),
            Edit::Substitute(substitutions) => Self::Substituted(substitutions),
            Edit::Delete => Self::Gone,
            Edit::Unknown => Self::Unknown,
        }
    }
}

impl<'a> FileWrite<'a> {
    pub(crate) fn new(location: Location, content: Content<'a>, facts: &'a dyn Facts) -> Self {
        Self { location, content, facts, present: OnceCell::new(), derived: OnceCell::new() }
    }

    pub(crate) fn removes(&self) -> bool {
        matches!(self.content, Content::Gone)
    }

    pub(crate) fn is_restore(&self) -> bool {
        matches!(self.content, Content::Restored)
    }

    /// Whether it makes a file at the root, where experiments tend to land.
    pub(crate) fn is_new_and_loose(&self) -> bool {
        !self.location.name().contains('/') && self.facts.entry(&self.location.absolute).is_none()
    }

    /// Whether it changes nothing but inline tests and marked debug lines.
    pub(crate) fn leaves_code_alone(&self) -> bool {
        let name = self.location.name();
        let empty = || Mark::of(name, b"").code;
        if let Content::Seen(from, to) = self.content {
            let code = |mark: Option<Mark>| mark.map_or_else(empty, |mark| mark.code);
            return code(from) == code(to);
        }
        let code = |bytes: Option<&[u8]>| Mark::code_of(name, bytes.unwrap_or_default());
        self.outcome().is_some_and(|after| code(after.bytes()) == code(self.present()))
    }

    /// Whether it changes the part of the file that self-protection guards; `if_unknown` where
    /// the result cannot be told in advance.
    pub(crate) fn may_change_guarded_part(&self, if_unknown: bool) -> bool {
        if let Content::Seen(from, to) = self.content {
            return from.and_then(|mark| mark.guarded) != to.and_then(|mark| mark.guarded);
        }
        let part = |bytes: Option<&[u8]>| {
            protection::guarded_part(self.location.name(), &String::from_utf8_lossy(bytes?))
        };
        self.outcome().map_or(if_unknown, |after| part(after.bytes()) != part(self.present()))
    }

    /// The hash of the content that it leaves, where that is known and the file stays.
    pub(crate) fn expected_content(&self) -> Option<u64> {
        self.outcome()?.bytes().map(xxh3_64)
    }

    /// Whether it is known to leave the file as `original` describes it.
    pub(crate) fn restores(&self, original: Option<Mark>) -> bool {
        let original = original.map(|mark| mark.content);
        self.outcome().is_some_and(|after| after.bytes().map(xxh3_64) == original)
    }

    fn present(&self) -> Option<&[u8]> {
        self.present.get_or_init(|| self.facts.bytes(&self.location.absolute)).as_deref()
    }

    fn outcome(&self) -> Option<Outcome<'_>> {
        match self.content {
            Content::Text(text) => Some(Outcome::Bytes(text.as_bytes())),
            Content::Gone => Some(Outcome::Gone),
            _ => self.derived.get_or_init(|| self.derive()).as_deref().map(Outcome::Bytes),
        }
    }

    fn derive(&self) -> Option<Vec<u8>> {
        let present = || self.present().unwrap_or_default();
        match &self.content {
            Content::Appended(text) => Some([present(), text.as_bytes()].concat()),
            Content::Substituted(substitutions) => {
                let text = String::from_utf8_lossy(present()).into_owned();
                let text = substitutions.iter().try_fold(text, |text, it| substitute(&text, it));
                text.map(String::into_bytes)
            }
            Content::CopyOf(from) => self.facts.bytes(from),
            Content::Restored => self.facts.staged_bytes(&self.location.absolute),
            Content::Text(_) | Content::Gone | Content::Unknown | Content::Seen(..) => None,
        }
    }
}

impl Outcome<'_> {
    fn bytes(&self) -> Option<&[u8]> {
        match self {
            Self::Bytes(bytes) => Some(bytes),
            Self::Gone => None,
        }
    }
}

/// Agents write their edits with bare line feeds, and fit them to a file that has CRLF.
fn substitute(text: &str, Substitution { old, new, all }: &Substitution) -> Option<String> {
    if old.is_empty() {
        return Some(format!("{text}{new}"));
    }
    let exchange = |old: &str, new: &str| {
        text.contains(old).then(|| text.replacen(old, new, if *all { usize::MAX } else { 1 }))
    };
    let with_crlf = |piece: &str| piece.replace('\n', "\r\n");
    exchange(old, new).or_else(|| exchange(&with_crlf(old), &with_crlf(new)))
}
