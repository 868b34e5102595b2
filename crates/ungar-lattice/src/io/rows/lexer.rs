//! Cutting text into rows of words, separators and signs.

use std::borrow::Cow;

use crate::io::FileError;
use crate::io::text::{is_blank, line_end, opens_comment, skip_comments};

/// What a sign says of the labels on its two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sign {
    Forward,
    Backward,
    Undirected,
}

/// Longer signs come before those that they start with.
const SIGNS: [(&str, Sign); 18] = [
    ("-->", Sign::Forward),
    ("->", Sign::Forward),
    ("=>", Sign::Forward),
    ("<=", Sign::Forward),
    ("<- ", Sign::Backward),
    ("<", Sign::Forward),
    (">=", Sign::Backward),
    (">", Sign::Backward),
    ("≤", Sign::Forward),
    ("⋖", Sign::Forward),
    ("≺", Sign::Forward),
    ("→", Sign::Forward),
    ("≥", Sign::Backward),
    ("⋗", Sign::Backward),
    ("≻", Sign::Backward),
    ("←", Sign::Backward),
    ("–>", Sign::Forward),
    ("—>", Sign::Forward),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Unbroken text. Whatever stands between brackets belongs to it.
    Word,
    /// Text between quotes, with the quotes.
    Quoted,
    Tab,
    Semicolon,
    Comma,
    Sign(Sign),
}

/// Spaces are not tokens: they show as gaps between one token and the next.
#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub start: usize,
    pub end: usize,
}

impl Token {
    pub fn is_text(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Quoted)
    }

    pub fn is_sign(&self) -> bool {
        matches!(self.kind, Kind::Sign(_))
    }
}

/// Drops the separators at both ends.
pub(super) fn trim(tokens: &[Token]) -> &[Token] {
    let keep = |token: &Token| token.is_text() || token.is_sign();
    match (tokens.iter().position(keep), tokens.iter().rposition(keep)) {
        (Some(first), Some(last)) => &tokens[first..=last],
        _ => &[],
    }
}

/// Returns the label that these tokens spell together.
pub(super) fn label<'a>(text: &'a str, tokens: &[Token]) -> Cow<'a, str> {
    match tokens {
        [] => Cow::Borrowed(""),
        [token] if token.kind == Kind::Quoted => {
            let mut inner = text[token.start..token.end].chars();
            inner.next();
            match (inner.next_back(), inner.as_str()) {
                (Some('"'), inner) if inner.contains('"') => inner.replace("\"\"", "\"").into(),
                (_, inner) => inner.into(),
            }
        }
        [first, ..] => text[first.start..tokens[tokens.len() - 1].end].into(),
    }
}

/// The rows of a text, without blank rows and comments. A copy reads ahead.
#[derive(Clone, Copy)]
pub(super) struct Lexer<'a> {
    pub text: &'a str,
    pub offset: usize,
}

impl Lexer<'_> {
    /// Puts the next row in `row`, and returns whether there was one.
    pub fn next_row(&mut self, row: &mut Vec<Token>) -> Result<bool, FileError> {
        loop {
            row.clear();
            // Tabs at the start of a row are empty cells.
            let first = skip_comments(self.text, self.offset);
            self.offset = self.text[..first]
                .trim_end_matches('\t')
                .len()
                .max(self.offset);
            if first == self.text.len() {
                return Ok(false);
            }
            while let Some(token) = self.next_token()? {
                row.push(token);
            }
            if !trim(row).is_empty() {
                return Ok(true);
            }
        }
    }

    fn next_token(&mut self) -> Result<Option<Token>, FileError> {
        let is_space = |c| is_blank(c) && !matches!(c, '\t' | '\n' | '\r');
        let rest = self.text[self.offset..].trim_start_matches(is_space);
        let start = self.text.len() - rest.len();
        let after_blank = || self.text[..start].ends_with(is_blank);
        let (kind, end) = match rest.as_bytes() {
            [] | [b'\n' | b'\r', ..] => return Ok(None),
            [b'#' | b'/', ..] if opens_comment(rest) && after_blank() => {
                self.offset = line_end(self.text, start);
                return Ok(None);
            }
            [b'\t', ..] => (Kind::Tab, start + 1),
            [b';', ..] => (Kind::Semicolon, start + 1),
            [b',', ..] => (Kind::Comma, start + 1),
            [b'-', b'-', b' ', ..] if self.starts_edge(start) => {
                (Kind::Sign(Sign::Undirected), start + 2)
            }
            _ => match (sign(rest), self.quote_end(start)?) {
                (Some((spelling, sign)), _) => {
                    (Kind::Sign(sign), start + spelling.trim_end().len())
                }
                (_, Some(end)) => (Kind::Quoted, end),
                _ => (Kind::Word, self.word_end(start)?),
            },
        };
        self.offset = end;
        Ok(Some(Token { kind, start, end }))
    }

    /// Whether the `--` at `start` stands between two labels, and so is not a label itself.
    fn starts_edge(&self, start: usize) -> bool {
        let is_label = |c: char| !is_blank(c) && !"<>,;#".contains(c);
        let before = self.text[..start].strip_suffix(' ').unwrap_or("");
        before.trim_end_matches(' ').ends_with(is_label)
            && (self.text[start + 2..].trim_start_matches(' ')).starts_with(is_label)
    }

    /// Returns where the quoted text at `start` ends, if some starts there. Between double quotes,
    /// as in CSV, a quote is doubled and lines may break. An unpaired single quote is a prime.
    fn quote_end(&self, start: usize) -> Result<Option<usize>, FileError> {
        let mut chars = self.text[start..].chars();
        let (open, inner) = (chars.next(), chars.as_str());
        let inner_start = self.text.len() - inner.len();
        let close = match open {
            Some('\'') => '\'',
            Some('“') => '”',
            Some('‘') => '’',
            Some('"') => {
                let mut end = inner_start;
                while let Some(len) = self.text[end..].find('"') {
                    end += len + 1;
                    if !self.text[end..].starts_with('"') {
                        return Ok(Some(end));
                    }
                    end += 1;
                }
                return Err(FileError::syntax(
                    self.text,
                    start,
                    "this quote is never closed",
                ));
            }
            _ => return Ok(None),
        };
        let stop = inner.find([close, open.unwrap_or(close), '\n', '\r']);
        let stop = stop.filter(|&len| inner[len..].starts_with(close));
        Ok(stop.map(|len| inner_start + len + close.len_utf8()))
    }

    fn word_end(&self, start: usize) -> Result<usize, FileError> {
        let (mut end, mut depth, mut opened) = (start, 0usize, start);
        loop {
            let plain = self.text.as_bytes()[end..].iter();
            end += plain
                .take_while(|byte| byte.is_ascii_alphanumeric())
                .count();
            let rest = &self.text[end..];
            let Some(c) = rest.chars().next().filter(|c| !matches!(c, '\n' | '\r')) else {
                break;
            };
            match c {
                '(' | '[' | '{' | '⟨' => {
                    opened = if depth == 0 { end } else { opened };
                    depth += 1;
                }
                ')' | ']' | '}' | '⟩' => depth = depth.saturating_sub(1),
                _ if c.is_control() && !c.is_whitespace() => {
                    let cause = format!("the control character {c:?} is not text");
                    return Err(FileError::syntax(self.text, end, cause));
                }
                _ if depth == 0
                    && (is_blank(c) || c == ',' || c == ';' || sign(rest).is_some()) =>
                {
                    break;
                }
                '\'' if depth > 0 && self.text[..end].ends_with([' ', '(', '[', '{', ',']) => {
                    end = self.quote_end(end)?.map_or(end, |close| close - 1);
                }
                _ => {}
            }
            end += c.len_utf8();
        }
        if depth > 0 {
            let cause = "this bracket is not closed on its line; if it is part of a label, put the \
                         label in quotes";
            return Err(FileError::syntax(self.text, opened, cause));
        }
        Ok(end)
    }
}

fn sign(rest: &str) -> Option<(&'static str, Sign)> {
    if !matches!(rest.as_bytes().first()?, b'-' | b'=' | b'<' | b'>' | 0xe2) {
        return None;
    }
    SIGNS
        .into_iter()
        .find(|(spelling, _)| rest.starts_with(spelling))
}
