//! Outcomes of short permutations: by search while that is cheap, and then from a table.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ungar_game::{
    Answer, Error, Known, LimitError, Limits, Outcome, Player, Ruleset, Solver, Split, Table,
};

use super::{WeakOrder, moves, throwaway};
use crate::Permutation;

/// The most letters for which a table is built unasked.
pub(super) const LONGEST: usize = 14;

/// What a lattice value has learnt so far.
///
/// The lock is never held during work. A table is built on a thread pool, whose threads may
/// meanwhile take up a caller's other questions, and those would wait for it for ever.
#[derive(Default)]
pub(super) struct Oracle(Mutex<Knowledge>);

#[derive(Default)]
struct Knowledge {
    /// The largest table yet. It serves shorter permutations too.
    table: Option<Arc<Table<WeakOrder>>>,
    /// Kept between questions, so that its memory measures all the effort spent without a table.
    search: Option<Box<Solver<Pruned>>>,
    /// A number of letters whose table did not fit, and the memory that it was offered.
    refused: Option<(usize, u64)>,
}

impl Oracle {
    /// Returns the outcome of a permutation of at most [`LONGEST`] letters.
    pub fn outcome(&self, w: &Permutation, limits: &Limits) -> Result<Answer<Outcome>, Error> {
        let mut known = self.knowledge();
        let fits = |table: &Arc<Table<WeakOrder>>| table.lattice().n() >= w.len();
        if let Some(table) = known.table.clone().filter(fits) {
            drop(known);
            return look_up(&table, w);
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
            self.tabulate(w.len(), limits)?;
            return self.outcome(w, limits);
        }
        // The caller's progress callback is not ours to keep.
        search.set_limits(Limits::new());
        self.knowledge().search = Some(search);
        answer
    }

    /// Learns the table of Sₙ, or that it does not fit.
    fn tabulate(&self, n: usize, limits: &Limits) -> Result<(), Error> {
        let table = Table::new(WeakOrder::new(n), limits);
        let mut known = self.knowledge();
        if is_out_of_memory(&table) {
            known.refused = Some((n, limits.memory()));
            return Ok(());
        }
        let table = table?.with_limits(Limits::new());
        if known.table.as_ref().is_none_or(|old| old.lattice().n() < n) {
            known.table = Some(Arc::new(table));
        }
        Ok(())
    }

    fn knowledge(&self) -> MutexGuard<'_, Knowledge> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Returns the memory that search may fill before a table for `len` letters is the better buy.
fn search_allowance(len: usize) -> u64 {
    (8 << 20 >> (2 * (LONGEST - len))).max(128 << 10)
}

fn is_out_of_memory<T>(result: &Result<T, Error>) -> bool {
    matches!(result, Err(Error::Limit(LimitError::Memory { .. })))
}

/// Pads `w` with fixed points, which no move touches.
fn look_up(table: &Table<WeakOrder>, w: &Permutation) -> Result<Answer<Outcome>, Error> {
    let letters = w.letters().chain(w.len() + 1..=table.lattice().n());
    let winner = table.winner(&Permutation::from_word(letters.map(|a| a as u32 - 1)))?;
    Ok(Answer::new(
        Outcome::p_if(winner == Player::Eeta),
        table.method(),
    ))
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
