use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use chainward::Project;
use chainward_engine::{Evidence, Gate, Problem, Source};
use chainward_formats::{Inputs, UserFiles, has_config, render_all, validate};
use serde::Serialize;

use super::{Context, Exit, Tone, Usage};

/// Names that look like config, and are not read.
const NEAR_MISSES: [(&str, &str); 6] = [
    ("chainward.yml", "chainward.yaml"),
    (".chainward.yaml", "chainward.yaml"),
    ("chainward.local.yml", "chainward.local.yaml"),
    ("chain.yml", "chain.yaml"),
    ("chains/skills.yml", "chains/skills.yaml"),
    ("chains/profiles.yml", "chains/profiles.yaml"),
];

/// Check the config, and show every problem with its line
#[derive(clap::Args)]
#[command(
    visible_alias = "check",
    after_help = "Examples:\n  chainward validate\n  chainward validate drafts/release.yaml --json"
)]
pub struct Args {
    /// A config file in any format, or a folder of them [default: the project's]
    path: Option<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
}

#[derive(Serialize)]
struct Findings<'a> {
    valid: bool,
    files: Vec<&'a str>,
    errors: Vec<Finding<'a>>,
    warnings: Vec<Finding<'a>>,
}

#[derive(Serialize)]
struct Finding<'a> {
    #[serde(skip)]
    is_error: bool,
    file: &'a str,
    line: u32,
    column: u32,
    message: &'a str,
    help: Option<&'a str>,
    snippet: String,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let project = context.project();
        let root = project.config_root();
        let inputs = match &self.path {
            Some(path) => inputs_at(context.cwd(), path, &project)?,
            None => project.inputs().clone(),
        };
        let mut problems = validate(&inputs, &|name| project.skills().is_installed(name));
        if self.path.is_none() {
            problems.extend(near_misses(root).chain(missing_reads(&project)));
        }

        let snippets = render_all(&problems, &inputs, !context.json);
        let all = problems.iter().zip(snippets).map(|(it, snippet)| Finding::new(it, snippet));
        let all: Vec<_> = all.collect();
        if !context.json {
            let text: String = all.iter().flat_map(|it| [&it.snippet, "\n\n"]).collect();
            context.print_verbatim(&text);
        }
        let (errors, warnings): (Vec<_>, Vec<_>) = all.into_iter().partition(|it| it.is_error);
        let valid = errors.is_empty() && (warnings.is_empty() || !self.strict);
        let findings = Findings { valid, files: inputs.names().collect(), errors, warnings };
        context.show(&findings, Findings::summary)?;
        Ok(if valid { Exit::Success } else { Exit::Refused })
    }
}

/// One of the project's own files means little without the others, so it stands for them all.
fn inputs_at(cwd: &Path, given: &Path, project: &Project) -> Result<Inputs> {
    let path = &cwd.join(given);
    if project.inputs().name_of(project.config_root(), path).is_some() {
        return Ok(project.inputs().clone());
    }
    if !path.is_dir() {
        return Ok(Inputs::of_file(cwd, given));
    }
    if has_config(path) {
        return Ok(Inputs::gather(path, &UserFiles::default()));
    }
    let profiles = given.join("profiles.yaml");
    ensure!(
        cwd.join(&profiles).exists(),
        Usage(format!("{} holds no config file", given.display()))
    );
    Ok(Inputs::of_file(cwd, &profiles))
}

fn near_misses(root: &Path) -> impl Iterator<Item = Problem> {
    NEAR_MISSES.iter().filter(|(name, _)| root.join(name).exists()).map(|(name, proper)| {
        let source = Source::new(*name, 1);
        Problem::warning(&source, "this file is not read").help(format!("name it {proper}"))
    })
}

/// Files that a gate wants read, and that are not there to read.
fn missing_reads(project: &Project) -> impl Iterator<Item = Problem> {
    let gates = project.policy().into_iter().flat_map(|policy| &policy.gates);
    gates.flat_map(Gate::awaited).filter_map(|(source, evidence)| match evidence {
        Evidence::Read(path) if !project.root().join(path).exists() => {
            let problem = Problem::warning(source, format!("{path} does not exist"));
            Some(problem.help("until it does, nothing waits for it"))
        }
        _ => None,
    })
}

impl<'a> Finding<'a> {
    fn new(problem: &'a Problem, snippet: String) -> Self {
        Self {
            is_error: problem.is_error(),
            file: &problem.source.file,
            line: problem.source.line,
            column: problem.source.column,
            message: &problem.message,
            help: problem.help.as_deref(),
            snippet,
        }
    }
}

impl Findings<'_> {
    fn summary(&self) -> String {
        if self.files.is_empty() {
            return "There is no config here, so nothing is gated. `chainward init` writes one."
                .to_owned();
        }
        let count = |number: usize, what: &str| match number {
            0 => None,
            1 => Some(format!("1 {what}")),
            _ => Some(format!("{number} {what}s")),
        };
        let counts = [count(self.errors.len(), "error"), count(self.warnings.len(), "warning")];
        let counts: String = counts.iter().flatten().flat_map(|count| [", ", count]).collect();
        let (tone, verdict) =
            if self.valid { (Tone::Good, "Valid") } else { (Tone::Bad, "Not valid") };
        format!("{}{counts}: {}", tone.paint(verdict), self.files.join(", "))
    }
}
