use anyhow::Result;
use chainward::Project;
use chainward_engine::{Action, Caller, Event, EventKind};
use serde_json::json;

use super::{Context, Exit, Usage, chat};

/// Judge a tool call for a harness that has no adapter
///
/// Exit 2 blocks the call, with the reason on standard error.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  chainward hook-pre-tool-use --tool '{\"tool\": \"Write\", \"input\": {\"file_path\": \"src/app.py\"}}'"
)]
pub struct Args {
    /// The call, as {"tool": NAME, "input": {...}}
    #[arg(long, value_name = "JSON")]
    tool: String,
    /// The person's latest prompt, which may start a run
    #[arg(long)]
    prompt: Option<String>,
    /// Start no run from the prompt
    #[arg(long)]
    no_auto: bool,
    #[command(flatten)]
    harness: Harness,
}

/// The conversation of another harness.
#[derive(clap::Args)]
pub struct Harness {
    /// Tells the harness's conversations apart
    #[arg(long, default_value = "harness", value_name = "ID")]
    session: String,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let call = chainward_agents::read_generic(&self.tool, &cwd(context))
            .map_err(|error| Usage(format!("--tool: {error}")))?;
        if let Some(prompt) = self.prompt.filter(|_| !self.no_auto)
            && chat::run(&prompt, &self.harness.caller(), context.cwd()).is_none()
        {
            self.harness.send(EventKind::Prompt(prompt), &context.without_json())?;
        }
        self.harness.send(EventKind::BeforeTool(call), context)
    }
}

impl Harness {
    pub fn send(&self, kind: EventKind, context: &Context) -> Result<Exit> {
        let event = Event { caller: self.caller(), cwd: cwd(context), kind };
        let verdict = Project::for_event(&event).handle(&event);
        let is_refused = verdict.action >= Action::Ask;
        if context.json {
            let source = verdict.source.map(|source| source.to_string());
            context.print_json(&json!({"action": verdict.action, "message": verdict.message, "notice": verdict.notice, "source": source}))?;
        }
        for text in verdict.message.iter().chain(&verdict.notice) {
            context.note(text);
        }
        Ok(if is_refused { Exit::Usage } else { Exit::Success })
    }

    fn caller(&self) -> Caller {
        Caller { session: self.session.clone(), ..Caller::default() }
    }
}

fn cwd(context: &Context) -> String {
    context.cwd().to_string_lossy().replace('\\', "/")
}
