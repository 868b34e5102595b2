//! Slow Moore's Nim.

use std::ops::ControlFlow;

use ungar_game::{Answer, Known, Limits, Outcome, Ruleset, Solution};

use super::cuts::Cut;
use super::slow::{FIXED_LENGTH, SIX_HEAP_PATTERNS, parities, parity_value, take_one};
use crate::shortcut::{label_by, narrow, p_if, proved, solved};
use crate::{Heaps, InputError};

const PARITIES: &str = "parities of slow Moore's Nim";

/// Slow Moore's Nim: a move takes one token from each of at least one and at most k nonempty heaps.
///
/// Gurvich and Ho (arXiv:1508.05777) solved the cases below, for k ≥ 2 and n nonempty heaps. The
/// outcome depends only on the parities of the sorted heaps (1 for odd). All even is always a
/// P-position, since the second player can copy. The other P-positions are:
///
/// | n ≤ k | n = k + 1 | n = k + 2 | n = 5, k = 2 | n = 6, k = 3 |
/// |---|---|---|---|---|
/// | none | 11…1 | 01…1 | 00111, 11001, 11110 | 001111, 110011, 111100 |
///
/// For k = 2 and heaps a ≤ b ≤ c, the Grundy value is g = 2((a + b) mod 2) + (b + c) mod 2, and the
/// misère Grundy value is g ⊕ 1 if a = b and g if not. For k = 1 all plays have one length. All else
/// is searched.
///
/// # Examples
/// ```
/// use ungar_rulesets::{Outcome, SlowMooreNim, Solver};
///
/// let mut solver = Solver::new(SlowMooreNim::new(2)?);
/// assert_eq!(solver.outcome(&[1000, 2001, 3001, 4001].into())?.value(), Outcome::P);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SlowMooreNim {
    k: usize,
}

impl SlowMooreNim {
    /// Returns the game in which a move takes from up to `k` heaps.
    ///
    /// # Errors
    /// [`InputError::TooSmall`] if `k` is 0.
    pub fn new(k: usize) -> Result<Self, InputError> {
        InputError::at_least(1, "k", k as u64)?;
        Ok(Self { k })
    }

    /// Returns whether `heaps` is a P-position, if the table covers it.
    fn is_p(&self, heaps: &Heaps) -> Option<bool> {
        let sizes = heaps.nonempty();
        let (n, odd) = (sizes.len(), odd_count(heaps));
        Some(match (n.saturating_sub(self.k), self.k) {
            _ if odd == 0 => true,
            (_, 1) => odd % 2 == 0,
            (0, _) => false,
            (1, _) => odd == n,
            (2, _) => odd == n - 1 && sizes[0].is_multiple_of(2),
            (3, 2) => [0b00111, 0b11001, 0b11110].contains(&parities(sizes)),
            (3, 3) => SIX_HEAP_PATTERNS.contains(&parities(sizes)),
            _ if odd <= self.k => false,
            _ => return None,
        })
    }

    /// Returns the Grundy value and whether the two least of three heaps are equal, if k = 2.
    fn three_heaps(&self, heaps: &Heaps) -> Option<(u64, bool)> {
        let [a, b, c] = heaps.padded().filter(|_| self.k == 2)?;
        Some((parity_value(a, b, c), a == b))
    }
}

fn odd_count(heaps: &Heaps) -> usize {
    heaps.sizes().iter().filter(|&size| size % 2 == 1).count()
}

impl Ruleset for SlowMooreNim {
    type Position = Heaps;

    fn for_each_option<B>(
        &self,
        heaps: &Heaps,
        visit: impl FnMut(&Heaps) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        Cut::One.for_each_set(heaps, 1..=self.k, visit)
    }

    label_by!(display);

    /// In the cases left to the solver, the options are few or the first ones win.
    fn known_solution(&self, heaps: &Heaps, _: &Limits) -> Known<Solution<Heaps>> {
        let nonempty = heaps.nonempty().len();
        if self.is_p(heaps) != Some(false) {
            Ok(None)
        } else if odd_count(heaps) <= self.k {
            solved(PARITIES, Some(take_one(heaps, |_, size| size % 2 == 1)))
        } else if self.k >= 2 && nonempty - self.k == 2 {
            let least = heaps.sizes().len() - nonempty;
            let target = take_one(heaps, |index, size| index == least || size % 2 == 0);
            solved(PARITIES, Some(target))
        } else {
            Ok(None)
        }
    }

    fn known_outcome(&self, heaps: &Heaps, _: &Limits) -> Known<Answer<Outcome>> {
        (self.is_p(heaps)).map_or(Ok(None), |is_p| p_if(PARITIES, is_p))
    }

    fn known_grundy(&self, heaps: &Heaps, _: &Limits) -> Known<Answer<u64>> {
        match self.three_heaps(heaps) {
            Some((value, _)) => proved(PARITIES, value),
            None if self.k == 1 => proved(FIXED_LENGTH, (heaps.total() % 2) as u64),
            None if self.is_p(heaps) == Some(true) => proved(PARITIES, 0),
            None => Ok(None),
        }
    }

    fn known_misere(&self, heaps: &Heaps, _: &Limits) -> Known<Answer<Outcome>> {
        match self.three_heaps(heaps) {
            Some((value, is_tied)) => p_if(PARITIES, value == u64::from(is_tied)),
            None if self.k == 1 => p_if(FIXED_LENGTH, heaps.total() % 2 == 1),
            None => Ok(None),
        }
    }

    fn known_misere_grundy(&self, heaps: &Heaps, _: &Limits) -> Known<Answer<u64>> {
        match self.three_heaps(heaps) {
            Some((value, is_tied)) => proved(PARITIES, value ^ u64::from(is_tied)),
            None if self.k == 1 => proved(FIXED_LENGTH, 1 - (heaps.total() % 2) as u64),
            None => Ok(None),
        }
    }

    fn known_remoteness(&self, heaps: &Heaps, _: &Limits) -> Known<Answer<u64>> {
        match self.k {
            1 => proved(FIXED_LENGTH, narrow(heaps.total())?),
            _ => Ok(None),
        }
    }
}
