//! Partitions into distinct parts, and their shifted diagrams.

use std::str::FromStr;

use ungar_game::{Outcome, Player};

use super::corners::remove_bad_corners;
use super::partition::Partition;
use crate::Error;
use crate::partitions::cells::Cells;
use crate::text::{Reader, spelled_as_text};

/// A partition into distinct parts, written `5,3,2`: an ideal of a
/// [`ShiftedStaircase`](crate::ShiftedStaircase). Each row of its diagram starts one column to the
/// right of the row above.
///
/// ```
/// use ungar_families::StrictPartition;
///
/// let shape = StrictPartition::from_binary_string("10110")?;
/// assert_eq!(shape, "5,3,2".parse()?);
/// assert_eq!(shape.rows().collect::<Vec<_>>(), [(0, 5), (1, 4), (2, 4)]);
/// # Ok::<(), ungar_families::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StrictPartition(pub(super) Partition);

impl StrictPartition {
    /// Returns the strict partition with these parts, dropping trailing zeros.
    ///
    /// # Errors
    /// [`Error::NotDecreasing`] if a part is not less than the one before it.
    pub fn new(parts: impl IntoIterator<Item = u32>) -> Result<Self, Error> {
        let parts: Vec<u32> = parts.into_iter().collect();
        match (1..parts.len()).find(|&row| parts[row] >= parts[row - 1].max(1)) {
            Some(row) => Err(Error::NotDecreasing {
                row: row + 1,
                part: parts[row],
                previous: parts[row - 1],
            }),
            None => Ok(Self(Partition::from_sorted(parts))),
        }
    }

    /// Reads the [binary string](crate::ShiftedStaircase::binary_string) of Figure 5.
    ///
    /// # Errors
    /// [`Error::Unexpected`] for a letter other than `0` and `1`.
    pub fn from_binary_string(text: &str) -> Result<Self, Error> {
        let letters = Reader::whole(text, |reader| reader.word(['0', '1'], "0 or 1"))?;
        let n = u32::try_from(letters.len()).map_err(|_| Error::NumberTooLarge { column: 1 })?;
        let candidates = (1..=n).rev().zip(letters);
        Self::new(candidates.filter_map(|(part, is_one)| is_one.then_some(part)))
    }

    /// Returns the parts, largest first. None is zero.
    pub fn parts(&self) -> &[u32] {
        self.0.parts()
    }

    /// Returns the sum of the parts.
    pub fn size(&self) -> u64 {
        self.0.size()
    }

    /// Returns the columns that each row of the shifted diagram takes up, as half-open ranges
    /// `(start, end)` from 0.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = (u64, u64)> + Clone {
        let rows = self.parts().iter().enumerate();
        rows.map(|(row, &part)| (row as u64, row as u64 + u64::from(part)))
    }

    /// Returns the winner by the corrected form of Conjecture 6.2. Eeta wins exactly when the
    /// [binary string](crate::ShiftedStaircase::binary_string) ends in 0 and, in the letters before
    /// that one, no odd block of 1s comes just before an odd block of 0s.
    ///
    /// This is proved: it is the [rule for ranked posets](ungar_game::solve_ranked) on a shifted
    /// shape. As printed in the paper, the conjecture is false for this string.
    #[doc(alias = "Conjecture 6.2")]
    pub fn winner_by_blocks(&self) -> Player {
        self.outcome_by_blocks().winner()
    }

    pub(super) fn outcome_by_blocks(&self) -> Outcome {
        // The last letter stands for the part 1, so the last block of 0s stops there.
        let mut next = 1;
        let mut blocks_of_ones = self.parts().chunk_by(|&a, &b| a - 1 == b).rev();
        Outcome::p_if(blocks_of_ones.all(|ones| {
            let gap = ones[ones.len() - 1] - std::mem::replace(&mut next, ones[0]);
            gap.checked_sub(1)
                .is_some_and(|zeros| ones.len() % 2 == 0 || zeros % 2 == 0)
        }))
    }

    /// Returns the rows that end in a corner, from the top.
    pub(super) fn corners(&self) -> impl Iterator<Item = usize> {
        (0..self.parts().len()).filter(|&row| self.free_cells(row) > 0)
    }

    /// Returns how many cells of a row have no cell under them or under a cell to their right.
    fn free_cells(&self, row: usize) -> u32 {
        match self.0.part(row + 1) {
            0 => self.0.part(row),
            below => self.0.part(row) - below - 1,
        }
    }

    /// Returns the most cells in a chain that ends in this row.
    pub(super) fn height(&self, row: usize) -> u64 {
        2 * row as u64 + u64::from(self.0.part(row))
    }

    pub(super) fn winning_move(&self) -> Option<Self> {
        // A corner on the diagonal is never good. Any other has two chains of descendants.
        let is_good = |shape: &Self, row: usize| {
            let (above, rest) = shape.parts().split_at(row);
            let in_row = shape.free_cells(row) - 1;
            let ends_here = |&(up, &part): &(usize, &u32)| (part - rest[0]) as usize == row - up;
            let in_column = above.iter().enumerate().rev().take_while(ends_here);
            rest[0] > 1 && (in_row % 2 == 1 || in_column.count() % 2 == 1)
        };
        remove_bad_corners(self, self.corners(), |row| self.height(row), is_good)
    }
}

impl Cells for StrictPartition {
    type Site = usize;

    fn add(&mut self, row: usize) {
        self.0.add(row);
    }

    fn remove(&mut self, row: usize) {
        self.0.remove(row);
    }
}

impl From<StrictPartition> for Partition {
    fn from(strict: StrictPartition) -> Self {
        strict.0
    }
}

impl FromStr for StrictPartition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::new(Reader::whole(text, Reader::list)?)
    }
}

spelled_as_text!(StrictPartition, parts split by ",");
