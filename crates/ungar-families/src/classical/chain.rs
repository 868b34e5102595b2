//! Chains.

use std::ops::ControlFlow;

use ungar_game::{
    Answer, Census, Distribution, Known, Limits, Method, Outcome, Solution, Statistic, Theory,
};
use ungar_lattice::{Finite, Joins, MeetSemilattice, Poset};

use crate::Error;
use crate::checks::in_range;
use crate::text::Reader;

const PARITY: Method = Method::theorem("parity in a chain");

/// The chain 0 < 1 < … < n − 1.
///
/// The only move from x is to x − 1, so the game lasts x moves and Eeta wins when x is even.
/// Every value and the census take constant time.
///
/// ```
/// use ungar_families::Chain;
///
/// let chain = Chain::new(1_000_000_000_000)?;
/// let solution = ungar_game::solve(&chain, &999_999_999_999)?;
/// assert_eq!(solution.winning_move(), Some(&999_999_999_998));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Chain {
    n: u64,
}

impl Chain {
    /// Returns the chain with `n` elements.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if `n` is 0.
    pub fn new(n: u64) -> Result<Self, Error> {
        in_range("the number of elements of a chain", n, 1..=u64::MAX)?;
        Ok(Self { n })
    }

    /// Returns the number of elements.
    pub fn n(&self) -> u64 {
        self.n
    }

    /// Reads an element: a number below n.
    ///
    /// # Errors
    /// [`Error::Unexpected`] or [`Error::OutOfRange`].
    pub fn parse_element(&self, text: &str) -> Result<u64, Error> {
        let x = Reader::whole(text, Reader::number)?;
        in_range("an element of this chain", x, 0..=self.n - 1)?;
        Ok(x)
    }
}

impl Poset for Chain {
    type Element = u64;

    fn contains(&self, x: &u64) -> bool {
        *x < self.n
    }

    fn leq(&self, x: &u64, y: &u64) -> bool {
        x <= y
    }

    fn for_each_lower_cover<B>(
        &self,
        x: &u64,
        visit: impl FnMut(&u64) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        x.checked_sub(1).iter().try_for_each(visit)
    }
}

impl MeetSemilattice for Chain {
    fn bottom(&self) -> u64 {
        0
    }

    fn meet(&self, x: &u64, y: &u64) -> u64 {
        *x.min(y)
    }

    fn for_each_ungar_move<B>(
        &self,
        x: &u64,
        visit: impl FnMut(&u64) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.for_each_lower_cover(x, visit)
    }

    fn pop_iterations(&self, x: &u64) -> u64 {
        *x
    }
}

impl Joins for Chain {
    fn join(&self, x: &u64, y: &u64) -> Option<u64> {
        Some(*x.max(y))
    }

    fn for_each_upper_cover<B>(
        &self,
        x: &u64,
        visit: impl FnMut(&u64) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let next = x.checked_add(1).filter(|y| self.contains(y));
        next.iter().try_for_each(visit)
    }
}

impl Finite for Chain {
    fn maximal_elements(&self) -> Vec<u64> {
        vec![self.n - 1]
    }

    fn size_at_least(&self) -> u64 {
        self.n
    }
}

impl Theory for Chain {
    fn known_solution(&self, x: &u64, _: &Limits) -> Known<Solution<u64>> {
        Ok(Some(Solution::new((x % 2 == 1).then(|| x - 1), PARITY)))
    }

    fn known_outcome(&self, x: &u64, _: &Limits) -> Known<Answer<Outcome>> {
        let outcome = Outcome::p_if(x.is_multiple_of(2));
        Ok(Some(Answer::new(outcome, PARITY)))
    }

    fn known_grundy(&self, x: &u64, _: &Limits) -> Known<Answer<u64>> {
        Ok(Some(Answer::new(x % 2, PARITY)))
    }

    fn known_misere(&self, x: &u64, _: &Limits) -> Known<Answer<Outcome>> {
        Ok(Some(Answer::new(Outcome::p_if(x % 2 == 1), PARITY)))
    }

    fn known_remoteness(&self, x: &u64, _: &Limits) -> Known<Answer<u64>> {
        Ok(Some(Answer::new(*x, PARITY)))
    }

    fn known_census(
        &self,
        top: Option<&Self::Element>,
        by: Option<Statistic>,
        _: &Limits,
    ) -> Known<Distribution> {
        let n = top.map_or(self.n, |top| top + 1);
        Ok(by
            .is_none()
            .then(|| Census::new(n, n.div_ceil(2), PARITY).into()))
    }
}
