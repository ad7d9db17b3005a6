mod stage;
mod story;

use std::fmt::Write;
use std::io::{self, IsTerminal};
use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};

use self::stage::{Stage, Turn};
use self::story::{Move, STORY};
use super::{Context, Exit, Tone};

/// Time to read a turn before the next one.
const PAUSE: Duration = Duration::from_millis(900);

/// Watch a scripted agent fix a bug under the real hook, in a temporary repository
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chainward demo")]
pub struct Args;

impl Args {
    #[expect(clippy::unused_self, reason = "every command is run the same way")]
    pub fn run(self, context: &Context) -> Result<Exit> {
        let stage = Stage::set()?;
        let say = |text: &str| {
            if !context.json {
                context.print(text);
            }
        };
        say(&Tone::Faint
            .paint("The agent is a script. The hook, its verdicts and the test runs are real.")
            .to_string());
        let mut turns = Vec::new();
        for beat in STORY {
            if !context.json && io::stdout().is_terminal() {
                thread::sleep(PAUSE);
            }
            say(&heading(&beat.what, beat.aside));
            let turn = stage.play(&beat.what)?;
            let outcome = outcome(&turn);
            if !outcome.is_empty() {
                say(&outcome);
            }
            ensure!(turn.refused == beat.is_refused, "the hook did not answer as the demo expects");
            turns.push(turn);
        }
        context.show(&turns, |_| {
            let command = Tone::Strong.paint("chainward init");
            format!("\nThe agent typed no chainward command. To set up your own project: {command}")
        })?;
        Ok(Exit::Success)
    }
}

fn heading(what: &Move, aside: &str) -> String {
    let who = if matches!(what, Move::Prompt(_)) { "you" } else { "agent" };
    let (who, what) = (Tone::Faint.paint(who), Tone::Strong.paint(what));
    match aside {
        "" => format!("\n{who:<7}{what}"),
        _ => format!("\n{who:<7}{what}  {}", Tone::Faint.paint(format_args!("({aside})"))),
    }
}

fn outcome(turn: &Turn) -> String {
    let mut text = String::new();
    let mut add = |tone: Tone, mark: &str, lines: &str| {
        for (index, line) in lines.lines().enumerate() {
            let mark = tone.paint(if index == 0 { mark } else { "" });
            let _ = writeln!(text, "{mark:>6} {line}");
        }
    };
    for line in
        turn.output.lines().filter(|line| line.starts_with("test ") || line.starts_with('['))
    {
        add(Tone::Faint, "│", line.split("; 0 ignored").next().unwrap_or(line));
    }
    if turn.refused {
        add(Tone::Bad, "✗", &turn.message);
    } else {
        add(Tone::Good, "✓", if turn.notice.is_empty() { &turn.message } else { &turn.notice });
    }
    text
}
