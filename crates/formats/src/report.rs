use std::cell::RefCell;
use std::rc::Rc;

use chainward_engine::Problem;

/// Collects problems, so that reading goes on past a mistake. Clones share their lists.
#[derive(Clone, Debug, Default)]
pub(crate) struct Report {
    problems: Rc<RefCell<Vec<Problem>>>,
    flaws: Rc<RefCell<Vec<Problem>>>,
}

impl Report {
    /// An error here makes the whole policy unusable.
    pub(crate) fn add(&self, problem: Problem) {
        self.problems.borrow_mut().push(problem);
    }

    /// A mistake that spoils one workflow at most, and that only validation shows.
    pub(crate) fn add_flaw(&self, flaw: Problem) {
        self.flaws.borrow_mut().push(flaw);
    }

    pub(crate) fn take_problems(&self) -> Vec<Problem> {
        Problem::in_order(self.problems.take())
    }

    pub(crate) fn take_flaws(&self) -> Vec<Problem> {
        self.flaws.take()
    }
}
