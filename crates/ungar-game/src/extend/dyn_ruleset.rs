//! A ruleset behind a trait object.

use std::ops::ControlFlow;

use super::{Demand, OwnSolver, forward_hooks};
use crate::{Error, Known, Limits, Ruleset, Values};

/// [`Ruleset`], in a form that can be a trait object. Every ruleset with positions of type `P` has it.
///
/// Do not import it beside `Ruleset`, whose methods have the same names.
#[allow(clippy::missing_errors_doc, reason = "they are those of `Ruleset`")]
pub trait DynRuleset<P> {
    /// As [`Ruleset::for_each_option`].
    fn visit_options(
        &self,
        position: &P,
        visit: &mut dyn FnMut(&P) -> ControlFlow<()>,
    ) -> ControlFlow<()>;

    /// As [`Ruleset::check`].
    fn check(&self, position: &P) -> Result<(), Error>;

    /// As [`Ruleset::label`].
    fn label(&self, position: &P) -> String;

    /// As [`Ruleset::known_values_below`].
    fn known_values_below(
        &self,
        position: &P,
        demand: Demand,
        limits: &Limits,
    ) -> Known<Values<P, u64>>;

    /// As [`Ruleset::own_solver`].
    fn own_solver(&self) -> Option<OwnSolver<P>>;

    crate::__hooks!(P, (required));
}

impl<P, G: Ruleset<Position = P>> DynRuleset<P> for G {
    fn visit_options(
        &self,
        position: &P,
        visit: &mut dyn FnMut(&P) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.for_each_option(position, visit)
    }

    fn check(&self, position: &P) -> Result<(), Error> {
        Ruleset::check(self, position)
    }

    fn label(&self, position: &P) -> String {
        Ruleset::label(self, position)
    }

    fn known_values_below(
        &self,
        position: &P,
        demand: Demand,
        limits: &Limits,
    ) -> Known<Values<P, u64>> {
        Ruleset::known_values_below(self, position, demand, limits)
    }

    forward_hooks!(P, |self| Some(self));
}
