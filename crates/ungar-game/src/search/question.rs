//! One question to a solver: shortcuts first, then search, then the move.

use std::ops::ControlFlow::{Break, Continue};

use ungar_limits::heap_bytes;

use super::tables::known_outcome;
use super::{Context, Tables};
use crate::{Answer, Error, Known, Limits, Method, Outcome, Ruleset, Solution};

/// A solver at work. Positions have been checked.
pub(crate) struct Question<'a, G: Ruleset> {
    pub tables: &'a mut Tables<G::Position>,
    pub context: &'a Context<'a, G>,
}

impl<G: Ruleset> Question<'_, G> {
    /// Answers by `known` if it will, and otherwise by `search`.
    fn answer<T: Copy>(
        &mut self,
        p: &G::Position,
        known: impl FnOnce(&G, &G::Position, &Limits) -> Known<Answer<T>>,
        search: impl FnOnce(&mut Tables<G::Position>, &G::Position, &Context<G>) -> Result<T, Error>,
    ) -> Result<Answer<T>, Error> {
        if let Some(answer) = self
            .context
            .ask(|ruleset, limits| known(ruleset, p, limits))?
        {
            self.context.lean_on(answer.method());
            return Ok(answer);
        }
        let value = search(self.tables, p, self.context)?;
        Ok(Answer::new(value, self.context.credit(Method::Search)))
    }

    pub fn outcome(&mut self, p: &G::Position) -> Result<Answer<Outcome>, Error> {
        let known = |ruleset: &G, p: &G::Position, limits: &Limits| {
            if let Some(outcome) = known_outcome(ruleset, p, limits)? {
                return Ok(Some(outcome));
            }
            let solution = ruleset.known_solution(p, limits)?;
            Ok(solution.map(|solution| Answer::new(solution.outcome(), solution.method().clone())))
        };
        self.answer(p, known, Tables::outcome)
    }

    pub fn grundy(&mut self, p: &G::Position) -> Result<Answer<u64>, Error> {
        self.answer(p, G::known_grundy, Tables::grundy)
    }

    pub fn misere(&mut self, p: &G::Position) -> Result<Answer<Outcome>, Error> {
        self.answer(p, G::known_misere, Tables::misere)
    }

    pub fn remoteness(&mut self, p: &G::Position) -> Result<Answer<u64>, Error> {
        self.answer(p, G::known_remoteness, Tables::remoteness)
    }

    pub fn solve(&mut self, p: &G::Position) -> Result<Solution<G::Position>, Error> {
        if let Some(solution) = self
            .context
            .ask(|ruleset, limits| ruleset.known_solution(p, limits))?
        {
            return Ok(solution);
        }
        let mut searched = false;
        let outcome = self.answer(p, known_outcome, |tables, p, context| {
            searched = context.ask(|ruleset, _| Ok(ruleset.split(p)))?.is_none();
            tables.outcome(p, context)
        })?;
        if outcome.value() == Outcome::P {
            return Ok(Solution::new(None, outcome.method().clone()));
        }
        if let Some(target) = self.known_move_to_grundy(p, 0)? {
            return Ok(Solution::new(Some(target), outcome.method().clone()));
        }
        // A search of the options has left a winning move in the table, where it is cheap to find.
        let target = self.find_option(p, |this, option| match searched {
            true => Ok(this.tables.normal.known(option) == Some(Outcome::P)),
            false => this.is_p_position(option),
        })?;
        Ok(Solution::new(
            Some(target),
            self.context.credit(outcome.method().clone()),
        ))
    }

    pub fn winning_moves(&mut self, p: &G::Position) -> Result<Vec<G::Position>, Error> {
        let (mut moves, mut seen) = (Vec::new(), hashbrown::HashSet::new());
        if self.outcome(p)?.value() == Outcome::N {
            let mut bytes = 0;
            self.try_options(p, |this, option| {
                if this.is_p_position(option)? && seen.insert(option.clone()) {
                    bytes += 3 * size_of::<G::Position>() as u64 + 2 * heap_bytes(option);
                    this.context.make_room(bytes)?;
                    moves.push(option.clone());
                }
                Ok(false)
            })?;
        }
        Ok(moves)
    }

    pub fn move_to_grundy(&mut self, p: &G::Position, grundy: u64) -> Known<G::Position> {
        if grundy < self.grundy(p)?.value()
            && let Some(target) = self.known_move_to_grundy(p, grundy)?
        {
            return Ok(Some(target));
        }
        self.try_options(p, |this, option| Ok(this.grundy(option)?.value() == grundy))
    }

    pub fn best_move(&mut self, p: &G::Position) -> Known<G::Position> {
        let Some(next) = self.remoteness(p)?.value().checked_sub(1) else {
            return Ok(None);
        };
        // Options that the search of `p` did not need may be costly, so try the table first.
        let in_table =
            |this: &mut Self, option: &_| Ok(this.tables.remoteness.known(option) == Some(next));
        if self.tables.remoteness.known(p).is_some()
            && let Some(target) = self.try_options(p, in_table)?
        {
            return Ok(Some(target));
        }
        self.find_option(p, |this, option| {
            Ok(this.remoteness(option)?.value() == next)
        })
        .map(Some)
    }

    pub fn best_play(&mut self, p: &G::Position) -> Result<Vec<G::Position>, Error> {
        let each = size_of::<G::Position>() as u64;
        let mut bytes = self.remoteness(p)?.value().saturating_mul(each);
        let mut line = vec![p.clone()];
        loop {
            self.context.make_room(bytes)?;
            let Some(next) = self.best_move(&line[line.len() - 1])? else {
                return Ok(line);
            };
            bytes += heap_bytes(&next);
            line.push(next);
        }
    }

    fn is_p_position(&mut self, p: &G::Position) -> Result<bool, Error> {
        Ok(self.outcome(p)?.value() == Outcome::P)
    }

    fn known_move_to_grundy(&self, p: &G::Position, grundy: u64) -> Known<G::Position> {
        self.context
            .ask(|ruleset, limits| ruleset.known_move_to_grundy(p, grundy, limits))
    }

    /// Returns the first option that passes `test`, where the value of `p` promises one.
    fn find_option(
        &mut self,
        p: &G::Position,
        test: impl FnMut(&mut Self, &G::Position) -> Result<bool, Error>,
    ) -> Result<G::Position, Error> {
        let ruleset = self.context.ruleset;
        let contradiction = || Error::Contradiction {
            position: ruleset.label(p),
        };
        self.try_options(p, test)?.ok_or_else(contradiction)
    }

    /// Returns the first option that passes `test`, if any does.
    fn try_options(
        &mut self,
        p: &G::Position,
        mut test: impl FnMut(&mut Self, &G::Position) -> Result<bool, Error>,
    ) -> Known<G::Position> {
        let context = self.context;
        // Options that an interrupted hunt had tried cost no steps, so that this one gets further.
        let (mut tried, free) = (0, context.tried.take());
        let flow = context.ruleset.for_each_option(p, |option| {
            tried += 1;
            match test(self, option) {
                Ok(true) => Break(Ok(option.clone())),
                Ok(false) if tried <= free => Continue(()),
                Ok(false) => context
                    .step(tried)
                    .map_or_else(|limit| Break(Err(limit.into())), Continue),
                Err(error) => Break(Err(error)),
            }
        });
        flow.break_value()
            .transpose()
            .inspect_err(|_| context.tried.set(tried))
    }
}
