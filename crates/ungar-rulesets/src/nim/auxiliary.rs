//! A selective compound of one Nim heap with two.

use std::ops::ControlFlow::{self, Continue};

use ungar_game::{Answer, Known, Limits, Outcome, Ruleset, Solution};

use crate::shortcut::{label_by, narrow, p_if, proved, solved, unproved};
use crate::{Heaps, Nim, NimHeap, Selective};

const PRODUCT: &str = "P iff a = 0 and b = c";
const BOUNDS: &str = "a + (b ⊕ c) ≤ g ≤ a + b + c";

/// The selective compound of a heap a with Nim on heaps b and c: from `[a, b, c]`, reduce a, or one
/// of b and c, or both a and one of b and c.
///
/// These rules are a reconstruction, from an abstract on "almost disjoint selective compound
/// games". The outcome, a winning move, the misère outcome and the remoteness all follow from
/// the rules for a [`Selective`] compound: the P-positions have a = 0 and b = c.
///
/// The Grundy value g is b ⊕ c if a = 0. Lowering a alone keeps all other options, so each token
/// of a adds at least 1, and a + (b ⊕ c) ≤ g ≤ a + b + c. That settles g when b and c share no
/// bit. Other values are searched, unless you allow [unproved formulas](Self::with_unproved).
///
/// # Examples
/// ```
/// use ungar_rulesets::{AuxiliaryNim, Solver};
///
/// assert_eq!(Solver::new(AuxiliaryNim::new()).grundy(&[1, 2, 82])?.value(), 81);
///
/// let fitted = Solver::new(AuxiliaryNim::new().with_unproved()).grundy(&[900, 700, 700])?;
/// assert_eq!(fitted.to_string(), "2300 (unproved: g = a + b + c for large a)");
/// # Ok::<(), ungar_rulesets::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct AuxiliaryNim {
    unproved: bool,
}

impl AuxiliaryNim {
    /// Returns the game, with proved formulas only.
    pub fn new() -> Self {
        Self::default()
    }

    /// Also uses two formulas that agree with search but have no proof here. With b ≤ c and
    /// j = ⌊log₂ b⌋, they say that g = a + b + c if a ≥ 2ʲ, or if a = 1, b is odd and
    /// c ≥ 2²ʲ⁺¹ − 2ʲ⁺² − 1. Answers that lean on them are marked.
    #[must_use]
    pub fn with_unproved(self) -> Self {
        Self { unproved: true }
    }
}

fn compound(&[a, b, c]: &[u64; 3]) -> (Selective<NimHeap, Nim>, (u64, Heaps)) {
    (Selective::new(NimHeap, Nim), (a, [b, c].into()))
}

impl Ruleset for AuxiliaryNim {
    type Position = [u64; 3];

    fn for_each_option<B>(
        &self,
        &[a, b, c]: &[u64; 3],
        mut visit: impl FnMut(&[u64; 3]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        for left in (0..=a).rev() {
            if left < a {
                visit(&[left, b, c])?;
            }
            (0..b).rev().try_for_each(|b| visit(&[left, b, c]))?;
            (0..c).rev().try_for_each(|c| visit(&[left, b, c]))?;
        }
        Continue(())
    }

    label_by!(commas);

    fn known_solution(&self, heaps: &[u64; 3], _: &Limits) -> Known<Solution<[u64; 3]>> {
        let least = heaps[1].min(heaps[2]);
        let target = [0, least, least];
        solved(PRODUCT, (target != *heaps).then_some(target))
    }

    fn known_outcome(&self, &[a, b, c]: &[u64; 3], _: &Limits) -> Known<Answer<Outcome>> {
        p_if(PRODUCT, a == 0 && b == c)
    }

    fn known_grundy(&self, &[a, b, c]: &[u64; 3], _: &Limits) -> Known<Answer<u64>> {
        if a == 0 || b & c == 0 {
            return proved(BOUNDS, narrow(u128::from(a) + u128::from(b ^ c))?);
        }
        let (b, c) = (b.min(c), b.max(c));
        let (j, total) = (b.ilog2(), Heaps::from([a, b, c]).total());
        let is_c_large = u128::from(c) + (4 << j) + 1 >= 2 << (2 * j);
        if self.unproved && a >= 1 << j {
            unproved("g = a + b + c for large a", narrow(total)?)
        } else if self.unproved && a == 1 && b % 2 == 1 && is_c_large {
            unproved("g = 1 + b + c for odd b and large c", narrow(total)?)
        } else {
            Ok(None)
        }
    }

    fn known_misere(&self, heaps: &[u64; 3], limits: &Limits) -> Known<Answer<Outcome>> {
        let (game, position) = compound(heaps);
        game.known_misere(&position, limits)
    }

    fn known_remoteness(&self, heaps: &[u64; 3], limits: &Limits) -> Known<Answer<u64>> {
        let (game, position) = compound(heaps);
        game.known_remoteness(&position, limits)
    }
}
