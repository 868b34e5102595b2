//! The elements of the m-Tamari lattices.

use std::fmt;
use std::str::FromStr;

use crate::Error;
use crate::checks::{MAX_SIZE, in_range};
use crate::text::{Reader, spelled_as_text};

/// An m-ballot path: n ≥ 1 steps `N` and mn ≥ 1 steps `E`, never going below the line from its
/// start to its end. It is written as its steps, from which n and m are read.
///
/// ```
/// let path: ungar_families::BallotPath = "NENEEE".parse()?;
/// assert_eq!((path.n(), path.m()), (2, 2));
/// # Ok::<(), ungar_families::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct BallotPath {
    pub(super) m: u32,
    /// Read each N as m opening brackets, numbered from 0, and each E as a closing one. Entry i
    /// is how many have opened when bracket i closes. So i encloses the brackets up to, but not
    /// including, `ends[i]`, which is a multiple of m.
    pub(super) ends: Vec<u32>,
}

impl BallotPath {
    /// Returns n, the number of steps north.
    pub fn n(&self) -> usize {
        self.ends.len() / self.m()
    }

    /// Returns m, the number of steps east for each step north.
    pub fn m(&self) -> usize {
        self.m as usize
    }
}

/// Returns the number of m-ballot paths of height n, or `u64::MAX` if that is less.
pub(super) fn fuss_catalan_at_least(n: usize, m: usize) -> u64 {
    // The count rises with n, and has overflowed by 40.
    let n = n.min(40);
    let binomial =
        ungar_enum::binomial((m + 1) * n, n, &ungar_game::Limits::new()).unwrap_or_default();
    (binomial / (m * n + 1)).try_into().unwrap_or(u64::MAX)
}

/// Confirms that a path with this many steps east is short enough.
pub(super) fn checked_width(east: usize) -> Result<u32, Error> {
    in_range("nm, the width of a ballot path,", east as u64, 1..=MAX_SIZE)?;
    Ok(east as u32)
}

impl FromStr for BallotPath {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.replace('n', "N").replace('e', "E");
        let is_north = Reader::whole(&text, |reader| reader.word(['E', 'N'], "N or E"))?;
        let north = is_north.iter().filter(|&&is_north| is_north).count();
        let east = is_north.len() - north;
        if east == 0 || !east.is_multiple_of(north) {
            return Err(Error::Unbalanced { north, east });
        }
        let m = checked_width(east)? / north as u32;

        let (mut ends, mut open, mut opened) = (vec![0; east], Vec::new(), 0);
        for (step, is_north) in (1..).zip(is_north) {
            if is_north {
                open.extend(opened..opened + m);
                opened += m;
            } else {
                let bracket = open.pop().ok_or(Error::BelowDiagonal { step })?;
                ends[bracket as usize] = opened;
            }
        }
        Ok(Self { m, ends })
    }
}

impl fmt::Display for BallotPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut east_after = vec![0; self.n()];
        for end in &self.ends {
            east_after[(end / self.m) as usize - 1] += 1;
        }
        east_after
            .into_iter()
            .try_for_each(|east| write!(f, "N{}", "E".repeat(east)))
    }
}

spelled_as_text!(BallotPath);
