//! Outcomes of short permutations: by search while that is cheap, then from the diagrams of a few
//! intervals, and in the end from the table of the whole group.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ungar_game::{
    Answer, Error, Known, LimitError, Limits, Method, Outcome, Ruleset, SolvedBelow, Solver, Split,
};
use ungar_symbolic::Diagram;

use super::diagram::general::Wins;
use super::{diagram, interval, moves, throwaway};
use crate::permutations::permutation::Permutation;

/// The most letters for which a table is built unasked.
pub(super) const LONGEST: usize = 14;

/// The most letters for which the table costs so little that no interval is tried first.
const ALWAYS_TABULATED: usize = 12;

/// How many intervals are tried. Together they cost no more than the table.
const INTERVALS: usize = 2;

/// What a lattice value has learnt so far.
///
/// The lock is never held during work, so one thread's long question does not delay another's.
/// Two threads may then build the same table, which costs only time.
#[derive(Default)]
pub(super) struct Oracle(Mutex<Knowledge>);

#[derive(Default)]
struct Knowledge {
    /// The Eeta wins of the largest group yet. They serve shorter permutations too.
    table: Option<Arc<Diagram>>,
    /// Kept between questions, so that its memory measures all the effort spent without a table.
    search: Option<Box<Solver<Pruned>>>,
    /// The intervals that have been solved in place of a table.
    intervals: Vec<Wins>,
    /// A number of letters whose table did not fit, and the memory that it was offered.
    refused: Option<(usize, u64)>,
}

impl Oracle {
    /// Returns the outcome of a permutation of at most [`LONGEST`] letters.
    pub fn outcome(&self, w: &Permutation, limits: &Limits) -> Result<Answer<Outcome>, Error> {
        let mut known = self.knowledge();
        let fits = |table: &Arc<Diagram>| table.alphabets().len() >= w.len();
        if let Some(table) = known.table.clone().filter(fits) {
            drop(known);
            return Ok(look_up(&table, w));
        }
        if let Some(outcome) = known.intervals.iter().find_map(|wins| wins.lookup(w)) {
            return Ok(Answer::new(outcome, Method::Diagram));
        }
        let is_hopeless = |(len, memory)| len <= w.len() && limits.memory() <= memory;
        let may_tabulate = !known.refused.is_some_and(is_hopeless);
        let search = known.search.take();
        drop(known);

        let mut search = search.unwrap_or_else(|| Box::new(Solver::new(Pruned)));
        let allowance = if may_tabulate {
            search_allowance(w.len())
        } else {
            u64::MAX
        };
        search.set_limits(limits.clone().with_memory(allowance.min(limits.memory())));
        let answer = search.outcome(w);
        if may_tabulate && is_out_of_memory(&answer) {
            drop(search);
            if !self.solve_interval(w, limits)? {
                self.tabulate(w.len(), limits)?;
            }
            return self.outcome(w, limits);
        }
        // The caller's progress callback is not ours to keep.
        search.set_limits(Limits::new());
        self.knowledge().search = Some(search);
        answer
    }

    /// Learns the interval below `w`, and returns `true`, if that is much cheaper than a table.
    fn solve_interval(&self, w: &Permutation, limits: &Limits) -> Result<bool, Error> {
        if w.len() <= ALWAYS_TABULATED || self.knowledge().intervals.len() >= INTERVALS {
            return Ok(false);
        }
        let memory = (4 * search_allowance(w.len())).min(limits.memory());
        let wins = interval::wins_below(w, None, &limits.clone().with_memory(memory));
        if is_out_of_memory(&wins) {
            return Ok(false);
        }
        self.knowledge().intervals.push(wins?);
        Ok(true)
    }

    /// Learns the table of Sₙ, or that it does not fit.
    fn tabulate(&self, n: usize, limits: &Limits) -> Result<(), Error> {
        let table = diagram::eeta_wins(n, None, limits);
        let mut known = self.knowledge();
        if is_out_of_memory(&table) {
            known.refused = Some((n, limits.memory()));
            return Ok(());
        }
        let table = Arc::new(table?);
        if known
            .table
            .as_ref()
            .is_none_or(|old| old.alphabets().len() < n)
        {
            known.table = Some(table);
        }
        Ok(())
    }

    fn knowledge(&self) -> MutexGuard<'_, Knowledge> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Returns the memory that search may fill before a table for `len` letters costs less.
fn search_allowance(len: usize) -> u64 {
    (8 << 20 >> (2 * (LONGEST - len))).max(128 << 10)
}

fn is_out_of_memory<T>(result: &Result<T, Error>) -> bool {
    matches!(result, Err(Error::Limit(LimitError::Memory { .. })))
}

/// Pads `w` with fixed points, which no move touches.
fn look_up(table: &Diagram, w: &Permutation) -> Answer<Outcome> {
    let mut code: Vec<u32> = w.lehmer_code().iter().map(|&digit| digit as u32).collect();
    code.resize(table.alphabets().len(), 0);
    Answer::new(Outcome::p_if(table.contains(&code)), Method::Diagram)
}

/// The game on permutations of any length, with Lemma 3.1 and direct sums as its only shortcuts.
struct Pruned;

impl Ruleset for Pruned {
    type Position = Permutation;

    #[inline]
    fn for_each_option<B>(
        &self,
        w: &Permutation,
        visit: impl FnMut(&Permutation) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        moves::for_each_reversal(w, visit)
    }

    fn known_outcome(&self, w: &Permutation, _: &Limits) -> Known<Answer<Outcome>> {
        Ok(throwaway::by_lemma(w))
    }

    fn split(&self, w: &Permutation) -> Option<Split<Permutation>> {
        w.factors().map(Split::Selective)
    }
}
