//! One line of the table: a job, timed in turns with `true` and with the jobs that bound it.

use std::iter;
use std::time::{Duration, Instant};

use crate::job::Job;
use crate::support::Repo;

const ROUNDS: std::ops::Range<usize> = 11..500;
const TIME_PER_ROW: Duration = Duration::from_secs(2);

pub fn print_heading(group: &str) {
    println!(
        "\n{group:<52} {:>9} {:>9} {:>7} {:>6} {:>9} {:>8}",
        "median ms", "p99 ms", "x true", "MB", "bound ms", "of bound"
    );
}

/// The bound is a sum of multiples of other jobs' medians. With none, the row has no target.
pub fn measure(name: &str, repo: &Repo, job: &Job, bound: &[(f64, &Job)]) {
    let floor = Job::floor(repo);
    // Run twice in a round, `true` would stay warmer in the processor's caches than the job.
    let (floors, others): (Vec<_>, Vec<_>) =
        bound.iter().copied().partition(|(_, it)| it.is_like(&floor));
    let jobs: Vec<_> = [job, &floor].into_iter().chain(others.iter().map(|(_, it)| *it)).collect();
    for job in &jobs {
        job.check();
    }
    let times = interleave(&jobs);
    let median = |index: usize| percentile(&times[index], 50);
    let own = median(0);
    print!(
        "{name:<52} {own:>9.3} {:>9.3} {:>7.2} {:>6}",
        percentile(&times[0], 99),
        own / median(1),
        job.peak_megabytes().map_or("-".to_owned(), |peak| format!("{peak:.1}"))
    );
    let parts = floors.iter().zip(iter::repeat(1)).chain(others.iter().zip(2..));
    let limit: f64 = parts.map(|((factor, _), index)| factor * median(index)).sum();
    match bound {
        [] => println!(),
        _ => {
            println!(
                " {limit:>9.3} {:>8.2}{}",
                own / limit,
                if own > limit { " over" } else { "" }
            );
        }
    }
}

pub fn skip(name: &str, variable: &str) {
    println!("{name:<52} skipped: {variable} is not set");
}

/// Each job's times, sorted. The order changes from round to round, so drift favours none.
fn interleave(jobs: &[&Job]) -> Vec<Vec<f64>> {
    let mut times = vec![Vec::new(); jobs.len()];
    let (mut order, mut random) =
        ((0..jobs.len()).collect::<Vec<_>>(), fastrand::Rng::with_seed(1));
    let start = Instant::now();
    let goes_on = |round: &usize| *round < ROUNDS.start || start.elapsed() < TIME_PER_ROW;
    for _ in (0..ROUNDS.end).take_while(goes_on) {
        random.shuffle(&mut order);
        for &index in &order {
            times[index].push(jobs[index].milliseconds());
        }
    }
    for times in &mut times {
        times.sort_by(f64::total_cmp);
    }
    times
}

fn percentile(sorted: &[f64], percent: usize) -> f64 {
    sorted[sorted.len() * percent / 100]
}
