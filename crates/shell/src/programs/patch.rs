//! The files that a patch names.

use super::Call;
use crate::{Change, Command, Reach, Word};

/// Lists the files of the patch on standard input, or in the operand of `apply_patch`.
pub(super) fn apply(call: &Call, command: &mut Command) {
    if call.name == "patch" && (!call.operands.is_empty() || call.arguments.has("--output")) {
        return;
    }
    let inline = call.operands.first().filter(|word| word.text.contains('\n'));
    let Some(patch) = inline.or(call.input).filter(|patch| !patch.is_opaque()) else {
        command.reach = Reach::Opaque;
        return;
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
    for (path, change) in changed {
        for target in call.targets(&Word::exact(path)) {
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
