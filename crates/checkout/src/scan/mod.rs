//! What has changed under a watch since it was last looked at.

mod index;
mod reader;
mod spread;
mod store;
mod walk;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use chainward_engine::{Facts, FileKinds, Scan, Watch, guarded_globs};
use chainward_shell::path;

use self::index::{Index, encode};
use self::reader::Reader;
pub(crate) use self::store::ScanStore;
use self::store::{GLOBS, Stored};
use self::walk::{Found, Walk};
use crate::ignore::IgnoreRules;
use crate::{Checkout, glob, hash};

impl Checkout {
    pub(crate) fn scan_watch(&self, watch: &Watch, kinds: &FileKinds) -> Scan {
        let name = self.stored_name(watch);
        let stored = self.scans.load(&self.state_folder(), &name);
        let before: Option<Index> = stored.as_ref().and_then(Stored::decode);
        let (is_first, before) = (before.is_none(), before.unwrap_or_default());
        let kinds_digest = hash::of(encode(kinds));
        let reader = Reader::new(self.root(), kinds, kinds_digest == before.kinds);

        let (named, globs) = self.split(watch);
        let rules = match watch {
            Watch::Tree => Some(self.pinned_rules().unwrap_or_else(|| self.pin())),
            _ => (!globs.is_empty()).then(|| self.rules_on_disk()),
        };
        let tracking = rules.as_ref().map_or(0, IgnoreRules::tracking);
        let globs = (*watch != Watch::Tree).then_some(globs.as_slice());
        let is_same = tracking == before.tracking;
        let walk =
            rules.as_ref().map(|it| Walk::new(self.root(), globs, it, &reader, &before, is_same));
        let Found { folders, mut changes, is_news } = walk.map(|it| it.run()).unwrap_or_default();

        let mut now = Index { kinds: kinds_digest, tracking, folders, named: Vec::new() };
        let mut earlier: BTreeMap<_, _> =
            before.named.iter().map(|(path, it)| (*path, it)).collect();
        for path in &named {
            // Config and settings are often links into a folder of dotfiles.
            let (sighting, change) = reader.look(path, fs::metadata(path), earlier.remove(&**path));
            now.named.extend(sighting.map(|sighting| (path.as_str(), sighting)));
            changes.extend(change);
        }
        changes.extend(earlier.into_iter().filter_map(|(path, it)| reader.gone(path, Some(it))));
        changes.sort_by(|a, b| a.path.cmp(&b.path));
        changes.dedup_by(|a, b| a.path == b.path);

        if is_news || !now.has_outline_of(&before) {
            self.scans.stage(name, &encode(&now), !is_first && changes.is_empty());
        }
        if is_first { Scan::First } else { Scan::Changes(changes) }
    }

    pub(crate) fn rules_on_disk(&self) -> IgnoreRules {
        IgnoreRules::on_disk(self.root(), self.tree().repository.as_ref(), self.user())
    }

    pub(crate) fn pinned_rules(&self) -> Option<IgnoreRules> {
        self.scans.load(&self.state_folder(), &self.pin_name())?.decode()
    }

    pub(crate) fn pin(&self) -> IgnoreRules {
        let rules = self.rules_on_disk().pin(self.root());
        self.scans.stage(self.pin_name(), &encode(&rules), false);
        rules
    }

    /// The absolute paths to follow by name, and the globs to walk the work tree for.
    fn split<'w>(&self, watch: &'w Watch) -> (BTreeSet<String>, Vec<&'w str>) {
        let (mut named, mut walked) = (BTreeSet::new(), Vec::new());
        let mut name = |base: &str, glob: &str| {
            if glob::has_wildcard(glob) {
                named.extend(glob::expand(&path::join(&path::escape(base), glob)));
            } else {
                named.insert(path::join(base, glob));
            }
        };
        match watch {
            Watch::Tree => {}
            Watch::Guarded => {
                for glob in guarded_globs(self.user()) {
                    // The absolute ones are paths, whatever characters they hold.
                    if path::is_absolute(&glob) {
                        name(&glob, "");
                    } else {
                        name(self.root(), &glob);
                    }
                }
            }
            Watch::Globs(globs) => {
                for glob in globs {
                    match glob.strip_prefix("~/") {
                        Some(glob) => name(&self.user().home, glob),
                        None if path::is_absolute(glob) || !glob::has_wildcard(glob) => {
                            name(self.root(), glob);
                        }
                        None => walked.push(glob.as_str()),
                    }
                }
            }
        }
        (named, walked)
    }

    fn stored_name(&self, watch: &Watch) -> String {
        let kind = match watch {
            Watch::Tree => "tree",
            Watch::Globs(_) => GLOBS,
            Watch::Guarded => "guarded",
        };
        format!("{kind}-{}", hash::name((self.root(), watch)))
    }

    fn pin_name(&self) -> String {
        format!("ignore-{}", hash::name(self.root()))
    }
}
