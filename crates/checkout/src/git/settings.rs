use chainward_engine::UserFolders;
use chainward_shell::path;

use super::Repository;
use crate::disk;

const DEEPEST_INCLUDE: u8 = 4;

/// The two settings of git that decide what it ignores. Conditional includes are not followed.
pub(crate) struct Settings {
    /// The user's own ignore file.
    pub(crate) excludes_file: String,
    pub(crate) ignores_case: bool,
}

impl Settings {
    pub(crate) fn of(repository: &Repository, user: &UserFolders) -> Self {
        let own_folder = path::join(&user.config, "../git");
        let excludes_file = disk::child(&own_folder, "ignore");
        let mut settings = Self { excludes_file, ignores_case: false };
        let files = [
            "/etc/gitconfig".to_owned(),
            disk::child(&own_folder, "config"),
            disk::child(&user.home, ".gitconfig"),
            disk::child(&repository.common, "config"),
        ];
        for file in files {
            settings.read(&file, &user.home, DEEPEST_INCLUDE);
        }
        settings.excludes_file = path::join(&repository.top, &settings.excludes_file);
        settings
    }

    fn read(&mut self, file: &str, home: &str, includes_left: u8) {
        let Some(text) = disk::read_text(file) else { return };
        let mut section = String::new();
        for mut line in text.lines().map(str::trim) {
            if let Some((name, rest)) = line.strip_prefix('[').and_then(|it| it.split_once(']')) {
                (section, line) = (name.trim().to_lowercase(), rest);
            }
            let (key, value) = line.split_once('=').unwrap_or((line, "true"));
            match (section.as_str(), key.trim().to_lowercase().as_str()) {
                ("core", "excludesfile") => self.excludes_file = plain(value, home),
                ("core", "ignorecase") => {
                    let value = plain(value, home).to_lowercase();
                    self.ignores_case = matches!(value.as_str(), "true" | "yes" | "on" | "1");
                }
                ("include", "path") if includes_left > 0 => {
                    let included = path::join(&path::join(file, ".."), &plain(value, home));
                    self.read(&included, home, includes_left - 1);
                }
                _ => {}
            }
        }
    }
}

/// A value without its quotes or its comment, and with `~` filled in.
fn plain(value: &str, home: &str) -> String {
    let value = match value.trim().strip_prefix('"') {
        Some(quoted) => quoted.split('"').next(),
        None => value.split(['#', ';']).next().map(str::trim),
    };
    let value = value.unwrap_or_default();
    value.strip_prefix("~/").map_or_else(|| value.to_owned(), |rest| disk::child(home, rest))
}
