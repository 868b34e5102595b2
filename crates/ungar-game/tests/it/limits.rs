//! Memory limits, deadlines, cancellation and progress.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use ungar_game::{CancelToken, Error, LimitError, Limits, Solver};
use ungar_lattice::{ByDefinition, ExplicitPoset, Finite, Ideals};

use crate::random::property;
use crate::search::{Countdown, Graph};

fn no_time() -> Limits {
    Limits::new().with_timeout(Duration::ZERO)
}

/// Asks until there is an answer, and returns it with the number of refusals.
fn persist<T>(mut ask: impl FnMut() -> Result<T, Error>) -> (T, u32) {
    for refusals in 0..100_000 {
        match ask() {
            Ok(answer) => return (answer, refusals),
            Err(error) => assert!(matches!(error, Error::Limit(LimitError::Timeout { .. }))),
        }
    }
    panic!("the search does not advance");
}

#[test]
fn a_search_with_no_time_still_advances_when_resumed() {
    let mut solver = Solver::new(Countdown).with_limits(no_time());
    let (remoteness, refusals) = persist(|| solver.remoteness(&50_000));
    assert!(remoteness.value() == 50_000 && refusals > 10);

    // Here each scan has more options to skip than a turn has steps, and the move comes last.
    let mut wide = Graph(vec![vec![0]; 5001]);
    wide.0[0].clear();
    wide.0.push((0..=5000).rev().collect());
    let mut solver = Solver::new(wide).with_limits(no_time());
    assert_eq!(persist(|| solver.grundy(&5001)).0.value(), 2);
    assert_eq!(persist(|| solver.solve(&5001)).0.winning_move(), Some(&0));
}

#[test]
fn interrupted_and_abandoned_searches_leave_no_wrong_value() {
    fn law(graph: Graph) {
        let mut solver = Solver::new(&graph).with_limits(no_time());
        for (x, values) in graph.values().into_iter().enumerate().rev() {
            if x % 50 > 0 {
                assert!(
                    solver
                        .grundy(&x)
                        .ok()
                        .is_none_or(|found| found.value() == values.0)
                );
            } else {
                assert_eq!(persist(|| solver.grundy(&x)).0.value(), values.0);
                assert_eq!(persist(|| solver.remoteness(&x)).0.value(), values.2);
            }
        }
    }
    property(40, 10, law as fn(_));
}

#[test]
fn a_search_stops_at_its_memory_limit_and_goes_on_with_more() {
    let mut solver = Solver::new(Countdown).with_limits(Limits::new().with_memory(1 << 20));
    let error = solver.outcome(&100_000).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the job needs more than the memory limit of 1 MiB"
    );
    solver.set_limits(Limits::new());
    assert_eq!(solver.solve(&100_000).unwrap().winning_move(), None);
}

#[test]
fn a_position_with_more_moves_than_atoms_stops_at_the_limit() {
    let subsets = ByDefinition(Ideals::new(ExplicitPoset::new(0..300, []).unwrap()));
    let mut solver = Solver::for_lattice(&subsets).with_limits(Limits::new().with_memory(1 << 20));
    assert!(matches!(
        solver.grundy(&subsets.top().unwrap()),
        Err(Error::Limit(LimitError::Memory { .. }))
    ));
    assert!(matches!(
        solver.census(),
        Err(Error::Limit(LimitError::Memory { .. }))
    ));
}

#[test]
fn progress_is_reported_and_cancellation_is_obeyed() {
    let (token, reports) = (CancelToken::new(), Arc::new(AtomicU64::new(0)));
    let (stop, count) = (token.clone(), reports.clone());
    let limits = Limits::new()
        .with_cancel(token)
        .with_progress(move |progress| {
            count.fetch_add(1, Ordering::Relaxed);
            if progress.done() > 5000 {
                stop.cancel();
            }
        });
    let result = Solver::new(Countdown)
        .with_limits(limits)
        .outcome(&u64::MAX);
    assert_eq!(result, Err(Error::Limit(LimitError::Cancelled)));
    assert!(reports.load(Ordering::Relaxed) > 1);
}
