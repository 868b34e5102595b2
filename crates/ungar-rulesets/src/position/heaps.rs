//! Heaps whose order does not matter.

use std::fmt;
use std::iter::successors;
use std::str::FromStr;

use smallvec::{SmallVec, smallvec};
use ungar_game::{LimitError, Limits};
use ungar_internal::Cursor;

use super::text::{Joined, debug_by_display, numbers};
use crate::InputError;

/// The sizes of some heaps, or the cells of some coins, kept in rising order.
///
/// Empty heaps are kept, so a move never changes the number of heaps. The text is the sizes
/// between commas, or `-` for no heap at all.
///
/// # Examples
/// ```
/// use ungar_rulesets::Heaps;
///
/// let heaps: Heaps = "5, 0, 3".parse()?;
/// assert_eq!(heaps, Heaps::from([3, 5, 0]));
/// assert_eq!(heaps.sizes(), [0, 3, 5]);
/// assert_eq!(heaps.to_string(), "0,3,5");
/// # Ok::<(), ungar_rulesets::InputError>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Heaps(SmallVec<[u64; 4]>);

impl Heaps {
    /// Returns the sizes, in rising order.
    pub fn sizes(&self) -> &[u64] {
        &self.0
    }

    /// Returns the sizes that are not 0, in rising order.
    pub(crate) fn nonempty(&self) -> &[u64] {
        &self.0[self.0.partition_point(|&size| size == 0)..]
    }

    /// Returns the sizes with empty heaps added or removed to make `N`, if that can be done.
    pub(crate) fn padded<const N: usize>(&self) -> Option<[u64; N]> {
        let (mut padded, nonempty) = ([0; N], self.nonempty());
        padded[N.checked_sub(nonempty.len())?..].copy_from_slice(nonempty);
        Some(padded)
    }

    /// Returns the largest size, or 0 if there is no heap.
    pub(crate) fn largest(&self) -> u64 {
        self.0.last().copied().unwrap_or(0)
    }

    /// Returns all positions with `count` heaps of at most `largest`, each after those that it
    /// contains.
    pub(crate) fn all(
        count: usize,
        largest: u64,
        limits: &Limits,
    ) -> Result<impl Iterator<Item = Self> + use<>, LimitError> {
        limits.check((count as u64).saturating_mul(4 * size_of::<u64>() as u64))?;
        Ok(successors(Some(Self(smallvec![0; count])), move |heaps| {
            let mut next = heaps.0.clone();
            let index =
                (0..count).find(|&i| next[i] < next.get(i + 1).copied().unwrap_or(largest))?;
            next[index] += 1;
            next[..index].fill(0);
            Some(Self(next))
        }))
    }

    /// Returns the number of tokens.
    pub(crate) fn total(&self) -> u128 {
        self.0.iter().map(|&size| u128::from(size)).sum()
    }

    /// Returns these heaps with the one at `index` lowered to `size`.
    pub(crate) fn lowered(&self, index: usize, size: u64) -> Self {
        let mut sizes = SmallVec::from_slice(&self.0);
        let place = sizes[..index].partition_point(|&other| other <= size);
        sizes.copy_within(place..index, place + 1);
        sizes[place] = size;
        Self(sizes)
    }

    /// Returns these heaps with each size changed by `change`, which is also told its index.
    pub(crate) fn changed(&self, mut change: impl FnMut(usize, u64) -> u64) -> Self {
        let mut sizes = SmallVec::from_slice(&self.0);
        for (index, size) in sizes.iter_mut().enumerate() {
            *size = change(index, *size);
        }
        sizes.sort_unstable();
        Self(sizes)
    }
}

impl FromIterator<u64> for Heaps {
    fn from_iter<I: IntoIterator<Item = u64>>(sizes: I) -> Self {
        let mut sizes: SmallVec<_> = sizes.into_iter().collect();
        sizes.sort_unstable();
        Self(sizes)
    }
}

impl From<&[u64]> for Heaps {
    fn from(sizes: &[u64]) -> Self {
        sizes.iter().copied().collect()
    }
}

impl<const N: usize> From<[u64; N]> for Heaps {
    fn from(sizes: [u64; N]) -> Self {
        sizes.into_iter().collect()
    }
}

impl FromStr for Heaps {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        numbers(Cursor::new(text))
    }
}

impl fmt::Display for Heaps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Joined(self.sizes(), ",").fmt(f)
    }
}

debug_by_display!(Heaps);
