use chainward::Project;
use chainward_engine::Note;
use serde_json::Value;

use super::Context;

/// What a step may put on the bus beside its summary.
#[derive(clap::Args)]
pub struct NoteOptions {
    /// The main file that the step produced
    #[arg(long, value_name = "PATH")]
    output_path: Option<String>,
    /// Anything else for later steps; a value that is JSON is kept as such
    #[arg(long, value_name = "KEY=VALUE", value_parser = pair)]
    metadata: Vec<(String, String)>,
    /// The state of something that the steps share, such as an index
    #[arg(long = "resource", value_name = "NAME=STATE", value_parser = pair)]
    resources: Vec<(String, String)>,
}

impl NoteOptions {
    pub fn note(self, summary: Option<String>, project: &Project, context: &Context) -> Note {
        // Only what reads back the same is JSON, so that the version 1.10 does not become 1.1.
        let json = |text: String| match serde_json::from_str::<Value>(&text) {
            Ok(Value::Number(number)) if number.to_string() != text => Value::from(text),
            Ok(value) => value,
            Err(_) => Value::from(text),
        };
        let metadata = self.metadata.into_iter().map(|(key, text)| (key, json(text).to_string()));
        Note {
            summary,
            output_path: self.output_path.map(|it| project.path_from_root(context.cwd(), &it)),
            metadata: metadata.collect(),
            resources: self.resources.into_iter().collect(),
        }
    }
}

fn pair(text: &str) -> Result<(String, String), &'static str> {
    let pair = text.split_once('=').filter(|(key, _)| !key.is_empty());
    pair.map(|(key, value)| (key.to_owned(), value.to_owned())).ok_or("it needs a name and `=`")
}
