//! Lines with signs: `a < b < c`, `a -> b`, `0<1 1<2`.

use super::cells::{Cell, Kind, Rows};
use super::labels::{self, Checks, has_word};
use super::relation::Relation;
use super::table::{MAX_ROWS, heading};
use super::text::{is_among, is_blank};
use super::{Format, Result};
use crate::label::{first_repeat, outside_brackets};

/// What a label may hold without quotes and outside brackets, besides letters and digits.
const SYMBOLS: &str = ")]}⟩_.'′″’+-−*^/!?@%#|&\\∅⊥⊤∞∨∧×⊕⊗∪∩·°♠♡♥♢♦♣";

pub(super) fn read<'a>(rows: &dyn Rows<'a>, found: &mut Relation<'a>) -> Result<Format> {
    let (mut head, mut titles, mut line) = (Vec::new(), 0, Vec::new());
    let (mut parting, mut has_repeat) = (None, false);
    rows.each(false, &mut |row| {
        let row = trim(row);
        if head.len() == titles && !row.is_empty() {
            let is_lone = !row.iter().any(Cell::is_sign);
            let is_prose = row.len() > 1 && row.iter().any(|x| has_word(&x.text));
            head.push(row.to_vec());
            let is_title = match found.named {
                None => is_lone && (is_prose || heading::is_title(row, found.text)),
                Some(format) => format == Format::Table && (is_lone || titles == 0),
            };
            titles += usize::from(is_title && titles < MAX_ROWS);
        }
        let is_data = head.len() > titles && !row.is_empty();
        if is_data && let Some(at) = read_line(row, &mut line, found)? {
            parting = parting.or(Some(at));
            has_repeat |= first_repeat(&line).is_some();
        }
        Ok(true)
    })?;
    // Within one chain no label can come twice. Unless one does, `0 < a, b < 1` may be one chain.
    let has_comma = |label: &String| outside_brackets(label).any(|(_, c)| c == ',');
    if let Some(at) = parting.filter(|_| !has_repeat || found.labels().iter().any(has_comma)) {
        let cause = "this could be one label or several, or start another chain; part chains by \
                     `;`, give each item of a list its own chain, and put a label in quotes";
        return Err(found.error(at, cause));
    }
    labels::check(found, Checks::Chains)?;
    heading::skip_titles(&head, titles, found)?;
    found.doubt.take().map_or(Ok(Format::Pairs), Err)
}

fn is_comma(cell: &Cell) -> bool {
    cell.kind == Kind::Comma
}

/// Drops the commas at both ends.
fn trim<'c, 'a>(cells: &'c [Cell<'a>]) -> &'c [Cell<'a>] {
    let cells = &cells[cells.iter().take_while(|x| is_comma(x)).count()..];
    &cells[..cells.len() - cells.iter().rev().take_while(|x| is_comma(x)).count()]
}

/// Reads the chains in `row`, and puts their elements in `line`. Returns a place, if there is one,
/// where it took two chains to part although they might not.
fn read_line(row: &[Cell], line: &mut Vec<u32>, found: &mut Relation) -> Result<Option<usize>> {
    let (text, mut ends) = (found.text, row.split(Cell::is_sign).map(trim));
    let ends = [ends.next(), ends.next_back()];
    let has_comma_labels = ends.into_iter().flatten().flatten().any(is_comma);
    let touches = |cell: &Cell| !text[..cell.at].ends_with(is_blank);
    let (mut signs, mut before, mut parting) = (row.iter().filter(|x| x.is_sign()), None, None);
    line.clear();
    for words in row.split(Cell::is_sign).map(trim) {
        // Between two signs, one chain may end and the next begin.
        let (after, mut parts) = (signs.next(), words.split(is_comma));
        let (last, next) = match (before.and(after), parts.next(), parts.next(), parts.next()) {
            (Some(_), Some(x), Some(y), None) if words[x.len()].text == ";" => (x, Some(y)),
            (Some(_), Some(x), Some(y), None) if !has_comma_labels => {
                parting = parting.or(Some(words[x.len()].at));
                (x, Some(y))
            }
            (Some(after), Some([x, y]), None, _) if touches(x) && touches(after) => {
                parting = parting.or((has_word(&x.text) && has_word(&y.text)).then_some(x.at));
                (&words[..1], Some(&words[1..]))
            }
            _ => (words, None),
        };
        let at = before.or(after).map_or(0, |sign: &Cell| sign.at);
        let y = element(last, at, found)?;
        match (line.last(), before) {
            (Some(&x), Some(sign)) if sign.kind == Kind::Less => found.pair(x, y)?,
            (Some(&x), Some(_)) => found.pair(y, x)?,
            _ => {}
        }
        line.push(y);
        line.extend(next.map(|next| element(next, at, found)).transpose()?);
        if let Some(sign) = after.filter(|sign| is_part_of_longer(text, sign)) {
            return Err(found.error(sign.at, UNKNOWN));
        }
        before = after;
    }
    Ok(parting)
}

const UNKNOWN: &str = "this sign is not known; write `<` between labels, or put them in quotes";

/// Whether punctuation touches `sign`, as in `a|->b` and `a<-b`, but not `A-<A` or `a<-1`.
fn is_part_of_longer(text: &str, sign: &Cell) -> bool {
    let (before, after) = (&text[..sign.at], &text[sign.at + sign.text.len()..]);
    let tail = after.trim_start_matches(['|', '-', '.']);
    before.ends_with(['!', '/', '|'])
        || before.ends_with('-') && sign.text.starts_with(['-', '='])
        || tail.len() < after.len() && tail.starts_with(char::is_alphabetic)
}

/// Returns the element that `words` name, which stand beside the sign at `at` or else alone.
fn element(words: &[Cell], at: usize, found: &mut Relation) -> Result<u32> {
    let (text, known) = (found.text, found.labels().len());
    let x = match words {
        [] => return Err(found.error(at, "this sign needs a label on each side, or else quotes")),
        [only] => found.cell(only)?,
        [first, .., last] => {
            // Its words are parted by one space, or by a comma alone.
            let is_joined = |[x, y]: &[Cell; 2]| match text.get(x.at + x.text.len()..y.at) {
                _ if x.kind == Kind::Quoted || y.kind == Kind::Quoted || x.text == ";" => false,
                Some("") => true,
                gap => gap == Some(" ") && !is_comma(x) && !is_comma(y),
            };
            let is_mark = |x: &&Cell| x.is_bare() && !x.text.contains(char::is_alphanumeric);
            let whole = &text[first.at..text.floor_char_boundary(last.at + last.text.len())];
            let has_connective = words.iter().any(|x| is_among(&x.text, labels::CONNECTIVES));
            if let Some(mark) = words.iter().find(is_mark) {
                return Err(found.error(mark.at, UNKNOWN));
            } else if has_connective || !words.array_windows().all(is_joined) {
                let cause = format!("{} put it in quotes", labels::SEVERAL);
                return Err(found.blame(first.at, whole, &cause));
            }
            found.cell(&Cell::new(Kind::Bare, whole, first.at))?
        }
    };
    for word in words.iter().filter(|y| x as usize == known && y.is_bare()) {
        let is_allowed = |&(at, c): &(usize, char)| match c {
            '*' => at > 0 || word.text == "*",
            '\\' => word.text[at + 1..].starts_with(char::is_alphanumeric),
            _ => c.is_alphanumeric() || SYMBOLS.contains(c) || ('\u{300}'..'\u{370}').contains(&c),
        };
        if let Some((at, c)) = outside_brackets(&word.text).find(|x| !is_allowed(x)) {
            let cause = "may be markup or a sign; remove it, or put its label in quotes";
            return Err(found.blame(word.at + at, &c.to_string(), cause));
        }
    }
    Ok(x)
}
