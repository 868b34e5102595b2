//! Lines of numbers: a table of n and a(n), one column, or a list that has been wrapped.

use super::number::{NO_GROUPS, integer, is_grouped};
use super::source::Row;
use super::{Reader, Terms};
use crate::error::Error;

/// A list that is wrapped without commas at the ends of its lines has at least this many terms on each.
const WRAPPED_WIDTH: usize = 4;

impl<'a> Reader<'a> {
    pub(super) fn rows(&self, body: &'a str, in_brackets: bool) -> Result<Terms, Error> {
        let mut lines: Vec<Row> = body
            .lines()
            .map(Row::new)
            .skip_while(Row::is_blank)
            .collect();
        while lines.pop_if(|line| line.is_blank()).is_some() {}
        let margin = margin(&lines);
        for line in lines.iter_mut().filter(|line| !line.is_blank()) {
            line.cells.drain(..margin);
        }
        let rows: Vec<&Row> = lines.iter().filter(|line| !line.is_blank()).collect();
        let Some((last, before)) = rows.split_last() else {
            return self.list(&[]);
        };
        let names = self.column_names(margin);
        let is_continued = before.iter().all(|row| row.is_open && row.separator == ',');
        if before.is_empty() || in_brackets && is_continued {
            return self.wrapped(&rows);
        }
        // Indices with nothing after their separators are a table that has lost its terms.
        let is_emptied = rows[0].is_open
            && (names.len() > 1
                || (last.is_open || !is_continued) && counts(rows.iter().map(|row| row.cells[0])));
        if rows.iter().all(|row| row.cells.len() == 1) && !is_emptied {
            return self.column(&lines);
        }
        let width = rows[0].cells.len();
        let counts_down_the_side =
            rows.len() > 2 && counts(rows[..3].iter().map(|row| row.cells[0]));
        let is_grid = rows
            .iter()
            .all(|row| row.cells.len() == width && row.is_open == last.is_open);
        let has_index_row = width == rows[1].cells.len() && counts(rows[0].cells.iter().copied());
        let is_wide = before.iter().all(|row| row.cells.len() >= WRAPPED_WIDTH);
        let is_list = match (is_continued, in_brackets) {
            (true, _) => !last.is_open || width > 2 && !is_grid,
            (false, true) => is_wide,
            (false, false) => is_wide && !is_grid && !has_index_row,
        };
        match is_list && !counts_down_the_side && names.len() < 2 {
            true => self.wrapped(&rows),
            false => self.table(&rows, &names),
        }
    }

    /// Returns the cells of the last heading that has words, unless it may be one phrase.
    fn column_names(&self, margin: usize) -> Vec<&'a str> {
        let mut headings = self.headings.iter().rev();
        let heading = headings.find(|heading| heading.text.contains(char::is_alphanumeric));
        let is_columns = |heading: &&&Row| heading.separator != ' ' || heading.cells.len() == 2;
        let cells = heading
            .filter(is_columns)
            .map_or(&[][..], |heading| &heading.cells);
        let blanks = cells.iter().take(margin).take_while(|cell| cell.is_empty());
        cells[blanks.count()..].to_vec()
    }

    fn column(&self, lines: &[Row<'a>]) -> Result<Terms, Error> {
        // An empty line is a missing term, unless there is one after every term.
        let is_spaced = (0..)
            .zip(lines)
            .all(|(i, line)| line.is_blank() == (i % 2 == 1));
        if self.follows_gap && !is_spaced {
            let expected = "no empty line, which could be a missing term, above the first term";
            return Err(self.source.fault(lines[0].text, expected));
        }
        let lines = lines.iter().step_by(if is_spaced { 2 } else { 1 });
        let cell = |line: &Row<'a>| line.cells.first().copied().unwrap_or_default();
        self.list(&lines.map(cell).collect::<Vec<_>>())
    }

    fn wrapped(&self, rows: &[&Row<'a>]) -> Result<Terms, Error> {
        // In a list without spaces, 1,234 is two terms. Among terms that are set apart, it may be one.
        let words = rows.iter().flat_map(|row| row.text.split_whitespace());
        let words: Vec<&str> = words.map(|word| word.trim_matches([',', '"'])).collect();
        let mut joined = words.iter().filter(|word| word.contains(','));
        if words.len() > 1
            && joined.clone().all(|word| is_grouped(word))
            && let Some(word) = joined.next()
        {
            return Err(self.source.fault(word, NO_GROUPS));
        }
        self.list(&Vec::from_iter(
            rows.iter().flat_map(|row| row.cells.iter().copied()),
        ))
    }

    fn table(&self, rows: &[&Row<'a>], names: &[&str]) -> Result<Terms, Error> {
        let (has_row_numbers, names) = match names {
            ["", names @ ..] if names.len() == 2 => (true, names),
            _ => (names.len() == 2, names),
        };
        let is_numbered = has_row_numbers
            && rows.iter().all(|row| row.cells.len() == 3)
            && matches!(rows[0].cells[0], "0" | "1")
            && counts(rows.iter().map(|row| row.cells[0]));
        let is_index = |name: &&str| {
            ["n", "index"]
                .iter()
                .any(|each| name.eq_ignore_ascii_case(each))
        };
        let is_swapped = matches!(names, [first, second] if is_index(second) && !is_index(first) && !first.is_empty());
        if rows[0].cells.len() == 1 && !rows[0].is_open && rows[1].cells.len() == 1 {
            let odd = rows
                .iter()
                .find(|row| row.cells.len() > 1)
                .unwrap_or(&rows[0]);
            let is_one_term = is_grouped(odd.text.trim());
            let expected = if is_one_term {
                NO_GROUPS
            } else {
                "one term on each line"
            };
            return Err(self.source.fault(odd.text, expected));
        }
        self.indexed_by(rows.iter().map(|row| {
            let (first, second) = match is_numbered {
                true => (row.cells[1], row.cells[2]),
                false => self.pair(row)?,
            };
            Ok(if is_swapped {
                (second, first)
            } else {
                (first, second)
            })
        }))
    }

    pub(super) fn pair(&self, row: &Row<'a>) -> Result<(&'a str, &'a str), Error> {
        match row.cells[..] {
            [index, term] => Ok((index, term)),
            [index] if row.is_open => Ok((index, &index[..0])),
            [] | [_] => Err(self.source.fault(row.text, "two numbers, n and a(n)")),
            _ => {
                let expected =
                    "only two numbers, n and a(n) (put a list of several lines in brackets)";
                Err(self.source.fault(row.text, expected))
            }
        }
    }
}

/// Returns how many columns at the left are empty in all of several rows.
fn margin(lines: &[Row]) -> usize {
    let rows = lines.iter().filter(|line| !line.is_blank());
    let blanks = |row: &Row| row.cells.iter().take_while(|cell| cell.is_empty()).count();
    rows.map(blanks)
        .min()
        .filter(|_| lines.len() > 1)
        .unwrap_or(0)
}

/// Returns whether the cells hold consecutive integers.
fn counts<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let numbers: Result<Vec<_>, _> = cells.map(integer).collect();
    numbers.is_ok_and(|numbers| numbers.windows(2).all(|pair| &pair[0] + 1 == pair[1]))
}
