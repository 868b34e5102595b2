//! Checks on the labels of a whole file: that each is one label, and that none is a mistake.

use std::borrow::Cow;

use hashbrown::{HashMap, HashSet};
use unicode_normalization::UnicodeNormalization;

use super::relation::Relation;
use super::text::{is_among, is_blank};
use super::{Result, spreadsheet};
use crate::label::{bracket_step, outside_brackets, quoted};

pub(super) const CONNECTIVES: &str = "and or then also but und et";

/// Where the labels were found, which decides what they could be mistaken for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Checks {
    /// Quotes settle every question, and naming the format does not.
    Chains,
    /// Quotes are not enough, since the writers of CSV add them unasked.
    Cells,
    /// A program printed them, and only what is in brackets can be a list.
    Items,
}

pub(super) fn is_plain(label: &str) -> bool {
    !label.is_empty() && label.chars().all(|c| c.is_alphanumeric() || c == '_')
}

/// Whether `label` has three letters in a row.
pub(super) fn has_word(label: &str) -> bool {
    (label.split(|c: char| !c.is_alphabetic())).any(|word| word.chars().nth(2).is_some())
}

/// Returns a bit for the kind of label: a word, or else which of capitals, small letters and digits
/// it has. So `x1` and `y22` are of one kind.
pub(super) fn kind(label: &str) -> u16 {
    let has = |test: fn(char) -> bool| u16::from(label.contains(test));
    let short = 4 * has(char::is_uppercase) + 2 * has(char::is_lowercase) + has(char::is_numeric);
    1 << if has_word(label) { 8 } else { short }
}

/// The marks that can join the items of a list, each of which has a bit. Enclosing brackets have
/// the next. The first six marks are seldom anything else, and the next two often are.
const JOINS: &str = ",;|&=\n /:+-";
const BRACKETS: u16 = 1 << JOINS.len();
const STRONG: u16 = 0b0011_1111 | BRACKETS;
const WEAK: u16 = 0b1100_0000;
/// Commas, semicolons and bars; and then those with blanks.
pub(super) const LIST_MARKS: [u16; 2] = [0b0111, 0b0110_0111];

fn join(c: char) -> u16 {
    let c = if is_blank(c) && c != '\n' { ' ' } else { c };
    let place = JOINS.bytes().position(|x| char::from(x) == c);
    place.map_or(0, |i| 1 << i)
}

/// Returns what stands between the brackets that enclose `label`.
pub(super) fn inside(label: &str) -> Option<&str> {
    let (name, rest) = (label.strip_suffix([')', ']', '}'])?).split_once(['(', '[', '{'])?;
    (name.is_empty() || is_among(name, "set frozenset c list")).then_some(rest)
}

/// Returns the items that `label` would have as a list, parted by the marks in `joins`.
pub(super) fn items(label: &str, joins: u16) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let items = inside(label).unwrap_or(label).split(move |c| {
        depth = bracket_step(depth, c);
        depth == 0 && join(c) & joins != 0
    });
    items.filter(|item| !item.is_empty())
}

/// Returns the ways in which `label` could be a list, as bits.
fn joins(label: &str) -> u16 {
    let outside = outside_brackets(label).filter(|x| !x.1.is_ascii_alphanumeric());
    let marks = || outside.fold(0, |joins, (_, c)| joins | join(c));
    match label {
        _ if label.bytes().all(|byte| byte.is_ascii_alphanumeric()) => 0,
        _ if inside(label).is_some() => BRACKETS,
        _ => match marks() {
            marks if marks & !STRONG != 0 && items(label, !0).nth(1).is_none() => marks & STRONG,
            marks => marks,
        },
    }
}

pub(super) const SEVERAL: &str = "could be one label or several; write a list as one pair to a \
                                  line, and start a note with `#`; if it is one label,";

/// Returns the marks that belong to the labels: those in two related labels that share an item, as
/// `2,1` and `3,1` do. Were these lists, they would put an element below itself.
fn proper_marks(found: &Relation, joins: &[u16]) -> u16 {
    let (labels, mut proper) = (found.labels(), joins.iter().fold(BRACKETS, |x, y| x & y));
    let pairs = found.pairs.iter().map(|&(x, y)| (x as usize, y as usize));
    let pairs = pairs.filter(|&(x, y)| x != y && joins[x] & joins[y] != 0);
    for (x, y) in pairs.take(1000) {
        if joins[x] & joins[y] & !proper != 0 {
            let lower: HashSet<&str> = items(&labels[x], !0).collect();
            let shares = lower.is_empty() || items(&labels[y], !0).any(|x| lower.contains(x));
            proper |= if shares { joins[x] & joins[y] } else { 0 };
        }
    }
    proper
}

/// Fails at a label that could be a list or a mistake.
pub(super) fn check(found: &Relation, checks: Checks) -> Result {
    let (labels, degrees, is_named) = (found.labels(), found.degrees(), found.named.is_some());
    if checks != Checks::Cells && found.sources.iter().all(|source| source.1) {
        return Ok(());
    } else if !is_named && checks != Checks::Items {
        check_spelling(found, &degrees, checks)?;
    }
    let joins = Vec::from_iter(labels.iter().map(|label| joins(label)));
    let (proper, mut seen) = (proper_marks(found, &joins), HashSet::new());
    let (mut short_kinds, mut longest) = (0, 0);
    if (0..joins.len()).all(|x| joins[x] & !proper == 0 && degrees[x] > 0) {
        return Ok(());
    }
    for (x, label) in labels.iter().enumerate().take(4096) {
        short_kinds |= (kind(label) & !kind("word")) * u16::from(joins[x] == 0);
        longest = longest.max(items(label, !0).count() * usize::from(degrees[x] > 0));
    }
    for (x, (label, &(at, is_quoted))) in labels.iter().zip(&found.sources).enumerate() {
        let doubtful = joins[x] & !proper;
        let is_like_list = joins[x] == BRACKETS || joins[x] == join(' ');
        let needs_quotes = match checks {
            _ if joins[x] == 0 || doubtful == 0 && degrees[x] > 0 => continue,
            Checks::Chains if !is_quoted => true,
            Checks::Cells if !is_quoted && doubtful & STRONG != 0 => true,
            Checks::Cells if !is_named => false,
            Checks::Items if !is_named && !is_quoted && is_like_list => false,
            _ => continue,
        };
        let items = Vec::from_iter(items(label, !0).map(|x| x.trim_matches(['\'', '"'])));
        let kinds = items.iter().fold(0, |kinds, item| kinds | kind(item));
        let is_short = kinds & short_kinds != 0 || kinds.is_power_of_two() && !has_word(label);
        let is_known = |x: &&str| found.find(x).is_some() || is_among(x, CONNECTIVES) && !is_quoted;
        let is_list = doubtful & STRONG != 0 && (needs_quotes || label.starts_with(['[', '{']))
            || doubtful & WEAK != 0 && is_short && !is_quoted
            || items.iter().any(is_known)
            || doubtful & STRONG != 0 && items.iter().any(|&x| !seen.insert(x));
        // On a line of its own, a phrase that is longer than any other label is a note.
        let is_note = degrees[x] == 0 && joins[x] != BRACKETS && items.len() > longest.max(1);
        if doubtful != 0 && is_list || is_note {
            let remedy = ["choose the format", "put it in quotes"][usize::from(needs_quotes)];
            return Err(found.blame(at, label, &format!("{SEVERAL} {remedy}")));
        }
    }
    Ok(())
}

/// Fails if a label stands for a missing value, a sum or a comment, or two are spellings of one thing.
fn check_spelling(found: &Relation, degrees: &[u8], checks: Checks) -> Result {
    const FRAMES: &str = "total sum count end eof edges arcs covers nodes vertices elements";
    let (labels, pairs, mut by_spelling) = (found.labels(), &found.pairs, HashMap::new());
    let is_sign = |x: &String| x.starts_with('+') || x.starts_with("-+");
    let has_signs = labels.iter().take(4096).any(is_sign);
    let is_drawn = |c| matches!(c, '\u{2190}'..='\u{21ff}' | '\u{2500}'..='\u{25ff}');
    let is_mark = |c| "–—=_.…?:~<>".contains(c) || is_drawn(c) || c == '-' && !has_signs;
    let is_hashed = |&(_, y): &(u32, u32)| labels[y as usize].starts_with('#');
    let has_hashes = !found.skipped.is_empty() || pairs.iter().take(4096).any(is_hashed);
    let last = pairs.last().map(|x| x.0 as usize).filter(|&x| x > 2);
    for (x, (label, &(at, is_quoted))) in labels.iter().zip(&found.sources).enumerate() {
        let is_numeric = |byte: u8| byte.is_ascii_digit() || byte == b',';
        let is_number = label.ends_with(char::is_numeric) && label.bytes().all(is_numeric);
        if is_number || is_quoted && checks == Checks::Chains {
            continue;
        }
        let is_apart = degrees[x] == u8::from(last == Some(x));
        let note = label.split_once(" # ").or(label.split_once(" // "));
        let is_struck_out = label.starts_with('#') && !is_quoted && !has_hashes;
        let usual = Some(usual_spelling(label)).filter(|usual| usual != label);
        let twin = usual.and_then(|y| found.find(&y).or(by_spelling.insert(y, x as u32)));
        let is_rule = label.chars().all(is_mark) || degrees[x] == 0 && label.contains("+---");
        let is_none = label == "none" && checks == Checks::Cells;
        let fault = if is_rule || is_none || spreadsheet::is_missing(label) {
            "looks like a missing value or a rule"
        } else if is_apart && is_among(label.trim_end_matches(':'), FRAMES) {
            "looks like a heading or a row of totals"
        } else if is_struck_out || note.is_some_and(|(_, note)| has_word(note)) {
            "could be a comment"
        } else if let Some(twin) = twin.map(|x| quoted(&labels[x as usize])) {
            &format!("looks like another spelling of {twin}")
        } else {
            continue;
        };
        let cause = "correct it, or choose the format to take each label as it stands";
        return Err(found.blame(at, label, &format!("{fault}; {cause}")));
    }
    Ok(())
}

/// Evens out the case of a word, the form of a whole number, punctuation around a label, spaces
/// inside it, and the ways in which Unicode can write one character.
fn usual_spelling(label: &str) -> Cow<'_, str> {
    let is_usual = |x| matches!(x, b'0'..=b'9' | b'a'..=b'z' | b',' | b'(' | b')');
    let is_whole = |x: &f64| x.fract() == 0.0 && x.abs() < 1e15 && label[1..].contains(['.', '+']);
    if label.bytes().all(is_usual) && !label.ends_with(',') {
        return label.into();
    } else if let Some(number) = label.parse().ok().filter(is_whole) {
        return number.to_string().into();
    }
    let narrow = |c| match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(c) - 0xfee0) as u8),
        '−' => '-',
        '’' | '′' => '\'',
        _ => c,
    };
    let even: String = label.chars().map(narrow).nfc().collect();
    let bare = even.trim_start_matches(|c| "#$`*_<\"'“‘".contains(c));
    let bare = (bare.trim_end_matches("**")).trim_end_matches(|c| ".,:;$`_>\"”\\".contains(c));
    let words = Vec::from_iter(bare.split(is_blank).filter(|x| !x.is_empty()));
    Cow::Owned(match words[..] {
        [] => even,
        [word] if has_word(word) && word.chars().all(char::is_alphabetic) => word.to_lowercase(),
        _ => words.join(" ").replace(", ", ","),
    })
}
