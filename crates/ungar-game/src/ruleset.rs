//! The trait for short impartial games.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::ControlFlow;
use std::sync::Arc;

use crate::extend::{Demand, OwnSolver, forward_hooks};
use crate::{Error, Known, Limits, Values};

/// The rules of a short impartial game: both players have the same moves, and play ends.
///
/// Only [`for_each_option`](Self::for_each_option) is required. The `known_` methods and
/// [`split`](Self::split) are shortcuts: a [`Solver`](crate::Solver) asks them before it searches,
/// and they decline by default. They are asked only about positions that pass
/// [`check`](Self::check) or arise from one; call the solver, not them.
///
/// # Examples
/// ```
/// use std::ops::ControlFlow;
/// use ungar_game::{Ruleset, Solver};
///
/// /// Take a square number of tokens from a heap.
/// struct Squares;
///
/// impl Ruleset for Squares {
///     type Position = u32;
///     fn for_each_option<B>(
///         &self,
///         &heap: &u32,
///         mut visit: impl FnMut(&u32) -> ControlFlow<B>,
///     ) -> ControlFlow<B> {
///         (1..=heap.isqrt()).try_for_each(|root| visit(&(heap - root * root)))
///     }
/// }
///
/// let mut solver = Solver::new(Squares);
/// assert_eq!(solver.winning_moves(&19)?, [15, 10]);
/// assert_eq!(solver.grundy(&25)?.value(), 3);
/// # Ok::<(), ungar_game::Error>(())
/// ```
#[allow(
    unused_variables,
    reason = "the defaults ignore arguments that need names in the docs"
)]
#[allow(
    clippy::missing_errors_doc,
    reason = "the errors of a shortcut are its author's"
)]
pub trait Ruleset {
    /// A position. Equal positions should be equal values, so that each is searched once.
    type Position: Clone + Eq + Hash + Debug;

    /// Visits the positions one move from `position`, in a repeatable order, until `visit` breaks.
    /// Visiting one twice does no harm.
    fn for_each_option<B>(
        &self,
        position: &Self::Position,
        visit: impl FnMut(&Self::Position) -> ControlFlow<B>,
    ) -> ControlFlow<B>;

    /// Returns the positions one move from `position`, each once.
    fn options(&self, position: &Self::Position) -> Vec<Self::Position> {
        let (mut options, mut seen) = (Vec::new(), hashbrown::HashSet::new());
        let _ = self.for_each_option(position, |option| {
            if seen.insert(option.clone()) {
                options.push(option.clone());
            }
            ControlFlow::<()>::Continue(())
        });
        options
    }

    /// Confirms that `position` belongs to the game, or says [why not](Error::not_a_position).
    /// By default every value does.
    fn check(&self, position: &Self::Position) -> Result<(), Error> {
        Ok(())
    }

    /// Returns the name of `position` in messages. By default that is its `Debug` text.
    fn label(&self, position: &Self::Position) -> String {
        format!("{position:?}")
    }

    crate::__hooks!(Self::Position, (default));

    /// Gives the values of all the positions that play from `position` can reach. A long search asks
    /// this now and then, even without shortcuts. An [`UngarGame`](crate::UngarGame) answers it; a
    /// game of your own can only pass it on to one.
    fn known_values_below(
        &self,
        position: &Self::Position,
        demand: Demand,
        limits: &Limits,
    ) -> Known<Values<Self::Position, u64>> {
        Ok(None)
    }

    /// Offers a solver that works in another type of position, to which a [`Solver`](crate::Solver)
    /// then hands every question. See [`Translated`](crate::extend::Translated).
    fn own_solver(&self) -> Option<OwnSolver<Self::Position>> {
        None
    }
}

/// The parts into which a position falls, and how they are played together.
///
/// A part must differ from the whole, but need not pass [`Ruleset::check`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Split<P> {
    /// A move is made in exactly one part. Grundy values combine by XOR.
    Disjunctive(Vec<P>),
    /// A move is made in any nonempty set of parts, as in a product of lattices.
    /// The outcome and the remoteness follow from those of the parts; Grundy values do not.
    Selective(Vec<P>),
}

macro_rules! through_pointers {
    ($($pointer:ty),*) => {$(
        #[deny(clippy::missing_trait_methods)]
        impl<G: Ruleset + ?Sized> Ruleset for $pointer {
            type Position = G::Position;

            #[inline]
            fn for_each_option<B>(
                &self,
                position: &G::Position,
                visit: impl FnMut(&G::Position) -> ControlFlow<B>,
            ) -> ControlFlow<B> {
                G::for_each_option(self, position, visit)
            }

            fn options(&self, position: &G::Position) -> Vec<G::Position> {
                G::options(self, position)
            }

            fn check(&self, position: &G::Position) -> Result<(), Error> {
                G::check(self, position)
            }

            fn label(&self, position: &G::Position) -> String {
                G::label(self, position)
            }

            fn known_values_below(
                &self,
                position: &G::Position,
                demand: Demand,
                limits: &Limits,
            ) -> Known<Values<G::Position, u64>> {
                G::known_values_below(self, position, demand, limits)
            }

            forward_hooks!(G::Position, |self| Some(&**self));
        }
    )*};
}

through_pointers!(&G, Arc<G>);
