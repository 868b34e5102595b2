//! What a census can be split by.

use ungar_lattice::{Finite, Interval};

use crate::whole_lattice::split_by;
use crate::{
    Automaton, Distribution, Error, Solver, Statistic, Table, Tabulate, Theory, UngarGame,
};

/// A number for each element of a lattice `L`, by which [`Solver::census_by`] and [`Table::census_by`]
/// split the census. Each takes the best method that the statistic and the lattice allow.
///
/// | Argument | The number | Found by |
/// |---|---|---|
/// | A [`Statistic`] | The rank, or the number of descents | A series or a table if there is one, and otherwise a visit to each element |
/// | A reference to an [`Automaton`] | What it adds up along the element's word | The table |
/// | [`ByKey`] | Any function of the element | A visit to each element |
/// | [`ByValue`] | The Grundy value, or the remoteness | A visit to each element |
///
/// For a joint distribution, or a key that is not a number, see [`Values::tally_by`](crate::Values::tally_by).
///
/// # Examples
/// ```
/// use ungar_game::{BigUint, ByKey, ByValue, Solver, Statistic};
/// use ungar_lattice::ExplicitLattice;
///
/// let solver = Solver::for_lattice(ExplicitLattice::from_order(1..=30, |a, b| b % a == 0)?);
/// assert_eq!(solver.census_by(Statistic::Rank)?.eeta(), [1u32, 0, 3, 0, 1].map(BigUint::from));
/// assert_eq!(solver.census_by(ByKey(|n: &usize| n % 2))?.eeta(), [2u32, 3].map(BigUint::from));
/// assert_eq!(solver.census_by(ByValue::Grundy)?.elements()[0], 5u32.into());
/// # Ok::<(), ungar_game::Error>(())
/// ```
#[allow(clippy::missing_errors_doc, reason = "they are those of `census_by`")]
pub trait CountBy<L>: Sized {
    /// Splits the census of the solver's lattice.
    fn in_lattice(self, solver: &Solver<UngarGame<L>>) -> Result<Distribution, Error>
    where
        L: Theory + Finite;

    /// Splits the census of a table.
    fn in_table(self, table: &Table<L>) -> Result<Distribution, Error>
    where
        L: Tabulate;
}

impl<L: Theory + Finite> Solver<UngarGame<L>> {
    /// Counts the elements and the Eeta wins with each value of a statistic: the rank, the number of
    /// descents, or [any other](CountBy).
    ///
    /// # Errors
    /// As for [`census`](Self::census).
    ///
    /// # Examples
    /// ```
    /// use ungar_game::{BigUint, Solver, Statistic};
    /// use ungar_lattice::ExplicitLattice;
    ///
    /// let chain = ExplicitLattice::from_order(0..4, |a, b| a <= b)?;
    /// let by_rank = Solver::for_lattice(chain).census_by(Statistic::Rank)?;
    /// assert_eq!(by_rank.eeta(), [1u32, 0, 1, 0].map(BigUint::from));
    /// # Ok::<(), ungar_game::Error>(())
    /// ```
    pub fn census_by(&self, statistic: impl CountBy<L>) -> Result<Distribution, Error> {
        statistic.in_lattice(self)
    }
}

impl<L: Tabulate> Table<L> {
    /// Counts the elements and the Eeta wins with each value of a statistic: the rank, the number of
    /// descents, or [any other](CountBy). For the first two and for an [`Automaton`], no element is
    /// visited: it takes an addition of polynomials for each edge of the diagram and each state.
    ///
    /// # Errors
    /// [`Error::Limit`].
    pub fn census_by(&self, statistic: impl CountBy<L>) -> Result<Distribution, Error> {
        statistic.in_table(self)
    }
}

impl<L> CountBy<L> for Statistic {
    fn in_lattice(self, solver: &Solver<UngarGame<L>>) -> Result<Distribution, Error>
    where
        L: Theory + Finite,
    {
        solver.distribution(Some(self))
    }

    fn in_table(self, table: &Table<L>) -> Result<Distribution, Error>
    where
        L: Tabulate,
    {
        table.distribution(self)
    }
}

impl<L: Tabulate + Clone, A: Automaton<L::Element>> CountBy<L> for &A {
    fn in_lattice(self, solver: &Solver<UngarGame<L>>) -> Result<Distribution, Error>
    where
        L: Theory,
    {
        let (lattice, limits) = (solver.ruleset().lattice().clone(), solver.limits());
        Table::<L>::new(lattice, limits)?.read_by(self)
    }

    fn in_table(self, table: &Table<L>) -> Result<Distribution, Error> {
        table.read_by(self)
    }
}

/// Splits a census by any function of the element, with small values. See [`CountBy`].
#[derive(Clone, Copy, Debug)]
pub struct ByKey<F>(pub F);

impl<L: Finite, F: FnMut(&L::Element) -> usize> CountBy<L> for ByKey<F> {
    fn in_lattice(mut self, solver: &Solver<UngarGame<L>>) -> Result<Distribution, Error>
    where
        L: Theory,
    {
        let outcomes = solver.outcomes()?;
        let keyed = outcomes.iter().map(|(x, outcome)| (self.0(&x), outcome));
        split_by(keyed, solver.limits())
    }

    fn in_table(mut self, table: &Table<L>) -> Result<Distribution, Error>
    where
        L: Tabulate,
    {
        let keyed = table.outcomes().map(|(x, outcome)| (self.0(&x), outcome));
        split_by(keyed, table.limits())
    }
}

/// Splits a census by a value of the game. See [`CountBy`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ByValue {
    /// The Grundy value, which is 0 at the Eeta wins.
    Grundy,
    /// The remoteness, which is even at the Eeta wins.
    Remoteness,
}

impl ByValue {
    fn of<L: Theory + Finite>(self, solver: &Solver<UngarGame<L>>) -> Result<Distribution, Error> {
        Ok(match self {
            Self::Grundy => solver.grundy_values()?.distribution(),
            Self::Remoteness => solver.remoteness_values()?.distribution(),
        })
    }
}

impl<L: Theory> CountBy<L> for ByValue {
    fn in_lattice(self, solver: &Solver<UngarGame<L>>) -> Result<Distribution, Error>
    where
        L: Finite,
    {
        self.of(solver)
    }

    /// These values are not in a table, so every element is solved.
    fn in_table(self, table: &Table<L>) -> Result<Distribution, Error>
    where
        L: Tabulate,
    {
        let (lattice, limits) = (table.lattice(), table.limits().clone());
        match table.top() {
            Some(top) => {
                self.of(&Solver::for_lattice(Interval::below(lattice, top)?).with_limits(limits))
            }
            None => self.of(&Solver::for_lattice(lattice).with_limits(limits)),
        }
    }
}
