//! The elements of the ν-Tamari lattices.

use std::fmt;
use std::str::FromStr;

use crate::Error;
use crate::checks::{MAX_SIZE, in_range};
use crate::text::{Reader, spelled_as_text};

/// A path of one to 10⁷ unit steps north and east, written as its steps `N` and `E`.
///
/// ```
/// let path: ungar_families::catalan::LatticePath = "NEENE".parse()?;
/// assert_eq!((path.north(), path.east()), (2, 3));
/// # Ok::<(), ungar_families::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct LatticePath {
    pub(super) north: u32,
    /// The height of each step east. These never fall.
    pub(super) heights: Vec<u32>,
}

impl LatticePath {
    /// Returns the path with these steps, each `true` for north and `false` for east.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] unless there are from 1 to 10⁷.
    pub fn new(is_north: &[bool]) -> Result<Self, Error> {
        in_range(
            "the number of steps in a path",
            is_north.len() as u64,
            1..=MAX_SIZE,
        )?;
        let (mut north, mut heights) = (0, Vec::new());
        for &is_north in is_north {
            match is_north {
                true => north += 1,
                false => heights.push(north),
            }
        }
        Ok(Self { north, heights })
    }

    /// Returns the number of steps north.
    pub fn north(&self) -> usize {
        self.north as usize
    }

    /// Returns the number of steps east.
    pub fn east(&self) -> usize {
        self.heights.len()
    }
}

impl FromStr for LatticePath {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let upper = text.to_ascii_uppercase();
        Self::new(&Reader::whole(&upper, |reader| {
            reader.word(['E', 'N'], "N or E")
        })?)
    }
}

impl fmt::Display for LatticePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut reached = 0;
        for &height in &self.heights {
            write!(f, "{}E", "N".repeat((height - reached) as usize))?;
            reached = height;
        }
        f.write_str(&"N".repeat((self.north - reached) as usize))
    }
}

spelled_as_text!(LatticePath);
