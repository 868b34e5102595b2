//! The four searches of a solver, and how each uses the shortcuts of a ruleset.

use std::hash::Hash;
use std::ops::ControlFlow::Break;

use super::Context;
use super::engine::{Search, Shortcut};
use super::valuation::{Grundy, Misere, Normal, Remoteness};
use crate::{Answer, Error, Known, Limits, Outcome, Ruleset, Split};

/// All that a solver remembers.
#[derive(Clone)]
pub(crate) struct Tables<P> {
    pub normal: Search<P, Normal>,
    misere: Search<P, Misere>,
    grundy: Search<P, Grundy>,
    pub remoteness: Search<P, Remoteness>,
}

impl<P: Clone + Eq + Hash> Tables<P> {
    pub fn new() -> Self {
        Self {
            normal: Search::new(),
            misere: Search::new(),
            grundy: Search::new(),
            remoteness: Search::new(),
        }
    }

    pub fn outcome<G>(&mut self, root: &P, context: &Context<G>) -> Result<Outcome, Error>
    where
        G: Ruleset<Position = P>,
    {
        outcome(&mut self.normal, &mut self.grundy, root, context)
    }

    pub fn grundy<G>(&mut self, root: &P, context: &Context<G>) -> Result<u64, Error>
    where
        G: Ruleset<Position = P>,
    {
        grundy(&mut self.grundy, root, context)
    }

    pub fn remoteness<G>(&mut self, root: &P, context: &Context<G>) -> Result<u64, Error>
    where
        G: Ruleset<Position = P>,
    {
        self.remoteness.value(root, context, |p| {
            context.shortcut(p, G::known_remoteness, |split| match split {
                Split::Selective(parts) => Ok(Shortcut::Parts(parts)),
                Split::Disjunctive(_) => Ok(Shortcut::Nothing),
            })
        })
    }

    /// The rule for selective parts is proved with the `Theory` of `Product`.
    pub fn misere<G>(&mut self, root: &P, context: &Context<G>) -> Result<Outcome, Error>
    where
        G: Ruleset<Position = P>,
    {
        self.misere.value(root, context, |p| {
            context.shortcut(p, G::known_misere, |split| {
                let Split::Selective(mut live) = split else {
                    return Ok(Shortcut::Nothing);
                };
                live.retain(|part| {
                    context
                        .ruleset
                        .for_each_option(part, |_| Break(()))
                        .is_break()
                });
                if live.len() < 2 {
                    return Ok(Shortcut::Parts(live));
                }
                outcome(&mut self.normal, &mut self.grundy, p, context).map(Shortcut::Value)
            })
        })
    }
}

/// Asks for the outcome, or failing that for the Grundy value.
pub(crate) fn known_outcome<G: Ruleset>(
    ruleset: &G,
    position: &G::Position,
    limits: &Limits,
) -> Known<Answer<Outcome>> {
    if let Some(outcome) = ruleset.known_outcome(position, limits)? {
        return Ok(Some(outcome));
    }
    let grundy = ruleset.known_grundy(position, limits)?;
    Ok(grundy.map(|grundy| grundy.map(|value| Outcome::p_if(value == 0))))
}

fn outcome<G: Ruleset>(
    normal: &mut Search<G::Position, Normal>,
    values: &mut Search<G::Position, Grundy>,
    root: &G::Position,
    context: &Context<G>,
) -> Result<Outcome, Error> {
    normal.value(root, context, |p| {
        context.shortcut(p, known_outcome, |split| match split {
            Split::Selective(parts) => Ok(Shortcut::Parts(parts)),
            Split::Disjunctive(_) => Ok(Shortcut::Value(Outcome::p_if(
                grundy(values, p, context)? == 0,
            ))),
        })
    })
}

fn grundy<G: Ruleset>(
    values: &mut Search<G::Position, Grundy>,
    root: &G::Position,
    context: &Context<G>,
) -> Result<u64, Error> {
    values.value(root, context, |p| {
        context.shortcut(p, G::known_grundy, |split| match split {
            Split::Disjunctive(parts) => Ok(Shortcut::Parts(parts)),
            Split::Selective(_) => Ok(Shortcut::Nothing),
        })
    })
}
