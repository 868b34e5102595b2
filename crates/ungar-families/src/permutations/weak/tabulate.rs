//! The weak order as a lattice that a [`Table`](ungar_game::Table) can hold.

use std::path::Path;

use ungar_game::extend::{Encoding, Tabulation, WordMoves, WordRules, Words};
use ungar_game::{Error, Limits, Tabulate};
use ungar_kernels::symmetric::{TOO_MANY_LETTERS, eeta_wins};
use ungar_symbolic::Diagram;

use super::interval;
use super::lattice::WeakOrder;
use crate::permutations::code_moves::{CodeMoves, Type};
use crate::permutations::permutation::Permutation;

/// The word of a permutation is its [Lehmer code](Permutation::lehmer_code).
///
/// Each further letter takes about eight times the time and five times the memory. S₁₇ fits the
/// default memory limit, S₁₈ needs 18 GiB, and n can be at most 18. A job that cannot fit is refused
/// at once.
///
/// # Examples
/// ```
/// use ungar_families::WeakOrder;
/// use ungar_game::{Limits, Statistic, Table};
///
/// let lattice = WeakOrder::new(10);
/// let table = Table::new(&lattice, &Limits::new())?;
/// assert_eq!(*table.census().eeta(), 166_431u32.into());
/// assert_eq!(table.eeta_wins_with(Statistic::Descents, 5)?.count(), 12);
/// # Ok::<(), ungar_game::Error>(())
/// ```
impl Tabulate for WeakOrder {
    fn words(&self) -> Result<Words<'_, Permutation>, Error> {
        Ok(Words::new(self, None))
    }
}

impl Tabulate for &WeakOrder {
    fn words(&self) -> Result<Words<'_, Permutation>, Error> {
        WeakOrder::words(self)
    }
}

impl Encoding for WeakOrder {
    type Element = Permutation;

    fn alphabets(&self, limits: &Limits) -> Result<Vec<u32>, Error> {
        let Ok(n) = u32::try_from(self.n()) else {
            return Err(TOO_MANY_LETTERS.into());
        };
        limits.check(4 * u64::from(n))?;
        Ok((1..=n).rev().collect())
    }

    /// `weak`, then n as a 64-bit little-endian number.
    fn identity(&self, _: &Limits) -> Result<Vec<u8>, Error> {
        Ok([b"weak", &(self.n() as u64).to_le_bytes()[..]].concat())
    }

    fn encode(&self, x: &Permutation, word: &mut [u32]) {
        for (letter, digit) in word.iter_mut().zip(x.lehmer_code()) {
            *letter = digit as u32;
        }
    }

    /// A word that is no Lehmer code gives the empty permutation.
    fn decode(&self, word: &[u32]) -> Permutation {
        Permutation::from_lehmer_code(word.iter().map(|&digit| digit as usize))
            .unwrap_or_else(|_| Permutation::from_word([]))
    }

    /// A permutation descends where its code does.
    fn rules(&self) -> WordRules {
        WordRules::new(
            |_, _, last, digit| (digit, u32::from(last > digit)),
            |_, _, digit| digit,
        )
    }

    fn moves(
        &self,
        top: Option<&Permutation>,
        _: &Limits,
    ) -> Result<Option<Box<dyn WordMoves>>, Error> {
        Ok(Some(Box::new(match top {
            Some(top) => CodeMoves::below(top),
            None => CodeMoves::whole(Type::A, self.n()),
        })))
    }

    /// Up to 500 letters an interval is a diagram too, and is not listed.
    fn tabulate(
        &self,
        top: Option<&Permutation>,
        checkpoint: Option<&Path>,
        limits: &Limits,
    ) -> Result<Tabulation, Error> {
        if let Some(top) = top {
            if top.len() > interval::LONGEST {
                return match checkpoint {
                    None => Tabulation::by_listing(self, top, limits),
                    Some(_) => Err(Error::NoCheckpoint),
                };
            }
            if top.descents().count() + 1 != top.len() {
                let wins = interval::wins_below(top, checkpoint, limits)?;
                let [elements, eeta] = wins.diagrams(&self.alphabets(limits)?, limits)?;
                return Ok(Tabulation::new(elements, eeta));
            }
        }
        let eeta = eeta_wins(self.n(), checkpoint, limits)?;
        let elements = Diagram::full(eeta.alphabets(), limits)?;
        Ok(Tabulation::new(elements, eeta))
    }
}
