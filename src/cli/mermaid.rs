use anyhow::Result;

use super::graph::{Format, Subject};
use super::{Context, Exit};

/// Draw a workflow as a Mermaid flowchart
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chainward mermaid bug-fix")]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        self.subject.draw(Format::Mermaid, context)
    }
}
