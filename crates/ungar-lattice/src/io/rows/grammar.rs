//! The grammars that the first rows of a file allow.

use std::cmp::Ordering;

use super::labels::has_word;
use crate::Limits;
use crate::io::Format;
use crate::io::cells::{Cell, Rows, Separator};

/// How many rows may come before the data.
const MAX_ROWS: usize = 16;

/// Which columns of a table hold the pair, and how many columns it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Header {
    pub lower: usize,
    pub upper: usize,
    pub width: usize,
}

/// What the columns of a row mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Columns {
    Table(Header),
    /// A pair or a lone element, or with signs, chains. A pair may have a dictionary after it.
    Pair,
    /// A pair, with anything after it.
    Edge,
    /// An element, and then elements above it.
    Adjacency,
}

/// A separator, a number of rows that are titles or the header, and the meaning of the rest.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grammar(pub Separator, pub usize, pub Columns);

/// Returns `Less` if `name` is a heading for lower ends, `Greater` if for upper ends, else `Equal`.
pub(in crate::io) fn side(name: &str) -> Ordering {
    const LOWER: &str = "lower low smaller lesser below from source src tail";
    const UPPER: &str =
        "upper high higher larger bigger greater above to target dst destination head";
    let words = || {
        name.split(|c: char| !c.is_alphabetic())
            .filter(|x| x.len() > 1)
    };
    let has = |list: &str| words().any(|x| list.split(' ').any(|y| y.eq_ignore_ascii_case(x)));
    has(UPPER).cmp(&has(LOWER))
}

/// Returns the grammars to try: those with a header, then those for pairs, then the wider ones.
#[inline(never)]
pub(super) fn all(text: &str, format: Option<Format>, limits: &Limits) -> Vec<Grammar> {
    use Columns::{Adjacency, Edge, Pair, Table};
    let (start, mut ranked) = (&text[..text.floor_char_boundary(1 << 16)], Vec::new());
    for separator in Separator::all_in(text) {
        let (mut rows, mut head, mut row) = (Rows::new(start, separator, limits), vec![], vec![]);
        while head.len() <= MAX_ROWS && rows.next(&mut row) == Ok(true) {
            head.push(row.clone());
        }
        let places = 0..head.len().min(MAX_ROWS);
        let is_single = |&i: &usize| !separator.splits(&head[i]);
        let is_prose = |&i: &usize| is_prose(&head[i], separator);
        let header = (places.clone()).find_map(|i| Some((i + 1, header(&head[i..], separator)?)));
        // Under the format `table`, any row can be the header of the first two columns.
        let any_header = |i: usize| {
            let (lower, upper, width) = (0, 1, head.get(i).map_or(0, Vec::len));
            let is_table = separator != Separator::Signs && width > 1;
            let header = Header {
                lower,
                upper,
                width,
            };
            (i + 1, if is_table { Table(header) } else { Pair })
        };
        let readings = match (format, header) {
            (Some(Format::Table), Some(header)) | (None, Some(header @ (1, _))) => vec![header],
            (Some(Format::Table), None) => {
                match places.clone().find(|i| !is_single(i) && !is_prose(i)) {
                    None | Some(0) => vec![any_header(0)],
                    Some(titles) => vec![(titles, Pair), any_header(titles)],
                }
            }
            (Some(Format::Pairs), _) => vec![(0, Pair)],
            (Some(Format::EdgeList), _) => vec![(0, Pair), (0, Edge)],
            (Some(_), _) => vec![(0, Adjacency)],
            (None, _) => {
                let titles = places.clone().take_while(is_prose).count();
                let mut readings = vec![(titles, Pair), (0, Adjacency), (titles, Adjacency)];
                readings.dedup();
                readings.retain(|x| x.1 == Pair || separator != Separator::Signs);
                header.into_iter().chain(readings).collect()
            }
        };
        let splits_none = places.clone().all(|i| is_single(&i));
        for reading @ (heading, columns) in readings {
            let is_wide = matches!(columns, Edge | Adjacency);
            let rank = 4 * u64::from(Some(reading) != header)
                + 2 * u64::from(is_wide)
                + u64::from(splits_none);
            ranked.push((rank, Grammar(separator, heading, columns)));
        }
    }
    ranked.sort_by_cached_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, grammar)| grammar).collect()
}

/// Whether `row` is several words that are not a pair.
pub(super) fn is_prose(row: &[Cell], separator: Separator) -> bool {
    let words = row.iter().filter(|cell| has_word(&cell.text)).count();
    let ends_in_phrase = row[row.len() - 1].text.contains(' ');
    match separator {
        _ if row.iter().any(|x| x.is_sign() || x.is_dictionary()) => false,
        Separator::Spaces => row.len() > 2 && words > 1,
        Separator::Signs => words > 0 && (row.len() > 1 || ends_in_phrase),
        Separator::Delimiter(_) => words > 0 && ends_in_phrase && !separator.splits(row),
    }
}

/// Returns the columns that the first of `rows` names: by words such as `lower` and `upper`, or by
/// the blank above an index column, as pandas and R write it.
fn header(rows: &[Vec<Cell>], separator: Separator) -> Option<Columns> {
    let (row, below) = (&rows[0], rows.get(1).map_or(&[][..], Vec::as_slice));
    let (width, is_spaced) = (row.len(), separator == Separator::Spaces);
    let column = |wanted| {
        let mut columns = (0..width).filter(|&i| side(&row[i].text) == wanted);
        columns.next().filter(|_| columns.next().is_none())
    };
    let is_indexed = matches!((&row[..], below), ([corner, _, _], [index, _, _])
        if !is_spaced && corner.text.is_empty() && index.text.parse::<u64>().is_ok());
    let named = column(Ordering::Less).zip(column(Ordering::Greater));
    let (lower, upper) = named.or(is_indexed.then_some((1, 2)))?;
    let is_sentence =
        separator == Separator::Signs || is_spaced && width > 2 && below.len() != width;
    let is_data = row.iter().any(|x| x.is_sign() || x.is_dictionary());
    let header = Header {
        lower,
        upper,
        width,
    };
    (!is_sentence && !is_data).then_some(Columns::Table(header))
}
