//! The command line: one module per subcommand, each a thin caller of the library.

mod abort;
mod activate_route;
mod advance;
mod agent_choice;
mod answer;
mod approve;
mod audit;
mod auto;
mod blocked;
mod bus;
mod chat;
mod completions;
mod console;
mod context;
mod demo;
mod doctor;
mod escalate;
mod eval;
mod exit;
mod explain;
mod generate;
mod graph;
mod handoff;
mod heap;
mod help;
mod history;
mod hook;
mod hook_pre_tool_use;
mod hook_stop;
mod init;
mod list;
mod log;
mod mcp;
mod mermaid;
mod next;
mod note_options;
mod pause;
mod progress_view;
mod report;
mod resolve;
mod resume;
mod route;
mod run_choice;
mod schema;
mod set;
mod shell;
mod skills;
mod skip;
mod start;
mod status;
mod suggest;
mod tone;
mod uninstall;
mod unpause;
mod validate;
mod verify;
mod waive;

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use chainward_engine::Caller;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

pub use self::console::Console;
use self::context::Context;
pub use self::exit::Exit;
use self::exit::Usage;
use self::tone::Tone;

/// Makes coding agents follow a team's workflow, on evidence
#[derive(Parser)]
#[command(name = "chainward", bin_name = "chainward", version)]
struct Cli {
    /// Run as if started in this folder
    #[arg(short = 'C', long, global = true, value_name = "DIR", help_heading = "Global options")]
    cwd: Option<PathBuf>,
    /// Print JSON
    #[arg(long, global = true, help_heading = "Global options")]
    json: bool,
    #[command(subcommand)]
    command: Command,
}

/// Declares the subcommands in the order that `--help` lists them. Each module's `Args` carries
/// the command's help and aliases.
macro_rules! commands {
    ($($variant:ident => $module:ident,)*) => {
        #[derive(Subcommand)]
        enum Command {
            $($variant($module::Args),)*
        }

        impl Command {
            fn run(self, context: &Context) -> Result<Exit> {
                match self {
                    $(Self::$variant(args) => args.run(context),)*
                }
            }
        }
    };
}

commands! {
    Init => init,
    Doctor => doctor,
    Uninstall => uninstall,
    Demo => demo,
    Validate => validate,
    Schema => schema,
    Completions => completions,

    Eval => eval,
    Audit => audit,
    Suggest => suggest,
    Log => log,

    List => list,
    Resolve => resolve,
    Explain => explain,
    Graph => graph,
    Mermaid => mermaid,
    Route => route,

    Start => start,
    Auto => auto,
    ActivateRoute => activate_route,
    Status => status,
    Next => next,
    Verify => verify,
    Advance => advance,
    Skip => skip,
    Set => set,
    Blocked => blocked,
    Resume => resume,
    Abort => abort,
    History => history,
    Report => report,
    Bus => bus,
    Handoff => handoff,

    Approve => approve,
    Answer => answer,
    Waive => waive,
    Escalate => escalate,
    Pause => pause,
    Unpause => unpause,

    Skills => skills,
    Generate => generate,

    Hook => hook,
    HookPreToolUse => hook_pre_tool_use,
    HookStop => hook_stop,
    Mcp => mcp,
}

/// Runs a command line, which begins with the program's name.
pub fn run(words: impl IntoIterator<Item = OsString>, console: &Console) -> Exit {
    let words: Vec<_> = words.into_iter().collect();
    // Hooks run twice for every tool call, so they do not wait for the whole parser to be built.
    if words.get(1).is_some_and(|word| word == "hook")
        && let Some(exit) = hook::run_directly(&words[2..], console)
    {
        return exit;
    }
    match parse_and_execute(&words, console) {
        // An agent takes 2 from a hook for a refusal.
        Exit::Usage if words.iter().take(4).any(|word| word == "hook") => Exit::Refused,
        exit => exit,
    }
}

fn parse_and_execute(words: &[OsString], console: &Console) -> Exit {
    let parsed = help::grouped(Cli::command()).try_get_matches_from(words);
    let cli = match parsed.and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => cli,
        Err(help) if !help.use_stderr() => {
            console.write_out(&help.render().ansi().to_string());
            return Exit::Success;
        }
        Err(mistake) => {
            let mut options = words.iter().take_while(|word| *word != "--");
            if options.any(|word| word == "--json") {
                let text = mistake.to_string();
                let cause = text.split("\n\n").next().unwrap_or_default();
                console.write_json_error(cause.trim_start_matches("error: "));
            }
            console.write_err(&mistake.render().ansi().to_string());
            return Exit::Usage;
        }
    };
    execute(cli, None, console)
}

/// Runs a command for a person in a chat, or else for whoever the environment shows.
fn execute(cli: Cli, chat: Option<Caller>, console: &Console) -> Exit {
    let outcome = Context::new(console, cli.cwd, cli.json, chat)
        .and_then(|context| cli.command.run(&context))
        .and_then(|exit| Ok(console.finish().map(|()| exit)?));
    outcome.unwrap_or_else(|error| {
        let cause = format!("{error:#}");
        if cli.json {
            console.write_json_error(&cause);
        }
        console.write_err(&tone::printable(&format!("{} {cause}\n", Tone::Bad.paint("error:"))));
        if error.is::<Usage>() { Exit::Usage } else { Exit::Refused }
    })
}
