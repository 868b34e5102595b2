//! Nested lists in any brackets: the lists of covers of SageMath, FindStat, Macaulay2, Maple and
//! Mathematica, and Python's dictionaries of upper covers.
//!
//! A label is whatever stands between the commas, since an element prints as it likes:
//! `(1, 0)`, `{{1}, {2, 3}}`, `s1*s2`, `Finite poset containing 2 elements`.

use std::borrow::Cow;
use std::fmt::Write;
use std::ops::Range;

use super::relation::Relation;
use super::rows::side;
use super::text::{is_blank, line_end, skip_comments, value_start};
use super::{FileError, Format};
use crate::Hasse;
use crate::label::quoted;

/// What may follow an item, besides a comma or a closing bracket.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Before {
    Nothing,
    /// A colon, and then a list.
    List,
    /// A colon, and then anything.
    Value,
    Arrow,
}

/// The ways in which Mathematica writes an edge.
const ARROWS: [&str; 4] = ["->", "→", "\\[DirectedEdge]", "\u{f3d5}"];

/// A place in the text.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    text: &'a str,
    offset: usize,
}

impl<'a> Cursor<'a> {
    /// Starts after any comments, and after `name =`.
    fn start(text: &'a str) -> Self {
        let offset = value_start(text);
        Self { text, offset }
    }

    fn peek(&mut self) -> Option<u8> {
        self.offset = skip_comments(self.text, self.offset);
        self.text.as_bytes().get(self.offset).copied()
    }

    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.offset += usize::from(found);
        found
    }

    fn error(&self, offset: usize, cause: &str) -> FileError {
        FileError::syntax(self.text, offset, cause)
    }

    fn expected(&mut self, what: &str) -> FileError {
        self.peek();
        let found = self.text[self.offset..].chars().next();
        let found = found.map_or("the end of the text".into(), |c| quoted(&c.to_string()));
        self.error(self.offset, &format!("expected {what}, found {found}"))
    }

    /// Reads a list in brackets of any kind, calling `item` at the start of each of its items.
    fn list(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<(), FileError>,
    ) -> Result<(), FileError> {
        let Some(close) = self.peek().and_then(closer) else {
            return Err(self.expected("a list in brackets"));
        };
        self.offset += 1;
        while !self.eat(close) {
            item(self)?;
            if !self.eat(b',') && self.peek() != Some(close) {
                return Err(self.expected(&format!("`,` or `{}`", char::from(close))));
            }
        }
        Ok(())
    }

    /// Moves over one item, up to a comma, a closing bracket, or what it comes `before`. A string
    /// or a bracket inside it must be closed.
    fn item(&mut self, before: Before) -> Result<Range<usize>, FileError> {
        self.peek();
        let (start, bytes) = (self.offset, self.text.as_bytes());
        let mut open = Vec::new();
        while let Some(&byte) = bytes.get(self.offset) {
            match byte {
                b'[' | b'(' | b'{' => open.push(self.offset),
                b']' | b')' | b'}' if open.pop().is_none() => break,
                b',' if open.is_empty() => break,
                b':' if open.is_empty()
                    && (before == Before::Value
                        || before == Before::List && self.list_follows()) =>
                {
                    break;
                }
                b'-' | b'\\' | 0xe2 | 0xef
                    if before == Before::Arrow && open.is_empty() && self.arrow().is_some() =>
                {
                    break;
                }
                b'\'' | b'"' if self.offset == start || !ends_word(bytes[self.offset - 1]) => {
                    self.offset = self.string_end()?;
                }
                _ => {}
            }
            self.offset += 1;
        }
        if let Some(&opened) = open.last() {
            return Err(self.error(opened, "this bracket is never closed"));
        }
        match self.text[start..self.offset].trim_end_matches(is_blank) {
            "" => Err(self.expected("a label")),
            "..." | "…" => Err(self.error(start, "the list is abridged here")),
            item => Ok(start..start + item.len()),
        }
    }

    fn arrow(&self) -> Option<&'static str> {
        ARROWS
            .into_iter()
            .find(|arrow| self.text[self.offset..].starts_with(arrow))
    }

    fn list_follows(mut self) -> bool {
        self.offset += 1;
        self.peek().and_then(closer).is_some()
    }

    /// Returns the offset of the quote that closes the one here.
    fn string_end(&self) -> Result<usize, FileError> {
        let bytes = self.text.as_bytes();
        let mut end = self.offset + 1;
        loop {
            match bytes.get(end) {
                Some(b'\\') => end += 2,
                Some(&quote) if quote == bytes[self.offset] => return Ok(end),
                None | Some(b'\n' | b'\r') => {
                    let cause = "this quote is not closed on its line";
                    return Err(FileError::syntax(self.text, self.offset, cause));
                }
                Some(_) => end += 1,
            }
        }
    }

    /// Reads an item as a label: a string without its quotes, anything else as it stands.
    fn label(&mut self, before: Before) -> Result<Cow<'a, str>, FileError> {
        let Range { start, end } = self.item(before)?;
        let item = &self.text[start..end];
        if item.starts_with(['\'', '"']) {
            let at_quote = Self {
                offset: start,
                ..*self
            };
            let close = at_quote.string_end()?;
            if close + 1 < end {
                self.offset = close + 1;
                return Err(self.expected("`,` after the string"));
            }
            return Ok(unescape(&item[1..item.len() - 1]));
        }
        let smart = [('‘', '’'), ('“', '”')].into_iter();
        if let Some(inner) = { smart }.find_map(|(l, r)| item.strip_prefix(l)?.strip_suffix(r)) {
            return Ok(inner.into());
        }
        // SageMath wraps long lines, even inside a label.
        if item.contains(['\n', '\r']) {
            return Ok(item.split_whitespace().collect::<Vec<_>>().join(" ").into());
        }
        Ok(item.into())
    }

    fn element(&mut self, relation: &mut Relation) -> Result<u32, FileError> {
        relation.element(&self.label(Before::Nothing)?)
    }

    /// Returns how many items the list here has, if they all pass `item`.
    fn count(&mut self, item: impl Fn(&mut Self) -> bool) -> Option<usize> {
        let mut count = 0;
        let counting = |inner: &mut Self| {
            count += 1;
            item(inner).then_some(()).ok_or(FileError::Empty)
        };
        self.list(counting).ok().map(|()| count)
    }

    fn skip_item(&mut self) -> bool {
        self.item(Before::Nothing).is_ok()
    }

    /// Whether this is `([a, b, …], [[a, b], …])`, and not a list of two pairs.
    fn is_elements_and_pairs(mut self) -> bool {
        let is_tuple = self.peek() == Some(b'(');
        let mut lengths = || {
            (self.eat(b'(') || self.eat(b'[') || self.eat(b'{')).then_some(())?;
            let elements = self.count(Self::skip_item).filter(|_| self.eat(b','))?;
            let pairs = self.count(|pair| pair.count(Self::skip_item).is_some())?;
            matches!(self.peek(), Some(b')' | b']' | b'}')).then_some([elements, pairs])
        };
        lengths().is_some_and(|lengths| is_tuple || lengths != [2, 2])
    }

    /// Returns n if this is FindStat's `([(a, b), …], n)`.
    fn size_after_pairs(mut self) -> Option<usize> {
        (self.eat(b'(') && self.peek() == Some(b'[') && self.skip_item() && self.eat(b','))
            .then_some(())?;
        let size = self.item(Before::Nothing).ok()?;
        self.text[size].parse().ok()
    }

    fn pairs(&mut self, relation: &mut Relation) -> Result<(), FileError> {
        let in_braces = self.peek() == Some(b'{');
        self.list(|item| item.pair(in_braces, relation))
    }

    /// Reads `[a, b]`, `(a, b, None)` or `a -> b`. Only `in_braces`, as in Macaulay2 and
    /// Mathematica, is `{a, b}` a pair: in Python it is a set, which has no first element.
    fn pair(&mut self, in_braces: bool, relation: &mut Relation) -> Result<(), FileError> {
        self.peek();
        let (start, mut rule) = (self.offset, *self);
        if in_braces
            && let Ok(lower) = rule.label(Before::Arrow)
            && let Some(arrow) = rule.arrow()
        {
            if lower.ends_with('<') {
                relation.require_edges("the edges are written `<->`")?;
            }
            self.offset = rule.offset + arrow.len();
            let x = relation.element(lower.strip_suffix('<').map_or(&lower, str::trim_end))?;
            let y = relation.element(&self.label(Before::Arrow)?)?;
            return relation.pair(x, y);
        } else if self.text[start..].starts_with("DirectedEdge[") {
            self.offset += "DirectedEdge".len();
        } else if self.peek() == Some(b'{') && !in_braces {
            return Err(self.expected("a pair such as `[a, b]`"));
        }
        let (mut ends, mut len) = ([0; 2], 0);
        self.list(|item| {
            match ends.get_mut(len) {
                Some(end) => *end = item.element(relation)?,
                // SageMath and NetworkX give an edge its label or its data as a third item.
                None => {
                    let third = &item.text[item.item(Before::Nothing)?];
                    let is_data = matches!(third, "None" | "{}")
                        || third.starts_with('{') && third.contains(':');
                    len -= usize::from(is_data);
                }
            }
            len += 1;
            Ok(())
        })?;
        if len != 2 {
            let cause = format!(
                "a relation has two elements, but this has {len}; lists of upper covers go in a \
                 dictionary such as {{0: [1, 2]}}"
            );
            return Err(self.error(start, &cause));
        }
        relation.pair(ends[0], ends[1])
    }

    /// Whether each line from here on is one pair in brackets, and there are several.
    fn is_pair_per_line(mut self) -> bool {
        let (mut lines, mut has_plain_end) = (0, false);
        while let Some(open) = self.peek() {
            let (start, end) = (self.offset, line_end(self.text, self.offset));
            let mut line = Self {
                text: &self.text[..end],
                offset: start,
            };
            let is_alone = lines == 0 && skip_comments(self.text, end) == self.text.len();
            if open == b'{' || is_alone || line.count(Self::skip_item) != Some(2) {
                return false;
            }
            self.offset = line.offset;
            // Each line of `[[0, 1], [1, 2]]` could be a whole poset.
            let line = &self.text[start..self.offset];
            has_plain_end |=
                line.matches(',').count() != 3 || line.matches(['(', '[']).count() != 3;
            self.eat(b',');
            if self.peek().is_some() && self.offset < end {
                return false;
            }
            lines += 1;
        }
        has_plain_end
    }

    /// Confirms that nothing is left but the mark that ends a statement.
    fn finish(mut self) -> Result<(), FileError> {
        while self.eat(b';') || self.eat(b':') {}
        match self.peek() {
            None => Ok(()),
            Some(_) => Err(self.expected("the end of the text")),
        }
    }
}

fn closer(open: u8) -> Option<u8> {
    match open {
        b'[' => Some(b']'),
        b'(' => Some(b')'),
        b'{' => Some(b'}'),
        _ => None,
    }
}

/// After such a byte, a quote is a prime and does not open a string.
fn ends_word(byte: u8) -> bool {
    !byte.is_ascii_whitespace() && !b"[({,:=".contains(&byte)
}

/// Undoes the escapes of a Python or JSON string. Unknown ones are kept, as Python keeps them.
fn unescape(inner: &str) -> Cow<'_, str> {
    if !inner.contains('\\') {
        return inner.into();
    }
    // JSON writes a character beyond U+FFFF as two escapes, so the text is put together in UTF-16.
    let (mut units, mut rest) = (Vec::new(), inner);
    while let Some((plain, escape)) = rest.split_once('\\') {
        units.extend(plain.encode_utf16());
        let hex = |len: usize| Some((u32::from_str_radix(escape.get(1..=len)?, 16).ok()?, 1 + len));
        let (code, len) = match escape.bytes().next() {
            Some(b'n') => Some((10, 1)),
            Some(b'r') => Some((13, 1)),
            Some(b't') => Some((9, 1)),
            Some(same @ (b'\\' | b'\'' | b'"')) => Some((same.into(), 1)),
            Some(b'x') => hex(2),
            Some(b'u') => hex(4),
            Some(b'U') => hex(8),
            _ => None,
        }
        .unwrap_or((b'\\'.into(), 0));
        match char::from_u32(code) {
            Some(c) => units.extend_from_slice(c.encode_utf16(&mut [0; 2])),
            None => units.push(u16::try_from(code).unwrap_or(0xfffd)),
        }
        rest = &escape[len..];
    }
    units.extend(rest.encode_utf16());
    String::from_utf16_lossy(&units).into()
}

/// Returns the format of a text that is one list or dictionary, or that opens as one and runs
/// past its first line, or that has a pair on each line.
pub(super) fn recognise(text: &str) -> Option<Format> {
    let mut cursor = Cursor::start(text);
    let open = cursor.peek().filter(|&byte| closer(byte).is_some())?;
    if cursor.is_pair_per_line() {
        return Some(Format::SageCovers);
    }
    let start = cursor.offset;
    let mut depth = 0usize;
    while let Some(&byte) = text.as_bytes().get(cursor.offset) {
        match byte {
            b'[' | b'(' | b'{' => depth += 1,
            b']' | b')' | b'}' if depth == 1 => {
                cursor.offset += 1;
                cursor.finish().ok()?;
                break;
            }
            b']' | b')' | b'}' => depth -= 1,
            b'\'' | b'"' if !ends_word(text.as_bytes()[cursor.offset - 1]) => {
                cursor.offset = cursor.string_end().unwrap_or(cursor.offset);
            }
            b'\n' | b'\r' => break,
            _ => {}
        }
        cursor.offset += 1;
    }
    cursor.offset = start + 1;
    let is_set_of_pairs =
        cursor.item(Before::List).is_ok() && matches!(cursor.peek(), Some(b',' | b'}'));
    Some(if open == b'{' && !is_set_of_pairs {
        Format::SageDict
    } else {
        Format::SageCovers
    })
}

#[inline(never)]
pub(super) fn read_covers(text: &str, relation: &mut Relation) -> Result<(), FileError> {
    let mut cursor = Cursor::start(text);
    if cursor.is_pair_per_line() {
        while cursor.peek().is_some() {
            cursor.pair(false, relation)?;
            cursor.eat(b',');
        }
    } else if cursor.is_elements_and_pairs() {
        let mut is_first = true;
        cursor.list(|part| match std::mem::take(&mut is_first) {
            true => part.list(|item| item.element(relation).map(drop)),
            false => part.pairs(relation),
        })?;
    } else if let Some(size) = cursor.size_after_pairs() {
        Hasse::check_len(size)?;
        relation.reserve(4 * size as u64)?;
        (0..size).try_for_each(|x| relation.element(&x.to_string()).map(drop))?;
        cursor.eat(b'(');
        cursor.pairs(relation)?;
        cursor.eat(b',');
        let at = cursor.item(Before::Nothing)?.start;
        if let Some(label) = relation.labels().get(size) {
            return Err(cursor.error(
                at,
                &format!(
                    "{} is not a number from 0 to one less than this",
                    quoted(label)
                ),
            ));
        } else if !cursor.eat(b')') {
            return Err(cursor.expected("`)`"));
        }
    } else {
        cursor.pairs(relation)?;
    }
    cursor.finish()
}

pub(super) fn read_dict(
    text: &str,
    is_named: bool,
    relation: &mut Relation,
) -> Result<(), FileError> {
    const RECORD: &str =
        "this key seems to name a field, and not an element; give only the list of pairs";
    let mut cursor = Cursor::start(text);
    if cursor.peek() != Some(b'{') {
        return Err(cursor.expected("`{`"));
    }
    let (start, mut sides) = (cursor.offset, Vec::new());
    cursor.list(|entry| {
        let (is_string, at) = (matches!(entry.peek(), Some(b'"' | b'\'')), entry.offset);
        let key = entry.label(Before::List)?;
        let x = relation.element(&key)?;
        sides.extend((sides.len() < 3).then(|| side(&key)));
        if !entry.eat(b':') {
            return Err(entry.expected("`:` and a list of the elements above"));
        }
        // In a dictionary of dictionaries, each inner value is the data of an edge.
        let before = if entry.peek() == Some(b'{') {
            Before::Value
        } else {
            Before::Nothing
        };
        entry.list(|item| {
            if is_string && matches!(item.peek(), Some(b'[' | b'{')) {
                return Err(item.error(at, RECORD));
            }
            let y = relation.element(&item.label(before)?)?;
            if item.eat(b':') {
                item.item(Before::Nothing)?;
            }
            relation.pair(x, y)
        })
    })?;
    if !is_named && matches!(sides[..], [a, b] if a.is_ne() && a == b.reverse()) {
        return Err(cursor.error(
            start,
            &format!("{RECORD}, or choose the format `sage-dict`"),
        ));
    }
    cursor.finish()
}

/// Returns `label` as a Python integer if it is one, and otherwise as a string.
fn literal(label: &str) -> String {
    if super::text::is_integer(label) {
        label.to_owned()
    } else {
        string(label)
    }
}

/// Returns `label` as a Python string.
pub(super) fn string(label: &str) -> String {
    let mut text = String::from('\'');
    for c in label.chars() {
        match c {
            '\\' | '\'' => text.extend(['\\', c]),
            _ if c.is_control() => drop(write!(text, "\\x{:02x}", u32::from(c))),
            _ => text.push(c),
        }
    }
    text + "'"
}

/// Writes the list of covers, after the list of elements if the covers do not name them all.
pub(super) fn write_covers(hasse: &Hasse, labels: &[String]) -> String {
    let names: Vec<String> = labels.iter().map(|label| literal(label)).collect();
    let covers = (hasse.covers()).map(|(x, y)| format!("[{}, {}]", names[x], names[y]));
    let covers = covers.collect::<Vec<_>>().join(",\n ");
    if hasse.isolated().next().is_some() {
        format!("([{}],\n[{covers}])\n", names.join(", "))
    } else {
        format!("[{covers}]\n")
    }
}

pub(super) fn write_dict(hasse: &Hasse, labels: &[String]) -> String {
    let names: Vec<String> = labels.iter().map(|label| literal(label)).collect();
    let entries = names.iter().enumerate().map(|(x, name)| {
        let above: Vec<&str> = hasse.up(x).map(|y| names[y].as_str()).collect();
        format!("{name}: [{}]", above.join(", "))
    });
    format!("{{{}}}\n", entries.collect::<Vec<_>>().join(",\n "))
}
