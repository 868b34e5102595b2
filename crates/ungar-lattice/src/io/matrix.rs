//! Square 0/1 matrices, of the covers or of the order, with or without labels.

use super::cells::{Cell, Rows, Separator};
use super::relation::Relation;
use super::text::{bracket_step, line_end, skip_comments, value_start};
use super::{FileError, Format};
use crate::label::{first_repeat, quoted};
use crate::{Error, Hasse, Limits};

/// The least size at which a matrix without labels cannot be a list of pairs.
const MIN_SIZE: usize = 3;

fn bit(cell: &Cell) -> Option<bool> {
    match &*cell.text {
        "0" | "False" | "FALSE" => Some(false),
        "1" | "True" | "TRUE" => Some(true),
        text if text.starts_with(['0', '1']) && text.contains(['.', 'e', 'E']) => {
            let number = text.parse::<f64>().ok();
            number.filter(|&x| x == 0.0 || x == 1.0).map(|x| x == 1.0)
        }
        _ => None,
    }
}

fn are_bits(cells: &[Cell]) -> bool {
    cells.iter().all(|cell| bit(cell).is_some())
}

/// Rows of one width that hold only bits, but perhaps for the first row and the first column.
struct Grid<'a> {
    first_row: Vec<Cell<'a>>,
    /// The first cell of each later row.
    first_column: Vec<Cell<'a>>,
    width: usize,
    /// The row and column of each 1 outside the first row and column.
    ones: Vec<(u32, u32)>,
}

impl<'a> Grid<'a> {
    /// Unless the format `is_named`, returns `None` for a text that may well be in another one.
    #[inline(never)]
    fn read(
        text: &'a str,
        separator: Separator,
        is_named: bool,
        limits: &'a Limits,
    ) -> Result<Option<Self>, FileError> {
        let (mut rows, mut first_row, mut row) =
            (Rows::new(text, separator, limits), Vec::new(), Vec::new());
        let second = rows.next(&mut first_row).and_then(|_| rows.next(&mut row));
        let is_last_choice = is_named && separator == Separator::Spaces;
        // With this many bits in it, the second row is of a matrix even if it is damaged.
        let bits = row.iter().skip(1).filter(|x| bit(x).is_some()).count();
        let fits = second.is_ok() && (bits >= MIN_SIZE || bits > 0 && bits + 1 == row.len());
        if !is_last_choice && !fits {
            return Ok(None);
        }
        let width = if second? { row.len() } else { first_row.len() };
        let mut grid = Self {
            first_row,
            first_column: Vec::new(),
            width,
            ones: Vec::new(),
        };
        while !row.is_empty() {
            let odd = row[1..].iter().find(|cell| bit(cell).is_none());
            if odd.is_some() || row.len() != width {
                let cause = format!(
                    "each row of this matrix must have {width} cells, and its entries must be 0 \
                     or 1"
                );
                return grid
                    .refuse(
                        FileError::syntax(text, odd.unwrap_or(&row[0]).span.start, cause),
                        is_named,
                    )
                    .map(|_| None);
            }
            grid.first_column.push(row[0].clone());
            let ones = (1..width).filter(|&j| bit(&row[j]) == Some(true));
            grid.ones
                .extend(ones.map(|j| (grid.first_column.len() as u32, j as u32)));
            limits
                .check(2 * (size_of_val(&*grid.ones) + size_of_val(&*grid.first_column)) as u64)?;
            if let Err(error) = rows.next(&mut row) {
                return grid.refuse(error, is_named).map(|_| None);
            }
        }
        Ok(Some(grid))
    }

    /// Gives `error` if the text is surely meant as a matrix: no other format has such rows.
    fn refuse(&self, error: FileError, is_named: bool) -> Result<bool, FileError> {
        if is_named || self.width > MIN_SIZE {
            Err(error)
        } else {
            Ok(false)
        }
    }

    /// Finds from the shape which of the first row and column are labels, and reads the rest.
    #[inline(never)]
    fn relate(
        &self,
        text: &str,
        is_named: bool,
        relation: &mut Relation,
    ) -> Result<bool, FileError> {
        let (top, side, width) = (&self.first_row[..], &self.first_column[..], self.width);
        let is_full = top.len() == width;
        // How many more rows than columns there are.
        let (has_header, has_row_labels) = match side.len() as i64 + 1 - width as i64 {
            _ if top.is_empty() => return Ok(is_named),
            0 if is_full && are_bits(top) && are_bits(side) => (false, false),
            0 if is_full || top.len() + 1 == width => (true, true),
            1 if is_full && are_bits(side) => (true, false),
            -1 if is_full && !are_bits(side) && are_bits(&top[1..]) => (false, true),
            _ => {
                let cause = "the matrix is not square; a line that is not one of its rows must \
                             start with `#`";
                return self.refuse(FileError::syntax(text, top[0].span.start, cause), is_named);
            }
        };
        let size = width - usize::from(has_row_labels);
        let is_plain =
            size >= MIN_SIZE || has_header && has_row_labels && (size == 2 || top[0].is_void());
        if !is_named && !is_plain {
            return Ok(false);
        }
        let text_of = |cell: &Cell| cell.text.to_string();
        let labels: Vec<String> = match (has_header, has_row_labels) {
            (true, _) => top[top.len() - size..].iter().map(text_of).collect(),
            (false, true) => top[..1].iter().chain(side).map(text_of).collect(),
            (false, false) => (0..size).map(|x| x.to_string()).collect(),
        };
        if let Some(label) = first_repeat(&labels).cloned() {
            return self.refuse(Error::RepeatedLabel { label }.into(), is_named);
        }
        let mut found = relation.clone();
        labels
            .iter()
            .try_for_each(|label| found.element(label).map(drop))?;
        // With labels on both sides, the rows may come in any order.
        let mut rows: Vec<u32> = (0..size as u32).collect();
        if has_header && has_row_labels {
            let repeated = first_repeat(side.iter().map(|cell| &cell.text));
            for (x, cell) in rows.iter_mut().zip(side) {
                let Some(column) = found
                    .find(&cell.text)
                    .filter(|_| repeated != Some(&cell.text))
                else {
                    let cause = format!(
                        "the matrix needs one row and one column named {}",
                        quoted(&cell.text)
                    );
                    return self.refuse(FileError::syntax(text, cell.span.start, cause), is_named);
                };
                *x = column;
            }
        }
        let is_one = |(cell, _): &(&Cell, u32)| bit(cell) == Some(true);
        let in_top = top.iter().zip(0..).filter(is_one).map(|(_, j)| (0, j));
        let in_side = side.iter().zip(1..).filter(is_one).map(|(_, i)| (i, 0));
        for (i, j) in in_top.chain(in_side).chain(self.ones.iter().copied()) {
            if let Some((i, j)) = i
                .checked_sub(has_header.into())
                .zip(j.checked_sub(has_row_labels.into()))
            {
                found.pair(rows[i as usize], j)?;
            }
        }
        *relation = found;
        Ok(true)
    }
}

/// Reads a matrix laid out in rows and columns. Returns whether `text` is one.
#[inline(never)]
pub(super) fn read(text: &str, is_named: bool, relation: &mut Relation) -> Result<bool, FileError> {
    let limits = relation.remaining();
    for separator in Separator::all_in(text).filter(|&x| x != Separator::Signs) {
        if let Some(grid) = Grid::read(text, separator, is_named, &limits)? {
            return grid.relate(text, is_named, relation);
        }
    }
    Ok(false)
}

/// Reads a matrix without labels whose rows are in brackets, or are strings of digits. Returns
/// whether `text` is one.
pub(super) fn read_packed(
    text: &str,
    is_named: bool,
    relation: &mut Relation,
) -> Result<bool, FileError> {
    let start = value_start(text);
    let has_brackets = text[start..].starts_with(['(', '[', '{']);
    let (mut widths, mut ones) = (vec![0], Vec::new());
    let (mut offset, mut depth) = (start, 0);
    while offset < text.len() {
        let line = text[offset..line_end(text, offset)].trim_end();
        let mut previous = ' ';
        for c in line.chars() {
            let (row, width) = (widths.len() - 1, widths[widths.len() - 1]);
            depth = bracket_step(depth, c);
            match c {
                '0' | '1'
                    if !has_brackets
                        || depth > 0 && !previous.is_ascii_digit() && previous != '.' =>
                {
                    ones.extend((c == '1').then_some((row as u32, width as u32)));
                    widths[row] += 1;
                }
                '0' if previous == '.' => {}
                _ if !has_brackets => return Ok(false),
                ')' | ']' | '}' | ';' => widths.extend((width > 0).then_some(0)),
                // Two rows side by side in no outer brackets are two labels.
                '(' | '[' | '{'
                    if depth == 2
                        || depth == 1
                            && (previous == ' '
                                && line.starts_with(c)
                                && line.matches(c).count() == 1
                                || row + width == 0) => {}
                ' ' | '\t' | ',' | '.' => {}
                _ => return Ok(false),
            }
            previous = c;
        }
        widths.extend((!has_brackets).then_some(0));
        relation.reserve(ones.len() as u64)?;
        offset = skip_comments(text, offset + line.len());
    }
    let size = widths.len() - 1;
    let is_square = depth == 0 && widths[..size].iter().all(|&width| width == size);
    if !is_square || size < if is_named { 1 } else { MIN_SIZE } {
        return Ok(false);
    } else if !is_named && !has_brackets {
        let cause = "these lines could be the rows of a matrix, or lone elements".to_owned();
        return Err(FileError::ambiguous(
            text,
            start,
            cause,
            [Format::Matrix, Format::Pairs],
        ));
    }
    (0..size).try_for_each(|x| relation.element(&x.to_string()).map(drop))?;
    ones.into_iter()
        .try_for_each(|(x, y)| relation.pair(x, y))?;
    Ok(true)
}

/// Writes the matrix of covers as CSV. The `names` are already in quotes where they need them.
pub(super) fn write(hasse: &Hasse, names: &[String], limits: &Limits) -> Result<String, FileError> {
    limits.check(2 * (names.len() as u64).pow(2))?;
    let mut text: String = names.iter().flat_map(|name| [",", name]).collect();
    for (x, name) in names.iter().enumerate() {
        text.extend(["\n", name]);
        let mut above = hasse.up(x).peekable();
        text.extend((0..names.len()).map(|y| above.next_if_eq(&y).map_or(",0", |_| ",1")));
    }
    Ok(text + "\n")
}
