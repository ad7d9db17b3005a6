use crate::path;

/// The files that a command acts on. Paths are absolute.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Target {
    /// One file or folder.
    Path(String),
    /// Whatever matches. An unknown part of a name, as in `src/$name.py`, is a `*`.
    Glob(String),
    /// What a search such as `find` or `git ls-files` yields.
    Found {
        /// The folder searched.
        under: String,
        /// Globs for the name of a file, or of a folder that holds it. None means everything.
        names: Vec<String>,
    },
    /// The text does not say.
    Unknown,
}

impl Target {
    /// Everything below this target whose name matches one of `names`.
    pub(crate) fn search(self, names: &[String]) -> Self {
        match self {
            Self::Path(under) => Self::Found { under, names: names.to_vec() },
            Self::Glob(glob) if names.len() == 1 => Self::Glob(format!("{glob}/**/{}", names[0])),
            other => other,
        }
    }

    /// The entries of this folder that match the glob `name`.
    pub(crate) fn entries(&self, name: &str) -> Self {
        match self {
            Self::Path(folder) => Self::Glob(path::join(&path::escape(folder), name)),
            Self::Glob(folder) => Self::Glob(path::join(folder, name)),
            other => other.clone(),
        }
    }

    /// This target with `suffix` added to each path, as in `"$file.bak"`.
    pub(crate) fn with_suffix(&self, suffix: &str) -> Self {
        let glob = path::escape(suffix);
        match self {
            Self::Path(start) => Self::Path(path::join("", &format!("{start}{suffix}"))),
            Self::Glob(start) => Self::Glob(path::join("", &format!("{start}{glob}"))),
            Self::Found { under, .. } => {
                let names = match glob.trim_end_matches('/').rsplit_once('/') {
                    Some((_, "." | "..")) => Vec::new(),
                    Some((_, name)) => vec![name.to_owned()],
                    None if suffix.ends_with('/') => return self.clone(),
                    None => vec![format!("*{glob}")],
                };
                Self::Found { under: under.clone(), names }
            }
            Self::Unknown => Self::Unknown,
        }
    }

    /// The path, glob or searched folder.
    pub fn place(&self) -> Option<&str> {
        match self {
            Self::Path(place) | Self::Glob(place) | Self::Found { under: place, .. } => Some(place),
            Self::Unknown => None,
        }
    }

    /// The same files in the folder `to`, if they lie in the folder `from`.
    pub fn moved(&self, from: &str, to: &str) -> Option<Self> {
        let rest = path::below(from, self.place()?)?;
        Some(match self {
            Self::Glob(_) => Self::Glob(path::join(&path::escape(to), rest)),
            Self::Found { names, .. } => Self::Path(path::join(to, rest)).search(names),
            _ => Self::Path(path::join(to, rest)),
        })
    }

    /// Whether this is a stream, such as `/dev/null`, which keeps nothing written to it.
    pub(crate) fn is_stream(&self) -> bool {
        let (Self::Path(path) | Self::Glob(path)) = self else { return false };
        let streams = ["null", "zero", "std", "tty", "fd/", "pts/", "tcp/", "udp/"];
        path.starts_with("/proc/self/fd/")
            || path.strip_prefix("/dev/").is_some_and(|d| streams.iter().any(|s| d.starts_with(s)))
    }
}
