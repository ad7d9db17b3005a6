//! A new container keeps nothing but what is mounted into it.

use std::rc::Rc;

use super::Context;
use crate::programs::Call;
use crate::{Command, Loss, Target, Word, Write, path};

/// Where Docker keeps named volumes.
const VOLUMES: &str = "/var/lib/docker/volumes";
/// Images that run one program, with its name.
const TOOL_IMAGES: [(&str, &str); 7] = [
    ("aws-cli", "aws"),
    ("git", "git"),
    ("helm", "helm"),
    ("kubectl", "kubectl"),
    ("opentofu", "tofu"),
    ("pulumi", "pulumi"),
    ("terraform", "terraform"),
];

#[derive(Debug)]
pub(super) struct Mount {
    host: String,
    inside: String,
}

pub(super) fn starts_container(call: &Call) -> bool {
    matches!(call.name.as_str(), "docker run" | "docker container run" | "podman run")
}

/// The program that the container's words are handed to, if they do not start with one.
pub(super) fn entry_point(call: &Call) -> Option<Word> {
    let image = path::base_name(&call.operands.first()?.text).split([':', '@']).next()?;
    let tool = TOOL_IMAGES.iter().find(|(name, _)| *name == image).map(|(_, it)| Word::exact(*it));
    call.arguments.value("--entrypoint").cloned().or(tool).filter(|it| !it.is_empty())
}

/// What the container can change on the host, if the call spells all of that out.
pub(super) fn mounts(call: &Call) -> Option<Rc<[Mount]>> {
    if call.arguments.has("--volumes-from --privileged --device --pid") {
        return None;
    }
    let volumes = call.arguments.values("--volume").map(|it| Some(volume(it.as_literal()?)));
    let long = call.arguments.values("--mount").map(|it| Some(long_form(it.as_literal()?)));
    let all: Vec<_> = volumes.chain(long).collect::<Option<_>>()?;
    let mount = |(source, inside): (&str, &str)| {
        let base = if source.starts_with(['/', '.']) { call.cwd.as_deref()? } else { VOLUMES };
        Some(Mount { host: path::join(base, source), inside: path::join("/", inside) })
    };
    all.into_iter().flatten().map(mount).collect()
}

/// The two sides of `SOURCE:TARGET`, unless it is read-only.
fn volume(text: &str) -> Option<(&str, &str)> {
    let mut fields = text.split(':');
    let sides = fields.next().zip(fields.next());
    sides.filter(|_| !fields.any(|options| options.split(',').any(|it| it == "ro")))
}

/// The same for `source=SOURCE,target=TARGET`.
fn long_form(text: &str) -> Option<(&str, &str)> {
    let fields = || text.split(',').map(|it| it.split_once('=').unwrap_or((it, "")));
    let field = |names: &[&str]| fields().find(|it| names.contains(&it.0)).map(|it| it.1);
    let sides = field(&["source", "src"]).zip(field(&["target", "destination", "dst"]));
    sides.filter(|_| field(&["readonly", "ro"]).is_none())
}

/// Restates a command's changes as changes to the host, and drops the rest.
pub(super) fn bring_home(command: &mut Command, context: &Context) {
    let Some(mounts) = &context.mounts else { return };
    let on_host = |target: &Target| -> Vec<Target> {
        let reached = |mount: &Mount| match target.place() {
            Some(place) if path::below(place.trim_end_matches('*'), &mount.inside).is_some() => {
                let all = Target::Path(mount.host.clone());
                Some(if let Target::Found { names, .. } = target { all.search(names) } else { all })
            }
            Some(_) => None,
            None => Some(Target::Unknown),
        };
        let moved =
            |mount: &Mount| target.moved(&mount.inside, &mount.host).or_else(|| reached(mount));
        mounts.iter().filter_map(moved).collect()
    };
    for Write { target, change } in std::mem::take(&mut command.remote_writes) {
        let known = on_host(&target).into_iter().filter(|it| *it != Target::Unknown);
        command.writes.extend(known.map(|target| Write { target, change: change.clone() }));
    }
    if command.remote {
        for Loss { target, takes } in std::mem::take(&mut command.losses) {
            command
                .losses
                .extend(on_host(&target).into_iter().map(|target| Loss { target, takes }));
        }
        command.remote = command.losses.is_empty();
    }
}
