use std::cell::RefCell;
use std::rc::Rc;

use chainward_engine::Problem;

/// Collects problems, so that reading goes on past a mistake. Clones share one list.
#[derive(Clone, Debug, Default)]
pub(crate) struct Report(Rc<RefCell<Vec<Problem>>>);

impl Report {
    pub(crate) fn add(&self, problem: Problem) {
        self.0.borrow_mut().push(problem);
    }

    /// The problems in the order of their places. An alias repeats a mistake, which counts once.
    pub(crate) fn into_problems(self) -> Vec<Problem> {
        let mut problems = self.0.take();
        problems.sort_by(|a, b| (&a.source, &a.message).cmp(&(&b.source, &b.message)));
        problems.dedup();
        problems
    }
}
