//! A place in a text that is being parsed.

use crate::text::is_blank;

/// The unread part of a text, which knows where in the whole it stands. Copy it to mark a place.
#[derive(Clone, Copy, Debug)]
pub struct Cursor<'a> {
    /// The text from its start to the end of the unread part.
    text: &'a str,
    offset: usize,
}

impl<'a> Cursor<'a> {
    /// Returns a cursor at the start of `text`.
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0 }
    }

    /// Returns what is unread.
    #[inline]
    pub fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    /// Skips [blanks](is_blank), and returns the next character without taking it.
    #[inline]
    pub fn peek(&mut self) -> Option<char> {
        self.take_while(is_blank);
        self.rest().chars().next()
    }

    /// Skips blanks, and takes `symbol` if it comes next.
    #[inline]
    pub fn eat(&mut self, symbol: char) -> bool {
        let is_next = self.peek() == Some(symbol);
        if is_next {
            self.offset += symbol.len_utf8();
        }
        is_next
    }

    /// Skips blanks, and takes `word` if it comes next.
    pub fn eat_word(&mut self, word: &str) -> bool {
        let is_next = self.peek().is_some() && self.rest().starts_with(word);
        if is_next {
            self.offset += word.len();
        }
        is_next
    }

    /// Takes characters for as long as they pass `accept`. No blank is skipped first.
    #[inline]
    pub fn take_while(&mut self, accept: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let len = rest.find(|c| !accept(c)).unwrap_or(rest.len());
        self.offset += len;
        &rest[..len]
    }

    /// Takes the decimal digits that come next, if any. No blank is skipped first.
    #[inline]
    pub fn digits(&mut self) -> &'a str {
        self.take_while(|c| c.is_ascii_digit())
    }

    /// Drops the blanks at both ends of what is unread.
    #[must_use]
    pub fn trimmed(mut self) -> Self {
        self.peek();
        self.first(self.rest().trim_end_matches(is_blank).len())
    }

    /// Returns the trimmed parts before and after the first `separator`, if there is one.
    pub fn split_once(self, separator: char) -> Option<(Self, Self)> {
        let len = self.rest().find(separator)?;
        let offset = self.offset + len + separator.len_utf8();
        Some((self.first(len).trimmed(), Self { offset, ..self }.trimmed()))
    }

    /// Returns the trimmed parts between the `separator`s. There is at least one.
    pub fn split(mut self, separator: char) -> impl Iterator<Item = Self> {
        self.rest().split(separator).map(move |part| {
            let piece = self.first(part.len());
            self.offset += part.len() + separator.len_utf8();
            piece.trimmed()
        })
    }

    /// Returns the trimmed inside of what is unread, if that starts with `open` and ends with `close`.
    pub fn inside(mut self, open: char, close: char) -> Option<Self> {
        let inside = self.rest().strip_prefix(open)?.strip_suffix(close)?;
        self.offset += open.len_utf8();
        Some(self.first(inside.len()).trimmed())
    }

    /// Returns the place in the whole text, counting characters from 1. Takes linear time.
    pub fn column(&self) -> usize {
        self.text[..self.offset].chars().count() + 1
    }

    /// Returns the line, and the column within that line, each counted from 1. Takes linear time.
    pub fn line_and_column(&self) -> (usize, usize) {
        let advance = |(line, column), c| match c {
            '\n' => (line + 1, 1),
            _ => (line, column + 1),
        };
        self.text[..self.offset].chars().fold((1, 1), advance)
    }

    /// Returns a cursor on the first `len` unread bytes.
    fn first(self, len: usize) -> Self {
        let text = &self.text[..self.offset + len];
        Self { text, ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::Cursor;

    #[test]
    fn places_are_counted_in_characters() {
        let mut cursor = Cursor::new("\u{feff}é\n **12x");
        assert!(cursor.eat('é') && !cursor.eat('x') && cursor.eat_word("**"));
        assert_eq!((cursor.digits(), cursor.rest()), ("12", "x"));
        assert_eq!((cursor.column(), cursor.line_and_column()), (9, (2, 6)));
    }

    #[test]
    fn parts_know_their_places_in_the_whole() {
        let list = Cursor::new(" [é, ,b ] ")
            .trimmed()
            .inside('[', ']')
            .unwrap();
        let parts = list.split(',').map(|part| (part.rest(), part.column()));
        assert_eq!(Vec::from_iter(parts), [("é", 3), ("", 6), ("b", 7)]);
        assert!(list.inside('[', ']').is_none() && list.split_once('x').is_none());
    }
}
