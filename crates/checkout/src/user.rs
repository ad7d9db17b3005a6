use std::env;

use chainward_engine::UserFolders;
use chainward_shell::path;

use crate::disk;

/// The user's folders, as this process's environment names them.
///
/// They follow the XDG layout on every system, as the agents' own folders lie in the home folder.
pub fn user_folders() -> UserFolders {
    let home = env::home_dir().map(|home| disk::text(&home)).filter(|it| path::is_absolute(it));
    let folder = |variable: &str, usual: &str, ours: &str| {
        let named = env::var(variable).ok().filter(|named| path::is_absolute(named));
        let base = named.or_else(|| Some(path::join(home.as_ref()?, usual)));
        base.map(|base| path::join(&base, ours)).unwrap_or_default()
    };
    UserFolders {
        config: folder("XDG_CONFIG_HOME", ".config", "chainward"),
        state: folder("XDG_STATE_HOME", ".local/state", "chainward"),
        cache: folder("XDG_CACHE_HOME", ".cache", "chainward"),
        claude: folder("CLAUDE_CONFIG_DIR", ".claude", ""),
        codex: folder("CODEX_HOME", ".codex", ""),
        home: home.unwrap_or_default(),
    }
}
