//! What a transaction does first about a journal that is torn, damaged, rewritten or gone.

use chainward_engine::{Owner, Record, Run, RunEvent, Start};

use super::{STATE_FOLDER, StateFolder, Witness};
use crate::StateError;
use crate::journal::{Fault, Journal};

/// Leaves a sound journal, and gives the notice for the person if there is something to tell.
///
/// What remains of a journal that has lost lines cannot be believed: a pass in it may have been
/// voided in the lost part. So a new one begins, in which the unfinished runs start again.
pub(super) fn recover(
    journal: &mut Journal,
    folder: &StateFolder,
    witness: Option<&Witness>,
    now: u64,
) -> Result<Option<String>, StateError> {
    let loss = match journal.fault {
        Some(Fault::Damaged(line)) => Some(format!("is damaged at line {line}")),
        _ if witness.is_some_and(|it| journal.has_lost(&it.position)) => {
            Some("was rewritten".to_owned())
        }
        _ => None,
    };
    let mut starts = Vec::new();
    let mut cause = None;
    if let Some(loss) = &loss {
        starts.extend(journal.state.unfinished().map(Run::restart));
        cause = Some(format!("{loss}; it is kept as {STATE_FOLDER}/{}", journal.abandon(now)?));
    } else if journal.fault == Some(Fault::Torn) {
        let kept = journal.cut_tail(now)?;
        cause = Some(format!("ended in a torn line, which is kept as {STATE_FOLDER}/{kept}"));
    }

    let is_replaced = |it: &&Witness| journal.position().is_none_or(|at| at.id != it.position.id);
    if let Some(start) = witness.filter(is_replaced).and_then(Witness::start) {
        starts.retain(|other| other.id != start.id);
        starts.push(start);
    }
    starts.retain(|start| {
        journal.state.runs().all(|run| run.id != start.id) && !folder.has_archived(&start.id)
    });
    let names: Vec<_> =
        starts.iter().map(|it| format!("{} ({})", it.id, it.workflow.name)).collect();
    if loss.is_some() || !starts.is_empty() {
        restart(journal, starts, now)?;
    }

    let outcome = match names.as_slice() {
        [] if cause.is_none() => return Ok(None),
        [] => String::new(),
        [name] => format!(" Run {name} starts again without its evidence."),
        _ => format!(" Runs {} start again without their evidence.", names.join(", ")),
    };
    let cause = cause.as_deref().unwrap_or("was removed or replaced");
    Ok(Some(format!("The journal {cause}.{outcome}")))
}

fn restart(journal: &mut Journal, starts: Vec<Start>, now: u64) -> Result<(), StateError> {
    let mut records = Vec::new();
    for start in starts {
        let rival = match &start.owner {
            Owner::Session(session) => journal.state.run_of(session),
            Owner::Next | Owner::Parked => None,
        };
        let parked = rival.map(|run| Record::Run(run.id.clone(), RunEvent::Owned(Owner::Parked)));
        for record in parked.into_iter().chain([Record::Started(Box::new(start))]) {
            journal.state.apply(&record, now);
            records.push(record);
        }
    }
    journal.append(&records, now)
}
