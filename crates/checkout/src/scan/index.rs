//! What a scan remembers. Each folder and each version stays encoded until it is needed.

use std::borrow::Cow;

use chainward_engine::{Mark, Version};
use serde::{Deserialize, Serialize, Serializer};

use crate::ignore::Standing;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Index<'a> {
    /// A digest of the kinds that the versions were read under.
    pub(super) kinds: u64,
    /// [`IgnoreRules::tracking`](crate::ignore::IgnoreRules::tracking) at the time.
    pub(super) tracking: u64,
    /// Each a [`Folder`], by its absolute path.
    #[serde(borrow)]
    pub(super) folders: Vec<(Text<'a>, Encoded<'a>)>,
    /// The files that are followed by name, by their absolute paths.
    #[serde(borrow)]
    pub(super) named: Vec<(&'a str, Sighting<'a>)>,
}

impl Index<'_> {
    /// Whether the two agree in all but what their folders hold.
    pub(super) fn has_outline_of(&self, other: &Self) -> bool {
        (self.kinds, self.tracking, self.folders.len(), &self.named)
            == (other.kinds, other.tracking, other.folders.len(), &other.named)
    }
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Folder<'a> {
    /// While the folder has this stamp, it has these names. `None` if it had not settled.
    pub(super) stamp: Option<u64>,
    /// A digest of the rules that gave the entries their standing.
    pub(super) rules: u64,
    pub(super) has_ignore_file: bool,
    /// By name.
    #[serde(borrow)]
    pub(super) entries: Vec<Entry<'a>>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Entry<'a> {
    pub(super) name: &'a str,
    pub(super) is_folder: bool,
    pub(super) standing: Standing,
    /// Of a file that is followed.
    #[serde(borrow)]
    pub(super) sighting: Option<Sighting<'a>>,
}

/// One look at a file.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Sighting<'a> {
    #[serde(with = "postcard::fixint::le")]
    pub(super) stamp: u64,
    /// The same stamp means the same content.
    pub(super) is_settled: bool,
    /// A [`Version`]; `None` if there was no time to read the file.
    #[serde(borrow)]
    pub(super) version: Option<Encoded<'a>>,
}

impl Sighting<'_> {
    pub(super) fn version(&self) -> Version {
        let stored = self.version.as_ref().and_then(Encoded::decode);
        stored.unwrap_or_else(|| opaque(self.stamp))
    }
}

pub(super) fn opaque(content: u64) -> Version {
    Version { mark: Mark::opaque(content), tests: Vec::new() }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Text<'a>(#[serde(borrow)] pub(super) Cow<'a, str>);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Encoded<'a>(#[serde(borrow, serialize_with = "in_one_piece")] Cow<'a, [u8]>);

impl Encoded<'_> {
    pub(super) fn of(value: &impl Serialize) -> Self {
        Self(encode(value).into())
    }

    pub(super) fn decode<'a, T: Deserialize<'a>>(&'a self) -> Option<T> {
        postcard::from_bytes(&self.0).ok()
    }

    pub(super) fn borrowed(&self) -> Encoded<'_> {
        Encoded(Cow::Borrowed(&self.0))
    }
}

pub(super) fn encode(value: &impl Serialize) -> Vec<u8> {
    // Only a sequence of unknown length can fail, and there is none here.
    postcard::to_stdvec(value).unwrap_or_default()
}

fn in_one_piece<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytes)
}
