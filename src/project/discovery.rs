use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::env;
use std::iter::once_with;
use std::path::{Path, PathBuf};

use chainward_checkout::{StateFolder, Witness, WorkTree, user_folders};
use chainward_engine::{Event, EventKind, Operation};
use chainward_formats::has_config;
use chainward_shell::{Place, Reach, analyze};

use super::Project;

impl Project {
    /// The project that holds a folder, with the state that holds a session's business.
    pub fn for_session(dir: &Path, session: Option<&str>) -> Self {
        let project = Self::open(dir);
        if let Some(session) = session {
            project
                .checkout
                .follow(session, || Some(project.checkout.state_folder().root().to_owned()));
        }
        project
    }

    /// The project that an agent's event concerns.
    ///
    /// It is looked for at the edited files, the event's folder, where the session has unfinished
    /// business, this process's folder and Claude Code's project folder. The first with a config
    /// wins, or with such business, so that deleting the config switches nothing off.
    pub fn for_event(event: &Event) -> Self {
        let (user, session) = (user_folders(), &event.caller.session);
        let discover = |path: &Path| WorkTree::discover(path, &has_config);
        let at_cwd = || discover(Path::new(&event.cwd));
        let witnesses = LazyCell::new(|| {
            let all = Witness::all(&user, session).into_iter();
            all.filter(|witness| witness.follows(session)).collect::<Vec<_>>()
        });

        let in_event = edited_paths(event).chain([event.cwd.as_str()]).map(PathBuf::from);
        let with_business = once_with(|| Some(PathBuf::from(&witnesses.first()?.root)));
        let of_process = once_with(|| env::current_dir().ok())
            .chain(once_with(|| env::var_os("CLAUDE_PROJECT_DIR").map(PathBuf::from)));
        let candidates = in_event.chain(with_business.chain(of_process).flatten());
        let concerns_session = |tree: &WorkTree| {
            tree.is_configured()
                || StateFolder::of(tree.root()).follows(session)
                || witnesses.iter().any(|witness| witness.is_of(tree))
        };
        let tree = candidates.map(|path| discover(&path)).find(concerns_session);
        let tree = tree.unwrap_or_else(at_cwd);
        let visited = visited_tree(event, &tree);
        let is_away = visited.is_some() || edited_paths(event).next().is_some();

        let project = Self::new(visited.unwrap_or(tree), user.clone());
        project.checkout.follow(session, || {
            // A call in another work tree does not move a session's state there.
            let home = is_away.then(at_cwd)?;
            (home.main_root() == project.checkout.tree().main_root())
                .then(|| home.root().to_owned())
        });
        project
    }
}

/// The other work tree of the project in which a shell call does all its work, as after a `cd`.
fn visited_tree(event: &Event, tree: &WorkTree) -> Option<WorkTree> {
    let (EventKind::BeforeTool(call) | EventKind::AfterTool(call, _)) = &event.kind else {
        return None;
    };
    let Operation::Shell { command, .. } = &call.operation else { return None };
    if !(command.contains("cd") || command.contains("-C")) || !tree.has_siblings() {
        return None;
    }
    let script = analyze(command, &Place { cwd: &event.cwd, home: None, root: None });
    let working = script
        .commands
        .iter()
        .filter(|it| it.reach != Reach::ReadOnly && !it.is_harmless_builtin());
    let folders: Option<BTreeSet<_>> = working.map(|it| it.cwd.as_deref()).collect();
    let mut trees = folders?.into_iter().map(|it| WorkTree::discover(Path::new(it), &has_config));
    let first = trees.next()?;
    let is_sibling = first.root() != tree.root() && first.main_root() == tree.main_root();
    (is_sibling && first.is_configured() && trees.all(|other| other == first)).then_some(first)
}

fn edited_paths(event: &Event) -> impl Iterator<Item = &str> {
    let edits = match &event.kind {
        EventKind::BeforeTool(call) | EventKind::AfterTool(call, _) => match &call.operation {
            Operation::Edit(edits) => edits.as_slice(),
            _ => &[],
        },
        _ => &[],
    };
    edits.iter().map(|edit| edit.path.as_str())
}
