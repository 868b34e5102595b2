//! A ruleset with its type forgotten.
//!
//! The search is compiled once for each type of position, not once for each game, and a game's
//! move generator is not compiled again for each kind of value. The two loops over options that
//! take most of a search's time are here, so that the generator is inlined into them.

use std::hash::Hash;
use std::ops::ControlFlow::{self, Break, Continue};

use hashbrown::HashSet;

use super::context::STRIDE;
use super::numbering::Numbering;
use crate::{Answer, Known, Limits, Outcome, Ruleset, Solution, Split};

/// How many options are looked up before the search sees them.
pub(super) const ROUND: usize = 64;

/// What a search is told about the options of a position, as they are looked up.
pub(crate) enum Lookup<'a, P> {
    /// The numbers of some that have been met.
    Met(&'a [u32]),
    New(&'a P),
}

/// [`Ruleset`], in a form that can be a trait object.
pub(crate) trait Rules<P> {
    fn visit_options(&self, p: &P, visit: &mut dyn FnMut(&P) -> ControlFlow<()>)
    -> ControlFlow<()>;
    /// Returns the index of an option of `p` that is among `targets`, if one of the first few is.
    fn glance(&self, p: &P, targets: &HashSet<P>) -> Option<u64>;
    /// Looks up the options of `p` after the first `skipped`. `report` also gets the numbering and
    /// how many options have been seen, and is called at least once in each round.
    fn look_up(
        &self,
        p: &P,
        skipped: u64,
        numbering: &mut Numbering<P>,
        report: &mut dyn FnMut(Lookup<P>, &Numbering<P>, u64) -> ControlFlow<()>,
    ) -> ControlFlow<()>;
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

impl<P: Clone + Eq + Hash, G: Ruleset<Position = P>> Rules<P> for G {
    fn visit_options(
        &self,
        p: &P,
        visit: &mut dyn FnMut(&P) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.for_each_option(p, visit)
    }

    fn glance(&self, p: &P, targets: &HashSet<P>) -> Option<u64> {
        if targets.is_empty() {
            return None;
        }
        let mut index = 0;
        let flow = self.for_each_option(p, |option| {
            if targets.contains(option) {
                return Break(Some(index));
            }
            index += 1;
            if index < STRIDE {
                Continue(())
            } else {
                Break(None)
            }
        });
        flow.break_value()?
    }

    fn look_up(
        &self,
        p: &P,
        skipped: u64,
        numbering: &mut Numbering<P>,
        report: &mut dyn FnMut(Lookup<P>, &Numbering<P>, u64) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (mut met, mut len, mut seen) = ([0; ROUND], 0, 0);
        self.for_each_option(p, |option| {
            seen += 1;
            if seen > skipped {
                if let Some(number) = numbering.recall(option) {
                    met[len] = number;
                    len += 1;
                } else {
                    let _ = report(Lookup::New(option), numbering, seen);
                }
            }
            if seen.is_multiple_of(ROUND as u64) {
                report(
                    Lookup::Met(&met[..std::mem::take(&mut len)]),
                    numbering,
                    seen,
                )?;
            }
            Continue(())
        })?;
        let _ = report(Lookup::Met(&met[..len]), numbering, seen);
        Continue(())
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
