//! Deciding what separates the labels of a file, and cutting rows accordingly.

use super::lexer::{Kind, Lexer, Token, trim};
use crate::io::FileError;

/// What separates labels. One file has one layout, so labels may hold the other separators.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    /// Signs such as `<` and `->`.
    Signs,
    /// A tab, a semicolon or a comma.
    Delimited(Kind),
    /// Spaces or tabs.
    Spaced,
}

impl Layout {
    /// Returns the layout that splits most rows, or `None` if no row has two labels.
    pub fn survey(mut rows: Lexer) -> Result<Option<Self>, FileError> {
        const COLUMNS: [Layout; 4] = [
            Layout::Delimited(Kind::Tab),
            Layout::Delimited(Kind::Semicolon),
            Layout::Delimited(Kind::Comma),
            Layout::Spaced,
        ];
        // For each layout, the rows that it splits, and those that it splits in just two.
        let mut tallies = [(0usize, 0usize); 4];
        let (mut row, mut split_rows, mut signed) = (Vec::new(), 0usize, 0usize);
        while split_rows < 10_000 && rows.next_row(&mut row)? {
            split_rows += usize::from(trim(&row).len() > 1);
            if row.iter().any(Token::is_sign) {
                signed += 1;
                continue;
            }
            for (layout, (split, halved)) in COLUMNS.iter().zip(&mut tallies) {
                let width = layout.fields(&row).count();
                *split += usize::from(width >= 2);
                *halved += usize::from(width == 2);
            }
        }
        // A few rows of prose may come with signs, but a stray sign does not undo a table.
        if signed > 0 && tallies.iter().all(|&(_, halved)| halved <= signed) {
            return Ok(Some(Self::Signs));
        }
        let (spaced, spaced_halved) = tallies[3];
        let delimited = COLUMNS[..3].iter().zip(tallies).rev();
        Ok(match delimited.max_by_key(|&(_, (split, _))| split) {
            // As in `0,0 0,1`, the commas are inside the labels.
            Some((_, (split, halved))) if spaced_halved >= split && spaced_halved > halved => {
                Some(Self::Spaced)
            }
            Some((&layout, (split, _))) if split > 0 && 2 * split >= spaced => Some(layout),
            _ => (spaced > 0).then_some(Self::Spaced),
        })
    }

    /// Cuts a row into cells, of which some may be empty.
    pub fn cells(self, row: &[Token]) -> impl Iterator<Item = &[Token]> {
        let mut rest = Some(row);
        std::iter::from_fn(move || {
            let tokens = rest.take()?;
            let (end, next) = match self {
                Self::Signs => cut(tokens, Token::is_sign),
                Self::Delimited(kind) => cut(tokens, |token| token.kind == kind),
                Self::Spaced => {
                    let tokens = trim(tokens);
                    let is_break = |pair: &[Token]| {
                        pair[1].kind == Kind::Tab
                            || pair[0].end < pair[1].start && pair.iter().all(Token::is_text)
                    };
                    let end = tokens.windows(2).position(is_break).map(|last| last + 1);
                    rest = end.map(|end| &tokens[end..]);
                    return Some(trim(&tokens[..end.unwrap_or(tokens.len())]));
                }
            };
            rest = next.map(|next| &tokens[next..]);
            Some(trim(&tokens[..end]))
        })
    }

    /// Returns the cells that are not empty.
    pub fn fields(self, row: &[Token]) -> impl Iterator<Item = &[Token]> {
        self.cells(row).filter(|cell| !cell.is_empty())
    }
}

/// Returns where the first cell ends, and where the next starts if there is one.
fn cut(tokens: &[Token], is_separator: impl Fn(&Token) -> bool) -> (usize, Option<usize>) {
    let separator = tokens.iter().position(is_separator);
    (
        separator.unwrap_or(tokens.len()),
        separator.map(|at| at + 1),
    )
}
