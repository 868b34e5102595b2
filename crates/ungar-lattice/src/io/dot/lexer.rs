//! The tokens of DOT.

use std::borrow::Cow;

use crate::io::text::{is_blank, skip_comments};
use crate::io::{FileError, Result};
use crate::label::quoted;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// A name, a numeral, a quoted string or an HTML string.
    Id(Cow<'a, str>),
    /// A keyword in lower case, or one of `{ } [ ] ; , = : -> --`. It is empty at the end.
    Mark(&'a str),
}

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];

/// A text, and one token of look-ahead.
pub(super) struct Lexer<'a> {
    text: &'a str,
    pub token: Token<'a>,
    pub start: usize,
    end: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Result<Self> {
        let mut lexer = Self {
            text,
            token: Token::Mark(""),
            start: 0,
            end: 0,
        };
        lexer.advance()?;
        Ok(lexer)
    }

    /// Blames the token ahead.
    pub fn error(&self, cause: impl Into<String>) -> FileError {
        FileError::syntax(self.text, self.start, cause)
    }

    pub fn expected(&self, what: &str) -> FileError {
        self.error(match &self.text[self.start..self.end] {
            "" => format!("expected {what}, found the end of the text"),
            found => format!("expected {what}, found {}", quoted(found)),
        })
    }

    /// Moves past `mark` if it is next.
    pub fn eat(&mut self, mark: &str) -> Result<bool> {
        let found = self.token == Token::Mark(mark);
        found.then(|| self.advance()).transpose().map(|_| found)
    }

    pub fn expect(&mut self, mark: &str) -> Result {
        (self.eat(mark)?.then_some(())).ok_or_else(|| self.expected(&quoted(mark)))
    }

    pub fn eat_id(&mut self) -> Result<Option<Cow<'a, str>>> {
        let Token::Id(id) = &mut self.token else {
            return Ok(None);
        };
        let id = std::mem::take(id);
        self.advance()?;
        Ok(Some(id))
    }

    pub fn expect_id(&mut self) -> Result<Cow<'a, str>> {
        self.eat_id()?.ok_or_else(|| self.expected("a name"))
    }

    fn advance(&mut self) -> Result {
        self.start = self.skip_blanks(self.end)?;
        let rest = &self.text[self.start..];
        let (token, len) = match rest.as_bytes() {
            [] => (Token::Mark(""), 0),
            [b'-', b'>' | b'-', ..] => (Token::Mark(&rest[..2]), 2),
            [mark, ..] if b"{}[];,=:".contains(mark) => (Token::Mark(&rest[..1]), 1),
            [b'"', ..] => self.strings()?,
            [b'<', ..] => self.html(rest)?,
            _ => self.word(rest)?,
        };
        (self.token, self.end) = (token, self.start + len);
        Ok(())
    }

    fn skip_blanks(&self, mut offset: usize) -> Result<usize> {
        loop {
            offset = skip_comments(self.text, offset);
            let Some(comment) = self.text[offset..].strip_prefix("/*") else {
                return Ok(offset);
            };
            let unclosed = || FileError::syntax(self.text, offset, "this comment is never closed");
            offset += 4 + comment.find("*/").ok_or_else(unclosed)?;
        }
    }

    fn word(&self, rest: &'a str) -> Result<(Token<'a>, usize)> {
        let is_letter = |c: char| c.is_alphanumeric() || c == '_' || !c.is_ascii() && !is_blank(c);
        let unsigned = rest.strip_prefix('-').unwrap_or(rest);
        let after = unsigned.trim_start_matches(|c| is_letter(c) || c == '.');
        let word = &rest[..(rest.len() - after.len()).max(rest.ceil_char_boundary(1))];
        let digits = word.strip_prefix('-').unwrap_or(word).replacen('.', "", 1);
        let is_numeral = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        let is_name = word.chars().all(is_letter) && !word.as_bytes()[0].is_ascii_digit();
        // Graphviz would cut `1a` in two, with a warning.
        if !is_numeral && !is_name || word.contains(['“', '”']) {
            let cause = "is not a DOT name; put it in straight double quotes";
            return Err(self.error(format!("{} {cause}", quoted(word))));
        }
        let keyword = KEYWORDS.iter().find(|x| x.eq_ignore_ascii_case(word));
        let token = keyword.map_or(Token::Id(word.into()), |&x| Token::Mark(x));
        Ok((token, word.len()))
    }

    /// Reads quoted strings joined by `+`.
    fn strings(&self) -> Result<(Token<'a>, usize)> {
        let (mut id, mut offset) = (String::new(), self.start);
        loop {
            let unclosed = || FileError::syntax(self.text, offset, "this quote is never closed");
            let mut chars = self.text[offset + 1..].chars();
            loop {
                match chars.next().ok_or_else(unclosed)? {
                    '"' => break,
                    '\\' => match chars.next().ok_or_else(unclosed)? {
                        '"' => id.push('"'),
                        '\r' if chars.as_str().starts_with('\n') => drop(chars.next()),
                        '\n' | '\r' => {}
                        escaped => id.extend(['\\', escaped]),
                    },
                    c => id.push(c),
                }
            }
            let end = self.text.len() - chars.as_str().len();
            offset = self.skip_blanks(end)?;
            let is_joined = self.text[offset..].starts_with('+');
            offset = self.skip_blanks(offset + usize::from(is_joined))?;
            if !is_joined || !self.text[offset..].starts_with('"') {
                return Ok((Token::Id(id.into()), end - self.start));
            }
        }
    }

    fn html(&self, rest: &'a str) -> Result<(Token<'a>, usize)> {
        let mut depth = 0usize;
        for (at, bracket) in rest.match_indices(['<', '>']) {
            depth = if bracket == "<" { depth + 1 } else { depth - 1 };
            if depth == 0 {
                return Ok((Token::Id(rest[1..at].into()), at + 1));
            }
        }
        Err(self.error("this `<` is never closed"))
    }
}
