//! Sharing numbered tasks among threads.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

/// Returns `work(0)`, …, `work(count − 1)`, found on at most `threads` threads, or the first error
/// among them. After an error no further task is begun.
///
/// # Errors
/// Those of `work`.
pub fn share_out<T: Send + Sync, E: Send + Sync>(
    threads: usize,
    count: usize,
    work: impl Fn(usize) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    let results = Vec::from_iter((0..count).map(|_| OnceLock::new()));
    until_one_fails(threads, count, &|task| {
        let result = work(task);
        results[task].get_or_init(|| result).is_ok()
    });
    results
        .into_iter()
        .map_while(OnceLock::into_inner)
        .collect()
}

fn until_one_fails(threads: usize, count: usize, succeeds: &(dyn Fn(usize) -> bool + Sync)) {
    let next = AtomicUsize::new(0);
    let work = || {
        while let task = next.fetch_add(1, Relaxed)
            && task < count
        {
            if !succeeds(task) {
                next.store(count, Relaxed);
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads.min(count) {
            scope.spawn(work);
        }
        work();
    });
}
