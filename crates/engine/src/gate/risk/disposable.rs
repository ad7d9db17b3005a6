//! Files that nobody would miss: temporary ones, caches and build output.

use chainward_shell::path;

use crate::{Facts, is_generated_folder};

const TEMPORARY: [&str; 7] = [
    "/tmp", "/var/tmp", "/private/tmp", "/var/folders", "/private/var/folders", "/dev/shm",
    "/run/user",
];
const REBUILT_FOLDERS: &[&str] = &[
    ".cache", ".npm", ".nuxt", ".parcel-cache", ".pnpm-store", ".svelte-kit", ".terraform", ".tmp",
    "Caches", "DerivedData", "Temp", "build", "cache", "coverage", "dist", "htmlcov", "out",
    "scratch", "target", "temp", "tmp", "venv", "virtualenvs",
];
/// Download caches whose names do not say so.
const PACKAGE_STORES: [&str; 6] = [
    "/.cargo/registry", "/.cargo/git", "/.m2/repository", "/go/pkg/mod", "/pnpm/store",
    "/var/lib/apt/lists",
];
const LEFTOVER_ENDINGS: &[&str] = &[
    "DS_Store", "bak", "class", "lock", "log", "o", "orig", "pid", "pyc", "pyo", "rej", "sock",
    "swp", "tmp",
];

/// Whether a path lies in a folder for temporary files.
///
/// A home folder or a project that is kept in one makes its surroundings count as real.
pub(super) fn is_temporary(file: &str, facts: &dyn Facts) -> bool {
    let Some(folder) = TEMPORARY.iter().find(|folder| path::below(folder, file).is_some()) else {
        return false;
    };
    let is_near = |kept: &str| path::below(folder, kept).is_some() && overlap(kept, file);
    let parent = facts.root().rsplit_once('/').map_or("", |(parent, _)| parent);
    let surroundings = if parent == *folder { facts.root() } else { parent };
    !matches!(path::below(folder, file), Some("" | "*"))
        && !is_near(&facts.user().home)
        && !is_near(surroundings)
}

/// Whether a glob stands for any entry of a folder for temporary files, as `/tmp/$name` does.
pub(super) fn is_any_temporary(glob: &str) -> bool {
    glob.strip_suffix("/*").is_some_and(|folder| TEMPORARY.contains(&folder))
}

/// Whether one holds the other. `pattern` may be a glob.
fn overlap(folder: &str, pattern: &str) -> bool {
    folder.split('/').zip(pattern.split('/')).all(|(name, glob)| fast_glob::glob_match(glob, name))
}

/// Whether the names along a path, or a glob, mark it as something that tools make again. What
/// `mktemp` makes goes by its template.
pub(crate) fn is_rebuilt(file: &str) -> bool {
    let is_rebuilt_folder = |name: &str| {
        let first_word = name.split(['-', '_']).find(|word| !word.is_empty()).unwrap_or_default();
        name != ".git" && is_generated_folder(name)
            || REBUILT_FOLDERS.contains(&name)
            || matches!(first_word, "tmp" | "temp" | "scratch")
            || name.ends_with("XXXXXX")
    };
    let ending = path::base_name(file).rsplit_once('.').map_or("", |(_, ending)| ending);
    LEFTOVER_ENDINGS.contains(&ending) || file.split('/').any(is_rebuilt_folder)
}

/// Whether a path outside the project can go.
pub(super) fn is_disposable(file: &str, facts: &dyn Facts) -> bool {
    // The names above a home folder or a project say nothing of what is kept there.
    let shared = |kept: &str| {
        let names = kept.split('/').zip(file.split('/'));
        names.take_while(|(ours, theirs)| ours == theirs).map(|(name, _)| name.len() + 1).sum()
    };
    let above = [&facts.user().home, facts.root()].into_iter().chain(TEMPORARY).map(shared).max();
    let own_part = file.get(above.unwrap_or(0_usize)..).unwrap_or_default();
    is_temporary(file, facts)
        || is_rebuilt(own_part)
        || PACKAGE_STORES.iter().any(|store| file.contains(store))
}
