//! Text in lines: finding what parts its cells, and so whether it holds chains or a table.

use super::cells::Separator::{self, Delimiter, Digits, Signs, Spaces};
use super::cells::{Cell, Cutter, Rows};
use super::relation::Relation;
use super::table::{self, Source, heading};
use super::text::{line_end, skip_comments};
use super::{FileError, Format, Result, chains};

/// Reads `text` by the separator that splits most of its first rows.
pub(super) fn read<'a>(text: &'a str, found: &mut Relation<'a>) -> Result<Format> {
    // Excel may name its separator on a line of its own.
    let (first, limits) = (skip_comments(text, 0), &found.meter.remaining());
    let names_separator = text[first..].starts_with("sep=") && line_end(text, first) == first + 5;
    let offset = if names_separator { first + 5 } else { 0 };
    let cutter = |separator| Cutter {
        text,
        offset,
        separator,
        limits,
    };
    // The labels of a file may hold any separator that comes after its own.
    let mut separators = Vec::from(['\t', ';', ',', '|'].map(Delimiter));
    separators.push(Spaces);
    if matches!(found.named, None | Some(Format::Pairs | Format::Table)) {
        separators.insert(0, Signs);
    }
    let best = [32, usize::MAX].into_iter().find_map(|len| {
        let counts = Vec::from_iter(separators.iter().map(|&x| split_rows(cutter(x), len)));
        let most = counts.iter().copied().max().filter(|&most| most > 0)?;
        let best = separators.iter().zip(counts).filter(|x| x.1 == most);
        Some(best.map(|(&separator, _)| separator).collect())
    });
    let unparted = [Spaces, Digits][usize::from(found.named == Some(Format::Matrix))];
    let (blank, mut first_error) = (found.clone(), None);
    for separator in best.unwrap_or(vec![unparted]) {
        *found = blank.clone();
        let read = match separator {
            Signs => chains::read(&cutter(Signs), found),
            _ => table::read(&cutter(separator), Source::Text, found),
        };
        match read {
            Ok(_) | Err(FileError::Limit(_)) => return read,
            Err(error) => first_error = first_error.or(Some(error)),
        }
        // `<e>,<a>` is not a chain, and `0,0 0,1` has no three columns. Other errors are final.
        if !matches!(separator, Signs | Delimiter(',' | '|')) {
            break;
        }
    }
    Err(first_error.unwrap_or(FileError::Empty))
}

/// Returns how many of the first `len` rows are split. Words are no evidence for spaces.
fn split_rows(rows: Cutter, mut len: usize) -> usize {
    let is_word = |x: &Cell| x.text.len() > 1 && x.text.chars().all(char::is_alphabetic);
    let is_phrase = |row: &[Cell]| row.len() == 2 && row.iter().all(is_word);
    let is_split = |row: &[Cell], separator: Separator| match separator {
        Signs => row.iter().any(Cell::is_sign),
        Spaces if heading::is_title(row, rows.text) || is_phrase(row) => false,
        _ if row.len() > 2 && row.iter().all(|x| x.text.len() < 2) => true,
        _ => row.iter().filter(|cell| !cell.is_blank()).count() > 1,
    };
    let mut count = 0;
    // If the separator that is chosen meets an error, it will meet it again.
    let _ = rows.each(false, &mut |row| {
        (count, len) = (count + usize::from(is_split(row, rows.separator)), len - 1);
        Ok(len > 0)
    });
    count
}
