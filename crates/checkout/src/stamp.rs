use std::fs::{self, Metadata};
use std::sync::LazyLock;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use xxhash_rust::xxh3::xxh3_64;

/// How long after a change a second one may still get the same time.
const FINE_MARGIN: Duration = Duration::from_millis(50);
/// The same, on a file system that keeps whole seconds.
const COARSE_MARGIN: Duration = Duration::from_millis(2100);

/// What the file system says about a file. It differs after a change, once it has settled.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stamp {
    pub(crate) hash: u64,
    changed: Duration,
}

impl Stamp {
    #[cfg(unix)]
    pub(crate) fn of(metadata: &Metadata) -> Self {
        use std::os::unix::fs::MetadataExt;

        let times =
            [metadata.ctime(), metadata.ctime_nsec(), metadata.mtime(), metadata.mtime_nsec()];
        let [seconds, nanos, modified, modified_nanos] = times.map(i64::cast_unsigned);
        let parts = [seconds, nanos, modified, modified_nanos, metadata.ino(), metadata.len()];
        // No program can set the time of the last change back, as it can that of the last write.
        let changed = Duration::from_secs(seconds).saturating_add(Duration::from_nanos(nanos));
        Self { hash: xxh3_64(parts.map(u64::to_le_bytes).as_flattened()), changed }
    }

    #[cfg(not(unix))]
    pub(crate) fn of(metadata: &Metadata) -> Self {
        let changed = metadata.modified().map(since_epoch).unwrap_or_default();
        let parts = [changed.as_secs(), changed.subsec_nanos().into(), metadata.len()];
        Self { hash: xxh3_64(parts.map(u64::to_le_bytes).as_flattened()), changed }
    }

    /// The hash for a path, or 0 if nothing is there.
    pub(crate) fn hash_at(path: impl AsRef<std::path::Path>) -> u64 {
        fs::metadata(path).map_or(0, |metadata| Self::of(&metadata).hash)
    }

    /// Whether every change after `now` gives another stamp.
    pub(crate) fn is_settled(self, now: Duration) -> bool {
        let margin = if self.changed.subsec_nanos() == 0 { COARSE_MARGIN } else { FINE_MARGIN };
        now.saturating_sub(self.changed) > margin
    }
}

/// Differs from one build of this program to the next, as the layout of cached values may.
pub(crate) fn build() -> u64 {
    static BUILD: LazyLock<u64> = LazyLock::new(|| {
        let program = std::env::current_exe().map(Stamp::hash_at).unwrap_or_default();
        program ^ xxh3_64(env!("CARGO_PKG_VERSION").as_bytes())
    });
    *BUILD
}

pub(crate) fn now() -> Duration {
    since_epoch(SystemTime::now())
}

fn since_epoch(time: SystemTime) -> Duration {
    time.duration_since(UNIX_EPOCH).unwrap_or_default()
}
