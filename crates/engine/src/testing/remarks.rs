use super::Tests;
use super::work::Changed;
use crate::FileKind;
use crate::text::list;

impl Tests<'_> {
    /// What the person should hear at the end: tolerated failures, other tests removed, skipped
    /// or edited, and changed snapshots.
    pub(crate) fn remarks(&self) -> Vec<String> {
        let work = self.work();
        let failing =
            self.failures().filter(|(id, it)| self.is_failing(id, it) && self.is_tolerated(id));
        let (mut removed, mut skipped, mut edited) = (Vec::new(), Vec::new(), Vec::new());
        let mut helpers = Vec::new();
        for test in work.changed().filter(|test| test.history.base != test.history.now) {
            let Some(base) = test.history.base else { continue };
            let is_moved =
                |other: Changed| other.name == test.name && other.history.now == Some(base);
            let is_red = || self.failures().any(|(_, it)| it.is_own_red() && it.concerns(&test));
            match test.history.now {
                None if work.changed().any(is_moved) => {}
                _ if test.is_helper() => helpers.push(test.path),
                None => removed.push(test.id()),
                Some(now) if now.skipped && !base.skipped => skipped.push(test.id()),
                Some(_) if is_red() => {}
                Some(_) => edited.push(test.id()),
            }
        }
        helpers.dedup();
        let data = work.ledger.files.iter().filter(|(path, file)| {
            let differs = file.base.is_some() && file.base != file.now;
            differs && work.kind(path) == FileKind::Test && !chainward_runners::is_source(path)
        });
        let lines = [
            ("Still failing, as before this task or by approval", list(failing.map(|(id, _)| id))),
            ("Tests removed", list(removed)),
            ("Tests skipped", list(skipped)),
            ("Tests edited", list(edited)),
            ("Test helpers edited", list(helpers)),
            ("Snapshots or test data changed", list(data.map(|(path, _)| path))),
        ];
        let lines = lines.into_iter().filter(|(_, names)| !names.is_empty());
        lines.map(|(label, names)| format!("{label}: {names}")).collect()
    }
}
