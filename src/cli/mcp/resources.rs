//! What lies behind each `cm://` address.

use anyhow::Result;
use chainward::bus::Bus;
use chainward::{Error, Project};
use chainward_engine::{Agent, Files};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use rmcp::model::{Resource, ResourceTemplate};
use serde_json::json;

use crate::cli::status::NO_RUN;

const JSON: &str = "application/json";
const MARKDOWN: &str = "text/markdown";
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b':');

pub fn list(project: &Project) -> Vec<Resource> {
    let resource = |uri: &str, name: &str, description: &str, kind| {
        Resource::new(format!("cm://{uri}"), name)
            .with_description(description)
            .with_mime_type(kind)
    };
    let mut skills = project.skills().all();
    skills.dedup_by(|one, other| one.name == other.name);
    let skills = skills.iter().map(|skill| {
        let uri = format!("skills/{}", utf8_percent_encode(&skill.name, ESCAPED));
        resource(&uri, &skill.name, &skill.description, MARKDOWN)
    });
    let own = [
        resource("pipeline/current", "context bus", "What each step of the run has left", JSON),
        resource("memory/working", "working memory", "Where the work stands", MARKDOWN),
    ];
    own.into_iter().chain(skills).collect()
}

pub fn templates() -> Vec<ResourceTemplate> {
    vec![
        ResourceTemplate::new("cm://pipeline/{run}", "the bus of a run").with_mime_type(JSON),
        ResourceTemplate::new("cm://skills/{name}", "an installed skill").with_mime_type(MARKDOWN),
    ]
}

/// The media type and the text at an address, if anything is there.
pub fn read(uri: &str, project: &Project) -> Result<Option<(&'static str, String)>> {
    let Some(path) = uri.strip_prefix("cm://") else { return Ok(None) };
    let path = percent_decode_str(path).decode_utf8_lossy();
    Ok(match path.split('/').collect::<Vec<_>>()[..] {
        ["pipeline"] | ["pipeline", "current"] => {
            let bus = project.board()?.map(|board| board.bus());
            let bus = bus.unwrap_or_else(|| json!({"active": false, "message": NO_RUN}));
            Some((JSON, bus.to_string()))
        }
        ["pipeline", run] => match project.find_run(run) {
            Err(Error::UnknownRun(_)) => None,
            run => Some((JSON, serde_json::to_string(&Bus::from(&run?))?)),
        },
        ["memory", "working"] => {
            Some((MARKDOWN, project.board()?.map_or(NO_RUN.to_owned(), |it| it.continuity())))
        }
        ["skills", name] => {
            let skill = project.skills().find(name, Agent::Other);
            skill.and_then(|it| project.facts().read(&it.path)).map(|text| (MARKDOWN, text))
        }
        _ => None,
    })
}
