//! Search against the diagram of a principal ideal, and what is kept when a limit is reached.

use std::ops::ControlFlow::{self, Continue};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use ungar_game::extend::DiagramJob;
use ungar_game::{
    Answer, CancelToken, Error, Known, LimitError, Limits, Method, Outcome, Player, Ruleset,
    Solution, Solver, Statistic, Table, TableFileError, Theory,
};
use ungar_lattice::{Finite, Ideals, Interval};

use crate::posets::{RandomIdeals, ideals};
use crate::random::property;

/// A pentagon with `k` maximal elements above it.
fn crowned_pentagon(k: usize) -> Ideals<usize> {
    let pentagon = [(0, 1), (1, 2), (2, 4), (0, 3), (3, 4)];
    ideals(
        5 + k,
        pentagon.into_iter().chain((5..5 + k).map(|x| (4, x))),
    )
}

#[test]
fn search_and_the_diagram_give_the_first_winning_move() {
    fn law(RandomIdeals(lattice): RandomIdeals) {
        let (top, limits) = (lattice.top().unwrap(), Limits::new());
        let mut search = Solver::for_lattice(&lattice).without_shortcuts();
        let mut solver = Solver::for_lattice(&lattice);
        let solved = lattice.diagram_job(&top).unwrap()(&limits).unwrap();
        for x in lattice.elements(&limits).unwrap().into_iter().rev() {
            let first = search.winning_moves(&x).unwrap().into_iter().next();
            assert_eq!(solved.lookup(&x), Some(Outcome::p_if(first.is_none())));
            if first.is_some() {
                assert_eq!(solved.first_winning_move(&x, &limits).unwrap(), first);
            }
            if lattice.known_solution(&x, &limits).unwrap().is_none() {
                assert_eq!(solver.solve(&x).unwrap().into_winning_move(), first);
            }
        }
    }
    property(100, 11, law as fn(_));
}

#[test]
fn a_position_with_a_trillion_moves_is_solved_on_any_number_of_threads() {
    let lattice = crowned_pentagon(40);
    let (top, table) = (
        lattice.top().unwrap(),
        Table::new(&lattice, &Limits::new()).unwrap(),
    );
    for threads in [1, 2, 8] {
        let limits = Limits::new().with_threads(threads);
        let solution = Solver::for_lattice(&lattice)
            .with_limits(limits)
            .solve(&top)
            .unwrap();
        assert_eq!(solution.method(), &Method::Race);
        let moves = Vec::from_iter(solution.into_winning_move());
        assert_eq!(moves, table.winning_moves(&top).unwrap());
    }
}

#[test]
fn a_principal_ideal_is_counted_as_search_counts_it() {
    fn law(RandomIdeals(lattice): RandomIdeals, choice: usize) {
        let elements = lattice.elements(&Limits::new()).unwrap();
        let top = &elements[choice % elements.len()];
        let interval = Interval::below(&lattice, top.clone()).unwrap();
        let search = Solver::for_lattice(&interval).without_shortcuts();
        for by in [Statistic::Rank, Statistic::Descents] {
            let split = Solver::for_lattice(&interval).census_by(by).unwrap();
            let listed = search.census_by(by).unwrap();
            assert_eq!(split.elements(), listed.elements());
            assert_eq!(split.eeta(), listed.eeta());
        }
        let ideal = Interval::below(&lattice, top.clone()).unwrap();
        Table::new(ideal, &Limits::new())
            .unwrap()
            .verify(20, 1)
            .unwrap();
    }
    property(100, 12, law as fn(_, _));
}

#[test]
fn the_saved_table_of_an_ideal_is_not_taken_for_another() {
    let (lattice, limits) = (crowned_pentagon(3), Limits::new());
    let below = |x| Interval::below(&lattice, lattice.generated_by(&[x]).unwrap()).unwrap();
    let directory = tempfile::tempdir().unwrap();
    let (path, table) = (
        directory.path().join("t"),
        Table::new(below(5), &limits).unwrap(),
    );
    table.save(&path).unwrap();
    assert_eq!(
        Table::load(below(5), &path, &limits).unwrap().census(),
        table.census()
    );
    let refusals = [
        Table::load(below(6), &path, &limits).err(),
        Table::load(&lattice, &path, &limits).err(),
    ];
    assert!(
        refusals
            .iter()
            .all(|e| matches!(e, Some(TableFileError::OtherLattice { .. })))
    );
}

/// A heap from which one token is taken, with a second method that is as the test chooses.
struct Rivalled(fn(&Limits) -> Error);

impl Ruleset for Rivalled {
    type Position = u64;

    fn for_each_option<B>(
        &self,
        n: &u64,
        visit: impl FnMut(&u64) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        n.checked_sub(1).iter().try_for_each(visit)
    }

    fn diagram_job(&self, _: &u64) -> Option<DiagramJob<u64>> {
        let job = self.0;
        Some(Box::new(move |limits| Err(job(limits))))
    }
}

fn endless(limits: &Limits) -> Error {
    std::iter::repeat_with(|| limits.check(0))
        .find_map(Result::err)
        .unwrap()
        .into()
}

fn too_large(limits: &Limits) -> Error {
    limits.check(u64::MAX).unwrap_err().into()
}

#[test]
fn search_wins_when_the_diagram_is_endless_or_too_large() {
    for (job, threads) in [(endless as fn(&_) -> _, 1), (endless, 2), (too_large, 1)] {
        let limits = Limits::new().with_threads(threads);
        let solution = Solver::new(Rivalled(job))
            .with_limits(limits)
            .solve(&100_001);
        assert_eq!(solution, Ok(Solution::new(Some(100_000), Method::Race)));
    }
}

#[test]
fn search_has_all_the_memory_once_the_diagram_has_failed() {
    let fits = |mut solver: Solver<Rivalled>, mib: u64| {
        solver.set_limits(Limits::new().with_memory(mib << 20));
        solver.outcome(&100_001).is_ok()
    };
    let solver = || Solver::new(Rivalled(too_large));
    let least = (1..).find(|&mib| fits(solver().without_shortcuts(), mib));
    assert!(fits(solver(), least.unwrap()));
}

#[test]
fn the_callers_limits_stop_both_sides() {
    for threads in [1, 2] {
        let ask = |limits: Limits| {
            let solver = Solver::new(Rivalled(endless));
            solver
                .with_limits(limits.with_threads(threads))
                .solve(&u64::MAX)
                .unwrap_err()
        };
        let late = ask(Limits::new().with_timeout(Duration::from_millis(30)));
        assert!(matches!(late, Error::Limit(LimitError::Timeout { .. })));

        let (token, looks) = (CancelToken::new(), Arc::new(AtomicU32::new(0)));
        let limits = Limits::new()
            .with_cancel(token.clone())
            .with_interrupt(move || {
                if looks.fetch_add(1, Relaxed) > 100 {
                    token.cancel();
                }
                false
            });
        assert_eq!(ask(limits), Error::Limit(LimitError::Cancelled));
    }
}

/// Position 0 is lost and 1 is won, but the winning move from 1 comes after endless others.
/// Position 2 is solved by a shortcut that asks another solver about 1.
struct Haystack;

impl Ruleset for Haystack {
    type Position = u64;

    fn for_each_option<B>(
        &self,
        n: &u64,
        mut visit: impl FnMut(&u64) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        match n {
            1 => (3..u64::MAX)
                .chain([0])
                .try_for_each(|option| visit(&option)),
            _ => Continue(()),
        }
    }

    fn known_outcome(&self, n: &u64, _: &Limits) -> Known<Answer<Outcome>> {
        let outcome = Outcome::p_if(matches!(n, 0 | 2));
        Ok(Some(Answer::new(outcome, Method::theorem("by fiat"))))
    }

    fn known_solution(&self, n: &u64, limits: &Limits) -> Known<Solution<u64>> {
        let inner = || Solver::new(Self).with_limits(limits.clone()).solve(&1);
        (*n == 2).then(inner).transpose()
    }
}

#[test]
fn an_error_names_the_winner_of_the_position_asked_about_and_of_no_other() {
    let mut solver = Solver::new(Haystack).with_limits(Limits::new().with_timeout(Duration::ZERO));
    assert_eq!(
        solver.solve(&1).unwrap_err().known_winner(),
        Some(Player::Atniss)
    );
    assert_eq!(solver.solve(&2).unwrap_err().known_winner(), None);
}
