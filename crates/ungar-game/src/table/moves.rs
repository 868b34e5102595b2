//! Finding the moves that land on an Eeta win.

use std::ops::ControlFlow::{self, Break, Continue};

use ungar_limits::heap_bytes;

use super::{Table, Tabulate};
use crate::blend::for_each_blend;
use crate::{Error, LimitError, Limits, Player, Solution};

/// The moves tried between two looks at the limits.
const CHECK_INTERVAL: u64 = 1 << 10;

impl<L: Tabulate> Table<L> {
    /// Returns who wins from `x`, and a winning move if it is Atniss.
    ///
    /// In J(P) the move is found by a walk in the diagram, however many moves there are. Otherwise
    /// they are tried in turn.
    ///
    /// # Errors
    /// [`Error::Lattice`] if `x` is not an element; [`Error::Limit`]; [`Error::WrongTable`] if the
    /// table gives `x` to Atniss and has no move for her.
    pub fn solve(&self, x: &L::Element) -> Result<Solution<L::Element>, Error> {
        if self.winner(x)? == Player::Eeta {
            return Ok(Solution::new(None, self.method()));
        }
        let found = self.for_each_winning_move(x, &self.limits, |y| Break(y.clone()));
        match found.map_err(|limit| Error::from(limit).with_winner(true))? {
            Break(y) => Ok(Solution::new(Some(y), self.method())),
            Continue(()) => Err(self.fault(x, "no move leads to an Eeta win, yet it is not one")),
        }
    }

    /// Returns every Eeta win that one move from `x` reaches, in a repeatable order.
    ///
    /// # Errors
    /// [`Error::Lattice`] if `x` is not an element; [`Error::Limit`].
    pub fn winning_moves(&self, x: &L::Element) -> Result<Vec<L::Element>, Error> {
        if self.winner(x)? == Player::Eeta {
            return Ok(Vec::new());
        }
        let (mut moves, mut bytes) = (Vec::new(), self.solved.eeta.memory());
        let flow = self.for_each_winning_move(x, &self.limits, |y| {
            bytes += size_of_val(y) as u64 + heap_bytes(y);
            moves.push(y.clone());
            self.limits.check(bytes).map_or_else(Break, Continue)
        })?;
        flow.break_value()
            .map_or(Ok(moves), |limit| Err(limit.into()))
    }

    pub(super) fn fault(&self, x: &L::Element, reason: &'static str) -> Error {
        Error::WrongTable {
            position: self.lattice.label(x),
            reason,
        }
    }

    /// Visits the results of nontrivial moves from `x` that the table lists as Eeta wins.
    pub(super) fn for_each_winning_move<B>(
        &self,
        x: &L::Element,
        limits: &Limits,
        mut visit: impl FnMut(&L::Element) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, LimitError> {
        if self.encoding().rules().letterwise_moves {
            let (kept, popped) = (self.word_of(x), self.word_of(&self.lattice.pop(x)));
            return for_each_blend(&self.solved.eeta, [&popped, &kept], limits, |word| {
                if word == kept {
                    Continue(())
                } else {
                    visit(&self.element_of(word))
                }
            });
        }
        let mut tried = 0u64;
        let flow = self.lattice.for_each_ungar_move(x, |y| {
            tried += 1;
            if tried.is_multiple_of(CHECK_INTERVAL) {
                limits
                    .check(0)
                    .map_or_else(|limit| Break(Err(limit)), Continue)?;
            }
            if self.solved.eeta.contains(&self.word_of(y)) {
                visit(y).map_break(Ok)?;
            }
            Continue(())
        });
        Ok(flow.break_value().transpose()?.map_or(Continue(()), Break))
    }
}
