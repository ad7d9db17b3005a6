use std::io::{self, BufRead, BufReader};
use std::num::NonZero;
use std::panic::resume_unwind;
use std::path::Path;
use std::thread;

use anyhow::{Context as _, Result};
use chainward::Project;
use chainward_engine::{Action, Actor, Engine, Verdict};
use serde::{Deserialize, Serialize};

use super::{Context, Exit};

/// Fewer lines than this do not pay for a thread and its look at the project.
const LEAST_SHARE: usize = 500;
/// As much as the main thread has, since commands nest.
const STACK: usize = 8 << 20;

/// A line of input, and its number.
type Line<'a> = (&'a [u8], usize);

/// Say what the gates would do with a shell command, without running or recording it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chainward eval \"git push --force\"")]
pub struct Args {
    /// Bash text
    #[arg(required_unless_present = "batch")]
    command: Option<String>,
    /// Read {"command": ...} lines from standard input, and print a line for each
    #[arg(long, conflicts_with = "command")]
    batch: bool,
}

#[derive(Deserialize)]
struct Request {
    command: String,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let (cwd, actor) = (context.cwd(), context.actor());
        if let Some(command) = &self.command {
            let eval = |engine: &mut Engine| engine.eval(command, &cwd.to_string_lossy());
            context.print_json(&Answer::from(context.project().rehearse(actor, eval)?))?;
            return Ok(Exit::Success);
        }
        let mut exit = Exit::Success;
        let (mut input, mut numbers) = (BufReader::with_capacity(1 << 20, io::stdin()), 1..);
        while let text @ [_, ..] = &arrived(&mut input).context("cannot read standard input")?[..] {
            let lines: Vec<_> =
                text.split_inclusive(|byte| *byte == b'\n').zip(&mut numbers).collect();
            let answers = spread(&lines, |lines| answers(lines, cwd, &actor))?;
            if answers.iter().any(|answer| matches!(answer, Answer::Mistake { .. })) {
                exit = Exit::Refused;
            }
            context.print_json_lines(answers)?;
        }
        Ok(exit)
    }
}

/// Shares many lines out among the processors.
fn spread(
    lines: &[Line],
    work: impl Fn(&[Line]) -> Result<Vec<Answer>> + Copy + Send,
) -> Result<Vec<Answer>> {
    if lines.len() <= LEAST_SHARE {
        return work(lines);
    }
    let processors = thread::available_parallelism().map_or(1, NonZero::get);
    let shares = lines.chunks(lines.len().div_ceil(processors).max(LEAST_SHARE));
    thread::scope(|scope| {
        let start = |share| {
            thread::Builder::new().stack_size(STACK).spawn_scoped(scope, move || work(share))
        };
        let mut answers = Vec::new();
        for worker in shares.map(start).collect::<io::Result<Vec<_>>>()? {
            answers.extend(worker.join().unwrap_or_else(|panic| resume_unwind(panic))?);
        }
        Ok(answers)
    })
}

/// The lines share one look at the project.
fn answers(lines: &[Line], cwd: &Path, actor: &Actor) -> Result<Vec<Answer>> {
    let answer = |engine: &mut Engine, &(line, number): &Line| {
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
        match serde_json::from_slice::<Request>(line) {
            Ok(request) => Some(engine.eval(&request.command, &cwd.to_string_lossy()).into()),
            Err(_) if line.is_empty() => None,
            Err(error) => Some(Answer::Mistake {
                error: format!(r#"input line {number} is not {{"command": TEXT}}: {error}"#),
            }),
        }
    };
    let all = |engine: &mut Engine| lines.iter().filter_map(|line| answer(engine, line)).collect();
    Ok(Project::for_session(cwd, actor.session()).rehearse(actor.clone(), all)?)
}

/// The lines that have arrived. They wait for no later ones.
fn arrived(input: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut lines = input.fill_buf()?.to_vec();
    input.consume(lines.len());
    if lines.last().is_some_and(|last| *last != b'\n') {
        input.read_until(b'\n', &mut lines)?;
    }
    Ok(lines)
}

#[derive(Serialize)]
#[serde(untagged)]
enum Answer {
    Verdict {
        action: Action,
        message: Option<String>,
        source: Option<String>,
    },
    /// It takes the place of a bad line, so that the later ones still line up.
    Mistake {
        error: String,
    },
}

impl From<Verdict> for Answer {
    fn from(Verdict { action, message, source, .. }: Verdict) -> Self {
        Self::Verdict { action, message, source: source.map(|it| it.to_string()) }
    }
}
