//! Rows with signs: `a < b < c`, `a -> b`, `0<1 1<2`.

use super::Body;
use super::layout::Layout;
use super::lexer::{Kind, Sign, Token, trim};
use crate::io::FileError;

/// Says whether two neighbouring tokens belong to one chain.
type Joined = fn(&Token, &Token) -> bool;

/// Several chains may share a row, parted by commas or semicolons, or else by spaces.
const PARTINGS: [Joined; 2] = [
    |a, b| a.is_text() || a.is_sign() || !b.is_text(),
    |a, b| a.end == b.start,
];

fn is_chain(tokens: &[Token]) -> bool {
    matches!(trim(tokens), [first, inner @ .., last]
        if first.is_text() && last.is_text() && inner.iter().any(Token::is_sign))
}

impl Body<'_, '_> {
    pub(super) fn chains(&mut self, row: &[Token]) -> Result<(), FileError> {
        self.part(trim(row), &PARTINGS)
    }

    /// Cuts `tokens` at each kind of parting in turn, provided that every piece is a whole chain.
    fn part(&mut self, tokens: &[Token], partings: &[Joined]) -> Result<(), FileError> {
        let Some((&joined, finer)) = partings.split_first().filter(|_| tokens.len() > 3) else {
            return self.chain(tokens);
        };
        if !tokens.chunk_by(joined).all(is_chain) {
            return self.part(tokens, finer);
        }
        let mut previous: Option<Token> = None;
        for piece in tokens.chunk_by(joined).map(trim) {
            if let Some(last) = previous.replace(piece[piece.len() - 1]) {
                self.doubts.parted(last, piece[0]);
            }
            self.part(piece, finer)?;
        }
        Ok(())
    }

    fn chain(&mut self, tokens: &[Token]) -> Result<(), FileError> {
        let mut signs = tokens.iter().filter(|token| token.is_sign());
        let mut previous: Option<(u32, &Token)> = None;
        for cell in Layout::Signs.cells(tokens) {
            let next_sign = signs.next();
            let Some(sign) = previous.map(|(_, sign)| sign).or(next_sign) else {
                return self.lone(cell);
            };
            if cell.is_empty() {
                let cause = "this sign needs a label on each side; if it is part of a label, put \
                             the label in quotes";
                return Err(FileError::syntax(self.text, sign.start, cause));
            }
            self.doubts.joined(cell, false);
            let y = self.element(cell)?;
            match previous.map(|(x, sign)| (x, sign.kind)) {
                Some((x, Kind::Sign(Sign::Backward))) => self.relation.pair(y, x)?,
                Some((x, kind)) => {
                    if kind == Kind::Sign(Sign::Undirected) {
                        self.relation.require_edges("the edges are written `--`")?;
                    }
                    self.relation.pair(x, y)?;
                }
                None => {}
            }
            previous = next_sign.map(|sign| (y, sign));
        }
        Ok(())
    }
}
