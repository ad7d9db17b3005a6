use std::ffi::OsString;
use std::io::{self, Read};
use std::mem::ManuallyDrop;
use std::{env, panic};

use anyhow::Result;
use chainward::Project;
use chainward_agents::{is_command_of, refuse_unread};
use chainward_engine::{Agent, Caller, EventKind};
use clap::ValueEnum;

use super::{Console, Context, Exit, chat, heap};

/// The largest payload that is judged, in bytes.
const PAYLOAD_LIMIT: u64 = 64 << 20;
const LARGE_PAYLOAD: u64 = 512 << 10;

/// Answer one event of an agent, with its payload on standard input
///
/// `init` makes the agents call this. It prints nothing to let a call pass, and never exits with 2.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chainward hook claude < payload.json")]
pub struct Args {
    /// The agent that sends the payload
    agent: Client,
}

#[derive(Clone, Copy, ValueEnum)]
enum Client {
    Claude,
    Codex,
    Gemini,
}

impl Args {
    #[expect(clippy::unnecessary_wraps, reason = "every command has this signature")]
    pub fn run(self, context: &Context) -> Result<Exit> {
        context.print_verbatim(&answer(self.agent));
        Ok(Exit::Success)
    }
}

/// Runs `hook` if these words after it are just an agent's name.
pub fn run_directly(words: &[OsString], console: &Console) -> Option<Exit> {
    let [name] = words else { return None };
    let reply = answer(Client::from_str(name.to_str()?, false).ok()?);
    if !reply.is_empty() {
        console.write_json(&reply);
    }
    Some(Exit::Success)
}

/// What to print. A payload that cannot be judged never lets a tool pass.
fn answer(client: Client) -> String {
    let agent = match client {
        Client::Claude => Agent::Claude,
        Client::Codex => Agent::Codex,
        Client::Gemini => Agent::Gemini,
    };
    let mut payload = Vec::with_capacity(8 << 10);
    let reply = match read_payload(&mut payload) {
        Ok(()) if payload.len() as u64 > PAYLOAD_LIMIT => {
            Err("the payload is over the limit of 64 MiB".to_owned())
        }
        Ok(()) => panic::catch_unwind(|| judge(agent, &payload)).unwrap_or_else(|_| {
            Err("an internal error kept this call from being judged".to_owned())
        }),
        Err(error) => Err(format!("cannot read the payload: {error}")),
    };
    let reply = reply.unwrap_or_else(|why| refuse_unread(agent, &payload, &why));
    reply.map(|json| json + "\n").unwrap_or_default()
}

/// Stops one byte past the limit.
fn read_payload(payload: &mut Vec<u8>) -> io::Result<()> {
    let mut input = io::stdin().lock().take(PAYLOAD_LIMIT + 1);
    if input.by_ref().take(LARGE_PAYLOAD).read_to_end(payload)? as u64 == LARGE_PAYLOAD {
        heap::prepare_for_much();
        // The copy lies in that heap, and grows there.
        *payload = payload.clone();
        input.read_to_end(payload)?;
    }
    Ok(())
}

fn judge(agent: Agent, payload: &[u8]) -> Result<Option<String>, String> {
    let variable = |name: &str| match name {
        // Only a shell keeps this variable true.
        "PWD" => Some(env::current_dir().ok()?.to_string_lossy().replace('\\', "/")),
        _ => env::var(name).ok(),
    };
    let hook =
        chainward_agents::read(agent, payload, &variable).map_err(|error| error.to_string())?;
    // The process is about to end, which frees it faster.
    let project = ManuallyDrop::new(Project::for_event(&hook.event));
    let caller = &hook.event.caller;
    let command = match &hook.event.kind {
        EventKind::Prompt(_) if is_sent_by_a_command(caller, &project) => {
            return Err(
                "this prompt comes from one of the agent's commands, not from a person".to_owned()
            );
        }
        EventKind::Prompt(message) => chat::run(message, caller, project.root()),
        _ => None,
    };
    let verdict = command.unwrap_or_else(|| project.handle(&hook.event));
    project.note_fired(agent, hook.name());
    Ok(hook.reply(&verdict))
}

/// A script could pass itself off as the person, from inside a call that is still running.
fn is_sent_by_a_command(caller: &Caller, project: &Project) -> bool {
    is_command_of(caller.agent, &|name| env::var(name).ok())
        && project.state().is_ok_and(|state| state.is_in_call(&caller.session))
}
