//! Young diagrams, and their skew and shifted kin.

use std::fmt;
use std::ops::Range;
use std::path::Path;

use bitvec::vec::BitVec;

use super::error::check_size;
use super::labels::{self, Typeset};
use super::scene::{CHOCOLATE, GOLD, MARGIN, Point, Scene, Tile};
use super::svg::Svg;
use super::tikz::Tikz;
use super::{DrawError, FileKind};

const CELL_SIZE: f64 = 24.0;

/// A Young diagram, a skew diagram or a shifted one, drawn as a bar of chocolate with the first row
/// on top. The cells of a nibble are gold and bear a cross.
///
/// It prints as text for a terminal.
///
/// ```
/// use ungar_lattice::draw::YoungPicture;
///
/// // The skew shape (3, 2)/(1), with the corner of its first row marked.
/// let picture = YoungPicture::new([(1, 3), (0, 2)])?.with_nibble([0])?;
/// let lines = [
///     "    ┌───┬───┐",
///     "    │   │ × │",
///     "┌───┼───┼───┘",
///     "│   │   │",
///     "└───┴───┘",
/// ];
/// assert!(picture.to_string().lines().eq(lines));
/// # Ok::<(), ungar_lattice::draw::DrawError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct YoungPicture {
    rows: Vec<Range<usize>>,
    /// For each row, whether its last cell is marked.
    nibbled: BitVec,
}

impl YoungPicture {
    /// The most that the number of rows times the number of columns may be.
    pub const MAX_AREA: usize = 250_000;

    /// Returns the diagram whose rows fill these half-open ranges of columns, counted from 0. Row i
    /// is (0, λᵢ) in a Young diagram, (μᵢ, λᵢ) in a skew one, and (i, i + λᵢ) in a shifted one.
    ///
    /// # Errors
    /// [`DrawError::TooLarge`].
    pub fn new(rows: impl IntoIterator<Item = (u64, u64)>) -> Result<Self, DrawError> {
        let column = |index: u64| usize::try_from(index).unwrap_or(usize::MAX);
        let rows = rows
            .into_iter()
            .map(|(start, end)| column(start)..column(end));
        let rows: Vec<_> = rows.take(Self::MAX_AREA + 1).collect();
        let nibbled = BitVec::repeat(false, rows.len());
        let picture = Self { rows, nibbled };
        let area = picture.rows.len().saturating_mul(picture.columns().max(1));
        check_size(area, Self::MAX_AREA, "cells in the rectangle around it")?;
        Ok(picture)
    }

    /// Marks the last cell of each of these rows, counted from 0.
    ///
    /// # Errors
    /// [`DrawError::NoCell`] if such a row is empty or missing.
    pub fn with_nibble(mut self, rows: impl IntoIterator<Item = usize>) -> Result<Self, DrawError> {
        for row in rows {
            if self.rows.get(row).is_none_or(Range::is_empty) {
                return Err(DrawError::NoCell { row });
            }
            self.nibbled.set(row, true);
        }
        Ok(self)
    }

    /// Returns an SVG document. Each cell is a group of the class `marked` or `plain`.
    pub fn to_svg(&self) -> String {
        Svg(&self.scene(labels::for_svg)).to_string()
    }

    /// Returns a `tikzpicture` to `\input`, which needs no package but `tikz`.
    pub fn to_tikz(&self) -> String {
        Tikz(&self.scene(labels::for_tikz)).to_string()
    }

    /// Writes the picture [whole or not at all](crate::io::write_whole): as SVG to a `.svg` file,
    /// as TikZ to `.tex` or `.tikz`, and as text to `.txt`.
    ///
    /// # Errors
    /// [`DrawError::Extension`]; [`DrawError::File`].
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), DrawError> {
        let kinds: [FileKind<Self>; 4] = [
            ("svg", Self::to_svg),
            ("tex", Self::to_tikz),
            ("tikz", Self::to_tikz),
            ("txt", Self::to_string),
        ];
        super::save(self, path.as_ref(), &kinds)
    }

    fn columns(&self) -> usize {
        let filled = self.rows.iter().filter(|row| !row.is_empty());
        filled.map(|row| row.end).max().unwrap_or(0)
    }

    fn is_marked(&self, row: usize, column: usize) -> bool {
        self.nibbled[row] && column + 1 == self.rows[row].end
    }

    fn scene(&self, typeset: fn(&str) -> Typeset) -> Scene {
        let tile = |(row, column): (usize, usize)| {
            let marked = self.is_marked(row, column);
            let [x, y] = [column, row].map(|index| MARGIN + (index as f64 + 0.5) * CELL_SIZE);
            Tile {
                centre: Point { x, y },
                width: CELL_SIZE,
                height: CELL_SIZE,
                round: false,
                fill: if marked { GOLD } else { CHOCOLATE },
                marked,
                text: typeset(if marked { "×" } else { "" }).source,
            }
        };
        let cells = (self.rows.iter().enumerate())
            .flat_map(|(row, columns)| columns.clone().map(move |column| (row, column)));
        let mut tiles: Vec<Tile> = cells.map(tile).collect();
        // Heavy outlines go on top.
        let marked: Vec<_> = tiles.extract_if(.., |tile| tile.marked).collect();
        tiles.extend(marked);
        let (len, marks) = (tiles.len(), self.nibbled.count_ones());
        Scene {
            title: format!("Young diagram. Cells: {len}. In gold, with a cross: {marks}."),
            width: self.columns() as f64 * CELL_SIZE + 2.0 * MARGIN,
            height: self.rows.len() as f64 * CELL_SIZE + 2.0 * MARGIN,
            lines: Vec::new(),
            tiles,
        }
    }
}

/// Draws the diagram with box characters, ending each line with a newline. With no cell it is `∅`.
impl fmt::Display for YoungPicture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Indexed by which of the four cells at a corner are there: 1 for the north-west,
        // 2 north-east, 4 south-west and 8 south-east.
        const CORNERS: [char; 16] = [
            ' ', '┘', '└', '┴', '┐', '┤', '┼', '┼', '┌', '┼', '├', '┼', '┬', '┼', '┼', '┼',
        ];
        let columns = self.columns();
        if columns == 0 {
            return writeln!(f, "∅");
        }
        // Here rows and columns count from 1, so that there is a border all round.
        let has = |row: usize, column: usize| {
            let cells = self.rows.get(row.wrapping_sub(1));
            cells.is_some_and(|cells| cells.contains(&column.wrapping_sub(1)))
        };
        for row in 0..=self.rows.len() {
            let (mut border, mut middle) = (String::new(), String::new());
            for column in 0..=columns {
                let around = [0, 1, 2, 3].map(|i| has(row + i / 2, column + i % 2));
                let [_, north_east, south_west, south_east] = around;
                border.push(CORNERS[(0..4).map(|i| usize::from(around[i]) << i).sum::<usize>()]);
                border += ["   ", "───"][usize::from(north_east || south_east)];
                middle.push(if south_west || south_east { '│' } else { ' ' });
                let is_marked = south_east && self.is_marked(row, column);
                middle += if is_marked { " × " } else { "   " };
            }
            writeln!(f, "{}", border.trim_end())?;
            if row < self.rows.len() {
                writeln!(f, "{}", middle.trim_end())?;
            }
        }
        Ok(())
    }
}
