//! Cutting text into rows of cells, at a given separator.

use std::borrow::Cow;

use super::text::{SAVE_AS_TEXT, is_blank, line_end, opens_comment, typed_quote_end};
use super::{FileError, Result, spreadsheet};
use crate::Limits;
use crate::label::bracket_step;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Blank,
    /// Text without quotes. Whatever stands between brackets belongs to it.
    Bare,
    Quoted,
    /// A comma or a semicolon among chains.
    Comma,
    /// A sign that has the lower element on its left.
    Less,
    Greater,
}

#[derive(Clone, Debug)]
pub(super) struct Cell<'a> {
    pub kind: Kind,
    /// Without quotes.
    pub text: Cow<'a, str>,
    /// Its place in the input.
    pub at: usize,
}

impl<'a> Cell<'a> {
    pub fn new(kind: Kind, text: impl Into<Cow<'a, str>>, at: usize) -> Self {
        let text = text.into();
        Self { kind, text, at }
    }

    /// `""` is not blank: it is the empty label.
    pub fn is_blank(&self) -> bool {
        self.kind == Kind::Blank
    }

    pub fn is_bare(&self) -> bool {
        self.kind == Kind::Bare
    }

    pub fn number(&self) -> Option<usize> {
        self.text.parse().ok()
    }

    pub fn is_sign(&self) -> bool {
        matches!(self.kind, Kind::Less | Kind::Greater)
    }
}

/// Takes a row, and returns whether to go on to the next.
pub(super) type Visit<'v, 'a> = &'v mut dyn FnMut(&[Cell<'a>]) -> Result<bool>;

pub(super) trait Rows<'a> {
    /// Visits the rows from the first. Under a header, `#` after a cell's text belongs to the cell.
    fn each(&self, has_header: bool, visit: Visit<'_, 'a>) -> Result;
}

/// What parts the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Separator {
    /// Blanks, commas and signs such as `<`. Commas and signs are cells themselves.
    Signs,
    /// As in CSV.
    Delimiter(char),
    Spaces,
    /// Nothing: each 0 or 1 is a cell.
    Digits,
}

/// Returns the sign that `rest` starts with, and its length. `a<-1` says that a is below −1.
pub(super) fn sign(rest: &str) -> Option<(Kind, usize)> {
    let among = |signs: &'static str| signs.split(' ').find(|&x| rest.starts_with(x));
    let less = || Some((Kind::Less, among("<= < --> -> ==> => ≤ ⋖ ≺ → –> —>")?.len()));
    let greater = || Some((Kind::Greater, among(">= > ≥ ⋗ ≻ ←")?.len()));
    match rest.as_bytes() {
        [b'<', b' ', ..] => Some((Kind::Less, 1)),
        [b'<', b'-', b' ', ..] => Some((Kind::Greater, 2)),
        [b'-' | b'=' | b'<' | b'>' | 0xe2, ..] => less().or_else(greater),
        _ => None,
    }
}

/// The rows of a text from `offset` on, without empty lines and comments.
#[derive(Clone, Copy)]
pub(super) struct Cutter<'a, 'l> {
    pub text: &'a str,
    pub offset: usize,
    pub separator: Separator,
    pub limits: &'l Limits,
}

const FRAME: [char; 8] = ['|', '│', '⎡', '⎢', '⎣', '⎤', '⎥', '⎦'];
const WHOLE: &str = "quotes must enclose a whole label; a quote inside quotes is written `\"\"`";

impl<'a> Rows<'a> for Cutter<'a, '_> {
    fn each(&self, has_header: bool, visit: Visit<'_, 'a>) -> Result {
        let (mut cutter, mut row) = (*self, Vec::new());
        while cutter.find_row() {
            row.clear();
            while cutter.cell(has_header, &mut row)? {
                // Copies are kept of the first few rows.
                if row.len() % 4096 == 0 {
                    self.limits.check(24 * size_of_val(row.as_slice()) as u64)?;
                }
            }
            // Markdown starts a row with a bar, and a printed matrix has one on each side.
            let line = &self.text[row[0].at..];
            if row.len() > 2 && line.starts_with(FRAME) {
                for i in [row.len() - 1, 0] {
                    match row[i].text.trim_matches(FRAME) {
                        "" => drop(row.remove(i)),
                        bit @ ("0" | "1" | ".") => row[i].text = bit.to_owned().into(),
                        _ => {}
                    }
                }
            }
            if !visit(&row)? {
                break;
            }
        }
        Ok(())
    }
}

impl<'a> Cutter<'a, '_> {
    #[inline]
    fn char_at(&self, at: usize) -> char {
        self.text[at..].chars().next().unwrap_or('\n')
    }

    fn is_delimiter(&self, c: char) -> bool {
        self.separator == Separator::Delimiter(c)
    }

    /// Moves past blanks, and returns the next character.
    #[inline]
    fn skip(&mut self, skips_lines: bool) -> char {
        loop {
            let c = self.char_at(self.offset);
            let ends_line =
                self.offset == self.text.len() || !skips_lines && matches!(c, '\n' | '\r');
            if c.is_ascii_graphic() || ends_line || !is_blank(c) || self.is_delimiter(c) {
                return c;
            }
            self.offset += c.len_utf8();
        }
    }

    /// Moves past empty lines and comments. Returns whether any text is left.
    fn find_row(&mut self) -> bool {
        while self.skip(true) != '\n' && opens_comment(&self.text[self.offset..]) {
            let line = &self.text[self.offset..line_end(self.text, self.offset)];
            // `#1,top` is a row.
            let is_label = line.starts_with('#') && line[1..].starts_with(char::is_alphanumeric);
            if is_label && line.contains(|c| self.is_delimiter(c)) {
                break;
            }
            self.offset += line.len();
        }
        self.offset < self.text.len()
    }

    /// Whether a comment starts at `at`, after `cells` cells. In CSV it cannot take the place of
    /// either label of a pair, and `item #1` is a label.
    fn is_comment(&self, at: usize, cells: usize) -> bool {
        let (before, rest) = self.text.split_at(at);
        let is_spare = |delimiter| {
            let is_number = rest[1..].trim_start().starts_with(char::is_numeric);
            let is_last = || cells > 0 || !rest[..line_end(rest, 0)].contains(delimiter);
            !is_number && (cells > 1 || at > self.offset) && is_last()
        };
        rest.starts_with(['#', '/'])
            && opens_comment(rest)
            && before.ends_with(|c| is_blank(c) && !self.is_delimiter(c))
            && !matches!(self.separator, Separator::Delimiter(c) if !is_spare(c))
    }

    /// Whether a cell cannot go on at `at`, where the character is `c`.
    fn ends_cell(&self, at: usize, c: char) -> bool {
        match self.separator {
            Separator::Delimiter(delimiter) => c == delimiter || c == '\n' || c == '\r',
            Separator::Signs if c == ',' || c == ';' || sign(&self.text[at..]).is_some() => true,
            _ => is_blank(c),
        }
    }

    /// Reads a cell, and moves past the separator. Returns whether the row goes on.
    fn cell(&mut self, has_header: bool, row: &mut Vec<Cell<'a>>) -> Result<bool> {
        let (first, text, start) = (self.skip(false), self.text, self.offset);
        let is_csv = matches!(self.separator, Separator::Delimiter(_));
        let mark = match first {
            '0' | '1' if self.separator == Separator::Digits => Some((Kind::Bare, 1)),
            _ if self.separator != Separator::Signs => None,
            ',' | ';' => Some((Kind::Comma, 1)),
            _ => sign(&text[start..]),
        };
        let (kind, mut label) = if let Some((kind, len)) = mark {
            self.offset += len;
            (kind, text[start..self.offset].into())
        } else if let Some(label) = self.quoted(first)? {
            (Kind::Quoted, label)
        } else {
            self.offset = self.bare_end((!has_header).then_some(row.len()))?;
            match text[start..self.offset].trim_end_matches(is_blank) {
                "" => (Kind::Blank, "".into()),
                label => (Kind::Bare, label.into()),
            }
        };
        if is_csv && label.starts_with('\'') && spreadsheet::needs_guard(&label) {
            label = label[1..].to_owned().into();
        }
        row.push(Cell::new(kind, label, start));
        let (next, at) = (self.skip(false), self.offset);
        if self.is_delimiter(next) {
            self.offset += 1;
            return Ok(true);
        } else if next != '\n' && next != '\r' && !self.is_comment(at, 2) {
            return (!is_csv)
                .then_some(true)
                .ok_or_else(|| FileError::syntax(text, start, WHOLE));
        } else if row.len() == 1 && next == '#' && self.char_at(at + 1).is_numeric() {
            let cause = "this could be a label or a comment; put a label in quotes, or a space \
                         after the `#` of a comment";
            return Err(FileError::syntax(text, at, cause));
        }
        self.offset = line_end(text, at);
        Ok(false)
    }

    /// Reads a label in quotes, if one comes next. Inside double quotes, a quote is doubled.
    fn quoted(&mut self, first: char) -> Result<Option<Cow<'a, str>>> {
        let (text, start, len) = (self.text, self.offset, first.len_utf8());
        let (mut end, mut pieces) = (typed_quote_end(text, start).unwrap_or(start), 0);
        while first == '"' && text[end..].starts_with('"') {
            let unclosed = || FileError::syntax(text, start, "this quote is never closed");
            let close = text.as_bytes()[end + 1..].iter().position(|&x| x == b'"');
            (end, pieces) = (end + 2 + close.ok_or_else(unclosed)?, pieces + 1);
        }
        if end == start || !is_blank(self.char_at(end)) && !self.ends_cell(end, self.char_at(end)) {
            return Ok(None);
        }
        self.offset = end;
        Ok(Some(match &text[start + len..end - len] {
            inner if pieces > 1 => inner.replace("\"\"", "\"").into(),
            inner => inner.into(),
        }))
    }

    /// Returns the end of the cell without quotes that comes next. Given the number of `cells`
    /// before it, a comment may end it.
    fn bare_end(&self, cells: Option<usize>) -> Result<usize> {
        let (text, mut end) = (self.text, self.offset);
        let (mut depth, mut opened) = (0, end);
        loop {
            let rest = text.as_bytes()[end..].iter();
            end += rest.take_while(|b| b.is_ascii_alphanumeric()).count();
            let c = self.char_at(end);
            let is_comment = || cells.is_some_and(|cells| self.is_comment(end, cells));
            if depth == 0 && (self.ends_cell(end, c) || is_comment()) {
                return Ok(end);
            } else if c == '\n' || c == '\r' {
                let cause = "this bracket is not closed on its line; put such a label in quotes";
                return Err(FileError::syntax(text, opened, cause));
            } else if c.is_control() && !c.is_whitespace() {
                let cause = format!("the control character {c:?} is not text; {SAVE_AS_TEXT}");
                return Err(FileError::syntax(text, end, cause));
            } else if depth == 0 && c == '"' {
                return Err(FileError::syntax(text, end, WHOLE));
            } else if depth == 0 {
                opened = end;
            } else if c == '\'' && text[..end].ends_with([' ', '(', '[', '{', ',']) {
                end = typed_quote_end(text, end).map_or(end, |close| close - 1);
            }
            (depth, end) = (bracket_step(depth, c), end + c.len_utf8());
        }
    }
}
