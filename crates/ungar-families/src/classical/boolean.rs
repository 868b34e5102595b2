//! Boolean lattices.

use std::ops::ControlFlow;
use std::str::FromStr;

use ungar_game::{
    Answer, BigUint, Census, Distribution, Known, Limits, Outcome, Statistic, Theory,
};
use ungar_lattice::{Finite, Joins, MeetSemilattice, Poset};

use super::coatomic::{NIM_HEAP, by_rank, plays_as_nim_heap, rank_sizes};
use crate::Error;
use crate::checks::{MAX_SIZE, in_range};
use crate::choices::for_each_proper_choice;
use crate::text::{Reader, spelled_as_text};

/// A finite set of positive integers, written `1,3,4`, or `-` if it is empty.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Subset(Vec<u32>);

impl Subset {
    /// Returns the set of `members`, which may come in any order.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for 0; [`Error::Repeated`].
    pub fn new(members: impl IntoIterator<Item = u32>) -> Result<Self, Error> {
        let mut members: Vec<u32> = members.into_iter().collect();
        members.sort_unstable();
        if let Some(&least) = members.first() {
            in_range("a member of a subset", least, 1..=u32::MAX.into())?;
        }
        match members.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => Err(Error::Repeated { number: pair[0] }),
            None => Ok(Self(members)),
        }
    }

    /// Returns the members in rising order.
    pub fn members(&self) -> &[u32] {
        &self.0
    }

    fn has(&self, number: &u32) -> bool {
        self.0.binary_search(number).is_ok()
    }

    fn union(&self, others: &[u32]) -> Self {
        let mut members = [&self.0, others].concat();
        members.sort_unstable();
        members.dedup();
        Self(members)
    }
}

impl FromStr for Subset {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::new(Reader::whole(text, Reader::list)?)
    }
}

spelled_as_text!(Subset, members split by ",");

/// The subsets of {1, …, n}, ordered by inclusion.
///
/// A move removes any of the members, so a set of r members is a Nim heap of r tokens and the
/// empty set is the only Eeta win. No value or census needs search.
///
/// ```
/// use ungar_families::Boolean;
///
/// let census = ungar_game::census(&Boolean::new(1000)?)?;
/// assert_eq!((census.elements().bits(), census.eeta()), (1001, &1u8.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Boolean {
    n: u32,
}

impl Boolean {
    /// Returns the lattice of subsets of {1, …, `n`}.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if `n` exceeds 10⁷.
    pub fn new(n: usize) -> Result<Self, Error> {
        in_range("the rank of a Boolean lattice", n as u64, 0..=MAX_SIZE)?;
        Ok(Self { n: n as u32 })
    }

    /// Returns n.
    pub fn n(&self) -> usize {
        self.n as usize
    }

    /// Reads an element: a [`Subset`] of {1, …, n}.
    ///
    /// # Errors
    /// As for [`Subset::new`]; [`Error::Unexpected`]; [`Error::OutOfRange`].
    pub fn parse_element(&self, text: &str) -> Result<Subset, Error> {
        let x: Subset = text.parse()?;
        if let Some(&greatest) = x.0.last() {
            in_range("a member of a subset", greatest, 1..=self.n.into())?;
        }
        Ok(x)
    }
}

impl Poset for Boolean {
    type Element = Subset;

    fn contains(&self, x: &Subset) -> bool {
        x.0.last().is_none_or(|&greatest| greatest <= self.n)
    }

    fn leq(&self, x: &Subset, y: &Subset) -> bool {
        x.0.iter().all(|number| y.has(number))
    }

    fn for_each_lower_cover<B>(
        &self,
        x: &Subset,
        mut visit: impl FnMut(&Subset) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        (0..x.0.len()).try_for_each(|i| visit(&Subset([&x.0[..i], &x.0[i + 1..]].concat())))
    }

    fn label(&self, x: &Subset) -> String {
        x.to_string()
    }
}

impl MeetSemilattice for Boolean {
    fn bottom(&self) -> Subset {
        Subset::default()
    }

    fn meet(&self, x: &Subset, y: &Subset) -> Subset {
        Subset(x.0.iter().copied().filter(|number| y.has(number)).collect())
    }

    fn for_each_ungar_move<B>(
        &self,
        x: &Subset,
        mut visit: impl FnMut(&Subset) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut y = Subset::default();
        for_each_proper_choice(x.0.len(), |kept| {
            y.0.clear();
            y.0.extend(
                x.0.iter()
                    .zip(kept)
                    .filter_map(|(number, kept)| kept.then_some(number)),
            );
            visit(&y)
        })
    }

    fn pop(&self, _: &Subset) -> Subset {
        self.bottom()
    }
}

impl Joins for Boolean {
    fn join(&self, x: &Subset, y: &Subset) -> Option<Subset> {
        Some(x.union(&y.0))
    }

    fn for_each_upper_cover<B>(
        &self,
        x: &Subset,
        mut visit: impl FnMut(&Subset) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut absent = (1..=self.n).filter(|number| !x.has(number));
        absent.try_for_each(|number| visit(&x.union(&[number])))
    }
}

impl Finite for Boolean {
    fn maximal_elements(&self) -> Vec<Subset> {
        vec![Subset((1..=self.n).collect())]
    }

    fn size_at_least(&self) -> u64 {
        2u64.saturating_pow(self.n)
    }
}

impl Theory for Boolean {
    plays_as_nim_heap!(|x: &Subset| x.0.len());

    fn known_census(
        &self,
        top: Option<&Self::Element>,
        by: Option<Statistic>,
        limits: &Limits,
    ) -> Known<Distribution> {
        let n = top.map_or(self.n.into(), |top| top.members().len() as u64);
        Ok(Some(match by {
            None => Census::new(BigUint::from(1u8) << n, 1u8, NIM_HEAP).into(),
            Some(Statistic::Rank | Statistic::Descents) => {
                by_rank(rank_sizes(n, |size, r| size * (n + 1 - r) / r, limits)?)
            }
            Some(_) => return Ok(None),
        }))
    }
}
