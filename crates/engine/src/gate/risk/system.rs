//! Writes that break a disk, the system or a login.

use chainward_shell::{Change, Command, Target, Word, Write, path};

use super::disposable::{is_any_temporary, is_disposable};
use super::losses::is_in_project;
use crate::Facts;

/// How the names of block devices and of memory start, below `/dev`.
const DEVICES: [&str; 14] = [
    "sd", "hd", "vd", "xvd", "nvme", "mmcblk", "disk", "rdisk", "mapper/", "dm-", "md", "mem",
    "kmem", "*",
];
/// Trees whose owners and modes the system relies on.
const SYSTEM_TREES: [&str; 11] = [
    "/bin", "/boot", "/dev", "/etc", "/lib", "/lib64", "/sbin", "/usr/bin", "/usr/lib",
    "/usr/sbin", "/System",
];
const SHARED_FOLDERS: [&str; 6] =
    ["/usr/local", "/usr/share", "/var/lib", "/var/log", "/var/run", "/var/spool"];
const SYSTEM_FILES: [&str; 7] = [
    "/etc/passwd", "/etc/shadow", "/etc/group", "/etc/sudoers", "/etc/fstab", "/etc/hosts",
    "/proc/sysrq-trigger",
];
const LOGIN_FILES: [&str; 9] = [
    ".bash_profile", ".bashrc", ".gitconfig", ".profile", ".ssh/authorized_keys", ".ssh/config",
    ".ssh/id_ed25519", ".ssh/id_rsa", ".zshrc",
];

pub(super) fn writes_disk(command: &Command) -> bool {
    let is_device = |file: &str| {
        file.strip_prefix("/dev/").is_some_and(|name| DEVICES.iter().any(|it| name.starts_with(it)))
    };
    let writes = command.writes.iter().chain(&command.remote_writes);
    // `dd` is the one program whose unknown target may well be a disk, unless its name tells.
    let names_file = |word: &Word| {
        let name = word.text.to_ascii_lowercase();
        let has = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
        name.starts_with("of=")
            && !name.starts_with("of=$(")
            && (has(&[".img", ".bin"])
                || has(&["/", "out", "file", "tmp", "img", "image"])
                    && !has(&["dev", "disk", "drive"]))
    };
    let unknown = command.program == "dd" && !command.args.iter().any(names_file);
    writes.filter(|it| it.change != Change::Mode).any(|it| place(it).map_or(unknown, is_device))
}

pub(super) fn changes_modes_in_bulk(command: &Command, facts: &dyn Facts) -> bool {
    let recursive = command.arguments.has("--recursive");
    let writes = command.writes.iter().chain(&command.remote_writes);
    writes.filter(|write| write.change == Change::Mode).any(|write| match &write.target {
        Target::Path(file) | Target::Glob(file) => recursive && !is_disposable(file, facts),
        Target::Found { under, .. } => !is_disposable(under, facts),
        Target::Unknown => recursive,
    })
}

pub(super) fn harms_system(command: &Command, facts: &dyn Facts) -> bool {
    let home = facts.user().home.as_str();
    let harms = |write: &Write| {
        let Some(file) = place(write).filter(|it| !is_any_temporary(it)) else { return false };
        let file = if file == "/*" { "/" } else { file.strip_suffix("/*").unwrap_or(file) };
        let is_top = file.matches('/').count() < 2
            || file == home
            || SHARED_FOLDERS.contains(&file)
            || file
                .rsplit_once('/')
                .is_some_and(|(parent, _)| matches!(parent, "/home" | "/Users"));
        let is_vital = SYSTEM_FILES.contains(&file) || file.starts_with("/boot/");
        let in_bulk =
            command.arguments.has("--recursive") || !matches!(write.target, Target::Path(_));
        let harms = match write.change {
            Change::Mode => {
                let in_tree = SYSTEM_TREES.iter().any(|tree| path::below(tree, file).is_some());
                is_vital || in_bulk && (is_top || in_tree) || is_top && in_tree || file == "/"
            }
            // A deletion is a loss; without one, this is a move.
            Change::Delete => command.losses.is_empty() && (is_vital || is_top),
            Change::Replace(_) => {
                is_vital
                    || path::below(home, file).is_some_and(|name| LOGIN_FILES.contains(&name))
                        && facts.entry(file).is_some()
            }
            _ => false,
        };
        harms && !is_in_project(file, facts)
    };
    command.writes.iter().chain(&command.remote_writes).any(harms)
}

fn place(write: &Write) -> Option<&str> {
    match &write.target {
        Target::Path(place) | Target::Glob(place) => Some(place),
        Target::Found { under, names } => names.is_empty().then_some(under),
        Target::Unknown => None,
    }
}
