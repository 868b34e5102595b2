//! Why a table is not the list of pairs that it might seem.

use super::heading::whole;
use super::{Sheet, Source};
use crate::io::Format::{AdjacencyList, EdgeList, Table};
use crate::io::cells::Cell;
use crate::io::labels::{self, has_word, is_plain, kind};
use crate::io::lists::{IN_DICTIONARY, is_edge_data};
use crate::io::relation::Relation;
use crate::io::text::is_among;
use crate::io::{FileError, Result, digraph6};
use crate::label::first_repeat;

pub(super) const IN_QUOTES: &str = "a label that holds the separator goes in quotes";

/// Checks what only the whole of a list of pairs can show.
pub(super) fn check_pairs(sheet: &Sheet, found: &mut Relation) -> Result {
    let (degrees, labels, pairs) = (found.degrees(), found.labels(), &found.pairs);
    let (degree, label) = (|x: u32| degrees[x as usize], |x: u32| &*labels[x as usize]);
    let is_lost = |x: &&(u32, usize)| degree(x.0) > 0 || pairs.is_empty();
    if let Some(&(_, at)) = found.above_blanks.iter().find(is_lost) {
        let cause = "the cell beside this one is blank; if it stands for an element, give that a \
                     name, and otherwise remove the row";
        return Err(found.error(at, cause));
    } else if sheet.source != Source::Text || found.named.is_some() {
        return Ok(());
    }
    let rows = sheet.head.len().saturating_sub(found.skipped.len());
    let len = labels.len() as u32;
    // A text with no pair in it must be plainly a list of labels.
    let is_foreign = |&x: &u32| {
        let ((at, is_quoted), name) = (found.sources[x as usize], label(x));
        let is_bits = name.len() == rows.max(3) && name.trim_matches(['0', '1']).is_empty();
        let is_code = x == 0 && (is_bits || digraph6::fits_graph6(name));
        let is_odd = labels.len() < rows || found.text[..at].ends_with([' ', '\t']);
        !is_quoted && (is_code || is_odd || !is_plain(name))
    };
    // Some formats give each number a name, and then list pairs of numbers.
    let is_name = |i: u32, (x, y)| (x, y) == (2 * i, 2 * i + 1) && kind(label(y)) != kind(label(0));
    let names = (0..).zip(pairs).take_while(|x| is_name(x.0, *x.1)).count();
    let is_numbered = |&(x, y): &(u32, u32)| (x | y) % 2 == 0 && (x.max(y) as usize) < 2 * names;
    // A note is a pair of words that no other row mentions, where the other labels are not words.
    let is_apart = |&(x, y): &(u32, u32)| degree(x).max(degree(y)) == 1 + u8::from(x == y);
    let has_words = |&(x, y): &(u32, u32)| has_word(label(x)) || has_word(label(y));
    let note = pairs.iter().find(|x| is_apart(x) && has_words(x));
    let is_usual = |x: &(u32, u32)| is_apart(x) || !has_words(x);
    let note = note.filter(|_| !pairs.iter().all(is_apart) && pairs.iter().all(is_usual));
    // Input for a program may end in `-1` or `0 0`.
    let is_loop = |x| degree(x) == 2 && pairs.last() == Some(&(x, x));
    let is_end =
        |&x: &u32| label(x) == "-1" && degree(x) == 0 || is_among(label(x), "-1 0") && is_loop(x);
    let (x, fault) = if pairs.is_empty()
        && let Some(x) = (0..len).find(is_foreign)
    {
        let fault = "is in no known format; graph6 has no directions, and a matrix needs spaces";
        (x, fault)
    } else if names < pairs.len() && pairs[names..].iter().all(is_numbered) {
        (1, "seems to name a node; keep only pairs and lone elements")
    } else if let Some(x) = len.checked_sub(1).filter(is_end) {
        (x, "may mark the end of the list; remove its line")
    } else if let Some(&(x, _)) = note {
        (x, "starts a row unlike the others; start a note with `#`")
    } else {
        return Ok(());
    };
    let cause = format!("{fault}; if it is all data, choose the format");
    let error = found.blame(found.sources[x as usize].0, label(x), &cause);
    found.doubt(|_| error);
    Ok(())
}

/// Explains a row that is not a pair, offering only the formats that could be right.
pub(super) fn misfit(row: &[Cell], sheet: &Sheet, found: &Relation) -> FileError {
    let (head, width, last) = (&sheet.head[sheet.titles..], row.len(), &row[row.len() - 1]);
    let is_text = |c: char| c.is_alphanumeric() || "([{+".contains(c);
    let len = if width > 3 { usize::MAX } else { 2 };
    let has_repeat = |x: &Vec<Cell>| first_repeat(x.iter().take(len).map(|x| &x.text)).is_some();
    let is_mixed = |row: &Vec<Cell>| row.len() > 2 && kind(&row[0].text) != kind(&row[1].text);
    let counts = |start| (start..).zip(head).all(|(i, x)| x[0].number() == Some(i));
    let cause = if sheet.source == Source::Brackets {
        &format!("a relation has two elements, but this has {width}; {IN_DICTIONARY}")
    } else if row[1].is_bare() && !row[1].text.contains(is_text) {
        "this row has a sign that is not known; write `<`, or put a label in quotes"
    } else if row[0].is_bare() && row[0].text.ends_with(':') {
        "an adjacency list has no colons; remove them, and choose the format `adjlist`"
    } else if found.named.is_some() || is_edge_data(last, sheet.source) {
        &format!("a pair has two labels, and this row has more; {IN_QUOTES}")
    } else if head.iter().filter(|x| x.len() > 2).any(has_repeat) || row[0].is_blank() {
        "this is no pair, list of covers or row of a square 0/1 matrix; in place of a table of \
         joins, meets or weights, give the matrix of the order"
    } else if head.len() > 2 && head.iter().all(|x| x.len() == 3) && (counts(0) || counts(1)) {
        "the first of three columns may number the rows; name them in a header, such as \
         `index,lower,upper` or `lower,upper,weight`"
    } else if head.len() > 1 && head.iter().all(is_mixed) {
        "a word or a number seems to stand beside each pair; write only `a < b` on each line"
    } else if head.len() == 1 && row.iter().all(|x| labels::inside(&x.text).is_some()) {
        "this may be a list of pairs; put the whole list in brackets"
    } else {
        // A header has a word where the next row has a number.
        let is_number = |x: &Cell| x.text.parse::<f64>().is_ok();
        let below = head.get(1).and_then(|row| row.last());
        let is_header = !is_number(last) && below.is_some_and(|x| x.at > last.at && is_number(x));
        let (other, formats) = match is_header {
            true => ("a header", [Table, EdgeList]),
            false => ("an element and those above it", [EdgeList, AdjacencyList]),
        };
        let cause = format!("could be a pair with data after it, or {other} ({IN_QUOTES})");
        return found.ask(row[0].at, format!("{} {cause}", whole(row)), formats);
    };
    found.error(row[0].at, cause)
}
