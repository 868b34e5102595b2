//! Positions that are lists of components: their notation, and moves in one of them.

use std::fmt;

use ungar_internal::{Cursor, is_blank, quoted};

use crate::Error;

/// The empty position, in every notation.
const EMPTY: &str = "-";

/// Reads the components of a position, which are separated by white space or commas.
pub(super) fn parse_components<T>(
    text: &str,
    expected: &str,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<Vec<T>, Error> {
    let mut cursor = Cursor::new(text).trimmed();
    let mut components = Vec::new();
    if cursor.rest() == EMPTY {
        return Ok(components);
    }
    let is_separator = |c| is_blank(c) || c == ',';
    loop {
        cursor.take_while(is_separator);
        let (start, word) = (cursor, cursor.take_while(|c| !is_separator(c)));
        if word.is_empty() {
            return Ok(components);
        }
        let fault = || {
            Error::at(
                start,
                format!("expected {expected}, found {}", quoted(word)),
            )
        };
        components.push(parse(word).ok_or_else(fault)?);
    }
}

/// Reads a size written in digits alone.
pub(super) fn parse_size(word: &str) -> Option<u64> {
    word.parse().ok().filter(|_| !word.starts_with('+'))
}

pub(super) fn write_components<T>(
    f: &mut fmt::Formatter<'_>,
    components: &[T],
    word: impl Fn(&T) -> String,
) -> fmt::Result {
    if components.is_empty() {
        return f.pad(EMPTY);
    }
    f.pad(&components.iter().map(word).collect::<Vec<_>>().join(" "))
}

/// Returns the first place of each distinct component in a sorted list.
pub(super) fn distinct_places<T: PartialEq>(components: &[T]) -> Vec<usize> {
    let is_first = |&place: &usize| place == 0 || components[place - 1] != components[place];
    (0..components.len()).filter(is_first).collect()
}

/// Returns the components, with `parts` instead of the one at `place`.
pub(super) fn replaced<T: Clone>(
    components: &[T],
    place: usize,
    parts: impl IntoIterator<Item = T>,
) -> impl Iterator<Item = T> {
    let others = components[..place].iter().chain(&components[place + 1..]);
    others.cloned().chain(parts)
}
