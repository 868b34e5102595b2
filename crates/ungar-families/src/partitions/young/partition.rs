//! Integer partitions.

use std::str::FromStr;

use crate::Error;
use crate::partitions::cells::Cells;
use crate::text::{Reader, spelled_as_text};

/// An integer partition λ₁ ≥ λ₂ ≥ … ≥ λₖ ≥ 1, written `5,4,2,2`; the empty one is `-`.
///
/// A part is below 2³², and takes four bytes however long it is. `Ord` is the lexicographic order;
/// for containment of diagrams, see [`contains`](Self::contains).
///
/// ```
/// use ungar_families::Partition;
///
/// let shape: Partition = "[5, 4, 2, 2]".parse()?;
/// assert_eq!((shape.size(), shape.to_string()), (13, "5,4,2,2".to_owned()));
/// assert!(shape.contains(&"3,1".parse()?));
/// # Ok::<(), ungar_families::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Partition {
    pub(super) parts: Vec<u32>,
}

impl Partition {
    /// Returns the partition with these parts, dropping trailing zeros.
    ///
    /// # Errors
    /// [`Error::Increasing`] if a part exceeds the one before it.
    pub fn new(parts: impl IntoIterator<Item = u32>) -> Result<Self, Error> {
        let parts: Vec<u32> = parts.into_iter().collect();
        match parts.windows(2).position(|pair| pair[0] < pair[1]) {
            Some(index) => Err(Error::Increasing {
                row: index + 2,
                part: parts[index + 1],
                previous: parts[index],
            }),
            None => Ok(Self::from_sorted(parts)),
        }
    }

    /// `parts` must not increase, and may end in zeros.
    pub(crate) fn from_sorted(mut parts: Vec<u32>) -> Self {
        parts.truncate(parts.partition_point(|&part| part > 0));
        Self { parts }
    }

    /// Returns the parts, largest first. None is zero.
    pub fn parts(&self) -> &[u32] {
        &self.parts
    }

    /// Returns the length of the row numbered `row`, counting from 0, and 0 past the last row.
    #[inline]
    pub(crate) fn part(&self, row: usize) -> u32 {
        self.parts.get(row).copied().unwrap_or(0)
    }

    /// Returns |λ|, the sum of the parts: the rank of λ in Young's lattice.
    pub fn size(&self) -> u64 {
        self.parts.iter().map(|&part| u64::from(part)).sum()
    }

    /// Returns whether the diagram of `other` lies inside this one.
    pub fn contains(&self, other: &Self) -> bool {
        self.parts.len() >= other.parts.len()
            && self.parts.iter().zip(&other.parts).all(|(a, b)| a >= b)
    }

    /// Returns the columns that each row takes up, as half-open ranges `(start, end)` from 0.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = (u64, u64)> + Clone {
        self.parts.iter().map(|&part| (0, u64::from(part)))
    }

    /// Returns the length of the column numbered `column`, counting from 0.
    pub(crate) fn column(&self, column: u32) -> usize {
        self.parts.partition_point(|&part| part > column)
    }

    /// Returns the largest partition inside both diagrams.
    pub(crate) fn intersection(&self, other: &Self) -> Self {
        let rows = self.parts.iter().zip(&other.parts);
        let parts = rows.map(|(&a, &b)| a.min(b)).collect();
        Self { parts }
    }

    /// Returns the smallest partition that contains both diagrams.
    pub(crate) fn union(&self, other: &Self) -> Self {
        let rows = 0..self.parts.len().max(other.parts.len());
        let parts = rows.map(|row| self.part(row).max(other.part(row)));
        Self {
            parts: parts.collect(),
        }
    }

    /// Returns the largest partition whose rows are no longer than `lengths`.
    pub(crate) fn within(lengths: impl Iterator<Item = u64>) -> Self {
        let parts = lengths.scan(u32::MAX, |part, length| {
            *part = length.min(u64::from(*part)) as u32;
            (*part > 0).then_some(*part)
        });
        Self {
            parts: parts.collect(),
        }
    }
}

/// A site is a row, counting from 0.
impl Cells for Partition {
    type Site = usize;

    #[inline]
    fn add(&mut self, row: usize) {
        match self.parts.get_mut(row) {
            Some(part) => *part += 1,
            None => self.parts.push(1),
        }
    }

    #[inline]
    fn remove(&mut self, row: usize) {
        self.parts[row] -= 1;
        self.parts.pop_if(|part| *part == 0);
    }
}

impl FromStr for Partition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::new(Reader::whole(text, Reader::list)?)
    }
}

spelled_as_text!(Partition, parts split by ",");
