//! `SOURCE... DEST`, as `cp`, `mv`, `ln`, `install` and `rsync` read it.

use super::Call;
use crate::{Change, Command, Reach, Read, Takes, Target, Word, path};

pub(super) fn copy(call: &Call, command: &mut Command) {
    let here = Word::exact("./");
    let folder = call.arguments.value("--target-directory");
    let (destination, sources) = match (folder, call.operands.split_last()) {
        (Some(folder), _) => (folder, call.operands.as_slice()),
        (None, Some((_, []))) if call.name == "ln" => (&here, call.operands.as_slice()),
        (None, Some(operands)) => operands,
        (None, None) => return,
    };
    let into_folder = folder.is_some()
        || sources.len() > 1
        || destination.text.ends_with('/')
        || matches!(path::base_name(&destination.text), "." | "..");
    let destinations = if is_remote(destination) { Vec::new() } else { call.targets(destination) };
    for source in sources {
        // `dir/.`, and for rsync `dir/`, mean what the folder holds.
        let contents = path::base_name(&source.text) == "."
            || matches!(call.name.as_str(), "aws s3 sync" | "rclone copy" | "rclone sync")
            || call.name == "rsync" && source.text.ends_with('/')
            || call.arguments.has("--no-target-directory")
                && call.arguments.has("--recursive --archive");
        let origins = if is_remote(source) { vec![Target::Unknown] } else { call.targets(source) };
        for origin in origins.iter().take(64) {
            let from = if let Target::Path(path) = origin { Some(path.clone()) } else { None };
            for destination in destinations.iter().take(64) {
                let target = match (origin, destination) {
                    (_, Target::Path(folder)) if contents && Some(&**folder) == call.place.root => {
                        command.reach = Reach::Opaque;
                        continue;
                    }
                    _ if contents => destination.clone().search(&[]),
                    (Target::Path(from), Target::Path(folder)) if into_folder => {
                        Target::Path(path::join(folder, path::base_name(from)))
                    }
                    (Target::Glob(glob), _) => destination.entries(path::base_name(glob)),
                    (Target::Found { names, .. }, _) if names.len() == 1 => {
                        destination.entries(&names[0])
                    }
                    _ if into_folder => destination.entries("*"),
                    _ => destination.clone(),
                };
                if call.name == "cp" && source.text == "/dev/null" {
                    command.lose(target.clone(), Takes::Content);
                }
                command.write(target, Change::Copy { from: from.clone() });
            }
            command.reads.extend(from.map(|path| Read { path, whole: false, lines: None }));
        }
        if matches!(call.name.as_str(), "mv" | "git mv")
            || call.arguments.has("--remove-source-files")
        {
            for origin in origins {
                if destinations.iter().any(Target::is_stream) {
                    command.remove(origin, Takes::Trees);
                } else {
                    command.write(origin, Change::Delete);
                }
            }
        }
        if contents && (call.arguments.has("--delete") || call.name == "rclone sync") {
            for folder in &destinations {
                command.lose(folder.clone(), Takes::Trees);
            }
        }
    }
}

/// `host:path`, but not `C:/path`.
fn is_remote(word: &Word) -> bool {
    !path::is_absolute(&word.text)
        && word.text.split_once(':').is_some_and(|(host, _)| !host.contains(['/', '{']))
}

/// `curl -O` and `wget`, which name the file after the end of the address.
pub(super) fn download(call: &Call, command: &mut Command) {
    let folder = call.arguments.value("--output-dir --directory-prefix");
    let folders = folder.map_or_else(|| vec![call.here()], |folder| call.targets(folder));
    let given = call.arguments.values("--output").filter(|name| name.text != "-");
    let mut names: Vec<_> = given.cloned().collect();
    if call.name == "wget" || call.arguments.has("--remote-name --remote-name-all") {
        names.extend(call.operands.iter().map(|address| {
            let name = path::base_name(address.text.split(['?', '#']).next().unwrap_or_default());
            if name.contains('$') { Word::unknown(name) } else { Word::exact(name) }
        }));
    }
    for folder in folders {
        let folder = if let Target::Path(folder) = &folder { Some(folder.as_str()) } else { None };
        for target in names.iter().flat_map(|name| name.targets(folder)) {
            command.write(target, Change::Replace(None));
        }
    }
}
