use std::fmt;

use chainward_shell::{Command, Place, analyze};

use crate::{
    Action, Case, Evidence, FileKind, Gate, PathPattern, Policy, RunPattern, Selector, TestGoal,
};

/// Folders and file names of every kind. Whether one glob covers another is tried on these.
const FOLDERS: [&str; 4] = ["", "src/", "tests/", "docs/a/"];
const NAMES: [&str; 5] = ["a.py", "a.ts", "a.test.ts", "a.md", "a.json"];

/// Something that the agent must be allowed to do to bring evidence about.
pub(super) enum Need<'a> {
    /// Writing any one of `paths`, which stand for `what`.
    Write {
        what: String,
        paths: Vec<String>,
        is_certain: bool,
    },
    Read(&'a str),
    /// A command line, and the commands in it.
    Run(&'a str, Vec<Command>),
}

impl<'a> Need<'a> {
    /// `after_red` says that a test has been made to fail, so that the suite cannot pass as it is.
    pub(super) fn of(evidence: &'a Evidence, after_red: bool, policy: &'a Policy) -> Vec<Self> {
        let write =
            |what: &str, paths, is_certain| Self::Write { what: what.into(), paths, is_certain };
        let of_kind = |kind, usual| {
            let own = policy.kinds.globs.iter().filter(|(own, _)| *own == kind);
            let globs = own.map(|(_, glob)| glob.as_str()).chain([usual]);
            globs.flat_map(examples).filter(|path| policy.kinds.of(path) == kind).collect()
        };
        let suite = || policy.test.as_deref().map(Self::run);
        let needs = match evidence {
            Evidence::Tests(TestGoal::Fail) => {
                [Some(write("tests", of_kind(FileKind::Test, "tests/**"), true)), suite()]
            }
            Evidence::Tests(TestGoal::Pass) => {
                let fix = || write("the source", of_kind(FileKind::Impl, "src/**"), true);
                [after_red.then(fix), suite()]
            }
            Evidence::Command { run, .. } => {
                [Some(write("a file", examples("**"), false)), Some(Self::run(run))]
            }
            Evidence::File { glob, changed, .. } => {
                [Some(write(&format!("`{glob}`"), examples(glob), *changed)), None]
            }
            Evidence::Read(path) => [Some(Self::Read(path)), None],
            _ => [None, None],
        };
        needs.into_iter().flatten().collect()
    }

    fn run(line: &'a str) -> Self {
        Self::Run(line, analyze(line, &Place { cwd: "/", home: None, root: None }).commands)
    }

    /// Whether the gate, while it is closed, leaves no way to meet this need.
    pub(super) fn is_denied_by(&self, gate: &Gate, policy: &Policy) -> bool {
        let denies = |selects: &dyn Fn(&Selector) -> bool| {
            let decisive = gate.cases.iter().rfind(|case| selects(&case.selector));
            matches!(decisive, Some(Case { action: Action::Deny, .. }))
        };
        match self {
            // A file that the agent may never write is there already, or is a person's to write.
            Self::Write { is_certain: false, .. } if gate.until.is_empty() => false,
            Self::Write { paths, .. } => {
                let is_denied = |path: &String| {
                    denies(&|it| matches!(it, Selector::Write(any) if covers(any, path, policy)))
                };
                !paths.is_empty() && paths.iter().all(is_denied)
            }
            Self::Read(path) => {
                denies(&|it| matches!(it, Selector::Read(any) if covers(any, path, policy)))
            }
            Self::Run(_, commands) => {
                let catches =
                    |pattern: &RunPattern| commands.iter().any(|it| pattern.always_matches(it));
                denies(&|it| matches!(it, Selector::Run(pattern) if catches(pattern)))
            }
        }
    }
}

impl fmt::Display for Need<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Write { what, .. } => write!(f, "writing {what}"),
            Self::Read(path) => write!(f, "reading `{path}`"),
            Self::Run(command, _) => write!(f, "running `{command}`"),
        }
    }
}

fn covers(patterns: &[PathPattern], path: &str, policy: &Policy) -> bool {
    patterns.iter().any(|pattern| match pattern {
        PathPattern::Kind(kind) => policy.kinds.of(path) == *kind,
        PathPattern::Glob(glob) => fast_glob::glob_match(glob, path),
        PathPattern::Containing(text) => path.contains(text),
        PathPattern::Guarded(_) => false,
    })
}

/// Paths that match the glob and differ as much as it lets them.
fn examples(glob: &str) -> Vec<String> {
    let mut paths = Vec::new();
    for (turn, folder) in FOLDERS.into_iter().enumerate() {
        let glob = without_braces(glob, turn).replace("**/", folder);
        let head = glob.trim_end_matches('*');
        let (folder, names) = match &glob[head.len()..] {
            "" => ("", &[""][..]),
            "*" => ("", &NAMES[..]),
            _ => (folder, &NAMES[..]),
        };
        let head = head.replace(['*', '?'], "a").replace('\\', "");
        paths.extend(names.iter().map(|name| format!("{head}{folder}{name}")));
    }
    paths.retain(|path| fast_glob::glob_match(glob, path));
    paths.dedup();
    paths
}

/// Takes one alternative of each group, a different one on each turn.
fn without_braces(glob: &str, turn: usize) -> String {
    let mut glob = glob.to_owned();
    while let Some(close) = glob.find('}')
        && let Some(open) = glob[..close].rfind('{')
    {
        let chosen = glob[open + 1..close].split(',').cycle().nth(turn).unwrap_or_default();
        glob = [&glob[..open], chosen, &glob[close + 1..]].concat();
    }
    glob
}
