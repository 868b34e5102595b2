//! Sharing tasks among threads.

use std::collections::HashSet;
use std::convert::Infallible;
use std::panic::catch_unwind;
use std::sync::{Barrier, Mutex};
use std::thread;
use std::time::Duration;

use ungar_limits::Limits;

fn map<T: Send>(threads: usize, count: usize, task: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let limits = Limits::new().with_threads(threads);
    let Ok(results) = limits.share_out(count, |i| Ok::<_, Infallible>(task(i)));
    results
}

#[test]
fn results_and_errors_do_not_depend_on_the_threads() {
    for threads in [1, 2, 7, usize::MAX] {
        for count in [0, 1, 2, 50] {
            assert_eq!(map(threads, count, |i| i), Vec::from_iter(0..count));
        }
        let slow_to_fail = |i| {
            if i == 5 {
                thread::sleep(Duration::from_millis(20));
            }
            if i < 5 { Ok(()) } else { Err(i) }
        };
        assert_eq!(
            Limits::new()
                .with_threads(threads)
                .share_out(50, slow_to_fail),
            Err(5)
        );
    }
}

#[test]
fn a_job_has_as_many_threads_as_its_limits_allow() {
    for threads in [6, 3, 1] {
        let all_at_once = Barrier::new(threads);
        let used = map(threads, 4 * threads, |_| {
            all_at_once.wait();
            thread::current().id()
        });
        assert_eq!(HashSet::<_>::from_iter(used).len(), threads);
    }
}

#[test]
fn a_nested_job_stays_on_its_thread() {
    map(3, 9, |_| {
        assert_eq!(
            map(3, 9, |_| thread::current().id()),
            [thread::current().id(); 9]
        );
    });
}

#[test]
fn a_job_does_not_wait_for_another() {
    let (begun, may_end) = (Barrier::new(3), Barrier::new(3));
    thread::scope(|scope| {
        scope.spawn(|| map(2, 2, |_| [begun.wait(), may_end.wait()]));
        begun.wait();
        assert_eq!(map(2, 3, |i| i), [0, 1, 2]);
        may_end.wait();
    });
}

#[test]
fn a_task_of_the_callers_pool_may_hold_a_lock() {
    let pool = rayon_core::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .unwrap();
    let total = Mutex::new(0);
    pool.scope(|scope| {
        for _ in 0..20 {
            scope.spawn(|_| {
                let mut total = total.try_lock().expect("one task ran inside another");
                *total += map(3, 3, |_| thread::sleep(Duration::from_millis(1))).len();
            });
        }
    });
    assert_eq!(total.into_inner().unwrap(), 60);
}

#[test]
fn a_panic_reaches_the_caller_and_later_jobs_still_share() {
    let panics = || map(3, 100, |i| assert_ne!(i, 7));
    assert!(catch_unwind(panics).is_err());
    let both = Barrier::new(2);
    map(2, 2, |_| both.wait());
}
