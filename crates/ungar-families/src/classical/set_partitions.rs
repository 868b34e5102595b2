//! The lattice of all partitions of a set.

use std::ops::ControlFlow;

use ungar_game::{
    Answer, BigUint, Distribution, Known, LimitError, Limits, Outcome, Progress, Statistic, Theory,
};
use ungar_lattice::{Finite, Joins, MeetSemilattice, Poset};

use super::coatomic::{NIM_HEAP, by_rank, plays_as_nim_heap};
use super::set_partition::{SetPartition, checked_size};
use crate::Error;
use crate::choices::for_each_proper_choice;

/// The partitions of {1, …, n}, ordered by refinement, with the singletons at the bottom.
///
/// Every finer partition is a meet of lower covers, and so one move away. A partition with k
/// blocks is therefore a Nim heap of n − k tokens, and the bottom is the only Eeta win. No value
/// needs search; the census takes n²/2 operations on big integers, to count the elements.
///
/// ```
/// use ungar_families::SetPartitions;
/// use ungar_lattice::MeetSemilattice;
///
/// let lattice = SetPartitions::new(6)?;
/// assert_eq!(lattice.ungar_moves(&lattice.parse_element("123456")?).len(), 202);
/// assert_eq!(ungar_game::census(&lattice)?.to_string(), "1 Eeta win among 203 elements");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SetPartitions {
    n: u32,
}

impl SetPartitions {
    /// Returns the lattice of partitions of {1, …, `n`}.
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

    /// Reads an element: a [`SetPartition`] of {1, …, n}.
    ///
    /// # Errors
    /// As for [`SetPartition::new`]; [`Error::Unexpected`]; [`Error::WrongSize`].
    pub fn parse_element(&self, text: &str) -> Result<SetPartition, Error> {
        SetPartition::parse_sized(text, self.n)
    }
}

/// Counts the partitions of an `n`-set by rank: the Stirling numbers S(n, n), S(n, n − 1), ….
fn stirling_numbers(n: u32, limits: &Limits) -> Result<Vec<BigUint>, LimitError> {
    // S(n, k) ≥ k^(n − k), so the row has about n²·log₂(n)/2 bits.
    let bytes = u64::from(n).pow(2) * u64::from(n.max(1).ilog2()) / 20;
    let mut sizes = vec![BigUint::from(1u8)];
    for size in 2..=n as usize {
        limits.report(Progress::new("Stirling rows", size as u64, Some(n.into())));
        limits.check(bytes)?;
        sizes.push(BigUint::ZERO);
        // The new element joins one of the blocks, or makes a block of its own.
        for blocks in (2..=size).rev() {
            let (fewer, rest) = sizes.split_at_mut(blocks - 1);
            rest[0] *= blocks;
            rest[0] += &fewer[blocks - 2];
        }
    }
    sizes.reverse();
    Ok(sizes)
}

impl Poset for SetPartitions {
    type Element = SetPartition;

    fn contains(&self, x: &SetPartition) -> bool {
        x.n() == self.n()
    }

    fn leq(&self, x: &SetPartition, y: &SetPartition) -> bool {
        x.refines(y)
    }

    fn for_each_lower_cover<B>(
        &self,
        x: &SetPartition,
        mut visit: impl FnMut(&SetPartition) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        x.blocks().iter().try_for_each(|block| {
            for_each_proper_choice(block.len() - 1, |stays| {
                let others = block[1..].iter().zip(stays);
                visit(&x.splitting_off(
                    others.filter_map(|(&number, stays)| (!stays).then_some(number)),
                ))
            })
        })
    }

    fn label(&self, x: &SetPartition) -> String {
        x.to_string()
    }
}

impl MeetSemilattice for SetPartitions {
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
        x.for_each_refinement(false, visit)
    }

    fn pop(&self, _: &SetPartition) -> SetPartition {
        self.bottom()
    }
}

impl Joins for SetPartitions {
    fn join(&self, x: &SetPartition, y: &SetPartition) -> Option<SetPartition> {
        x.common_coarsening(y)
    }

    fn for_each_upper_cover<B>(
        &self,
        x: &SetPartition,
        visit: impl FnMut(&SetPartition) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        x.for_each_merge(visit)
    }
}

impl Finite for SetPartitions {
    fn maximal_elements(&self) -> Vec<SetPartition> {
        vec![SetPartition::one_block(self.n)]
    }

    fn size_at_least(&self) -> u64 {
        // A set of 26 already has more than 2⁶⁴ partitions.
        let sizes = stirling_numbers(self.n.min(26), &Limits::new()).unwrap_or_default();
        sizes.iter().sum::<BigUint>().try_into().unwrap_or(u64::MAX)
    }
}

impl Theory for SetPartitions {
    plays_as_nim_heap!(SetPartition::rank);

    fn known_census(
        &self,
        top: Option<&Self::Element>,
        by: Option<Statistic>,
        limits: &Limits,
    ) -> Known<Distribution> {
        if top.is_some() || by.is_some_and(|by| by != Statistic::Rank) {
            return Ok(None);
        }
        Ok(Some(by_rank(stirling_numbers(self.n, limits)?)))
    }
}
