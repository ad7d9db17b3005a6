//! The gates that keep an agent from switching the others off.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use crate::effect::FileWrite;
use crate::{Action, Case, Gate, PathPattern, Selector, Source, UserFolders};

/// The project's config files, in every format.
const CONFIG_GLOBS: &[&str] = &[
    "chainward.yaml",
    "chainward.local.yaml",
    "chain.yaml",
    "chains/skills.yaml",
    "chains/profiles.yaml",
    // Editors and macOS leave hidden companions beside a file.
    "chains/[!.]*.chain.yaml",
    ".ccchain.conf",
    ".ccchain.local.conf",
    ".claude/skill-gate.json",
];
/// Where the agents look for hooks, in a project and at home.
const HOOK_FILES: &[&str] = &[
    ".claude/settings.json",
    ".claude/settings.local.json",
    ".codex/hooks.json",
    ".codex/config.toml",
    ".gemini/settings.json",
];

const RULES: [(Guarded, Action, &str); 4] = [
    (Guarded::State, Action::Deny, "The state changes only through chainward's commands"),
    (Guarded::Config, Action::Ask, "Only a person changes the rules"),
    (Guarded::Hooks, Action::Ask, "Only a person changes these hooks. Other settings are free"),
    (Guarded::Suite, Action::Ask, "During a run, only a person changes which tests are run"),
];

/// Files, or parts of them, that only a person may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Guarded {
    /// Any config file that we read.
    Config,
    /// The journal, the witnesses and the caches.
    State,
    /// Our entries in an agent's settings, and its switches for all hooks.
    Hooks,
    /// What decides which tests the test command runs.
    Suite,
}

impl Guarded {
    pub(crate) fn covers(self, write: &FileWrite, user: &UserFolders) -> bool {
        let (absolute, relative) = (&write.location.absolute, write.location.relative.as_deref());
        let is_under = |folder: &str| {
            !folder.is_empty()
                && absolute.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'))
        };
        match self {
            Self::Config => relative.is_some_and(is_config) || user_config(user).contains(absolute),
            Self::State => {
                absolute.contains("/.chainward/") || is_under(&user.state) || is_under(&user.cache)
            }
            Self::Hooks => {
                let is_ours = relative.is_some() || user_hooks(user).contains(absolute);
                is_ours && holds_hooks(absolute) && write.may_change_guarded_part(true)
            }
            Self::Suite => {
                relative.is_some_and(chainward_runners::may_define_suite)
                    && write.may_change_guarded_part(false)
            }
        }
    }
}

/// Whether a root-relative path is one of the project's config files.
pub fn is_config(path: &str) -> bool {
    CONFIG_GLOBS.iter().any(|glob| fast_glob::glob_match(glob, path))
}

fn holds_hooks(path: &str) -> bool {
    HOOK_FILES.iter().any(|file| path.ends_with(file))
}

fn user_config(user: &UserFolders) -> [String; 2] {
    [format!("{}/config.yaml", user.config), format!("{}/ccchain.conf", user.claude)]
}

fn user_hooks(user: &UserFolders) -> [String; 4] {
    [
        format!("{}/settings.json", user.claude),
        format!("{}/hooks.json", user.codex),
        format!("{}/config.toml", user.codex),
        format!("{}/.gemini/settings.json", user.home),
    ]
}

/// The files behind [`Watch::Guarded`](crate::Watch::Guarded): relative to the root, or absolute.
pub fn guarded_globs(user: &UserFolders) -> Vec<String> {
    let project = CONFIG_GLOBS.iter().chain(HOOK_FILES).map(ToString::to_string);
    project.chain(user_config(user)).chain(user_hooks(user)).collect()
}

/// The gates of self-protection. No config layer replaces them, and a pause leaves the first.
pub(crate) fn gates(is_on: bool, in_strict_run: bool) -> &'static [Gate] {
    static GATES: LazyLock<Vec<Gate>> = LazyLock::new(|| {
        let gate = |((part, action, reason), line): ((Guarded, Action, &str), u32)| Gate {
            cases: vec![Case {
                reason: Some(reason.to_owned()),
                ..Case::new(Selector::Write(vec![PathPattern::Guarded(part)]), action, source(line))
            }],
            ..Gate::default()
        };
        RULES.into_iter().zip(1..).map(gate).collect()
    });
    match (is_on, in_strict_run) {
        (false, _) => &GATES[..1],
        (true, false) => &GATES[..3],
        (true, true) => &GATES,
    }
}

pub(crate) fn source(line: u32) -> Source {
    Source::new("built-in/self-protection", line)
}

/// A hash of the part of a file that is guarded, if it has one.
pub(crate) fn guarded_part(path: &str, text: &str) -> Option<u64> {
    if !holds_hooks(path) {
        return chainward_runners::defines_suite(path, text);
    }
    let parts = if path.ends_with("/config.toml") {
        codex_switches(text)
    } else {
        hook_entries(path, text)
    };
    (!parts.is_empty()).then(|| xxh3_64(parts.join("\n").as_bytes()))
}

/// Codex keeps its trust in each hook, and the switch for all of them, among its other settings.
fn codex_switches(text: &str) -> Vec<String> {
    let mut in_hooks = false;
    let guarded = text.trim_start_matches('\u{feff}').lines().map(str::trim).filter(|line| {
        if line.starts_with('[') {
            in_hooks = line.contains("hooks");
        }
        !line.is_empty() && (in_hooks || line.contains("hooks") || line.starts_with("trust_level"))
    });
    guarded.map(str::to_owned).collect()
}

/// Reads settings as their agent does: only Gemini takes comments, only Claude Code a byte order mark.
fn parse_settings(path: &str, text: &str) -> serde_json::Result<Value> {
    if path.ends_with(".gemini/settings.json") {
        serde_json::from_reader(json_comments::StripComments::new(text.as_bytes()))
    } else if path.ends_with(".codex/hooks.json") {
        serde_json::from_str(text)
    } else {
        serde_json::from_str(text.trim_start_matches('\u{feff}'))
    }
}

fn hook_entries(path: &str, text: &str) -> Vec<String> {
    let Ok(mut settings) = parse_settings(path, text) else {
        // An agent that cannot parse its settings runs without the hooks in them.
        return text.contains("chainward").then(|| text.to_owned()).into_iter().collect();
    };
    settings.sort_all_objects();
    let mut parts = Vec::new();
    let switches =
        [("/disableAllHooks", true), ("/hooksConfig/enabled", false), ("/hooks/enabled", false)];
    for (pointer, off) in switches {
        if settings.pointer(pointer) == Some(&Value::Bool(off)) {
            parts.push(pointer.to_owned());
        }
    }
    let disabled = ["/hooksConfig/disabled", "/hooks/disabled"]
        .into_iter()
        .filter_map(|at| settings.pointer(at));
    parts.extend(disabled.map(Value::to_string).filter(|names| names.contains("chainward")));
    for (event, groups) in settings["hooks"].as_object().into_iter().flatten() {
        for group in groups.as_array().into_iter().flatten() {
            let hooks = group["hooks"].as_array().into_iter().flatten().map(Value::to_string);
            let ours = hooks.filter(|hook| hook.contains("chainward"));
            parts.extend(ours.map(|hook| format!("{event} {} {hook}", group["matcher"])));
        }
    }
    parts
}
