//! Items between brackets and commas.
//!
//! A label is whatever stands between the commas, since an element prints as it likes:
//! `(1, 0)`, `{{1}, {2, 3}}`, `s1*s2`, `Finite poset containing 2 elements`.

use super::unescape;
use crate::io::cells::{Cell, Kind};
use crate::io::text::{is_among, is_blank, line_end, opens_comment, skip_comments};
use crate::io::{FileError, Result};

pub(super) type Items<'a> = smallvec::SmallVec<[Item<'a>; 3]>;

/// Given the text before a place and the text from there on, returns the length of any mark there.
pub(super) type Mark = fn(&[u8], &[u8]) -> Option<usize>;

pub(super) const COMMA: Mark = |_, rest| (rest[0] == b',').then_some(1);

/// The part of a text from `start` to its end.
#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    pub text: &'a str,
    pub start: usize,
}

/// Returns the offset of the quote that closes the one at `at`, on its line.
#[inline]
fn string_end(bytes: &[u8], mut at: usize) -> Option<usize> {
    let quote = bytes[at];
    loop {
        at += 1;
        match *bytes.get(at)? {
            b'('..=b'[' | b']'.. => {}
            b'\\' => at += 1,
            b'\n' | b'\r' => return None,
            byte if byte == quote => return Some(at),
            _ => {}
        }
    }
}

impl<'a> Item<'a> {
    pub fn as_str(self) -> &'a str {
        &self.text[self.start..]
    }

    pub fn error(self, cause: &str) -> FileError {
        FileError::syntax(self.text, self.start, cause)
    }

    pub fn part(text: &'a str, start: usize, end: usize) -> Self {
        let text = &text[..end];
        Self { text, start }
    }

    /// Returns the end of the string, the comment, the brackets or the byte at `start`.
    pub fn skip(self, start: usize) -> Result<usize> {
        let (text, bytes, mut at, mut depth) = (self.text, self.text.as_bytes(), start, 0usize);
        let is_opening = |x| matches!(x, 0..=b' ' | b'[' | b'(' | b'{' | b',' | b':' | b'=');
        let fail = |at, cause| Err(FileError::syntax(text, at, cause));
        while let Some(&byte) = bytes.get(at) {
            // After a word, a quote is a prime and `#` is text.
            let is_first = || at == self.start || is_opening(bytes[at - 1]);
            match byte {
                b'[' | b'(' | b'{' => depth += 1,
                b']' | b')' | b'}' if depth > 0 => depth -= 1,
                b']' | b')' | b'}' => return fail(at, "expected `,` between two lists"),
                b'#' | b'/' if is_first() && opens_comment(&text[at..]) => {
                    at = line_end(text, at) - 1
                }
                b'\'' | b'"' if is_first() => {
                    let unclosed = || fail(at, "this quote is not closed on its line");
                    at = string_end(bytes, at).map_or_else(unclosed, Ok)?;
                }
                _ => {}
            }
            at += 1;
            if depth == 0 {
                return Ok(at);
            }
        }
        fail(start, "this bracket is never closed")
    }

    /// Cuts at each mark outside strings and brackets, dropping blanks and comments around the pieces.
    #[inline]
    pub fn cut(self, mark: Mark) -> Result<Items<'a>> {
        self.cut_up_to(usize::MAX, mark)
    }

    /// As [`cut`](Self::cut), at no more than `marks` marks.
    pub fn cut_up_to(self, marks: usize, mark: Mark) -> Result<Items<'a>> {
        let (bytes, mut items) = (self.text.as_bytes(), Items::new());
        let mut start = skip_comments(self.text, self.start);
        let (mut at, mut end) = (start, start);
        while at < bytes.len() {
            if let Some(len) = mark(&bytes[start..end], &bytes[at..]) {
                items.push(Self::part(self.text, start, end));
                start = skip_comments(self.text, at + len);
                end = [bytes.len(), start][usize::from(items.len() < marks)];
                at = end;
            } else {
                let next = self.skip(at)?;
                let is_comment = next > at + 1 && matches!(bytes[at], b'#' | b'/');
                let is_blank = is_comment || bytes[at].is_ascii_whitespace();
                (at, end) = (next, if is_blank { end } else { next });
            }
        }
        items.extend((start < end).then(|| Self::part(self.text, start, end)));
        Ok(items)
    }

    /// Returns what is between the brackets at the two ends, which may follow a name such as `set`.
    pub fn inside(self) -> Option<Self> {
        let item = self.as_str().as_bytes();
        let open = (item.iter()).position(|x| matches!(x, b'[' | b'(' | b'{'))?;
        let is_closed = matches!(&[item[open], item[item.len() - 1]], b"[]" | b"()" | b"{}");
        let is_name = || is_among(&self.as_str()[..open], "set frozenset DirectedEdge");
        let is_list = is_closed && (open == 0 || is_name());
        is_list.then(|| Self::part(self.text, self.start + open + 1, self.text.len() - 1))
    }

    /// Returns the items of the list that this must be.
    #[inline]
    pub fn list(self, mark: Mark) -> Result<Items<'a>> {
        let inside = (self.inside()).ok_or_else(|| self.error("expected a list in brackets"))?;
        let of_set = self.starts_with(['s', 'f']).then(|| inside.inside());
        of_set.flatten().unwrap_or(inside).cut(mark)
    }

    pub fn starts_with<const N: usize>(self, chars: [char; N]) -> bool {
        self.as_str().starts_with(chars)
    }

    /// Reads a label: a string without its quotes, anything else as it stands.
    pub fn label(self) -> Result<Cell<'a>> {
        let (item, bytes) = (self.as_str(), self.as_str().as_bytes());
        // Most strings have no escapes.
        if let [quote @ (b'\'' | b'"'), inner @ .., last] = bytes
            && last == quote
            && !inner.iter().any(|x| x == quote || *x == b'\\')
        {
            return Ok(Cell::new(Kind::Quoted, &item[1..=inner.len()], self.start));
        }
        let item = item.trim_end_matches(is_blank);
        let is_string = self.starts_with(['\'', '"']);
        let is_curly = self.starts_with(['‘', '“']) && item.ends_with(['’', '”']);
        let text = match item {
            "" | "..." | "…" => return Err(self.error("a label is missing, or abridged")),
            _ if is_string && string_end(item.as_bytes(), 0) != Some(item.len() - 1) => {
                return Err(self.error("expected `,` after this string"));
            }
            _ if is_string => unescape(&item[1..item.len() - 1]),
            _ if is_curly => item[3..item.len() - 3].into(),
            _ if !item.contains(['\n', '\r']) => item.into(),
            // SageMath wraps long lines, even inside a label.
            _ => Vec::from_iter(item.split_whitespace()).join(" ").into(),
        };
        let kind = [Kind::Bare, Kind::Quoted][usize::from(is_string || is_curly)];
        Ok(Cell::new(kind, text, self.start))
    }
}
