//! Moore's Nim.

use std::ops::ControlFlow;

use ungar_game::{Answer, Known, Limits, Outcome, Ruleset, Solution};

use super::cuts::{Cut, height};
use super::jm;
use super::plain::REMOTENESS;
use crate::shortcut::{label_by, narrow, p_if, proved, solved};
use crate::{Heaps, InputError, Nim};

const MOORE: &str = "Moore's theorem";
const ALL_IN_REACH: &str = "every heap is in reach";

/// Moore's Nim: a move reduces at least one and at most k heaps, each by any amount.
///
/// Let sⱼ count the heaps with bit j set, let M = Σ (sⱼ mod (k + 1))·(k + 1)ʲ, and let n count the
/// nonempty heaps. Each formula takes time linear in n; what has none is searched.
///
/// | Value | Formula | Source |
/// |---|---|---|
/// | Outcome, winning move | P iff M = 0 | Moore 1910 |
/// | Grundy value | M, if M ≤ 1 | Jenkyns and Mayberry 1980 |
/// | | the [JM formula](crate::HypergraphNim), if n = k + 1 ≥ 3 | the same |
/// | | the number of tokens, if n ≤ k | every smaller total is an option |
/// | Misère outcome | P iff M = 0 and some heap exceeds 1, or M = 1 and none does | below |
/// | Remoteness | 2·tokens / (k + 1) at a P-position | Boros, Gurvich, Makino and Vyalyi, arXiv:2311.02685 |
/// | | 1 if 0 < n ≤ k; 2·(least heap) + 1 if n = k + 1 | the only winning move |
///
/// The remoteness of other N-positions is NP-hard. For k = 1 this is [`Nim`], with all its formulas.
///
/// *Proof for misère play.* Call a heap large if it exceeds 1. With none large, this is the game of
/// taking 1 to k tokens from a pile. If M = 0 and some heap is large then more than k are, so a
/// move leaves one large, and makes M ≠ 0. If M ≠ 0 and more than k are large, win as in normal
/// play. If 1 to k are large, a move can leave only single tokens, in any of k + 1 consecutive
/// numbers or in any number from 0 up; one such number is 1 modulo k + 1. ∎
///
/// # Examples
/// ```
/// use ungar_rulesets::{Heaps, MooreNim, Solver};
///
/// let mut solver = Solver::new(MooreNim::new(2)?);
/// let solution = solver.solve(&[7, 10u64.pow(17), 10u64.pow(18)].into())?;
/// assert_eq!(solution.winning_move(), Some(&Heaps::from([7, 7, 7])));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MooreNim {
    k: usize,
}

impl MooreNim {
    /// Returns the game in which a move reduces up to `k` heaps.
    ///
    /// # Errors
    /// [`InputError::TooSmall`] if `k` is 0.
    pub fn new(k: usize) -> Result<Self, InputError> {
        InputError::at_least(1, "k", k as u64)?;
        Ok(Self { k })
    }

    /// Returns k + 1, or another number above every count of heaps if that overflows.
    fn modulus(&self) -> usize {
        self.k.saturating_add(1)
    }

    /// Returns M if it is 0 or 1.
    fn small_sum(&self, heaps: &Heaps) -> Option<u64> {
        let sizes = heaps.nonempty();
        let digit =
            |bit| sizes.iter().filter(|&size| size >> bit & 1 == 1).count() % self.modulus();
        let bits = sizes.last().map_or(0, |largest| largest.ilog2() + 1);
        let units = digit(0) as u64;
        (units <= 1 && (1..bits).all(|bit| digit(bit) == 0)).then_some(units)
    }

    /// Settles the bits from the top. A heap that has lost a bit may have any lower ones.
    fn winning_move(&self, heaps: &Heaps) -> Option<Heaps> {
        let (mut whole, mut reduced) = (heaps.sizes().to_vec(), Vec::<u64>::new());
        for bit in (0..u64::BITS).rev().map(|place| 1 << place) {
            let excess = whole.iter().filter(|&size| size & bit != 0).count() % self.modulus();
            if excess + reduced.len() >= self.modulus() {
                (reduced.iter_mut().take(self.modulus() - excess)).for_each(|size| *size |= bit);
            } else {
                let losers = whole.extract_if(.., |size| *size & bit != 0).take(excess);
                reduced.extend(losers.map(|size| size & !(bit | (bit - 1))));
            }
        }
        (!reduced.is_empty()).then(|| whole.into_iter().chain(reduced).collect())
    }
}

impl Ruleset for MooreNim {
    type Position = Heaps;

    fn for_each_option<B>(
        &self,
        heaps: &Heaps,
        visit: impl FnMut(&Heaps) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        Cut::Any.for_each_set(heaps, 1..=self.k, visit)
    }

    label_by!(display);

    fn known_solution(&self, heaps: &Heaps, limits: &Limits) -> Known<Solution<Heaps>> {
        match self.k {
            1 => solved(MOORE, Nim.known_move_to_grundy(heaps, 0, limits)?),
            _ => solved(MOORE, self.winning_move(heaps)),
        }
    }

    fn known_outcome(&self, heaps: &Heaps, _: &Limits) -> Known<Answer<Outcome>> {
        p_if(MOORE, self.small_sum(heaps) == Some(0))
    }

    fn known_grundy(&self, heaps: &Heaps, limits: &Limits) -> Known<Answer<u64>> {
        let sizes = heaps.nonempty();
        if self.k == 1 {
            Nim.known_grundy(heaps, limits)
        } else if sizes.len() <= self.k {
            proved(ALL_IN_REACH, narrow(heaps.total())?)
        } else if sizes.len() == self.modulus() {
            let parameters = jm::Parameters::of(sizes, |sizes| height(sizes, 1));
            proved(jm::NAME, narrow(parameters.value())?)
        } else {
            (self.small_sum(heaps)).map_or(Ok(None), |sum| proved(MOORE, sum))
        }
    }

    fn known_move_to_grundy(&self, heaps: &Heaps, grundy: u64, limits: &Limits) -> Known<Heaps> {
        if self.k == 1 {
            return Nim.known_move_to_grundy(heaps, grundy, limits);
        }
        if heaps.nonempty().len() > self.k {
            return Ok(match grundy {
                0 => self.winning_move(heaps),
                _ => None,
            });
        }
        let mut wanted = grundy;
        Ok(Some(heaps.changed(|_, size| {
            let kept = size.min(wanted);
            wanted -= kept;
            kept
        })))
    }

    fn known_misere(&self, heaps: &Heaps, _: &Limits) -> Known<Answer<Outcome>> {
        let all_small = heaps.sizes().iter().all(|&size| size <= 1);
        p_if(MOORE, self.small_sum(heaps) == Some(all_small.into()))
    }

    fn known_remoteness(&self, heaps: &Heaps, limits: &Limits) -> Known<Answer<u64>> {
        let sizes = heaps.nonempty();
        if self.k == 1 {
            Nim.known_remoteness(heaps, limits)
        } else if self.small_sum(heaps) == Some(0) {
            let rounds = heaps.total() / self.modulus() as u128;
            proved(REMOTENESS, narrow(2 * rounds)?)
        } else if sizes.len() <= self.k {
            proved(ALL_IN_REACH, 1)
        } else if sizes.len() == self.modulus() {
            proved(REMOTENESS, narrow(jm::remoteness(sizes[0], false))?)
        } else {
            Ok(None)
        }
    }
}
