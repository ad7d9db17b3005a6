use std::collections::HashSet;

/// Things that wait for each other, by number. A thing comes about once all that it waits for has,
/// or for some things any of it.
#[derive(Default)]
pub(super) struct Dependencies {
    awaited: Vec<Vec<usize>>,
    needs_all: Vec<bool>,
}

impl Dependencies {
    /// Adds a thing and returns its number.
    pub(super) fn add(&mut self, needs_all: bool) -> usize {
        self.awaited.push(Vec::new());
        self.needs_all.push(needs_all);
        self.awaited.len() - 1
    }

    pub(super) fn wait(&mut self, thing: usize, awaited: usize) {
        self.awaited[thing].push(awaited);
    }

    /// Rounds of things that never come about, because each waits for the next.
    pub(super) fn deadlocks(&self) -> Vec<Vec<usize>> {
        let possible = self.possible();
        let holding_up =
            |thing: usize| self.awaited[thing].iter().copied().find(|&it| !possible[it]);
        cycles((0..possible.len()).filter(|&thing| !possible[thing]), holding_up)
    }

    fn possible(&self) -> Vec<bool> {
        let mut waiters = vec![Vec::new(); self.awaited.len()];
        let mut missing = Vec::new();
        for (thing, awaited) in self.awaited.iter().enumerate() {
            missing.push(if self.needs_all[thing] { awaited.len() } else { 1 });
            for &other in awaited {
                waiters[other].push(thing);
            }
        }
        let mut ready: Vec<_> = (0..missing.len()).filter(|&thing| missing[thing] == 0).collect();
        while let Some(thing) = ready.pop() {
            for &waiter in &waiters[thing] {
                if missing[waiter] == 1 {
                    ready.push(waiter);
                }
                missing[waiter] = missing[waiter].saturating_sub(1);
            }
        }
        missing.into_iter().map(|count| count == 0).collect()
    }
}

/// The cycles that following `next` from each of `starts` falls into, each once.
pub(super) fn cycles(
    starts: impl Iterator<Item = usize>,
    next: impl Fn(usize) -> Option<usize>,
) -> Vec<Vec<usize>> {
    let mut seen = HashSet::new();
    let walk = |start| {
        let (mut path, mut at) = (Vec::new(), start);
        while seen.insert(at) {
            path.push(at);
            at = next(at)?;
        }
        Some(path.split_off(path.iter().position(|&earlier| earlier == at)?))
    };
    starts.filter_map(walk).collect()
}
