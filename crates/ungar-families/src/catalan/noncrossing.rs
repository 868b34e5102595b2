//! The lattice of noncrossing partitions.

use std::ops::ControlFlow;

use ungar_enum::Sequence;
use ungar_game::{Answer, Census, Distribution, Known, Limits, Outcome, Statistic, Theory};
use ungar_lattice::{Finite, Joins, MeetSemilattice, Poset};

use super::ballot_path::fuss_catalan_at_least;
use crate::Error;
use crate::classical::SetPartition;
use crate::classical::coatomic::{NIM_HEAP, by_rank, plays_as_nim_heap, rank_sizes};
use crate::classical::set_partition::checked_size;
use crate::series_census::from_series;

/// The noncrossing partitions of {1, …, n}, ordered by refinement, with the singletons at the
/// bottom.
///
/// As in [`SetPartitions`](crate::SetPartitions), every smaller element is one move away, so a
/// partition with k blocks is a Nim heap of n − k tokens and the bottom is the only Eeta win.
///
/// ```
/// use ungar_families::Noncrossing;
/// use ungar_lattice::Joins;
///
/// let lattice = Noncrossing::new(4)?;
/// let (x, y) = (lattice.parse_element("13|2|4")?, lattice.parse_element("1|24|3")?);
/// assert_eq!(lattice.join(&x, &y).unwrap().to_string(), "1,2,3,4");
/// assert!(lattice.parse_element("13|24").is_err());
/// # Ok::<(), ungar_families::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Noncrossing {
    n: u32,
}

impl Noncrossing {
    /// Returns the lattice of noncrossing partitions of {1, …, `n`}.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if `n` exceeds 10⁷.
    pub fn new(n: usize) -> Result<Self, Error> {
        checked_size(n).map(|n| Self { n })
    }

    /// Returns n.
    pub fn n(&self) -> usize {
        self.n as usize
    }

    /// Reads an element: a [`SetPartition`] of {1, …, n} that is noncrossing.
    ///
    /// # Errors
    /// As for [`SetPartitions::parse_element`](crate::SetPartitions::parse_element);
    /// [`Error::Crossing`].
    pub fn parse_element(&self, text: &str) -> Result<SetPartition, Error> {
        let x = SetPartition::parse_sized(text, self.n)?;
        match x.crossing() {
            Some(witness) => Err(Error::Crossing { witness }),
            None => Ok(x),
        }
    }
}

impl Poset for Noncrossing {
    type Element = SetPartition;

    fn contains(&self, x: &SetPartition) -> bool {
        x.n() == self.n() && x.crossing().is_none()
    }

    fn leq(&self, x: &SetPartition, y: &SetPartition) -> bool {
        x.refines(y)
    }

    fn for_each_lower_cover<B>(
        &self,
        x: &SetPartition,
        mut visit: impl FnMut(&SetPartition) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        for block in x.blocks() {
            for end in 1..block.len() {
                for start in 1..=end {
                    visit(&x.splitting_off(block[start..=end].iter().copied()))?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn label(&self, x: &SetPartition) -> String {
        x.to_string()
    }
}

impl MeetSemilattice for Noncrossing {
    fn bottom(&self) -> SetPartition {
        SetPartition::singletons(self.n)
    }

    fn meet(&self, x: &SetPartition, y: &SetPartition) -> SetPartition {
        x.common_refinement(y)
    }

    fn for_each_ungar_move<B>(
        &self,
        x: &SetPartition,
        visit: impl FnMut(&SetPartition) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        x.for_each_refinement(true, visit)
    }

    fn pop(&self, _: &SetPartition) -> SetPartition {
        self.bottom()
    }
}

impl Joins for Noncrossing {
    fn join(&self, x: &SetPartition, y: &SetPartition) -> Option<SetPartition> {
        Some(x.common_coarsening(y)?.uncrossed())
    }

    fn for_each_upper_cover<B>(
        &self,
        x: &SetPartition,
        mut visit: impl FnMut(&SetPartition) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        x.for_each_merge(|y| match y.crossing() {
            Some(_) => ControlFlow::Continue(()),
            None => visit(y),
        })
    }
}

impl Finite for Noncrossing {
    fn maximal_elements(&self) -> Vec<SetPartition> {
        vec![SetPartition::one_block(self.n)]
    }

    fn size_at_least(&self) -> u64 {
        fuss_catalan_at_least(self.n(), 1)
    }
}

impl Theory for Noncrossing {
    plays_as_nim_heap!(SetPartition::rank);

    fn known_census(
        &self,
        top: Option<&Self::Element>,
        by: Option<Statistic>,
        limits: &Limits,
    ) -> Known<Distribution> {
        let n = u64::from(self.n);
        let narayana = |size: &_, r| size * ((n - r) * (n - r + 1)) / (r * (r + 1));
        match (top, by) {
            (None, None) => from_series(|| {
                let catalan = Sequence::Tamari.total(self.n(), limits)?;
                Ok(Census::new(catalan, 1u8, NIM_HEAP).into())
            }),
            (None, Some(Statistic::Rank)) => Ok(Some(by_rank(rank_sizes(
                n.saturating_sub(1),
                narayana,
                limits,
            )?))),
            _ => Ok(None),
        }
    }
}
