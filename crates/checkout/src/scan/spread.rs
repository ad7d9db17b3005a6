use std::num::NonZero;
use std::sync::LazyLock;
use std::thread::available_parallelism;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// More threads take longer to start than they save.
const MOST_THREADS: usize = 8;

static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let threads = available_parallelism().map_or(1, NonZero::get).min(MOST_THREADS);
    ThreadPoolBuilder::new().num_threads(threads).build().ok()
});

/// Maps items in order, on several threads if there are at least `many`.
pub(super) fn spread<T: Send, R: Send>(
    items: Vec<T>,
    many: usize,
    work: impl Fn(T) -> R + Send + Sync,
) -> Vec<R> {
    match (items.len() >= many).then(|| POOL.as_ref()).flatten() {
        Some(pool) => pool.install(|| items.into_par_iter().map(work).collect()),
        None => items.into_iter().map(work).collect(),
    }
}
