//! The rows above the data: titles, counts and notes, and whether they are what they seem.

use std::cmp::Ordering::{Equal, Greater, Less};

use hashbrown::HashSet;

use super::header::{BOTTOM, TOP, is_rule, side};
use crate::io::cells::{Cell, Kind};
use crate::io::labels::{has_word, is_plain, kind};
use crate::io::relation::Relation;
use crate::io::text::{is_among, line_end, words};
use crate::io::{FileError, Format, Result};
use crate::label::quoted;

/// Whether `row` is a line of prose in `text`, or a line drawn under one.
pub(in crate::io) fn is_title(row: &[Cell], text: &str) -> bool {
    let is_spaced = |x: &Cell| text[row[0].at..x.at].trim_end_matches(' ') == row[0].text;
    let words = row.iter().filter(|x| x.is_bare() && has_word(&x.text));
    match row {
        // Matlab and Julia announce a matrix.
        [_, x] if x.is_bare() && (x.text == "=" || x.text.ends_with("}:")) => true,
        [only] if is_rule(row) => only.text.len() > 3,
        [only] => only.is_bare() && only.text.contains(' ') && has_word(&only.text),
        [_, next, .., last] => is_spaced(next) && words.count() > 1 && !last.text.ends_with('}'),
        _ => false,
    }
}

pub(super) fn whole(row: &[Cell]) -> String {
    let cells = Vec::from_iter(row.iter().take(40).map(|x| &*x.text));
    quoted(cells.join(" ").trim())
}

fn ask(row: &[Cell], found: &Relation) -> FileError {
    let cause = "could be a title or a header over pairs that go from lower to upper, or else data";
    let is_list = row.len() > 2 && !row.iter().any(Cell::is_sign);
    let data = [Format::Pairs, Format::AdjacencyList][usize::from(is_list)];
    found.ask(
        row[0].at,
        format!("{} {cause}", whole(row)),
        [Format::Table, data],
    )
}

/// Skips `rows`, unless one counts more elements than the file names. Doubts the `odd` row.
fn skip(rows: &[Vec<Cell>], odd: Option<&Vec<Cell>>, found: &mut Relation) -> Result {
    for row in rows {
        let (n, is_count) = (row[0].number(), row.iter().all(|x| x.number().is_some()));
        if is_count && n > Some(found.labels().len()) && n != Some(found.pairs.len()) {
            let cause = "may count more elements than the file names; remove its line, and put \
                         each element that is in no pair on a line of its own";
            return Err(found.blame(row[0].at, &row[0].text, cause));
        }
    }
    odd.inspect(|row| found.doubt(|found| ask(row, found)));
    found.skipped.splice(..0, rows.iter().map(|row| row[0].at));
    Ok(())
}

/// Skips `rows`, of which the last is a header. Doubts any that could be data.
pub(super) fn skip_header(rows: &[Vec<Cell>], found: &mut Relation) -> Result {
    let (text, header) = (found.text, rows[rows.len() - 1][0].at);
    let is_label = |x: &Cell| found.find(&x.text).is_some();
    let is_data = |row: &&Vec<Cell>| match &row[..] {
        _ if row[0].at == header => row.iter().any(|x| side(&x.text).is_ne() && is_label(x)),
        [x, y] if !is_label(x) && is_plain(&x.text) && is_plain(&y.text) => {
            // Words that a blank line sets off are not a pair.
            let gap = text[line_end(text, y.at)..header].lines();
            !has_word(&x.text) || gap.filter(|x| !x.contains(char::is_alphanumeric)).count() < 2
        }
        row => row.len() == 2 && is_label(&row[0]),
    };
    skip(rows, rows.iter().find(is_data), found)
}

/// Skips the first `len` rows of a file without a header. Doubts them if they could be data, and
/// the next row if it could be a heading.
pub(in crate::io) fn skip_titles(head: &[Vec<Cell>], len: usize, found: &mut Relation) -> Result {
    let (first, labels) = (head.get(len), found.labels());
    let has_signs = first.is_some_and(|row| row.iter().any(Cell::is_sign));
    let is_data = |row: &&Vec<Cell>| {
        let words = Vec::from_iter(row.iter().flat_map(|x| x.text.split(' ')));
        let has_label = words.len() == 2 && words.iter().any(|x| found.find(x).is_some());
        let is_like = |x: &String| has_word(x) && (x.contains(' ') || row.len() > 1 && !has_signs);
        !is_rule(row) && (has_label || labels.is_empty() || labels.iter().any(is_like))
    };
    // Under the format `table`, a title may or may not have a header below it.
    let is_open = found.named.is_none() || len > 0 && !has_signs;
    let apart = first.filter(|row| is_open && stands_apart(row, found));
    if let Some(row) = apart.filter(|_| len > 0) {
        let cause = "could be a header or data; start each title above it with `#`";
        return Err(found.error(row[0].at, format!("{} {cause}", whole(row))));
    }
    skip(
        &head[..len],
        head[..len].iter().find(is_data).or(apart),
        found,
    )
}

/// Whether the first row of data, whose labels were numbered first, could be a heading.
fn stands_apart(row: &[Cell], found: &Relation) -> bool {
    let is_label = |x: &&Cell| x.is_bare() || x.kind == Kind::Quoted;
    let own = Vec::from_iter(row.iter().filter(is_label).map(|x| &*x.text));
    let len = 1 + usize::from(own.first() != own.last());
    if own.len() > 2 || found.pairs.len() < own.len() || found.labels().len() <= len {
        return false;
    }
    let (rest, later) = (&found.labels()[len..], &found.pairs[own.len() - 1..]);
    let recurs = [0, len as u32 - 1].map(|x| later.iter().any(|p| p.0 == x || p.1 == x));
    let (is_apart, number) = (recurs == [false; 2], |x: &str| x.parse::<usize>().ok());
    let kinds = rest.iter().take(4096).fold(0, |kinds, x| kinds | kind(x));
    let is_odd = |x: &str| x.contains(char::is_alphabetic) && kind(x) & kinds == 0;
    let is_name = |x: &str| has_word(x) && x.starts_with(char::is_uppercase) || side(x).is_ne();
    // A first line may give the numbers of elements and of pairs.
    let elements = rest.len() + recurs[..len].iter().filter(|&&x| x).count();
    let is_size = |n| number(n) >= Some(elements);
    let is_length = |m| number(m) == Some(later.len());
    match own[..] {
        _ if row.iter().any(Cell::is_sign) => is_apart && own.iter().all(|x| side(x).is_ne()),
        [x] if row[0].is_blank() || is_size(x) || is_length(x) => true,
        [x] => {
            is_apart
                && (has_word(x)
                    || number(x).is_some() && row[0].is_bare()
                    || x.len() > 1 && is_odd(x))
        }
        [n, m] if is_size(n) && (is_length(m) || n == m) => true,
        [m, n] if is_size(n) && is_length(m) && !recurs[0] => true,
        // In `Tamari 4` or `size 6`, the number is no sign of data.
        [n, x] if is_odd(x) && is_size(n) && !recurs[1] => true,
        [x, n] if is_odd(x) && (is_name(x) || is_size(n)) => !recurs[0],
        ["x", "y"] | ["u", "v"] | ["i", "j"] | ["V1", "V2"] | ["X1", "X2"] => is_apart,
        ["0", "1"] if is_apart && rest.iter().all(|x| number(x).is_none()) => true,
        // This is also the header of pandas. It is data if it comes again or makes 0 the bottom.
        ["0", "1"] if !found.text[row[0].at..].starts_with("0 ") && !later.contains(&(0, 1)) => {
            let (lower, upper): (HashSet<_>, HashSet<_>) = found.pairs.iter().copied().unzip();
            let has_bottom = upper.len() == rest.len() + 1 && !upper.contains(&0);
            !has_bottom || !recurs[0] && lower.len() < found.pairs.len()
        }
        _ => is_apart && own.iter().any(|x| has_word(x) || is_odd(x)),
    }
}

/// Asks for the direction if the comments and titles before `end` say that it may be downwards.
pub(in crate::io) fn check_notes(end: usize, found: &Relation) -> Result {
    let says_down = |line: &&str| {
        let words = words(line);
        let has = |list| words.iter().any(|word| is_among(word, list));
        let is_short = words.len() <= 3;
        let sides = words.iter().map(|word| match &**word {
            "from" | "to" | "head" | "tail" | "source" | "target" if !is_short => Equal,
            word if is_short && is_among(word, TOP) => Greater,
            word if is_short && is_among(word, BOTTOM) => Less,
            word => side(word),
        });
        let is_rule = |[x, verb, y]: &[String; 3]| verb == "covers" && x.len() + y.len() == 2;
        match Vec::from_iter(sides.filter(|side| side.is_ne()))[..] {
            _ if has("downward downwards") || line.contains("top to bottom") => true,
            _ if is_short && (has("parent child") || line.contains(" > ")) => true,
            [Greater, ref rest @ ..] => rest.contains(&Less),
            [Less] => has("predecessors") || has("lower") && (is_short || has("cover covers")),
            _ => words.array_windows().any(is_rule),
        }
    };
    let line = found.text[..end].split(['\n', '\r']).find(says_down);
    let cause = line.map(|x| format!("{} may put upper elements first", quoted(x.trim())));
    cause.map_or(Ok(()), |cause| found.require_edges(&cause))
}
