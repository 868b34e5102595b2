//! Boundary paths, their blocks, and Theorem 1.5.

use std::fmt;

use ungar_game::{Method, Outcome, Player};

use super::partition::Partition;
use super::skew_shape::SkewShape;
use crate::Error;

pub(super) const THEOREM_1_5: Method = Method::theorem("Theorem 1.5");

impl Partition {
    /// Returns the blocks of [`path`](Self::path) in pairs (a, b), one for each piece EᵃNᵇ.
    /// The pieces match the corners, from southwest to northeast.
    ///
    /// ```
    /// let shape: ungar_families::Partition = "5,4,2,2".parse()?;
    /// assert_eq!(shape.path().to_string(), "EENNEENEN");
    /// assert_eq!(shape.blocks().collect::<Vec<_>>(), [(2, 2), (2, 1), (1, 1)]);
    /// # Ok::<(), ungar_families::Error>(())
    /// ```
    #[doc(alias = "L-path")]
    pub fn blocks(&self) -> impl Iterator<Item = (u64, u64)> {
        let mut column = 0;
        self.parts.chunk_by(u32::eq).rev().map(move |rows| {
            let east = rows[0] - std::mem::replace(&mut column, rows[0]);
            (east.into(), rows.len() as u64)
        })
    }

    /// Returns path(λ), the southeast boundary of the diagram, to print as a word in `E` and `N`.
    #[doc(alias = "boundary")]
    pub fn path(&self) -> impl fmt::Display {
        fmt::from_fn(|f| write_blocks(f, self.blocks(), ["E", "N"]))
    }

    /// Returns the winner by Theorem 1.5: Atniss exactly when, in [`path`](Self::path), an odd
    /// block of east steps comes just before an odd block of north steps.
    #[doc(alias = "Theorem 1.5")]
    pub fn winner_by_blocks(&self) -> Player {
        self.outcome_by_blocks().winner()
    }

    pub(super) fn outcome_by_blocks(&self) -> Outcome {
        Outcome::p_if(
            self.blocks()
                .all(|(east, north)| east % 2 == 0 || north % 2 == 0),
        )
    }
}

impl SkewShape {
    /// Returns the winner on λ/μ by Theorem 1.5: it is [that of λ](Partition::winner_by_blocks),
    /// provided that μ ≤ δₙ and δₙ₊₁ ≤ λ for some staircase δₙ = (n, …, 2, 1), or μ is empty.
    /// [`YoungInterval`](crate::YoungInterval) solves every skew shape.
    ///
    /// # Errors
    /// [`Error::NotDeep`] if there is no such n.
    ///
    /// # Examples
    /// ```
    /// use ungar_families::SkewShape;
    /// use ungar_game::Player;
    ///
    /// assert_eq!("5,4,2,2/3,1".parse::<SkewShape>()?.winner_by_blocks()?, Player::Atniss);
    /// assert_eq!("6,4,2,2/3,1".parse::<SkewShape>()?.winner_by_blocks()?, Player::Eeta);
    /// assert!("2/1".parse::<SkewShape>()?.winner_by_blocks().is_err());
    /// # Ok::<(), ungar_families::Error>(())
    /// ```
    #[doc(alias = "Theorem 1.5", alias = "Example 1.6")]
    pub fn winner_by_blocks(&self) -> Result<Player, Error> {
        check_depth(self.outer(), self.inner())?;
        Ok(self.outer().winner_by_blocks())
    }
}

/// Checks the hypothesis of Theorem 1.5.
pub(super) fn check_depth(outer: &Partition, inner: &Partition) -> Result<(), Error> {
    let reach = |shape: &Partition, row: usize| row as u64 + u64::from(shape.part(row));
    let Some(n) = (0..inner.parts.len()).map(|row| reach(inner, row)).max() else {
        return Ok(());
    };
    // The first empty row ends the search, however large n is.
    let mut rows = (0..=outer.parts.len()).take_while(|&row| row as u64 <= n);
    match rows.find(|&row| reach(outer, row) <= n) {
        Some(row) => Err(Error::NotDeep { n, row: row + 1 }),
        None => Ok(()),
    }
}

/// Writes the two `letters` in turn, each as often as the pairs of `blocks` say.
pub(crate) fn write_blocks(
    f: &mut fmt::Formatter<'_>,
    blocks: impl Iterator<Item = (u64, u64)>,
    letters: [&str; 2],
) -> fmt::Result {
    let mut runs = blocks.flat_map(|(first, second)| [first, second].into_iter().zip(letters));
    runs.try_for_each(|(length, letter)| (0..length).try_for_each(|_| f.write_str(letter)))
}
