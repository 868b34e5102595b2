//! Exact k-Nim.

use std::cmp::Ordering;
use std::ops::ControlFlow;

use ungar_game::{Answer, Known, Limits, Outcome, Ruleset, Solution};

use super::cuts::{Cut, height};
use super::jm;
use crate::shortcut::{label_by, narrow, p_if, proved, solved};
use crate::{Heaps, InputError, Nim};

const HEIGHT: &str = "the Grundy value is the height";

/// Exact k-Nim: a move reduces exactly k heaps, each by any amount.
///
/// With n nonempty heaps, the *height* (the length of the longest play) is the least, over j < k,
/// of ⌊(all but the j largest heaps) / (k − j)⌋. Boros, Gurvich, Ho, Makino and Mursic
/// (arXiv:1508.04484) found the Grundy value when n ≤ 2k:
///
/// - If n < 2k it is the height. The game is then won in one move or over, so the P-positions of
///   misère play are those of value 1.
/// - If n = 2k ≥ 4 it is the [JM formula](crate::HypergraphNim), which also gives a winning move
///   and the remoteness. The P-positions are those whose k + 1 least heaps are equal.
///
/// For k = 1 this is [`Nim`]. All else is searched.
///
/// # Examples
/// ```
/// use ungar_rulesets::{ExactNim, Solver};
///
/// let mut solver = Solver::new(ExactNim::new(2)?);
/// assert_eq!(solver.grundy(&[1_000_000, 2_000_000, 2_000_001].into())?.value(), 2_500_000);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ExactNim {
    k: usize,
}

/// Which theory covers a position.
enum Case {
    Nim,
    Height(u128),
    Jm { least: u64, is_p: bool },
    Open,
}

impl ExactNim {
    /// Returns the game in which a move reduces exactly `k` heaps.
    ///
    /// # Errors
    /// [`InputError::TooSmall`] if `k` is 0.
    pub fn new(k: usize) -> Result<Self, InputError> {
        InputError::at_least(1, "k", k as u64)?;
        Ok(Self { k })
    }

    fn case(&self, heaps: &Heaps) -> Case {
        let sizes = heaps.nonempty();
        match sizes.len().cmp(&self.k.saturating_mul(2)) {
            _ if self.k == 1 => Case::Nim,
            Ordering::Less => Case::Height(height(sizes, self.k)),
            Ordering::Equal => Case::Jm {
                least: sizes[0],
                is_p: sizes[0] == sizes[self.k],
            },
            Ordering::Greater => Case::Open,
        }
    }

    /// Returns an option of a lower height, when fewer than 2k heaps are nonempty.
    ///
    /// A token from each of the k largest heaps lowers the height by 1, all their tokens lower it
    /// to 0, and one token lowers it by at most 1. So bisect on how many more are taken.
    fn move_to_height(&self, heaps: &Heaps, target: u64) -> Heaps {
        let untouched = heaps.sizes().len() - self.k;
        let after = |mut extra: u128| {
            heaps.changed(|index, size| {
                if index < untouched {
                    return size;
                }
                let taken = extra.min((size - 1).into());
                extra -= taken;
                size - 1 - taken as u64
            })
        };
        let (mut low, mut high) = (0, heaps.total());
        while low < high {
            let middle = low.midpoint(high);
            if height(after(middle).sizes(), self.k) > target.into() {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        after(low)
    }
}

impl Ruleset for ExactNim {
    type Position = Heaps;

    fn for_each_option<B>(
        &self,
        heaps: &Heaps,
        visit: impl FnMut(&Heaps) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        Cut::Any.for_each_set(heaps, self.k..=self.k, visit)
    }

    label_by!(display);

    fn known_solution(&self, heaps: &Heaps, _: &Limits) -> Known<Solution<Heaps>> {
        let level = |size| jm::level_largest(heaps, self.k, size);
        match self.case(heaps) {
            Case::Height(height) => solved(HEIGHT, (height > 0).then(|| level(0))),
            Case::Jm { least, is_p } => solved(jm::NAME, (!is_p).then(|| level(least))),
            Case::Nim | Case::Open => Ok(None),
        }
    }

    fn known_outcome(&self, heaps: &Heaps, _: &Limits) -> Known<Answer<Outcome>> {
        match self.case(heaps) {
            Case::Height(height) => p_if(HEIGHT, height == 0),
            Case::Jm { is_p, .. } => p_if(jm::NAME, is_p),
            Case::Nim | Case::Open => Ok(None),
        }
    }

    fn known_grundy(&self, heaps: &Heaps, limits: &Limits) -> Known<Answer<u64>> {
        match self.case(heaps) {
            Case::Nim => Nim.known_grundy(heaps, limits),
            Case::Height(height) => proved(HEIGHT, narrow(height)?),
            Case::Jm { .. } => {
                let parameters = jm::Parameters::of(heaps.nonempty(), |x| height(x, self.k));
                proved(jm::NAME, narrow(parameters.value())?)
            }
            Case::Open => Ok(None),
        }
    }

    fn known_move_to_grundy(&self, heaps: &Heaps, grundy: u64, limits: &Limits) -> Known<Heaps> {
        match self.case(heaps) {
            Case::Nim => Nim.known_move_to_grundy(heaps, grundy, limits),
            Case::Height(1..) => Ok(Some(self.move_to_height(heaps, grundy))),
            _ => Ok(None),
        }
    }

    fn known_misere(&self, heaps: &Heaps, limits: &Limits) -> Known<Answer<Outcome>> {
        match self.case(heaps) {
            Case::Nim => Nim.known_misere(heaps, limits),
            Case::Height(height) => p_if(HEIGHT, height == 1),
            Case::Jm { .. } | Case::Open => Ok(None),
        }
    }

    fn known_remoteness(&self, heaps: &Heaps, limits: &Limits) -> Known<Answer<u64>> {
        match self.case(heaps) {
            Case::Nim => Nim.known_remoteness(heaps, limits),
            Case::Height(height) => proved(HEIGHT, (height > 0).into()),
            Case::Jm { least, is_p } => proved(jm::NAME, narrow(jm::remoteness(least, is_p))?),
            Case::Open => Ok(None),
        }
    }
}
