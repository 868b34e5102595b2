//! Two infinite arrays that are filled by a mex rule, read at any distance along a row.
//!
//! The entry in row r and column n lies between n − 2r − 1 and n + r + 1. Indeed, a number is kept
//! out of the row, by the rows above, in at most 2r + 1 columns; and the upper bound follows from the
//! mex rule by induction. So all that matters about the earlier columns is which numbers near n they
//! have used in each row and on each diagonal. Measured from n, that is a finite state, and each
//! column's state determines the next. When a state recurs after p columns, every later entry is p
//! more than the entry p columns before it. This is Landman's argument for Wythoff's game.

use ungar_game::{Error, LimitError, Limits, Progress};
use ungar_limits::Meter;

use crate::Period;
use crate::sequence::eventual_period;
use crate::shortcut::narrow;

/// In each array an entry is the least number that is not before it in its row or its column, and
/// that meets one more condition.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum MexArray {
    /// It is not before it on its diagonal. These are the Grundy values of Wythoff's game.
    Wythoff,
    /// It is not 0, if it is in column 0. In row g and column a stands the b for which (a, b) has the
    /// value g in two-token Star Nim.
    StarNim,
}

impl MexArray {
    /// Returns an entry. Passes over `column` columns, or a few periods if that is fewer.
    pub fn entry(self, row: u64, column: u64, limits: &Limits) -> Result<u64, Error> {
        Sweep::new(self, row, limits)?.entry(column)
    }

    /// Returns the least additive period of a row, and the first column from which it holds.
    pub fn period(self, row: u64, limits: &Limits) -> Result<Period, LimitError> {
        let mut sweep = Sweep::new(self, row, limits)?;
        sweep.advance_until_repeat(u64::MAX, drop)?;
        // The second half of so many entries is periodic and holds the period of the state twice.
        let terms = sweep.column.saturating_mul(4);
        let mut sweep = Sweep::new(self, row, limits)?;
        sweep
            .meter
            .hold(terms.saturating_mul(2 * size_of::<usize>() as u64))?;
        let offsets = (0..terms)
            .map(|_| sweep.advance(drop))
            .collect::<Result<Vec<_>, _>>()?;
        let (start, length) = eventual_period(&offsets).expect("the state has recurred");
        Ok(Period::proved(start, length, length as u64))
    }
}

/// The most entries that [`Rows`] keeps.
const MOST_KEPT: usize = 1 << 24;

/// The entries that have been passed over in the first rows of Wythoff's array. With them, a table of
/// many values costs about as much as its last one.
#[derive(Default)]
pub(crate) struct Rows(Option<Kept>);

struct Kept {
    rows: usize,
    sweep: Sweep,
    /// Column by column, the bit that stands for each entry.
    entries: Vec<u32>,
    period: Option<u64>,
}

impl Rows {
    /// Returns an entry, as [`MexArray::entry`] does.
    pub fn entry(&mut self, row: u64, column: u64, limits: &Limits) -> Result<u64, Error> {
        let had = self.0.as_ref().map_or(0, |kept| kept.rows as u64);
        let kept = match &mut self.0 {
            Some(kept) if row < had => kept,
            kept => {
                // Starting again for each further row would make a table cost a factor more.
                let last_row = row.max(had + had / 8);
                let sweep = Sweep::new(MexArray::Wythoff, last_row, limits)?;
                kept.insert(Kept {
                    rows: last_row as usize + 1,
                    sweep,
                    entries: Vec::new(),
                    period: None,
                })
            }
        };
        // A low row has a far shorter period than the rows above it, so it does not wait for them.
        if 2 * row as usize + 16 >= kept.rows {
            kept.extend(column, limits)?;
        }
        let known = kept.sweep.column;
        let equivalent = match kept.period {
            _ if column < known => column,
            Some(period) => known - period + (column - known) % period,
            None if row as usize + 1 == kept.rows => {
                let meter = Meter::holding(limits, 2 * kept.sweep.meter.held());
                return Sweep {
                    meter,
                    ..kept.sweep.clone()
                }
                .entry(column);
            }
            None => return MexArray::Wythoff.entry(row, column, limits),
        };
        let bit = kept.entries[equivalent as usize * kept.rows + row as usize];
        narrow(u128::from(column) + u128::from(bit) - kept.sweep.origin as u128)
    }
}

impl Kept {
    /// Fills the columns up to `last`, unless a period or the bound on the entries comes first.
    fn extend(&mut self, last: u64, limits: &Limits) -> Result<(), LimitError> {
        if self.period.is_none() && self.sweep.column <= last {
            let most = (limits.memory() / 16).min(MOST_KEPT as u64) / self.rows as u64;
            self.sweep.meter = Meter::holding(limits, self.sweep.meter.held());
            let keep = |bit| self.entries.push(bit as u32);
            let period = (self.sweep).advance_until_repeat(most.min(last.saturating_add(1)), keep);
            // The caller's callbacks are not ours to keep.
            self.sweep.meter = Meter::holding(&Limits::new(), self.sweep.meter.held());
            self.period = period?;
        }
        Ok(())
    }
}

/// The state of the first rows of an array, before some column n is filled.
///
/// A set of numbers is a run of `words` words, in which bit `origin` stands for n itself.
#[derive(Clone)]
struct Sweep {
    column: u64,
    origin: usize,
    words: usize,
    /// For each row, the numbers used in it so far. Negative numbers count as used.
    in_rows: Vec<u64>,
    /// For each row, the numbers used on the diagonal that meets it in this column, if that matters.
    on_diagonals: Vec<u64>,
    /// The numbers that this column may not take.
    in_column: Vec<u64>,
    /// The column that was the last power of 2, with its `in_rows` and `on_diagonals`.
    earlier: (u64, Vec<u64>, Vec<u64>),
    array: MexArray,
    meter: Meter,
}

impl Sweep {
    fn new(array: MexArray, last_row: u64, limits: &Limits) -> Result<Self, LimitError> {
        let (rows, words) = (last_row.saturating_add(1), last_row / 21 + 2);
        let mut meter = Meter::new(limits);
        // Two sets for each row, in this state and in the one that it is compared with.
        meter.hold(
            rows.saturating_mul(words)
                .saturating_mul(4 * size_of::<u64>() as u64),
        )?;
        let (rows, words, origin) = (rows as usize, words as usize, 2 * last_row as usize + 1);
        let mut negative = vec![0; words];
        (0..origin).for_each(|bit| negative[bit / 64] |= 1 << (bit % 64));
        let mut in_column = vec![0; words];
        in_column[origin / 64] = u64::from(array == MexArray::StarNim) << (origin % 64);
        Ok(Self {
            column: 0,
            origin,
            words,
            in_rows: negative.repeat(rows),
            on_diagonals: vec![0; rows * words],
            in_column,
            earlier: Default::default(),
            array,
            meter,
        })
    }

    /// Returns the entry of the last row in `column`, which has not been passed.
    fn entry(mut self, column: u64) -> Result<u64, Error> {
        if let Some(period) = self.advance_until_repeat(column, drop)? {
            for _ in 0..(column - self.column) % period {
                self.advance(drop)?;
            }
        }
        narrow(u128::from(column) + self.advance(drop)? as u128 - self.origin as u128)
    }

    /// Fills a column, showing `visit` the bit that stands for each entry, and returns the last.
    fn advance(&mut self, mut visit: impl FnMut(usize)) -> Result<usize, LimitError> {
        if self.meter.is_due(self.in_rows.len() as u64) {
            self.meter
                .check_in(Progress::new("columns", self.column, None))?;
        }
        let (words, column, mut entry) = (self.words, &mut self.in_column[..], 0);
        let diagonals = self.on_diagonals.chunks_exact_mut(words);
        for (row, diagonal) in self.in_rows.chunks_exact_mut(words).zip(diagonals) {
            let used = |word: usize| row[word] | column[word] | diagonal[word];
            let word = (0..words)
                .take_while(|&word| used(word) == u64::MAX)
                .count();
            let bit = used(word).trailing_ones();
            entry = 64 * word + bit as usize;
            visit(entry);
            row[word] |= 1 << bit;
            column[word] |= 1 << bit;
            shift_down(row);
            if self.array == MexArray::Wythoff {
                diagonal[word] |= 1 << bit;
                shift_down(diagonal);
            }
        }
        column.fill(0);
        // Each diagonal goes on in the next row, and a new one starts in the first.
        let kept = self.on_diagonals.len() - words;
        self.on_diagonals.copy_within(..kept, words);
        self.on_diagonals[..words].fill(0);
        self.column += 1;
        Ok(entry)
    }

    /// Advances to the column `last`, unless a state recurs first; then returns after how many
    /// columns it did. Each state is compared with that at the last power of 2 (Brent's method).
    fn advance_until_repeat(
        &mut self,
        last: u64,
        mut visit: impl FnMut(usize),
    ) -> Result<Option<u64>, LimitError> {
        while self.column < last {
            self.advance(&mut visit)?;
            let (column, in_rows, on_diagonals) = &mut self.earlier;
            if self.in_rows == *in_rows && self.on_diagonals == *on_diagonals {
                return Ok(Some(self.column - *column));
            }
            if self.column.is_power_of_two() {
                *column = self.column;
                in_rows.clone_from(&self.in_rows);
                on_diagonals.clone_from(&self.on_diagonals);
            }
        }
        Ok(None)
    }
}

/// Renumbers a set for the next column.
fn shift_down(set: &mut [u64]) {
    let mut carry = 0;
    for word in set.iter_mut().rev() {
        (*word, carry) = (*word >> 1 | carry, *word << 63);
    }
}
