//! Heaps that may be too many to list one by one.

use std::fmt;
use std::iter::repeat_n;
use std::str::FromStr;

use smallvec::SmallVec;
use ungar_internal::Cursor;

use super::text::{Joined, debug_by_display, items, number, too_large};
use crate::InputError;

/// The most equal heaps that are printed one by one.
const SPELLED_OUT: u64 = 8;

/// A position of a [`Splitting`](crate::Splitting) game: how many heaps there are of each size.
/// Heaps of 0 or 1 have no move, and are dropped.
///
/// The text is the sizes between commas, where `COUNTxSIZE` stands for many equal heaps and `-`
/// for none.
///
/// # Examples
/// ```
/// use ungar_rulesets::Piles;
///
/// let piles: Piles = "7, 1000x2, 1, 7".parse()?;
/// assert_eq!(piles.counts(), [(2, 1000), (7, 2)]);
/// assert_eq!(piles.to_string(), "1000x2,7,7");
/// # Ok::<(), ungar_rulesets::InputError>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piles(SmallVec<[(u64, u64); 2]>);

impl Piles {
    /// Returns each size with its number of heaps, in rising order of size.
    pub fn counts(&self) -> &[(u64, u64)] {
        &self.0
    }

    /// Merges `(size, count)` pairs. A count saturates, and so fails the check on the total.
    fn from_counts(counts: impl IntoIterator<Item = (u64, u64)>) -> Self {
        let mut counts: SmallVec<[(u64, u64); 2]> = counts.into_iter().collect();
        counts.retain(|&mut (size, count)| size > 1 && count > 0);
        counts.sort_unstable();
        counts.dedup_by(|later, earlier| {
            let is_same = later.0 == earlier.0;
            if is_same {
                earlier.1 = earlier.1.saturating_add(later.1);
            }
            is_same
        });
        Self(counts)
    }

    /// Returns the number of tokens, if it fits.
    pub(crate) fn tokens(&self) -> Option<u64> {
        (self.0.iter()).try_fold(0, |sum, &(size, count)| {
            size.checked_mul(count)?.checked_add(sum)
        })
    }

    /// Returns these piles with one heap of `size` replaced by the `(size, count)` `pieces`.
    pub(crate) fn replaced(&self, size: u64, pieces: &[(u64, u64)]) -> Self {
        let rest = (self.0.iter()).map(|&(s, count)| (s, count - u64::from(s == size)));
        Self::from_counts(rest.chain(pieces.iter().copied()))
    }
}

impl FromIterator<u64> for Piles {
    fn from_iter<I: IntoIterator<Item = u64>>(sizes: I) -> Self {
        Self::from_counts(sizes.into_iter().map(|size| (size, 1)))
    }
}

impl<const N: usize> From<[u64; N]> for Piles {
    fn from(sizes: [u64; N]) -> Self {
        sizes.into_iter().collect()
    }
}

impl FromStr for Piles {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let (mut counts, mut heaps) = (Vec::new(), 0u64);
        for item in items(Cursor::new(text)) {
            let (count, size) = match item.split_once('x') {
                Some((count, size)) => (number(count)?, number(size)?),
                None => (1, number(item)?),
            };
            heaps = heaps.checked_add(count).ok_or_else(|| too_large(item))?;
            counts.push((size, count));
        }
        Ok(Self::from_counts(counts))
    }
}

impl fmt::Display for Piles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let items = self.0.iter().flat_map(|&(size, count)| match count {
            ..=SPELLED_OUT => repeat_n(size.to_string(), count as usize),
            _ => repeat_n(format!("{count}x{size}"), 1),
        });
        Joined(items, ",").fmt(f)
    }
}

debug_by_display!(Piles);
