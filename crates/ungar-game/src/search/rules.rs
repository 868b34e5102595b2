//! A ruleset with its type forgotten.
//!
//! The search is compiled once for each type of position, not once for each game, and a game's
//! move generator is compiled once, not once for each kind of value.

use std::ops::ControlFlow;

use crate::{Answer, Known, Limits, Outcome, Ruleset, Solution, Split};

/// [`Ruleset`], in a form that can be a trait object.
pub(crate) trait Rules<P> {
    fn visit_options(&self, p: &P, visit: &mut dyn FnMut(&P) -> ControlFlow<()>)
    -> ControlFlow<()>;
    fn name(&self, p: &P) -> String;
    fn solution(&self, p: &P, limits: &Limits) -> Known<Solution<P>>;
    /// Asks for the outcome, or failing that for the Grundy value.
    fn outcome(&self, p: &P, limits: &Limits) -> Known<Answer<Outcome>>;
    fn grundy(&self, p: &P, limits: &Limits) -> Known<Answer<u64>>;
    fn move_to_grundy(&self, p: &P, grundy: u64, limits: &Limits) -> Known<P>;
    fn misere(&self, p: &P, limits: &Limits) -> Known<Answer<Outcome>>;
    fn remoteness(&self, p: &P, limits: &Limits) -> Known<Answer<u64>>;
    fn parts(&self, p: &P) -> Option<Split<P>>;
}

impl<P, G: Ruleset<Position = P>> Rules<P> for G {
    fn visit_options(
        &self,
        p: &P,
        visit: &mut dyn FnMut(&P) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.for_each_option(p, visit)
    }

    fn name(&self, p: &P) -> String {
        self.label(p)
    }

    fn solution(&self, p: &P, limits: &Limits) -> Known<Solution<P>> {
        self.known_solution(p, limits)
    }

    fn outcome(&self, p: &P, limits: &Limits) -> Known<Answer<Outcome>> {
        if let Some(outcome) = self.known_outcome(p, limits)? {
            return Ok(Some(outcome));
        }
        let grundy = self.known_grundy(p, limits)?;
        Ok(grundy.map(|grundy| grundy.map(|value| Outcome::p_if(value == 0))))
    }

    fn grundy(&self, p: &P, limits: &Limits) -> Known<Answer<u64>> {
        self.known_grundy(p, limits)
    }

    fn move_to_grundy(&self, p: &P, grundy: u64, limits: &Limits) -> Known<P> {
        self.known_move_to_grundy(p, grundy, limits)
    }

    fn misere(&self, p: &P, limits: &Limits) -> Known<Answer<Outcome>> {
        self.known_misere(p, limits)
    }

    fn remoteness(&self, p: &P, limits: &Limits) -> Known<Answer<u64>> {
        self.known_remoteness(p, limits)
    }

    fn parts(&self, p: &P) -> Option<Split<P>> {
        self.split(p)
    }
}
