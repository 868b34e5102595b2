//! Shapes drawn with their winning nibbles.

use ungar_game::Error;
use ungar_lattice::draw::YoungPicture;

use super::corners::{EMPTY, winning_move};
use super::partition::Partition;
use super::skew_shape::SkewShape;
use super::strict_partition::StrictPartition;

impl Partition {
    /// Returns the Young diagram, with the cells of a winning nibble marked. An Eeta win has none.
    ///
    /// # Errors
    /// [`Error::Draw`] if the diagram is too large to draw.
    ///
    /// # Examples
    /// ```
    /// use ungar_families::Partition;
    ///
    /// let picture = Partition::new([2, 1])?.draw()?;
    /// let lines = [
    ///     "┌───┬───┐",
    ///     "│   │ × │",
    ///     "├───┼───┘",
    ///     "│   │",
    ///     "└───┘",
    /// ];
    /// assert!(picture.to_string().lines().eq(lines));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "Nibble")]
    pub fn draw(&self) -> Result<YoungPicture, Error> {
        let picture = YoungPicture::new(self.rows())?;
        let after = winning_move(self, &EMPTY);
        mark(picture, self.parts(), after)
    }
}

impl SkewShape {
    /// Returns the skew diagram, with the cells of a winning nibble marked. An Eeta win has none.
    ///
    /// # Errors
    /// [`Error::Draw`] if the diagram is too large to draw.
    pub fn draw(&self) -> Result<YoungPicture, Error> {
        let picture = YoungPicture::new(self.rows())?;
        let after = winning_move(self.outer(), self.inner());
        mark(picture, self.outer().parts(), after)
    }
}

impl StrictPartition {
    /// Returns the shifted diagram, with the cells of a winning nibble marked. An Eeta win has none.
    ///
    /// # Errors
    /// [`Error::Draw`] if the diagram is too large to draw.
    pub fn draw(&self) -> Result<YoungPicture, Error> {
        let picture = YoungPicture::new(self.rows())?;
        mark(picture, self.parts(), self.winning_move())
    }
}

/// Marks the rows of `before` that the move to `after`, if there is one, shortens.
fn mark(
    picture: YoungPicture,
    before: &[u32],
    after: Option<impl Into<Partition>>,
) -> Result<YoungPicture, Error> {
    let after: Option<Partition> = after.map(Into::into);
    let is_shortened = |&row: &usize| after.as_ref().is_some_and(|y| y.part(row) < before[row]);
    Ok(picture.with_nibble((0..before.len()).filter(is_shortened))?)
}
