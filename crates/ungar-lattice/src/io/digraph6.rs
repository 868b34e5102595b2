//! digraph6: an adjacency matrix, six bits to a printable byte.

use std::borrow::Cow;

use super::relation::Relation;
use super::text::{is_blank, line_end, skip_comments};
use super::{Edges, FileError, Format, Result};
use crate::label::quoted;
use crate::{ExplicitPoset, Hasse, Limits};

const HEADER: &str = ">>digraph6<<";
/// What is added to six bits to make a byte.
const BIAS: u8 = 63;

fn is_digit(byte: &u8) -> bool {
    (BIAS..BIAS + 64).contains(byte)
}

/// Whether `line` is an undirected graph of 2 to 62 vertices in graph6.
pub(super) fn fits_graph6(line: &str) -> bool {
    let len = usize::from(line.bytes().next().unwrap_or(0).saturating_sub(BIAS));
    let needed = (len * len.saturating_sub(1) / 2).div_ceil(6);
    len >= 2 && line.len() == 1 + needed && line.as_bytes().iter().all(is_digit)
}

/// A line whose length is known to agree with its size.
struct Matrix<'a> {
    len: usize,
    digits: &'a [u8],
    /// GAP's old dialect, which starts with `+`, lists the columns instead of the rows.
    by_columns: bool,
}

/// What is wrong with a line, and at which byte of it.
type Fault = (usize, String);

impl<'a> Matrix<'a> {
    fn new(line: &'a str) -> Result<Self, Fault> {
        let line = line.trim_end_matches(is_blank);
        let whole = line.trim_start_matches(is_blank);
        let body = whole.strip_prefix(HEADER).unwrap_or(whole);
        let by_columns = body.starts_with('+');
        let body = body.strip_prefix(['&', '+']).unwrap_or(body);
        let start = line.len() - body.len();
        if let Some(bad) = body.bytes().position(|byte| !is_digit(&byte)) {
            let culprit = quoted(&body[bad..body.ceil_char_boundary(bad + 1)]);
            let cause = format!("{culprit} cannot occur in digraph6, which uses `?` to `~`");
            return Err((start + bad, cause));
        }
        let (size, digits) = match body.as_bytes() {
            [b'~', b'~', rest @ ..] => rest.split_at_checked(6),
            [b'~', rest @ ..] => rest.split_at_checked(3),
            rest => rest.split_at_checked(1),
        }
        .ok_or_else(|| (line.len(), "the digraph6 line ends before its size".into()))?;
        let len = (size.iter()).fold(0, |len, byte| len << 6 | u128::from(byte - BIAS));
        let (needed, found) = ((len * len).div_ceil(6), digits.len());
        if needed != found as u128 {
            let is_graph6 = body.len() == whole.len() && fits_graph6(body);
            let hint = ["", "; that fits graph6, which has no directions"][usize::from(is_graph6)];
            let cause = format!("needs {needed} bytes after the size, not {found}{hint}");
            return Err((start, format!("digraph6 for {len} elements {cause}")));
        }
        let padding = (1 << (needed * 6 - len * len)) - 1;
        if (digits.last()).is_some_and(|last| (last - BIAS) & padding != 0) {
            let cause = "the digraph6 line has bits set past the end of its matrix";
            return Err((line.len() - 1, cause.to_owned()));
        }
        Ok(Self {
            len: len as usize,
            digits,
            by_columns,
        })
    }

    /// Reads `line`, which starts at byte `start` of `text`.
    fn at(text: &str, start: usize, line: &'a str) -> Result<Self> {
        Self::new(line).map_err(|(offset, cause)| FileError::syntax(text, start + offset, cause))
    }

    /// Returns the arcs as (tail, head).
    fn arcs(&self) -> impl Iterator<Item = (usize, usize)> {
        let nonzero = (self.digits.iter().enumerate()).filter(|&(_, &byte)| byte != BIAS);
        let places = nonzero.flat_map(|(index, byte)| {
            let mut bits = (byte - BIAS) << 2;
            std::iter::from_fn(move || {
                let bit = (bits != 0).then(|| bits.leading_zeros())?;
                bits ^= 0x80 >> bit;
                Some(6 * index + bit as usize)
            })
        });
        places.map(|place| match (place / self.len, place % self.len) {
            (column, row) if self.by_columns => (row, column),
            arc => arc,
        })
    }
}

/// Returns where the first line starts, and the line. SageMath and GAP print it as a string, in
/// quotes and with each backslash doubled.
fn first_line(text: &str) -> (usize, Cow<'_, str>) {
    let mut start = skip_comments(text, 0);
    if text[start..].starts_with(HEADER) {
        start = skip_comments(text, start + HEADER.len());
    }
    let line = text[start..line_end(text, start)].trim_end_matches(is_blank);
    let within = |quote| line.strip_prefix(quote)?.strip_suffix(quote);
    let from_gap = within('"').filter(|inner| inner.starts_with(['&', '+']));
    match within('\'').or(from_gap) {
        Some(inner) if Matrix::new(inner).is_ok() => (start + 1, inner.into()),
        Some(inner) => (start + 1, inner.replace(r"\\", r"\").into()),
        None => (start, line.into()),
    }
}

/// Returns whether `text` is meant as digraph6, though it may be damaged.
pub(super) fn recognise(text: &str, found: &Relation) -> Result<bool> {
    if text[skip_comments(text, 0)..].starts_with(HEADER) {
        return Ok(true);
    }
    let (start, line) = first_line(text);
    let line = &*line;
    if let Some(rest) = line.strip_prefix(['&', '+']) {
        return Ok(!rest.is_empty() && rest.as_bytes().iter().all(is_digit));
    }
    if Matrix::new(line).is_err() {
        return Ok(false);
    }
    let next = skip_comments(text, line_end(text, start));
    if next < text.len() {
        return Ok(Matrix::new(&text[next..line_end(text, next)]).is_ok());
    }
    if line.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        let cause = format!("{} could be digraph6, or one element", quoted(line));
        return Err(found.ask(start, cause, [Format::Digraph6, Format::Pairs]));
    }
    Ok(true)
}

pub(super) fn read(text: &str, found: &mut Relation) -> Result {
    let (start, line) = first_line(text);
    let next = skip_comments(text, line_end(text, start));
    let matrix = Matrix::at(text, start, &line)?;
    if next < text.len() {
        let cause = "more follows the first digraph6 line; a file of many posets must be scanned \
                     line by line";
        return Err(FileError::syntax(text, next, cause));
    }
    (0..matrix.len).try_for_each(|x| found.node(x.to_string()))?;
    (matrix.arcs()).try_for_each(|(x, y)| found.pair(x as u32, y as u32))
}

pub(super) fn numbered(line: &str, edges: Edges, limits: &Limits) -> Result<ExplicitPoset<usize>> {
    let matrix = Matrix::at(line, 0, line)?;
    let arcs = matrix.digits.iter().map(|byte| (byte - BIAS).count_ones());
    limits.check(super::relation::BYTES_PER_PAIR * arcs.map(u64::from).sum::<u64>())?;
    let turn = |(x, y)| if edges == Edges::Up { (x, y) } else { (y, x) };
    let pairs = matrix.arcs().map(turn);
    Ok(ExplicitPoset::new(0..matrix.len, pairs)?)
}

pub(super) fn write(hasse: &Hasse, limits: &Limits) -> Result<String> {
    let len = hasse.len() as u64;
    let digit_count = (len * len).div_ceil(6);
    limits.check(digit_count)?;
    let (prefix, size_digits) = match len {
        ..63 => ("&", 1),
        63..258_048 => ("&~", 3),
        _ => ("&~~", 6),
    };
    let mut line = Vec::from(prefix);
    let digit = |i: u32| BIAS + (len >> (6 * i) & 63) as u8;
    line.extend((0..size_digits).rev().map(digit));
    let start = line.len();
    line.resize(start + digit_count as usize, BIAS);
    for place in hasse.covers().map(|(x, y)| x * hasse.len() + y) {
        line[start + place / 6] += 32 >> (place % 6);
    }
    Ok(line.into_iter().map(char::from).chain(['\n']).collect())
}
