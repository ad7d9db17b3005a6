use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use chainward_engine::{Problem, Source, is_config};
use encoding_rs::UTF_8;

use crate::report::Report;

/// The largest config file that is read, in bytes.
pub(crate) const SIZE_LIMIT: usize = 4 << 20;

const CHAINS: &str = "chains";
const AT_ROOT: [&str; 6] = [
    "chainward.yaml",
    "chainward.local.yaml",
    ".ccchain.conf",
    ".ccchain.local.conf",
    ".claude/skill-gate.json",
    "chain.yaml",
];

/// The config files that apply to all of a user's projects.
#[derive(Clone, Debug, Default)]
pub struct UserFiles {
    /// `chainward/config.yaml` in the user's config folder.
    pub config: PathBuf,
    /// The global rules file of ccchain.
    pub ccchain: PathBuf,
}

/// The text of every config file of a project. Inputs that hash alike compile alike.
#[derive(Clone, Debug, Default, Hash)]
pub struct Inputs {
    files: Vec<Input>,
}

/// One config file.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Input {
    pub(crate) name: String,
    pub(crate) role: Role,
    /// The text, or the line and the reason why there is none.
    text: Result<String, (u32, String)>,
}

/// What a file is, in the order in which the files are laid over each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Role {
    Ccchain,
    LocalCcchain,
    /// In ccchain the global file has the last word.
    UserCcchain,
    User,
    SkillGate,
    Skills,
    Profiles,
    Chain,
    Project,
    Local,
    /// A workflow file named on its own: a chain, or else in the native format.
    Loose,
}

impl Role {
    /// The role of a path relative to the root.
    fn of(path: &str) -> Option<Self> {
        Some(match path {
            "chainward.yaml" => Self::Project,
            "chainward.local.yaml" => Self::Local,
            ".ccchain.conf" => Self::Ccchain,
            ".ccchain.local.conf" => Self::LocalCcchain,
            ".claude/skill-gate.json" => Self::SkillGate,
            "chains/skills.yaml" => Self::Skills,
            "chains/profiles.yaml" => Self::Profiles,
            _ => is_config(path).then_some(Self::Chain)?,
        })
    }
}

/// Whether the folder holds a project's config file, in any format.
pub fn has_config(dir: &Path) -> bool {
    AT_ROOT.iter().any(|name| dir.join(name).symlink_metadata().is_ok())
        || in_chains(dir).next().is_some()
}

fn in_chains(root: &Path) -> impl Iterator<Item = String> {
    let entries = fs::read_dir(root.join(CHAINS)).into_iter().flatten().flatten();
    entries
        .filter_map(|entry| Some(format!("{CHAINS}/{}", entry.file_name().to_str()?)))
        .filter(|name| is_config(name))
}

impl Inputs {
    /// Reads the files that exist. One that cannot be read becomes an error when compiled.
    pub fn gather(root: &Path, user: &UserFiles) -> Self {
        let of_user = [(&user.config, Role::User), (&user.ccchain, Role::UserCcchain)]
            .into_iter()
            .filter_map(|(path, role)| Input::read(path, &path.to_string_lossy(), role));
        let names = AT_ROOT.into_iter().map(String::from).chain(in_chains(root));
        let of_project =
            names.filter_map(|name| Input::read(&root.join(&name), &name, Role::of(&name)?));
        Self::sorted(of_user.chain(of_project).collect())
    }

    /// Takes files by name and text. A name that is not a project's config file stands for one of
    /// the [`UserFiles`]: ccchain's if it ends in `ccchain.conf`.
    pub fn from_texts<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let input = |(name, text): (&str, &str)| {
            let of_user =
                if name.ends_with("ccchain.conf") { Role::UserCcchain } else { Role::User };
            let role = Role::of(name).unwrap_or(of_user);
            Input { name: name.to_owned(), role, text: decode(text.as_bytes()) }
        };
        Self::sorted(files.into_iter().map(input).collect())
    }

    /// Reads one file on its own, in the format that its name suggests, or else as a chain or in
    /// the native format. Profiles come with the skills beside them. `path` starts at `base`.
    pub fn of_file(base: &Path, path: &Path) -> Self {
        let name = path.to_string_lossy().into_owned();
        let role = match path.file_name().and_then(OsStr::to_str).unwrap_or_default() {
            "skills.yaml" => Role::Skills,
            "profiles.yaml" => Role::Profiles,
            "skill-gate.json" => Role::SkillGate,
            _ if path.extension().is_some_and(|ending| ending == "conf") => Role::Ccchain,
            _ => Role::Loose,
        };
        let file = Input::read(&base.join(path), &name, role);
        let missing = Input { name, role, text: Err((1, "there is no such file".to_owned())) };
        let beside = (role == Role::Profiles).then(|| path.with_file_name("skills.yaml"));
        let skills =
            beside.and_then(|it| Input::read(&base.join(&it), &it.to_string_lossy(), Role::Skills));
        Self { files: skills.into_iter().chain([file.unwrap_or(missing)]).collect() }
    }

    /// The files as they would be with `text` saved as `copy` in `chains/`. Problems and rules
    /// from that text are placed in a file called `name`.
    #[must_use]
    pub fn with_chain(&self, copy: &str, name: &str, text: &str) -> Self {
        let added = Input { name: name.to_owned(), role: Role::Chain, text: Ok(text.to_owned()) };
        let others = self.files.iter().filter(|file| file.name != copy).cloned();
        Self::sorted(others.chain([added]).collect())
    }

    /// The names of the files, as a [`Source`] gives them.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|file| file.name.as_str())
    }

    /// The name of the file at `path`, if it is one of these, which were gathered at `root`.
    pub fn name_of(&self, root: &Path, path: &Path) -> Option<&str> {
        let real = path.canonicalize().ok()?;
        self.names().find(|name| root.join(name).canonicalize().is_ok_and(|it| it == real))
    }

    pub(crate) fn files(&self) -> &[Input] {
        &self.files
    }

    /// The text of the file with this name, if it could be read.
    pub fn text_of(&self, name: &str) -> Option<&str> {
        self.files.iter().find(|file| file.name == name)?.text.as_deref().ok()
    }

    pub(crate) fn configure_a_project(&self) -> bool {
        self.files.iter().any(|file| !matches!(file.role, Role::User | Role::UserCcchain))
    }

    fn sorted(mut files: Vec<Input>) -> Self {
        files.sort_by(|a, b| (a.role, &a.name).cmp(&(b.role, &b.name)));
        Self { files }
    }
}

impl Input {
    fn read(path: &Path, name: &str, role: Role) -> Option<Self> {
        let text = match read_bytes(path) {
            Ok(bytes) => decode(&bytes),
            Err(error) => match error.kind() {
                ErrorKind::NotFound | ErrorKind::NotADirectory => return None,
                _ => Err((1, format!("cannot read the file: {error}"))),
            },
        };
        Some(Self { name: name.to_owned(), role, text })
    }

    /// The text, or nothing after reporting why.
    pub(crate) fn text(&self, report: &Report) -> Option<&str> {
        if let Err((line, reason)) = &self.text {
            report.add(Problem::error(&Source::new(&self.name, *line), reason));
        }
        self.text.as_deref().ok()
    }
}

fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    // Opening a named pipe would wait for a writer, so look first.
    let mut metadata = fs::symlink_metadata(path)?;
    if metadata.is_symlink() {
        metadata = fs::metadata(path).map_err(|_| io::Error::other("it is a broken link"))?;
    }
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let size = usize::try_from(metadata.len()).ok().filter(|size| *size <= SIZE_LIMIT);
    let size = size.ok_or_else(|| io::Error::other("it is larger than the limit of 4 MiB"))?;
    let mut bytes = Vec::with_capacity(size);
    File::open(path)?.take(metadata.len()).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn decode(bytes: &[u8]) -> Result<String, (u32, String)> {
    // The decoder asks the processor for its features, which is slow in a virtual machine.
    let (text, _, malformed) = match str::from_utf8(bytes) {
        Ok(text) => (text.strip_prefix('\u{feff}').unwrap_or(text).into(), UTF_8, false),
        Err(_) => UTF_8.decode(bytes),
    };
    let mut text = text.into_owned();
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    if !malformed {
        return Ok(text);
    }
    let damaged = (1..).zip(text.lines()).find(|(_, line)| line.contains('\u{fffd}'));
    let line = damaged.map_or(1, |(number, _)| number);
    Err((line, "the text is not UTF-8; save the file in that encoding".to_owned()))
}
