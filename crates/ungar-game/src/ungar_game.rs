//! The Ungar game on a lattice.

use std::ops::ControlFlow;

use ungar_lattice::Finite;

use crate::extend::{Demand, forward_hooks};
use crate::{Census, Error, Known, Limits, Ruleset, Solution, Solver, Theory, Values, values};

/// Returns who wins the Ungar game from `x`, and a winning move if it is Atniss.
///
/// A theorem is used if the lattice knows one, and otherwise search under the default
/// [`Limits`]. For other limits, or many positions, keep a [`Solver`].
///
/// # Errors
/// [`Error::Lattice`] if `x` is not an element; [`Error::Limit`].
///
/// # Examples
/// ```
/// use ungar_lattice::ExplicitLattice;
///
/// let diamond = ExplicitLattice::from_pairs([(1, 2), (1, 3), (2, 6), (3, 6)])?;
/// assert_eq!(ungar_game::solve(&diamond, &6)?.to_string(), "Atniss wins by moving to 1");
/// # Ok::<(), ungar_game::Error>(())
/// ```
pub fn solve<L: Theory>(lattice: &L, x: &L::Element) -> Result<Solution<L::Element>, Error> {
    Solver::for_lattice(lattice).solve(x)
}

/// Counts the elements and the Eeta wins of a finite lattice, under the default
/// [`Limits`]. Short for [`Solver::census`].
///
/// # Errors
/// [`Error::Limit`], at once if the lattice is known to be too large.
pub fn census<L: Theory + Finite>(lattice: &L) -> Result<Census, Error> {
    Solver::for_lattice(lattice).census()
}

/// The Ungar game on a lattice, as a [`Ruleset`]: the options of x are Ung(x) ∖ {x}.
///
/// [`Solver::for_lattice`] makes one for you. Name it to put an Ungar game beside other games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct UngarGame<L> {
    lattice: L,
}

impl<L: Theory> UngarGame<L> {
    /// Returns the game on `lattice`, which may be a reference.
    pub fn new(lattice: L) -> Self {
        Self { lattice }
    }

    /// Returns the lattice.
    pub fn lattice(&self) -> &L {
        &self.lattice
    }
}

#[deny(clippy::missing_trait_methods)]
impl<L: Theory> Ruleset for UngarGame<L> {
    type Position = L::Element;

    #[inline]
    fn for_each_option<B>(
        &self,
        x: &L::Element,
        visit: impl FnMut(&L::Element) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.lattice.for_each_ungar_move(x, visit)
    }

    fn options(&self, x: &L::Element) -> Vec<L::Element> {
        self.lattice.ungar_moves(x)
    }

    fn check(&self, x: &L::Element) -> Result<(), Error> {
        Ok(self.lattice.check(x)?)
    }

    fn label(&self, x: &L::Element) -> String {
        self.lattice.label(x)
    }

    fn known_values_below(
        &self,
        x: &L::Element,
        demand: Demand,
        limits: &Limits,
    ) -> Known<Values<L::Element, u64>> {
        values::below(&self.lattice, x, demand, limits)
    }

    forward_hooks!(L::Element, |self| Some(&self.lattice));
}

impl<L: Theory> Solver<UngarGame<L>> {
    /// Returns a solver for the Ungar game on `lattice`, which may be a reference.
    pub fn for_lattice(lattice: L) -> Self {
        Self::new(UngarGame::new(lattice))
    }
}
