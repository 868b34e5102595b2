//! The values of a subtraction game, tabulated until they are proved periodic.

use ungar_game::{LimitError, Limits, Progress};
use ungar_limits::Meter;

use super::moves::Moves;
use crate::Period;
use crate::cache::Cache;
use crate::sequence::eventual_period;

/// What a heap takes in the table, and in the hunt for its period.
const HEAP_BYTES: u64 = 12;

/// About how many heaps are tabulated in the time that search takes for one.
const TABULATED_PER_SEARCHED: u64 = 32;

/// The mex recursion from one value at the end of play: 0 for normal play, and 1 for misère play.
#[derive(Clone, Debug)]
pub(super) struct Subtraction {
    at_end: u32,
    table: Cache<Table>,
}

#[derive(Default)]
struct Table {
    values: Vec<u32>,
    /// The first heap from which the values repeat, and after how many.
    period: Option<(usize, usize)>,
}

impl Subtraction {
    pub fn new(at_end: u32) -> Self {
        let table = Cache::default();
        Self { at_end, table }
    }

    /// Gives the value of `heap`. Declines if there are divisors, and if the table would not fit or
    /// would cost more than a search: with large subtrahends, play meets few of the smaller heaps.
    pub fn value(
        &self,
        moves: &Moves,
        heap: u64,
        limits: &Limits,
    ) -> Result<Option<u64>, LimitError> {
        if !moves.divisors.is_empty() {
            return Ok(None);
        }
        let mut table = self.table.lock();
        let worth = heaps_met(moves, heap).saturating_mul(TABULATED_PER_SEARCHED);
        let most = worth.min(limits.memory() / 4 / HEAP_BYTES);
        while table.period.is_none() && table.values.len() as u64 <= heap {
            let len = table
                .next_len(moves)
                .min(heap.saturating_add(1).saturating_mul(2));
            if len > most {
                return Ok(None);
            }
            table.extend(len, moves, self.at_end, limits)?;
        }
        let index = match table.period {
            Some((start, length)) if heap >= start as u64 => {
                start + ((heap - start as u64) % length as u64) as usize
            }
            _ => heap as usize,
        };
        Ok(Some(table.values[index].into()))
    }

    pub fn period(&self, moves: &Moves, limits: &Limits) -> Result<Period, LimitError> {
        let mut table = self.table.lock();
        loop {
            if let Some((start, length)) = table.period {
                return Ok(Period::proved(start, length, 0));
            }
            let len = table.next_len(moves);
            table.extend(len, moves, self.at_end, limits)?;
        }
    }
}

/// Bounds the number of heaps that play from `heap` can meet, by the multisets of moves.
fn heaps_met(moves: &Moves, heap: u64) -> u64 {
    let uses = moves
        .subtrahends
        .iter()
        .map(|amount| (heap / amount).saturating_add(1));
    uses.fold(1, u64::saturating_mul)
        .min(heap.saturating_add(1))
}

impl Table {
    fn next_len(&self, moves: &Moves) -> u64 {
        (2 * self.values.len() as u64).max(proving_len(moves))
    }

    /// Tabulates the first `len` heaps, and looks for a period.
    fn extend(
        &mut self,
        len: u64,
        moves: &Moves,
        at_end: u32,
        limits: &Limits,
    ) -> Result<(), LimitError> {
        let mut meter = Meter::new(limits);
        meter.hold(len.saturating_mul(HEAP_BYTES))?;
        // For each value, the last heap that has an option with it, counted from 1.
        let mut seen = vec![0; moves.subtrahends.len() + 2];
        for heap in self.values.len() as u64..len {
            if meter.is_due(seen.len() as u64) {
                meter.check_in(Progress::new("heaps", heap, Some(len)))?;
            }
            let mark = |left: u64| seen[self.values[left as usize] as usize] = heap + 1;
            let value = match moves.subtractions(heap).map(mark).count() {
                0 => at_end,
                _ => seen.iter().take_while(|&&last| last == heap + 1).count() as u32,
            };
            self.values.push(value);
        }
        if len >= proving_len(moves) {
            self.period = eventual_period(&self.values);
        }
        Ok(())
    }
}

/// A period that holds on the second half of so many heaps, and fits into it twice, makes a run of
/// max S values repeat. That proves it.
fn proving_len(moves: &Moves) -> u64 {
    moves.window().max(1).saturating_mul(4)
}
