//! A ruleset with its type forgotten.
//!
//! The search is compiled once for each type of position, not once for each game, and a game's
//! move generator is not compiled again for each kind of value. The two loops over options that
//! take most of a search's time are here, so that the generator is inlined into them.

use std::hash::Hash;
use std::ops::ControlFlow::{self, Break, Continue};

use super::decisive::Decisive;
use super::memo::Memo;
use crate::{Answer, Known, Limits, Outcome, Ruleset};

/// How many steps pass between looks at the clock. The first look comes only after this many,
/// so a search that is resumed again and again advances however little time it is given.
pub(super) const STRIDE: u64 = 512;

/// How many options are looked up before the search sees them.
const ROUND: u64 = 64;

/// The part of a search that is told about options as they are looked up.
pub(crate) trait Listener<P> {
    /// Takes an option that is not in the memo.
    fn unknown(&mut self, option: &P);
    /// Takes the value of an option, if it is 64 or more.
    fn large(&mut self, code: u64);
    /// Takes a bit for each smaller value found in a round, and how many options have been seen.
    fn round(&mut self, small: u64, seen: u64) -> ControlFlow<()>;
}

/// What search needs of a [`Ruleset`], beside its hooks.
pub(crate) trait Rules<P>: crate::extend::DynRuleset<P> {
    /// Returns the index of an option of `p` that is among `targets`, if one of the first few is.
    fn find_option_among(&self, p: &P, targets: &Decisive<P>) -> Option<u64>;
    /// Looks up the options of `p` after the first `skipped`, and returns whether it saw them all.
    fn look_up(
        &self,
        p: &P,
        skipped: u64,
        memo: &mut Memo<P>,
        listener: &mut dyn Listener<P>,
    ) -> bool;
    /// Asks for the outcome, or failing that for the Grundy value.
    fn outcome(&self, p: &P, limits: &Limits) -> Known<Answer<Outcome>>;
}

impl<P: Clone + Eq + Hash, G: Ruleset<Position = P>> Rules<P> for G {
    fn find_option_among(&self, p: &P, targets: &Decisive<P>) -> Option<u64> {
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
        memo: &mut Memo<P>,
        listener: &mut dyn Listener<P>,
    ) -> bool {
        let (mut small, mut seen) = (0, 0);
        let flow = self.for_each_option(p, |option| {
            seen += 1;
            if seen > skipped {
                match memo.recall(option) {
                    Some(code @ ..64) => small |= 1 << code,
                    Some(code) => listener.large(code),
                    None => listener.unknown(option),
                }
            }
            if seen.is_multiple_of(ROUND) {
                listener.round(std::mem::take(&mut small), seen)?;
            }
            Continue(())
        });
        if flow.is_continue() {
            let _ = listener.round(small, seen);
        }
        flow.is_continue()
    }

    fn outcome(&self, p: &P, limits: &Limits) -> Known<Answer<Outcome>> {
        if let Some(outcome) = self.known_outcome(p, limits)? {
            return Ok(Some(outcome));
        }
        let grundy = self.known_grundy(p, limits)?;
        Ok(grundy.map(|grundy| grundy.map(|value| Outcome::p_if(value == 0))))
    }
}
