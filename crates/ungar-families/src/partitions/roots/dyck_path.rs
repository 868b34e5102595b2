//! Dyck paths, and the weird-run rule of section 4.4.

use std::fmt;
use std::str::FromStr;

use ungar_game::{Outcome, Player};

use crate::Error;
use crate::checks::narrowed;
use crate::partitions::young::blocks::write_blocks;
use crate::partitions::young::partition::Partition;
use crate::text::{Reader, spelled_as_text};

/// A nonempty Dyck path, written `UUDUDD`. One of semilength n + 1 stands for an ideal of the root
/// poset of type Aₙ, and its peaks above height 1 for the maximal roots (section 4.4).
///
/// That ideal is a skew shape λ/δₙ₋₁ in the n × n square. The path is the boundary of λ across the
/// square, with U for east and D for north, between one more U and one more D. All methods take
/// linear time.
///
/// ```
/// use ungar_families::DyckPath;
/// use ungar_game::Player;
///
/// // Example 4.2.
/// let path = DyckPath::new(12, "11,11,11,10,10,6,6,4,3,3,3,1".parse()?)?;
/// assert_eq!(path.to_string(), "UUDUUDDDUDUUDDUUUUDDUDDDUD");
/// assert_eq!(path.pieces(), ["3,3,1".parse()?, "1".parse()?, "4,4,3,3".parse()?]);
/// assert_eq!(path.winner_by_weird_runs(), Player::Atniss);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DyckPath {
    pub(super) n: usize,
    pub(super) shape: Partition,
}

impl DyckPath {
    /// Returns the path of the ideal λ/δₙ₋₁ of type Aₙ, where λ is `shape`.
    /// For a [`RootIdeal`](crate::RootIdeal), use [`dyck_path`](crate::RootIdeals::dyck_path).
    ///
    /// # Errors
    /// [`Error::RowOutOfRange`] unless λ is between δₙ₋₁ and the n × n square, and
    /// [`Error::OutOfRange`] if `n` is 2³² or more.
    pub fn new(n: usize, shape: Partition) -> Result<Self, Error> {
        let side = narrowed("the rank", n, u32::MAX.into())?;
        for (row, part) in (1..).zip(shape.parts().iter().copied().chain([0])) {
            let least = n.saturating_sub(row) as u32;
            let most = if row <= n { side } else { 0 };
            if !(least..=most).contains(&part) {
                return Err(Error::RowOutOfRange {
                    n,
                    row,
                    part,
                    least,
                    most,
                });
            }
        }
        Ok(Self { n, shape })
    }

    /// Returns the number of up steps, which is n + 1.
    pub fn semilength(&self) -> usize {
        self.n + 1
    }

    /// Returns λ.
    pub fn partition(&self) -> &Partition {
        &self.shape
    }

    /// Returns the partitions λ⁽¹⁾, λ⁽²⁾, … of Example 4.2, one for each connected component of the
    /// ideal. The game is the product of theirs, so Eeta wins exactly when she wins each of them in
    /// [Young's lattice](Partition::winner_by_blocks).
    #[doc(alias = "Example 4.2", alias = "decomposition")]
    pub fn pieces(&self) -> Vec<Partition> {
        // Each row from the bottom, as the columns that it takes up outside the staircase.
        let rows: Vec<_> = (0..).zip(self.rising_parts()).collect();
        let components = rows.split(|(start, end)| start == end);
        let piece = |rows: &[(u64, u64)]| {
            let &(offset, _) = rows.first()?;
            Some(Partition::within(
                rows.iter().rev().map(|(_, end)| end - offset),
            ))
        };
        components.filter_map(piece).collect()
    }

    /// Returns the lengths of the ascending run and of the descending run at each peak.
    pub fn runs(&self) -> impl Iterator<Item = (u64, u64)> {
        // Down step k comes after as many up steps as the k-th part from the bottom, plus one.
        let ups = self.rising_parts().chain([self.n as u64]);
        let (mut ups, mut climbed) = (ups.map(|part| part + 1).peekable(), 0);
        std::iter::from_fn(move || {
            let peak = ups.next()?;
            let more_down = std::iter::from_fn(|| ups.next_if_eq(&peak)).count() as u64;
            Some((peak - std::mem::replace(&mut climbed, peak), 1 + more_down))
        })
    }

    /// Returns whether each of the [`runs`](Self::runs) is *weird*: odd and clear of the axis, or
    /// even and touching it.
    #[doc(alias = "Example 4.3")]
    pub fn weird_runs(&self) -> impl Iterator<Item = (bool, bool)> {
        let is_weird = |length: u64, foot: u64| (length % 2 == 1) != (foot == 0);
        let mut height = 0;
        self.runs().map(move |(up, down)| {
            let start = height;
            height = start + up - down;
            (is_weird(up, start), is_weird(down, height))
        })
    }

    /// Returns the winner of the ideal: Atniss exactly when a weird ascending run comes just before
    /// a weird descending run.
    #[doc(alias = "(weird, weird)-avoiding")]
    pub fn winner_by_weird_runs(&self) -> Player {
        Outcome::p_if(self.weird_runs().all(|(up, down)| !(up && down))).winner()
    }

    fn rising_parts(&self) -> impl Iterator<Item = u64> {
        (0..self.n).rev().map(|row| self.shape.part(row).into())
    }
}

impl fmt::Display for DyckPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_blocks(f, self.runs(), ["U", "D"])
    }
}

impl FromStr for DyckPath {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let steps = Reader::whole(text, |reader| match reader.peek() {
            None => Err(reader.unexpected("U")),
            Some(_) => reader.word(['D', 'U'], "U or D"),
        })?;
        u32::try_from(steps.len()).map_err(|_| Error::NumberTooLarge { column: 1 })?;
        let (mut ups, mut parts) = (0, Vec::new());
        for (step, is_up) in (1..).zip(steps) {
            if is_up {
                ups += 1;
            } else if parts.len() < ups {
                parts.push(ups as u32 - 1);
            } else {
                return Err(Error::BelowAxis { step });
            }
        }
        if let height @ 1.. = ups - parts.len() {
            return Err(Error::UnfinishedPath { height });
        }
        parts.pop();
        parts.reverse();
        let (n, shape) = (parts.len(), Partition::from_sorted(parts));
        Ok(Self { n, shape })
    }
}

spelled_as_text!(DyckPath);
