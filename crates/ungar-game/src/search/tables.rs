//! The four searches of a solver, and how each uses the shortcuts of a ruleset.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::ControlFlow::Break;

use super::context::{Context, Shortcut};
use super::engine::Search;
use super::interval::IntervalSearch;
use super::valuation::{Grundy, Misere, Normal, Remoteness};
use crate::values::Measure;
use crate::{Error, Outcome, Split};

/// All that a solver remembers.
#[derive(Clone)]
pub(crate) struct Tables<P> {
    pub normal: Search<P, Normal>,
    misere: IntervalSearch<P, Misere>,
    grundy: IntervalSearch<P, Grundy>,
    pub remoteness: IntervalSearch<P, Remoteness>,
}

impl<P: Clone + Eq + Hash + Debug> Tables<P> {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            normal: Search::new(),
            misere: IntervalSearch::new(Measure::Misere),
            grundy: IntervalSearch::new(Measure::Grundy),
            remoteness: IntervalSearch::new(Measure::Remoteness),
        })
    }

    #[inline(always)]
    pub fn outcome(&mut self, root: &P, context: &Context<P>) -> Result<Outcome, Error> {
        outcome(&mut self.normal, &mut self.grundy, root, context)
    }

    pub fn grundy(&mut self, root: &P, context: &Context<P>) -> Result<u64, Error> {
        grundy(&mut self.grundy, root, context)
    }

    pub fn remoteness(&mut self, root: &P, context: &Context<P>) -> Result<u64, Error> {
        self.remoteness.value(root, context, |p| {
            context.shortcut(
                p,
                |rules, limits| rules.known_remoteness(p, limits),
                |split| match split {
                    Split::Selective(parts) => Ok(Shortcut::Parts(parts)),
                    Split::Disjunctive(_) => Ok(Shortcut::Nothing),
                },
            )
        })
    }

    /// The rule for selective parts is proved with the `Theory` of `Product`.
    pub fn misere(&mut self, root: &P, context: &Context<P>) -> Result<Outcome, Error> {
        self.misere.value(root, context, |p| {
            context.shortcut(
                p,
                |rules, limits| rules.known_misere(p, limits),
                |split| {
                    let Split::Selective(mut live) = split else {
                        return Ok(Shortcut::Nothing);
                    };
                    live.retain(|part| {
                        context
                            .rules
                            .visit_options(part, &mut |_| Break(()))
                            .is_break()
                    });
                    if live.len() < 2 {
                        return Ok(Shortcut::Parts(live));
                    }
                    outcome(&mut self.normal, &mut self.grundy, p, context).map(Shortcut::Value)
                },
            )
        })
    }
}

#[inline(always)]
fn outcome<P: Clone + Eq + Hash + Debug>(
    normal: &mut Search<P, Normal>,
    values: &mut IntervalSearch<P, Grundy>,
    root: &P,
    context: &Context<P>,
) -> Result<Outcome, Error> {
    normal.value(root, context, |p| {
        context.shortcut(
            p,
            |rules, limits| rules.outcome(p, limits),
            |split| match split {
                Split::Selective(parts) => Ok(Shortcut::Parts(parts)),
                Split::Disjunctive(_) => Ok(Shortcut::Value(Outcome::p_if(
                    grundy(values, p, context)? == 0,
                ))),
            },
        )
    })
}

fn grundy<P: Clone + Eq + Hash + Debug>(
    values: &mut IntervalSearch<P, Grundy>,
    root: &P,
    context: &Context<P>,
) -> Result<u64, Error> {
    values.value(root, context, |p| {
        context.shortcut(
            p,
            |rules, limits| rules.known_grundy(p, limits),
            |split| match split {
                Split::Disjunctive(parts) => Ok(Shortcut::Parts(parts)),
                Split::Selective(_) => Ok(Shortcut::Nothing),
            },
        )
    })
}
