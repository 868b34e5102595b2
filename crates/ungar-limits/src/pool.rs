//! Pools of threads, each lent to one job at a time.
//!
//! A job never waits behind another's tasks, so its deadline and its cancellation take effect at
//! once. Between jobs a few pools are kept, so that a loop of small jobs starts no threads.

use std::sync::{Mutex, MutexGuard};
use std::{mem, panic, process, thread};

use rayon_core::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};

use crate::address_space::room_for_threads;

/// As much as a main thread has. A task may build a diagram, which recurses on the length of a word.
const STACK_BYTES: usize = 8 << 20;

/// The most pools that are kept between jobs.
const MAX_IDLE: usize = 4;

/// Runs `work` on this thread, and on as many as `helpers` others at once. `most` is the number of
/// helpers that the job's limits allow, which bounds the pool.
pub(crate) fn run(helpers: usize, most: usize, work: &(dyn Fn() + Sync)) {
    if rayon_core::current_thread_index().is_none() {
        return run_in_pool(helpers, most, work);
    }
    // A thread of the caller's own rayon pool would take up the caller's other tasks while it waited
    // for ours, perhaps with a lock held that they need. So a plain thread stands in for it.
    thread::scope(|scope| {
        match new_thread().spawn_scoped(scope, || run_in_pool(helpers, most, work)) {
            Ok(stand_in) => stand_in
                .join()
                .unwrap_or_else(|panic| panic::resume_unwind(panic)),
            Err(_) => work(),
        }
    });
}

fn run_in_pool(helpers: usize, most: usize, work: &(dyn Fn() + Sync)) {
    // Pools grow by doubling, so a job whose steps widen one by one starts only a few.
    let idle = Idle::lock().and_then(|mut idle| idle.pools.pop());
    let idle = idle.filter(|pool| pool.asked >= helpers);
    let Some(pool) = idle.or_else(|| Pool::start(helpers.next_power_of_two().min(most))) else {
        return work();
    };
    pool.threads.in_place_scope(|scope| {
        for _ in 0..helpers.min(pool.threads.current_num_threads()) {
            scope.spawn(|_| work());
        }
        work();
    });
    if let Some(mut idle) = Idle::lock().filter(|idle| idle.pools.len() < MAX_IDLE) {
        idle.pools.push(pool);
    }
}

fn new_thread() -> thread::Builder {
    thread::Builder::new()
        .name("ungar".into())
        .stack_size(STACK_BYTES)
}

struct Pool {
    threads: ThreadPool,
    /// How many threads were asked for. The system may have granted fewer.
    asked: usize,
}

impl Pool {
    /// Starts up to `asked` threads, or returns `None` if none can be had.
    fn start(asked: usize) -> Option<Self> {
        let room = room_for_threads(STACK_BYTES as u64).unwrap_or(asked);
        let threads = start_threads(asked.min(room), |worker| {
            new_thread().spawn(|| worker.run())
        })?;
        Some(Self { threads, asked })
    }
}

/// Returns a pool of `count` threads. If `spawn` refuses one, the pool has half as many as were
/// granted, which leaves the rest of the process some.
fn start_threads(
    mut count: usize,
    spawn: impl Fn(ThreadBuilder) -> std::io::Result<thread::JoinHandle<()>>,
) -> Option<ThreadPool> {
    while count > 0 {
        let mut granted = Vec::new();
        let keep = |worker| spawn(worker).map(|thread| granted.push(thread));
        if let Ok(pool) = ThreadPoolBuilder::new()
            .num_threads(count)
            .spawn_handler(keep)
            .build()
        {
            return Some(pool);
        }
        count = granted.len() / 2;
        // rayon has told them to end. They count against the system's limit until they have.
        granted.into_iter().for_each(|thread| drop(thread.join()));
    }
    None
}

/// The pools that no job is using.
struct Idle {
    /// The process in which their threads run.
    process: u32,
    pools: Vec<Pool>,
}

impl Idle {
    /// Never waits: after `fork`, the thread that holds the lock may be gone.
    fn lock() -> Option<MutexGuard<'static, Self>> {
        static IDLE: Mutex<Idle> = Mutex::new(Idle {
            process: 0,
            pools: Vec::new(),
        });
        let process = process::id();
        let mut idle = IDLE.try_lock().ok()?;
        idle.claim_for(process);
        Some(idle)
    }

    /// A child of `fork` inherits pools without their threads. It cannot even drop them, since that
    /// takes locks which those threads may have held.
    fn claim_for(&mut self, process: u32) {
        if mem::replace(&mut self.process, process) != process {
            mem::forget(mem::take(&mut self.pools));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;

    #[test]
    fn a_refused_thread_means_a_smaller_pool() {
        for (allowed, expected) in [
            (0, None),
            (1, None),
            (2, Some(1)),
            (7, Some(3)),
            (8, Some(8)),
        ] {
            // Each living thread holds a clone.
            let living = Arc::new(());
            let pool = start_threads(8, |worker| {
                if Arc::strong_count(&living) > allowed {
                    return Err(std::io::ErrorKind::WouldBlock.into());
                }
                let token = Arc::clone(&living);
                new_thread().spawn(|| {
                    worker.run();
                    drop(token);
                })
            });
            assert_eq!(pool.map(|pool| pool.current_num_threads()), expected);
        }
    }

    #[test]
    fn another_process_does_not_use_the_pools() {
        let pools = Vec::from_iter(Pool::start(1));
        let mut idle = Idle { process: 1, pools };
        idle.claim_for(1);
        assert_eq!(idle.pools.len(), 1);
        idle.claim_for(2);
        assert!(idle.pools.is_empty());
    }
}
