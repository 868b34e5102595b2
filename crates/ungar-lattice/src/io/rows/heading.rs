//! Telling titles and headers from data.
//!
//! A row is dropped only on good evidence, and kept only if it is like the rest. In between, the
//! reader asks.

use std::borrow::Cow;
use std::cmp::Ordering;

use super::layout::Layout;
use super::lexer::{Kind, Lexer, Token, label, trim};
use crate::io::{FileError, Format};
use crate::label::quoted;

/// How many rows may come before the data.
const MAX_ROWS: usize = 16;

const LOWER_WORDS: [&str; 9] = [
    "lower", "low", "smaller", "lesser", "below", "from", "source", "src", "tail",
];
const UPPER_WORDS: [&str; 12] = [
    "upper",
    "high",
    "higher",
    "larger",
    "bigger",
    "greater",
    "above",
    "to",
    "target",
    "dst",
    "destination",
    "head",
];

/// A header row that names the column of each end of a pair.
#[derive(Clone, Debug)]
pub(super) struct Header {
    pub lower: usize,
    pub upper: usize,
    pub width: usize,
    pub text: String,
}

/// Returns `Less` if `name` is a heading for lower ends, `Greater` if for upper ends, else `Equal`.
pub(super) fn side(name: &str) -> Ordering {
    let name = name.to_lowercase();
    let words = || name.split(|c: char| !c.is_alphabetic());
    let has = |list: &[&str]| words().any(|word| list.contains(&word));
    has(&UPPER_WORDS).cmp(&has(&LOWER_WORDS))
}

/// Whether `label` has three letters in a row, as prose does.
pub(super) fn is_wordy(label: &str) -> bool {
    (label.split(|c: char| !c.is_alphabetic())).any(|word| word.chars().nth(2).is_some())
}

/// Returns the kinds of character in `label`, so that `x1` and `y22` have one pattern.
fn pattern(label: &str) -> Vec<char> {
    let kind = |c: char| match c {
        _ if c.is_uppercase() => 'A',
        _ if c.is_alphabetic() => 'a',
        _ if c.is_numeric() => '0',
        _ => c,
    };
    let mut kinds: Vec<char> = label.chars().map(kind).collect();
    kinds.dedup_by(|a, b| (*a, *b) == ('0', '0'));
    kinds
}

/// One of the first rows, and the way to those after it.
struct Row<'a> {
    tokens: Vec<Token>,
    fields: Vec<Cow<'a, str>>,
    later: Lexer<'a>,
    layout: Layout,
}

impl<'a> Row<'a> {
    fn read(mut later: Lexer<'a>, layout: Layout) -> Result<Option<Self>, FileError> {
        let mut tokens = Vec::new();
        let found = later.next_row(&mut tokens)?;
        let fields = layout.fields(&tokens).map(|field| label(later.text, field));
        Ok(found.then_some(Self {
            fields: fields.collect(),
            tokens,
            later,
            layout,
        }))
    }

    fn text(&self) -> Cow<'a, str> {
        label(self.later.text, trim(&self.tokens))
    }

    fn has_sign(&self) -> bool {
        self.tokens.iter().any(Token::is_sign)
    }

    /// Whether some later row passes `test`, leaving out copies of this one.
    fn any_later_row(&self, mut test: impl FnMut(&[Token]) -> bool) -> bool {
        let (mut rows, mut row, own) = (self.later, Vec::new(), self.text());
        while rows.next_row(&mut row) == Ok(true) {
            if test(&row) && (self.fields.len() == 1 || label(rows.text, trim(&row)) != own) {
                return true;
            }
        }
        false
    }

    fn any_later_label(&self, test: impl Fn(&str) -> bool) -> bool {
        let passes = |field: &[Token]| test(&label(self.later.text, field));
        self.any_later_row(|row| {
            self.layout.fields(row).any(passes)
                || self.layout == Layout::Signs && row.chunks(1).any(passes)
        })
    }

    /// Whether one of the fields that pass `test` is also a label further down.
    fn recurs(&self, test: impl Fn(&str) -> bool) -> bool {
        let own: hashbrown::HashSet<&str> =
            (self.fields.iter().map(|x| &**x).filter(|x| test(x))).collect();
        let rest = &self.later.text[self.later.offset..];
        // A plain search of the text is much quicker than cutting it into rows.
        (own.len() > 8 || own.iter().any(|x| x.contains('"') || rest.contains(x)))
            && self.any_later_label(|x| own.contains(x))
    }

    fn as_header(&self) -> Option<Header> {
        let cells: Vec<_> = self.layout.cells(&self.tokens).collect();
        let column = |wanted| {
            let named = |&i: &usize| side(&label(self.later.text, cells[i])) == wanted;
            let mut columns = (0..cells.len()).filter(named);
            columns.next().filter(|_| columns.next().is_none())
        };
        let header = Header {
            lower: column(Ordering::Less)?,
            upper: column(Ordering::Greater)?,
            width: cells.len(),
            text: self.text().into_owned(),
        };
        let is_sentence = self.layout == Layout::Spaced
            && header.width > 2
            && !self.any_later_row(|row| self.layout.cells(row).count() == header.width);
        let is_quoted_pair = self.has_sign() && self.tokens.iter().any(|t| t.kind == Kind::Quoted);
        (!is_sentence && !is_quoted_pair).then_some(header)
    }

    /// Whether the row is several words that cannot be labels like those below.
    fn is_prose(&self, format: Option<Format>) -> bool {
        let is_phrase = |x: &str| x.contains(' ') && is_wordy(x);
        match self.fields.as_slice() {
            [only] => {
                // Two words could be a pair with the wrong separator.
                let words: Vec<&str> = only.split_whitespace().take(3).collect();
                is_phrase(only)
                    && format != Some(Format::Pairs)
                    && !self
                        .any_later_label(|x| is_phrase(x) || words.len() == 2 && words.contains(&x))
            }
            [_, _] => false,
            words => {
                // NetworkX ends a pair with a dictionary, and under its format any column may follow.
                let fits = |row: &[Token]| self.layout.fields(row).count() == words.len();
                let is_edge = words.get(2).is_some_and(|x| x.starts_with('{'))
                    || format == Some(Format::EdgeList) && !self.any_later_row(|row| !fits(row));
                self.layout == Layout::Spaced
                    && !is_edge
                    && words.iter().filter(|x| is_wordy(x)).count() >= 2
                    && !self.recurs(is_wordy)
                    && !self.any_later_label(is_wordy)
            }
        }
    }

    /// Whether the row has letters, shares no label with the rest, and does not look like them.
    fn stands_apart(&self) -> bool {
        let is_odd = |x: &Cow<str>| {
            let own = pattern(x);
            x.contains(char::is_alphabetic)
                && (is_wordy(x) || !self.any_later_label(|later| pattern(later) == own))
        };
        let looks_odd = || match self.fields.as_slice() {
            [only] if only.chars().count() == 1 => false,
            [x, y] if matches!((&**x, &**y), ("x", "y") | ("u", "v") | ("i", "j")) => true,
            fields => fields.iter().take(8).any(is_odd),
        };
        // In a title such as `Tamari 4`, the number is no sign of data.
        let is_name = |x: &str| is_wordy(x) && x.starts_with(char::is_uppercase);
        let recurs = || {
            if self.layout == Layout::Spaced && self.fields.first().is_some_and(|x| is_name(x)) {
                self.recurs(is_wordy) || self.recurs(|_| true) && self.any_later_label(is_wordy)
            } else {
                self.recurs(|_| true)
            }
        };
        !self.has_sign()
            && self.fields.iter().any(|x| x.contains(char::is_alphabetic))
            && !recurs()
            && self.any_later_row(|_| true)
            && looks_odd()
    }

    fn ambiguous(&self) -> FileError {
        let readings = match self.fields.len() {
            1 => "a title, or a lone element",
            _ => "a header or title, or a row of elements",
        };
        let cause = format!("{} could be {readings}", quoted(&self.text()));
        let formats = [Format::Table, Format::Pairs];
        FileError::ambiguous(self.later.text, self.tokens[0].start, cause, formats)
    }
}

/// Moves `rows` past any titles and header, and returns the header if it names the columns.
pub(super) fn skip(
    rows: &mut Lexer,
    layout: Layout,
    format: Option<Format>,
) -> Result<Option<Header>, FileError> {
    if format == Some(Format::AdjacencyList) {
        return Ok(None);
    }
    if let Some((row, header)) = find_header(*rows, layout, format)? {
        *rows = row.later;
        return Ok(Some(header));
    }
    let mut header_due = format == Some(Format::Table);
    for skipped in 0..MAX_ROWS {
        let Some(row) = Row::read(*rows, layout)? else {
            break;
        };
        if !row.has_sign() && row.is_prose(format) {
            *rows = row.later;
        } else if std::mem::take(&mut header_due) {
            if skipped > 0 && !row.stands_apart() {
                // The title was the heading, and this row is data.
                break;
            }
            *rows = row.later;
            header_due = row.fields.len() == 1;
        } else if format.is_none() && row.stands_apart() {
            return Err(row.ambiguous());
        } else {
            break;
        }
    }
    Ok(None)
}

/// Looks for a row such as `lower,upper` with no data above it.
fn find_header<'a>(
    mut rows: Lexer<'a>,
    layout: Layout,
    format: Option<Format>,
) -> Result<Option<(Row<'a>, Header)>, FileError> {
    let mut above: Vec<Row> = Vec::new();
    while let Some(row) = Row::read(rows, layout)?.filter(|_| above.len() < MAX_ROWS) {
        if let Some(header) = row.as_header() {
            let is_title = |row: &Row| {
                let pair = row.fields.len() == 2 && row.recurs(|_| true);
                !row.has_sign() && !pair && is_wordy(&row.text())
            };
            if !above.iter().all(is_title) {
                break;
            }
            let could_be_data = || row.has_sign() || row.recurs(|x| side(x).is_ne());
            return match format {
                Some(Format::Table) => Ok(Some((row, header))),
                _ if !could_be_data() => Ok(Some((row, header))),
                None => Err(row.ambiguous()),
                Some(_) => Ok(None),
            };
        }
        rows = row.later;
        above.push(row);
    }
    Ok(None)
}
