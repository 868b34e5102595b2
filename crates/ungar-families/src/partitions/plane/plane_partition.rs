//! Plane partitions, their corners, and the rule for ranked posets read off their entries.

use std::str::FromStr;

use crate::Error;
use crate::partitions::cells::Cells;
use crate::partitions::young::corners::{EMPTY, corners};
use crate::partitions::young::partition::Partition;
use crate::text::{Reader, spelled_as_text};

/// A plane partition: rows of numbers that fall weakly along each row and each column, written
/// `3,2;1,1`; the empty one is `-`. An entry is the height of a stack of cubes, and is below 2³².
///
/// ```
/// use ungar_families::PlanePartition;
///
/// let stacks: PlanePartition = "3,2;1,0".parse()?;
/// assert_eq!((stacks.size(), stacks.to_string()), (6, "3,2;1".to_owned()));
/// assert!("3,1;2,2".parse::<PlanePartition>().is_err());
/// # Ok::<(), ungar_families::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlanePartition {
    rows: Vec<Partition>,
}

impl PlanePartition {
    /// Returns the plane partition with these rows, dropping zeros.
    ///
    /// # Errors
    /// [`Error::IncreasingEntry`] if a row or a column rises.
    pub fn new<R: IntoIterator<Item = u32>>(
        rows: impl IntoIterator<Item = R>,
    ) -> Result<Self, Error> {
        let mut checked: Vec<Partition> = Vec::new();
        for row in rows {
            let entries: Vec<u32> = row.into_iter().collect();
            let mut left = u32::MAX;
            for (column, &entry) in entries.iter().enumerate() {
                let previous = checked.last().map_or(left, |up| up.part(column).min(left));
                if entry > previous {
                    return Err(Error::IncreasingEntry {
                        row: checked.len() + 1,
                        column: column + 1,
                        entry,
                        previous,
                    });
                }
                left = entry;
            }
            checked.push(Partition::from_sorted(entries));
        }
        Ok(Self::from_nested(checked))
    }

    /// Each row must contain the next.
    pub(super) fn from_nested(rows: impl IntoIterator<Item = Partition>) -> Self {
        let rows = rows.into_iter().take_while(|row| !row.parts().is_empty());
        Self {
            rows: rows.collect(),
        }
    }

    /// Returns the rows, each of which contains the next. None is empty.
    pub fn rows(&self) -> &[Partition] {
        &self.rows
    }

    /// Returns the sum of the entries: the number of cubes.
    pub fn size(&self) -> u64 {
        self.rows.iter().map(Partition::size).sum()
    }

    pub(super) fn row(&self, i: usize) -> &Partition {
        self.rows.get(i).unwrap_or(&EMPTY)
    }

    /// Returns the stacks whose top cube is maximal.
    pub(super) fn corners(&self) -> impl Iterator<Item = (usize, usize)> {
        let in_row = |i| corners(self.row(i), self.row(i + 1)).map(move |j| (i, j));
        (0..self.rows.len()).flat_map(in_row)
    }

    /// Returns the most cubes in a chain that ends on top of a stack.
    pub(super) fn height(&self, (i, j): (usize, usize)) -> u64 {
        (i + j) as u64 + u64::from(self.row(i).part(j))
    }

    /// Removes, by rising rank, each corner that is not good in what is left.
    pub(super) fn winning_move(&self) -> Option<Self> {
        let mut corners: Vec<_> = self.corners().map(|at| (self.height(at), at)).collect();
        corners.sort_unstable();
        let mut rest: Option<Self> = None;
        for (_, corner) in corners {
            if !rest.as_ref().unwrap_or(self).is_good(corner) {
                rest.get_or_insert_with(|| self.clone()).remove(corner);
            }
        }
        rest
    }

    /// The descendants of a corner form three chains, one along each axis.
    fn is_good(&self, (i, j): (usize, usize)) -> bool {
        let entry = |i, j| self.row(i).part(j);
        let top = entry(i, j);
        let in_stack = top - 1 - entry(i + 1, j).max(entry(i, j + 1));
        let in_row = (0..j)
            .rev()
            .take_while(|&j| entry(i, j) == top && entry(i + 1, j) < top);
        let in_column = (0..i)
            .rev()
            .take_while(|&i| entry(i, j) == top && entry(i, j + 1) < top);
        in_stack % 2 == 1 || in_row.count() % 2 == 1 || in_column.count() % 2 == 1
    }
}

/// A site is a row and a column, counting from 0.
impl Cells for PlanePartition {
    type Site = (usize, usize);

    fn add(&mut self, (i, j): (usize, usize)) {
        if i == self.rows.len() {
            self.rows.push(Partition::default());
        }
        self.rows[i].add(j);
    }

    fn remove(&mut self, (i, j): (usize, usize)) {
        self.rows[i].remove(j);
        self.rows.pop_if(|row| row.parts().is_empty());
    }
}

impl FromStr for PlanePartition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::new(Reader::whole(text, |reader| reader.lists(';'))?)
    }
}

spelled_as_text!(PlanePartition, rows split by ";");
