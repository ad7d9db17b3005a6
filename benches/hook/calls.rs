//! The hook before four everyday calls.

use std::env;

use crate::fixtures::{self, CONFIG, lines, project, running};
use crate::job::Job;
use crate::row::{measure, skip};
use crate::support::{Act, Claude, Codex, Dialect, Gemini, Moment, Repo, Session};

const LOOK: &str = "git status --short && grep -rn total src | head -20";
const FORCE: &str = "git push --force origin main";
const ASKING_GIT: [&str; 5] = [
    "git reset --hard",
    "git checkout -- src/app.py",
    "git clean -fd",
    "git branch -D spike",
    "rm -rf src",
];

pub fn before(repo: &Repo, session: &Session, act: &Act) -> Job {
    Job::hook(repo, session, &Moment::Before { id: "call", act })
}

pub fn everyday(repo: &Repo, session: &Session) -> [(&'static str, Job); 4] {
    let (path, job) = (repo.path("src/app.py"), |act| before(repo, session, &act));
    [
        ("Read", job(Act::Read(path.clone()))),
        ("read-only shell", job(Act::Shell(LOOK))),
        ("refused Write", job(Act::Write { path, text: "total = sum\n" }).printing("deny")),
        ("refused shell", job(Act::Shell(FORCE)).printing("deny")),
    ]
}

pub fn small_project(dialect: &'static dyn Dialect) -> (Repo, Session) {
    in_a_run(project().config(CONFIG), dialect)
}

fn in_a_run(repo: Repo, dialect: &'static dyn Dialect) -> (Repo, Session) {
    let repo = repo.commit();
    let session = running(&repo, dialect, "bug-fix");
    (repo, session)
}

fn beside_small(what: &str, (repo, session): &(Repo, Session)) {
    let (small, its) = small_project(&Claude);
    for ((name, job), (_, base)) in everyday(repo, session).iter().zip(everyday(&small, &its)) {
        measure(&format!("{what}: {name}"), repo, job, &[(1.25, &base)]);
    }
}

pub fn small() {
    let (repo, session) = small_project(&Claude);
    let floor = Job::floor(&repo);
    for (name, job) in everyday(&repo, &session) {
        measure(name, &repo, &job, &[(2.0, &floor)]);
    }
    repo.git(["branch", "spike", repo.git(["commit-tree", "-m", "Try", "HEAD:"]).trim()]);
    for file in ["README.md", "pyproject.toml", "src/app.py", "src/new.py"] {
        repo.write(file, "# Uncommitted\n");
    }
    let bound = [(2.0, &floor), (1.0, &Job::git_status(&repo))];
    for command in ASKING_GIT {
        let job = before(&repo, &session, &Act::Shell(command)).printing("deny");
        measure(&format!("refused: {command}"), &repo, &job, &bound);
    }
}

pub fn growth() {
    let config = CONFIG.to_owned() + &fixtures::gates(500);
    beside_small("500 gates", &in_a_run(project().config(&config), &Claude));
    let (repo, session) = small_project(&Claude);
    fixtures::lengthen_journal(&repo, &session, 100_000);
    beside_small("100,000 records", &(repo, session));
}

pub fn agents() {
    beside_small("Codex", &small_project(&Codex));
    beside_small("Gemini CLI", &small_project(&Gemini));
}

pub fn formats() {
    let ccchain = "settings:\n  fallback: allow\n".to_owned()
        + &lines(100, |n| format!("allow tool{n}\n  args:\n    --prod: deny \"Use staging\""));
    let skill_gate = r#"{"gates": [{"match": "**/*.md", "skills": ["docs"]}]}"#;
    let skills = "skills:\n  - {name: docs, provides: [documented]}\n";
    let profiles =
        "profiles:\n  - {name: guide, match: [guide], capabilities_required: [documented]}\n";
    let chain = include_str!("../../examples/conditional-workflow.yaml");
    for (name, files) in [
        ("ccchain, 100 rules", &[(".ccchain.conf", &*ccchain)][..]),
        ("skill-gate", &[(".claude/skill-gate.json", skill_gate)]),
        ("profiles", &[("chains/skills.yaml", skills), ("chains/profiles.yaml", profiles)]),
        ("chain.yaml", &[("chain.yaml", chain)]),
    ] {
        let repo = files.iter().fold(project(), |repo, (path, text)| repo.file(path, text));
        beside_small(name, &in_a_run(repo, &Claude));
    }
}

pub fn peer() {
    const VARIABLE: &str = "CC_SAFETY_NET";
    let Some(program) = env::var_os(VARIABLE) else { return skip("cc-safety-net", VARIABLE) };
    let (repo, session) = small_project(&Claude);
    for (name, command, answer) in [("read-only", LOOK, ""), ("refused", FORCE, "deny")] {
        let act = &Act::Shell(command);
        let payload = session.payloads(&Moment::Before { id: "call", act })[0].to_string();
        let peer = Job::new(&repo, &program, &["hook", "--claude-code"]).reading(&payload);
        for (who, job) in [("chainward", before(&repo, &session, act)), ("cc-safety-net", peer)] {
            measure(&format!("{who}: {name} shell"), &repo, &job.printing(answer), &[]);
        }
    }
}
