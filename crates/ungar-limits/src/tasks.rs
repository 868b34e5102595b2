//! Sharing numbered tasks among threads.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use crate::{Limits, pool};

/// The most threads that one job uses, whatever its limits allow.
const MAX_THREADS: usize = 1 << 10;

thread_local! {
    /// Whether this thread is doing tasks that are shared with other threads.
    static IS_SHARING: Cell<bool> = const { Cell::new(false) };
}

impl Limits {
    /// Returns `task(0)`, …, `task(count − 1)`, found on at most [`threads`](Self::threads) threads,
    /// of which the caller's counts as one.
    ///
    /// The tasks are begun in order, each by the next thread that is free. A task should take some
    /// microseconds at least, and should [check](Self::check) the limits itself.
    ///
    /// - One task, or one thread, costs no more than a loop. Otherwise the threads come from a rayon
    ///   pool, never the global one, which is kept for later calls. Each has 8 MiB of stack.
    /// - If the system refuses a thread, fewer do the work. Under a limit on the address space, as from
    ///   `ulimit -v`, new threads take at most a quarter of what is free.
    /// - A call from within a shared task runs on that task's thread alone, so threads do not multiply.
    /// - It may be called from a rayon pool of your own, and in the child of a `fork`.
    ///
    /// # Errors
    /// That of the first task, by number, that fails. No task is begun after one has failed.
    ///
    /// # Panics
    /// If a task does, once the tasks that are under way have ended.
    ///
    /// # Examples
    /// ```
    /// use ungar_limits::Limits;
    ///
    /// let limits = Limits::new().with_threads(3);
    /// let squares = limits.share_out(5, |i| limits.check(0).map(|()| i * i))?;
    /// assert_eq!(squares, [0, 1, 4, 9, 16]);
    /// assert_eq!(limits.share_out(100, |i| if i < 40 { Ok(()) } else { Err(i) }), Err(40));
    /// # Ok::<(), ungar_limits::LimitError>(())
    /// ```
    #[doc(alias = "parallel", alias = "rayon")]
    pub fn share_out<T: Send, E: Send>(
        &self,
        count: usize,
        task: impl Fn(usize) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>, E> {
        let threads = match count < 2 || IS_SHARING.get() {
            true => 1,
            false => self.threads().min(MAX_THREADS),
        };
        if threads == 1 {
            return (0..count).map(task).collect();
        }
        let (next, results) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
        pool::run(threads.min(count) - 1, threads - 1, &|| {
            let mut own = Vec::new();
            for number in Turns::new(&next, count) {
                own.push((number, task(number)));
                if let Some((_, Err(_))) = own.last() {
                    break;
                }
            }
            results
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .append(&mut own);
        });
        let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
        results.sort_unstable_by_key(|&(number, _)| number);
        results.into_iter().map(|(_, result)| result).collect()
    }
}

/// The numbers of the tasks that fall to one thread. When any thread leaves its turns, at their end,
/// on an error or by a panic, the other threads get no more.
struct Turns<'a> {
    next: &'a AtomicUsize,
    count: usize,
}

impl<'a> Turns<'a> {
    fn new(next: &'a AtomicUsize, count: usize) -> Self {
        IS_SHARING.set(true);
        Self { next, count }
    }
}

impl Iterator for Turns<'_> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let advance = |number| (number < self.count).then(|| number + 1);
        self.next.try_update(Relaxed, Relaxed, advance).ok()
    }
}

impl Drop for Turns<'_> {
    fn drop(&mut self) {
        self.next.store(self.count, Relaxed);
        IS_SHARING.set(false);
    }
}
