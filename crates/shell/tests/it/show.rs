//! Shell text in, one short line out.

use chainward_shell::{Change, Command, Place, Script, Target, analyze};

pub fn script(text: &str) -> Script {
    analyze(text, &Place { cwd: "/repo", home: Some("/home/me"), root: Some("/repo") })
}

/// Asserts what `show` makes of each text, and lists every one that differs.
#[track_caller]
pub fn check(show: fn(&Script) -> Vec<String>, cases: &[(&str, &str)]) {
    let differs = |(text, expected): &(&str, &str)| {
        let found = show(&script(text)).join(", ");
        (found != *expected).then(|| format!("{text}\n  expected: {expected}\n     found: {found}"))
    };
    let wrong: Vec<_> = cases.iter().filter_map(differs).collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

/// The commands that do the work, each after its wrappers, then a `?` for each unknown.
pub fn commands(script: &Script) -> Vec<String> {
    let works = |command: &&Command| !command.wrapper && !command.is_harmless_builtin();
    let line = |it: &Command| [it.run_by.clone(), vec![it.line()]].concat().join(" > ");
    let unknowns = script.unknowns.iter().map(|_| "?".to_owned());
    script.commands.iter().filter(works).map(line).chain(unknowns).collect()
}

pub fn writes(script: &Script) -> Vec<String> {
    let all = script.commands.iter().flat_map(|command| &command.writes);
    let changes = all.filter(|write| write.change != Change::MakeDir);
    changes.map(|write| target(&write.target)).collect()
}

pub fn losses(script: &Script) -> Vec<String> {
    let all = script.commands.iter().flat_map(|command| &command.losses);
    all.map(|loss| format!("{:?} {}", loss.takes, target(&loss.target))).collect()
}

pub fn intents(script: &Script) -> Vec<String> {
    script.commands.iter().flat_map(|it| &it.intents).map(|it| format!("{it:?}")).collect()
}

fn target(target: &Target) -> String {
    let shown = match target {
        Target::Path(path) | Target::Glob(path) => path.clone(),
        Target::Found { under, names } => format!("{under}/...{}", names.join("|")),
        Target::Unknown => "?".to_owned(),
    };
    shown.trim_start_matches("/repo/").to_owned()
}
