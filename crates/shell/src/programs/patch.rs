//! The files that a patch names.

use super::Call;
use crate::word::Shape;
use crate::{Change, Command, Reach, Takes, Word, path};

/// Lists the files of the patch on standard input, or in the operand of `apply_patch`.
pub(super) fn apply(call: &Call, command: &mut Command) {
    if call.name == "patch" && (!call.operands.is_empty() || call.arguments.has("--output")) {
        return;
    }
    let inline = call.operands.first().filter(|word| word.text.contains('\n'));
    let folder = call.arguments.value("--directory").filter(|_| call.name != "patch");
    let patch = match inline.or(call.input) {
        Some(patch) if !patch.is_opaque() => patch,
        Some(Word { shape: Shape::Changes(files), .. }) if call.arguments.has("--reverse") => {
            for file in files {
                command.write(file.clone(), Change::Restore);
                command.lose(file.clone(), Takes::Changes);
            }
            return;
        }
        _ => {
            call.fill(call.targets_or_here(folder.cloned().as_slice()), command);
            command.reach = Reach::Opaque;
            return;
        }
    };
    let strip = call.arguments.value("-p").and_then(|depth| depth.text.parse().ok());
    let mut changed = Vec::new();
    let mut lines = patch.text.lines().peekable();
    while let Some(line) = lines.next() {
        let added = lines.peek().and_then(|next| next.strip_prefix("+++ "));
        if let (Some(old), Some(new)) = (line.strip_prefix("--- "), added) {
            changed.push(match stripped(new, strip) {
                "/dev/null" => (stripped(old, strip), Change::Delete),
                new => (new, Change::Edit),
            });
        } else if let Some((marker, path)) = envelope(line) {
            changed.push((path, if marker { Change::Delete } else { Change::Edit }));
        }
    }
    if changed.is_empty() {
        command.reach = Reach::Opaque;
    }
    for (file, change) in changed {
        let file = path::join(folder.map_or("", |folder| &folder.text), file);
        for target in call.targets(&Word::exact(file)) {
            command.write(target, change.clone());
        }
    }
}

/// A header that names a file outside any hunk, and whether that file goes away.
fn envelope(line: &str) -> Option<(bool, &str)> {
    let gone = ["*** Delete File: ", "rename from "].map(|header| (true, header));
    let kept = ["*** Add File: ", "*** Update File: ", "*** Move to: ", "rename to "];
    let mut headers = gone.into_iter().chain(kept.map(|header| (false, header)));
    headers.find_map(|(gone, header)| Some((gone, line.strip_prefix(header)?.trim())))
}

fn stripped(header: &str, depth: Option<usize>) -> &str {
    let path = header.split('\t').next().unwrap_or_default().trim().trim_matches('"');
    let depth = depth.unwrap_or(usize::from(path.starts_with("a/") || path.starts_with("b/")));
    if path == "/dev/null" {
        path
    } else {
        path.splitn(depth.saturating_add(1), '/').last().unwrap_or(path)
    }
}
