//! What a table of cells means: pairs, lists of covers, or a matrix.
//!
//! Text in columns, lists in brackets and a [`Table`] in memory all come here. A reading stands only
//! if it accounts for every cell.

mod doubts;
mod header;
pub(super) mod heading;
mod matrix;
mod memory;
mod pairs;

use header::{Header, Meaning};
pub(super) use header::{MAX_ROWS, side};
pub use memory::Table;

use super::cells::{Cell, Rows, Visit};
use super::labels::{self, Checks};
use super::relation::Relation;
use super::{FileError, Format, Result};

/// Where a table comes from, which says how much is known about its rows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    /// Lines of text. The first few may be titles, counts or a header.
    Text,
    /// Lists in brackets.
    Brackets,
    Memory,
    /// The first row names the columns.
    Named,
}

struct Sheet<'r, 'a> {
    rows: &'r dyn Rows<'a>,
    source: Source,
    /// The first rows that are not blank, without the blank cells at their ends.
    head: Vec<Vec<Cell<'a>>>,
    /// How many of them could be titles.
    titles: usize,
}

/// Drops the blank cells at the end of `row`.
fn filled<'c, 'a>(row: &'c [Cell<'a>]) -> &'c [Cell<'a>] {
    &row[..row.len() - row.iter().rev().take_while(|x| x.is_blank()).count()]
}

impl<'a> Sheet<'_, 'a> {
    /// Visits the rows that are not blank, from number `first` on.
    fn each(&self, first: usize, has_header: bool, visit: Visit<'_, 'a>) -> Result {
        let mut number = 0;
        self.rows.each(has_header, &mut |row| {
            number += usize::from(!filled(row).is_empty());
            Ok(number <= first || filled(row).is_empty() || visit(filled(row))?)
        })
    }
}

/// Reads `rows` in the format that was named, or else in the one that fits. Returns the format.
pub(super) fn read(rows: &dyn Rows, source: Source, found: &mut Relation) -> Result<Format> {
    let mut head = Vec::new();
    rows.each(false, &mut |row| {
        head.extend(Some(filled(row).to_vec()).filter(|row| !row.is_empty()));
        Ok(head.len() <= MAX_ROWS)
    })?;
    let may_skip = matches!(found.named, None | Some(Format::Table | Format::Matrix));
    let is_title = |row: &&Vec<Cell>| source == Source::Text && heading::is_title(row, found.text);
    let titles = head.iter().take_while(|x| may_skip && is_title(x)).count();
    let sheet = &Sheet {
        rows,
        source,
        head,
        titles,
    };
    let header = Header::find(sheet, found.named);
    let sides = header.as_ref().filter(|x| x.meaning <= Meaning::Ends);
    // The labels of a matrix may be `low` and `high`, but then they name its rows too.
    let may_be_matrix = sides.is_none_or(|header| {
        let (names, row) = (&sheet.head[header.row], sheet.head.get(header.row + 1));
        row.is_some_and(|row| !row[0].is_blank() && names.iter().any(|x| x.text == row[0].text))
    });
    let mut format = Format::Matrix;
    if !found.named.map_or(may_be_matrix, |x| x == format) || !matrix::read(sheet, found)? {
        format = read_elements(sheet, header.as_ref(), found)?;
        let is_printed = source == Source::Brackets;
        labels::check(
            found,
            [Checks::Cells, Checks::Items][usize::from(is_printed)],
        )?;
    }
    found.doubt.take().map_or(Ok(()), Err)?;
    if source == Source::Text && sides.is_none() {
        let data = sheet.head.get(sheet.titles).or(sheet.head.last());
        heading::check_notes(data.map_or(0, |row| row[0].at), found)?;
    }
    Ok(format)
}

/// Reads pairs, or else rows that each give an element and those above it.
fn read_elements(sheet: &Sheet, header: Option<&Header>, found: &mut Relation) -> Result<Format> {
    let (blank, lists) = (found.clone(), Format::AdjacencyList);
    let read = match header {
        _ if found.named == Some(lists) => {
            pairs::read_lists(sheet, (sheet.source == Source::Named).into(), found).map(|_| lists)
        }
        Some(header) => pairs::read_under(sheet, header, found),
        None => pairs::read_plain(sheet, found),
    };
    let is_open = found.doubt.is_some() || !matches!(read, Ok(_) | Err(FileError::Limit(_)));
    let is_open = is_open && sheet.source == Source::Text && found.named.is_none();
    for first in [0, sheet.titles].into_iter().filter(|_| is_open) {
        let mut other = blank.clone();
        if pairs::read_lists(sheet, first, &mut other)? {
            *found = other;
            return Ok(lists);
        }
    }
    read
}
