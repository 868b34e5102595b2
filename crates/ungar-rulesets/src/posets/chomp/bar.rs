//! A chocolate bar.

use std::fmt;
use std::iter::repeat_n;
use std::str::FromStr;

use smallvec::SmallVec;
use ungar_internal::Cursor;

use crate::InputError;
use crate::position::text::{Joined, debug_by_display, number, numbers};

/// A position of [`Chomp`](crate::Chomp): the lengths of the rows, longest first, counting the
/// poisoned corner. A side may have up to 65,535 squares, and up to 12 rows need no allocation.
///
/// The text is the lengths between commas, or `ROWSxCOLUMNS` for a rectangle.
///
/// # Examples
/// ```
/// use ungar_rulesets::Bar;
///
/// assert_eq!("2x3".parse::<Bar>()?, Bar::new([3, 3])?);
/// assert_eq!(Bar::new([4, 1, 0])?.to_string(), "4,1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bar(SmallVec<[u16; 12]>);

const LONGEST_SIDE: u64 = u16::MAX as u64;

impl Bar {
    /// Returns the bar with these rows, dropping empty ones at the end.
    ///
    /// # Errors
    /// [`InputError::Increasing`]; [`InputError::Empty`] if there is no corner;
    /// [`InputError::TooLarge`].
    pub fn new(rows: impl IntoIterator<Item = u64>) -> Result<Self, InputError> {
        let mut rows: Vec<u64> = rows.into_iter().collect();
        InputError::non_increasing(&rows)?;
        rows.retain(|&row| row > 0);
        let name = "the bar";
        let longest = rows.first().ok_or(InputError::Empty { name })?;
        InputError::at_most(LONGEST_SIDE, "the length of a row", *longest)?;
        InputError::at_most(LONGEST_SIDE, "the number of rows", rows.len() as u64)?;
        Ok(Self::from_rows(rows.iter().map(|&row| row as u16)))
    }

    /// Returns the whole bar of this size.
    ///
    /// # Errors
    /// [`InputError::Empty`] if a side is 0; [`InputError::TooLarge`].
    pub fn rectangle(rows: usize, columns: usize) -> Result<Self, InputError> {
        Self::with_sides(rows as u64, columns as u64)
    }

    fn with_sides(rows: u64, columns: u64) -> Result<Self, InputError> {
        InputError::at_most(LONGEST_SIDE, "the number of rows", rows)?;
        Self::new(repeat_n(columns, rows as usize))
    }

    /// Returns the lengths of the rows. There is at least one, and none is 0.
    pub fn rows(&self) -> &[u16] {
        &self.0
    }

    pub(super) fn from_rows(rows: impl IntoIterator<Item = u16>) -> Self {
        Self(rows.into_iter().take_while(|&row| row > 0).collect())
    }

    /// Returns what is left after a bite at `row` and `column`, counted from 0.
    pub(super) fn bitten(&self, row: usize, column: u16) -> Self {
        let kept = if column == 0 { row } else { self.0.len() };
        let mut rows = SmallVec::from_slice(&self.0[..kept]);
        for length in &mut rows[row..] {
            *length = column.min(*length);
        }
        Self(rows)
    }

    pub(super) fn fits_in(&self, other: &Self) -> bool {
        self.0.len() <= other.0.len() && self.0.iter().zip(&other.0).all(|(a, b)| a <= b)
    }

    pub(super) fn union(&self, other: &Self) -> Self {
        let rows = (0..).map_while(|row| self.0.get(row).max(other.0.get(row)));
        Self::from_rows(rows.copied())
    }

    pub(super) fn transposed(&self) -> Self {
        let height = |column| self.0.partition_point(|&length| length > column) as u16;
        Self::from_rows((0..self.0[0]).map(height))
    }
}

impl FromStr for Bar {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let text = Cursor::new(text);
        match text.split_once('x') {
            Some((rows, columns)) => Self::with_sides(number(rows)?, number(columns)?),
            None => Self::new(numbers::<Vec<u64>>(text)?),
        }
    }
}

impl fmt::Display for Bar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Joined(self.rows(), ",").fmt(f)
    }
}

debug_by_display!(Bar);
