//! A chocolate bar.

use std::fmt;
use std::iter::repeat_n;
use std::str::FromStr;

use smallvec::SmallVec;

use crate::position::text::{Joined, Span, debug_by_display};
use crate::{ParameterError, ParseError};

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
    /// [`ParameterError::Increasing`]; [`ParameterError::Empty`] if there is no corner;
    /// [`ParameterError::TooLarge`].
    pub fn new(rows: impl IntoIterator<Item = u64>) -> Result<Self, ParameterError> {
        let mut rows: Vec<u64> = rows.into_iter().collect();
        ParameterError::non_increasing(&rows)?;
        rows.retain(|&row| row > 0);
        let name = "the bar";
        let longest = rows.first().ok_or(ParameterError::Empty { name })?;
        ParameterError::at_most(LONGEST_SIDE, "the length of a row", *longest)?;
        ParameterError::at_most(LONGEST_SIDE, "the number of rows", rows.len() as u64)?;
        Ok(Self::from_rows(rows.iter().map(|&row| row as u16)))
    }

    /// Returns the whole bar of this size.
    ///
    /// # Errors
    /// [`ParameterError::Empty`] if a side is 0; [`ParameterError::TooLarge`].
    pub fn rectangle(rows: u64, columns: u64) -> Result<Self, ParameterError> {
        ParameterError::at_most(LONGEST_SIDE, "the number of rows", rows)?;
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
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = Span::new(text);
        Ok(match text.split_once('x') {
            Some((rows, columns)) => Self::rectangle(rows.number()?, columns.number()?)?,
            None => Self::new(text.numbers::<Vec<u64>>()?)?,
        })
    }
}

impl fmt::Display for Bar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Joined(self.rows(), ",").fmt(f)
    }
}

debug_by_display!(Bar);
