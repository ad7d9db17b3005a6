use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use chainward::report::Format;
use serde_json::json;

use super::run_choice::RunArgument;
use super::{Context, Exit, tone};

/// Write up a run for the person who reviews the work
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  chainward report --out report.html\n  \
    chainward report --format markdown | gh pr comment --body-file -")]
pub struct Args {
    #[command(flatten)]
    choice: RunArgument,
    /// Write to this file [default: standard output; at a terminal, a page goes to .chainward/]
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The form [default: markdown for a FILE that ends in .md, else html]
    #[arg(short, long, value_enum)]
    format: Option<Format>,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let project = context.project();
        let report = project.runs(context.actor()).report(self.choice.id())?;
        let report =
            report.context("no run has started here yet, so there is nothing to report")?;
        if context.json && self.out.is_none() {
            context.print_json(&report)?;
            return Ok(Exit::Success);
        }
        let format = self.format.or(self.out.as_deref().map(format_of)).unwrap_or_default();
        let document = tone::printable(&report.render(format)?);
        let path = match self.out {
            Some(out) => context.cwd().join(out),
            None if format == Format::Html && io::stdout().is_terminal() => {
                let folder = PathBuf::from(project.facts().state_folder().path());
                folder.join(format!("report-{}.html", report.id))
            }
            None => {
                context.print_verbatim(&document);
                return Ok(Exit::Success);
            }
        };
        (path.parent().map_or(Ok(()), fs::create_dir_all))
            .and_then(|()| fs::write(&path, document))
            .with_context(|| format!("cannot write {}", path.display()))?;
        let written = json!({"id": report.id, "path": path.to_string_lossy()});
        context.show(&written, |_| format!("Wrote {}", path.display()))?;
        Ok(Exit::Success)
    }
}

fn format_of(file: &Path) -> Format {
    let is_markdown = file.extension().is_some_and(|it| it.eq_ignore_ascii_case("md"));
    if is_markdown { Format::Markdown } else { Format::Html }
}
