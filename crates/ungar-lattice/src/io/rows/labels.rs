//! Checks on the labels of a whole file: that each is one label, and that none is a mistake.

use std::borrow::Cow;
use std::ops::Range;

use hashbrown::{HashMap, HashSet};
use unicode_normalization::UnicodeNormalization;

use crate::io::cells::{Cell, Kind};
use crate::io::relation::Relation;
use crate::io::text::{SPREADSHEET_ERRORS, bracket_step, is_blank, line_end, skip_comments};
use crate::io::{FileError, digraph6};
use crate::label::quoted;

pub(super) fn is_plain(label: &str) -> bool {
    !label.is_empty() && label.chars().all(|c| c.is_alphanumeric() || c == '_')
}

/// Whether `label` has three letters in a row.
pub(super) fn has_word(label: &str) -> bool {
    (label.split(|c: char| !c.is_alphabetic())).any(|word| word.chars().nth(2).is_some())
}

/// Returns the kinds of character in `label`, so that `x1` and `y22` have one shape.
pub(super) fn shape(label: &str) -> impl Iterator<Item = char> {
    let kinds = label.chars().map(|c| match c {
        _ if c.is_uppercase() => 'A',
        _ if c.is_alphabetic() => 'a',
        _ if c.is_numeric() => '0',
        _ => c,
    });
    let mut last = ' ';
    kinds.filter(move |&kind| (std::mem::replace(&mut last, kind), kind) != ('0', '0'))
}

pub(super) fn outside_brackets(label: &str) -> impl Iterator<Item = (usize, char)> {
    let mut depth = 0;
    label.char_indices().filter(move |&(_, c)| {
        depth = bracket_step(depth, c);
        depth == 0
    })
}

fn is_separator(c: char) -> bool {
    is_blank(c) || c == ',' || c == ';'
}

fn pieces(label: &str) -> impl Iterator<Item = &str> + Clone {
    let mut depth = 0;
    let pieces = label.split(move |c| {
        depth = bracket_step(depth, c);
        depth == 0 && is_separator(c)
    });
    pieces.filter(|piece| !piece.is_empty())
}

pub(super) fn one_or_several(text: &str, offset: usize, label: &str) -> FileError {
    let cause = format!(
        "{} could be one label or several; put each label in quotes, use one separator \
         throughout, or start the line with `#` if it is a note",
        quoted(label)
    );
    FileError::syntax(text, offset, cause)
}

/// The places where text without quotes could be one label or several.
#[derive(Default)]
pub(super) struct Compounds {
    /// Taken as the end of one chain and the start of the next.
    parted: Vec<Range<usize>>,
    /// Taken as one label in a chain.
    joined: Vec<Range<usize>>,
    /// Taken as one label alone on its row.
    lone: Vec<Range<usize>>,
    /// Lone labels that have a blank cell where the element below them would be.
    above_blanks: Vec<(usize, String)>,
}

impl Compounds {
    pub fn parted(&mut self, last: &Cell, first: &Cell) {
        if last.kind == Kind::Bare && first.kind == Kind::Bare {
            self.parted.push(last.span.start..first.span.end);
        }
    }

    pub fn joined(&mut self, span: Range<usize>, is_lone: bool) {
        if is_lone {
            &mut self.lone
        } else {
            &mut self.joined
        }
        .push(span);
    }

    pub fn label(&mut self, cell: &Cell) {
        if cell.kind == Kind::Bare && pieces(&cell.text).nth(1).is_some() {
            self.joined.push(cell.span.clone());
        }
    }

    pub fn lone(&mut self, cell: &Cell, is_above_blank: bool) {
        if cell.kind == Kind::Bare && pieces(&cell.text).nth(1).is_some() {
            self.lone.push(cell.span.clone());
        }
        if is_above_blank {
            self.above_blanks
                .push((cell.span.start, cell.text.to_string()));
        }
    }

    /// Fails at a place where the rest of the file does not rule out the other reading.
    pub fn check<'t>(&self, text: &'t str, relation: &Relation) -> Result<(), FileError> {
        let degree = relation.degrees();
        let are_labels = |whole| pieces(whole).all(|piece| degree(piece).is_some());
        let has_comma = |whole| outside_brackets(whole).any(|(_, c)| ",;\t".contains(c));
        // Labels such as `2,1` and `1,1,1` are built from the same few pieces. A list is not.
        let mut seen = HashSet::new();
        let mut all_pieces = self
            .joined
            .iter()
            .flat_map(|span| pieces(&text[span.clone()]));
        let are_tuples = all_pieces.any(|piece| !seen.insert(piece));
        let is_list = |whole: &'t str| {
            let first = pieces(whole).next().unwrap_or("");
            let is_even = !has_word(whole) && pieces(whole).all(|x| shape(x).eq(shape(first)));
            let is_mark =
                !first.ends_with(char::is_numeric) && !first.contains(char::is_alphabetic);
            let has_bullet =
                is_mark && degree(whole.strip_prefix(first).unwrap_or("").trim()).is_some();
            let has_attributes = pieces(whole).any(|x| x.starts_with('[') && x.contains('='));
            let is_loose = !are_tuples && (has_comma(whole) || is_even);
            are_labels(whole) || has_bullet || has_attributes || is_loose
        };
        let is_one = |whole| {
            let is_stray = |piece| has_word(piece) && degree(piece) == Some(1);
            degree(whole).is_some() || !has_comma(whole) && pieces(whole).all(is_stray)
        };
        // A lone label with spaces in it must be like labels that are in pairs.
        let is_isolated = |span: &&Range<usize>| degree(&text[(*span).clone()]) == Some(0);
        let isolated = self.lone.iter().filter(is_isolated).count();
        let is_phrase =
            |x: &String| degree(x) > Some(0) && pieces(x).nth(1).is_some() && x.contains(' ');
        let allows_phrases = (1..=relation.pairs().len()).contains(&isolated)
            && relation.labels().iter().any(is_phrase);
        let is_row = |whole| {
            degree(whole) == Some(0) && (!allows_phrases || has_comma(whole) || are_labels(whole))
        };
        let whole = |span: &Range<usize>| &text[span.clone()];
        let doubtful = (self.parted.iter().find(|span| is_one(whole(span))))
            .or_else(|| self.joined.iter().find(|span| is_list(whole(span))))
            .or_else(|| self.lone.iter().find(|span| is_row(whole(span))));
        if let Some(span) = doubtful {
            return Err(one_or_several(text, span.start, whole(span)));
        }
        let cause = "the cell beside this one is blank; if it stands for an element, give that a \
                     name, and otherwise remove the row";
        let blank = self
            .above_blanks
            .iter()
            .find(|(_, label)| degree(label) > Some(0));
        blank.map_or(Ok(()), |&(at, _)| Err(FileError::syntax(text, at, cause)))
    }
}

/// Fails unless a text with no pair in it is plainly a list of labels, and not some other format.
pub(super) fn check_antichain(text: &str, relation: &Relation) -> Result<(), FileError> {
    let (mut start, mut seen) = (skip_comments(text, 0), HashSet::new());
    let first = relation.labels().first();
    while start < text.len() {
        let line = text[start..line_end(text, start)].trim_end_matches(is_blank);
        let label = pieces(line).next().filter(|&x| relation.find(x).is_some());
        let fault = match label {
            Some(x) if first.is_some_and(|first| first == x) && digraph6::fits_graph6(x) => {
                "fits graph6, which has no directions"
            }
            Some(x) if !is_plain(x) || !seen.insert(x) => "is in no known format",
            _ => "",
        };
        if !fault.is_empty() {
            let cause = format!(
                "{} {fault}, and no line holds a pair; if each line is a lone element, choose the \
                 format `pairs`",
                quoted(line)
            );
            return Err(FileError::syntax(text, start, cause));
        }
        start = skip_comments(text, line_end(text, start));
    }
    Ok(())
}

fn mistake(text: &str, label: &str, fault: &str) -> FileError {
    let cause = format!(
        "{} {fault}; correct it, or choose the format to take each label as it stands",
        quoted(label)
    );
    FileError::syntax(text, text.find(label).unwrap_or(0), cause)
}

/// Fails if each pair is a new element and a label in brackets, and those list the elements.
pub(in crate::io) fn check_not_a_dictionary(
    text: &str,
    relation: &Relation,
) -> Result<(), FileError> {
    let label = |x: u32| relation.labels()[x as usize].as_str();
    let inner = |x| {
        label(x)
            .strip_prefix(['(', '[', '{'])?
            .strip_suffix([')', ']', '}'])
    };
    let mut seen = HashSet::new();
    let is_entry = |&(x, y): &(u32, u32)| {
        inner(x).is_none() && inner(y).is_some() && seen.insert(x) && seen.insert(y)
    };
    let lists_another = |&&(x, y): &&(u32, u32)| {
        let mut items = pieces(inner(y).unwrap_or("")).map(|item| item.trim_matches(['\'', '"']));
        items.any(|item| relation.find(item).is_some_and(|z| z != x))
    };
    let mut pairs = relation.pairs().iter();
    match pairs
        .clone()
        .all(is_entry)
        .then(|| pairs.find(lists_another))
        .flatten()
    {
        Some(&(_, y)) => Err(mistake(
            text,
            label(y),
            "looks like a list of elements, and not one element",
        )),
        None => Ok(()),
    }
}

/// Fails if a label stands for a missing value, a sum or a comment, or two are spellings of one thing.
#[inline(never)]
pub(super) fn check_spelling(
    text: &str,
    relation: &Relation,
    is_table: bool,
    has_hash_labels: bool,
) -> Result<(), FileError> {
    let mut missing = ["NA", "NaN", "nan", "N/A", "n/a", ""]
        .into_iter()
        .chain(SPREADSHEET_ERRORS);
    if let Some(label) = missing.find(|label| relation.find(label).is_some()) {
        return Err(mistake(text, label, "looks like a missing value"));
    }
    // A spreadsheet's last row may be a sum, with or without a number beside it.
    let mut last = relation.labels().iter().rev().take(2);
    if let Some(label) = last.find(|x| x.eq_ignore_ascii_case("total"))
        && relation
            .pairs()
            .iter()
            .all(|&(_, y)| relation.labels()[y as usize] != *label)
        && relation.labels().len() > 2
    {
        return Err(mistake(text, label, "looks like a row of totals"));
    }
    let mut by_spelling = HashMap::new();
    for label in relation.labels() {
        // In a table `#` is text, unless what is left without it is a label too.
        let is_label = |x: &str| relation.find(x.trim()).is_some();
        let comment = label.split_once(" #").or_else(|| label.split_once(" //"));
        let ends_in_note =
            comment.is_some_and(|(x, note)| is_label(x) || note.starts_with(' ') && has_word(note));
        let is_struck_out = label
            .strip_prefix('#')
            .is_some_and(|x| !is_table || is_label(x));
        if ends_in_note || is_struck_out && !has_hash_labels && !text.contains("\"#") {
            return Err(mistake(text, label, "could be a comment"));
        }
        let usual = usual_spelling(label);
        if usual == *label {
            continue;
        }
        let twin = relation
            .find(&usual)
            .map(|x| &relation.labels()[x as usize]);
        if let Some(twin) = twin.or_else(|| by_spelling.insert(usual, label)) {
            return Err(mistake(
                text,
                label,
                &format!("looks like another spelling of {}", quoted(twin)),
            ));
        }
    }
    Ok(())
}

/// Evens out the case of a word, the form of a whole number, punctuation after a label, spaces
/// inside it, and the ways in which Unicode can write one character.
#[inline(never)]
fn usual_spelling(label: &str) -> Cow<'_, str> {
    if label
        .bytes()
        .all(|byte| byte.is_ascii_digit() || byte.is_ascii_lowercase())
    {
        return label.into();
    }
    let is_whole = |number: &f64| number.fract() == 0.0 && number.abs() < 1e15;
    if let Some(number) = label.parse().ok().filter(is_whole)
        && (label.contains('.') || label.contains("E+") || label.contains("e+"))
    {
        return number.to_string().into();
    }
    let even: Cow<str> = match label.bytes().all(|byte| byte.is_ascii_graphic()) {
        true => label.into(),
        false => label.chars().map(narrow).nfc().collect(),
    };
    let bare = even.strip_suffix(['.', ':']);
    let bare = bare.filter(|rest| rest.ends_with(char::is_alphanumeric));
    let words: Vec<&str> = bare.unwrap_or(&even).split_whitespace().collect();
    match words.as_slice() {
        [word] if has_word(word) && word.chars().all(char::is_alphabetic) => word.to_lowercase(),
        _ => words.join(" ").replace(", ", ","),
    }
    .into()
}

/// Returns the ASCII form of a full-width character or of a space.
fn narrow(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(c) - 0xfee0) as u8),
        _ if is_blank(c) => ' ',
        _ => c,
    }
}
