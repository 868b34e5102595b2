//! The Ungar game on a lattice, and the questions about a whole lattice.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use ungar_lattice::{ExplicitPoset, Finite};

use crate::listing::EetaWins;
use crate::ruleset::forward_shortcuts;
use crate::{Census, Distribution, Error, Method, Ruleset, Solution, Solver, Statistic, Theory};

/// Returns who wins the Ungar game from `x`, and a winning move if it is Atniss.
///
/// A theorem is used if the lattice knows one, and otherwise search under the default
/// [`Limits`](crate::Limits). For other limits, or many positions, keep a [`Solver`].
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
/// [`Limits`](crate::Limits). Short for [`Solver::census`].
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

    forward_shortcuts!(L::Element, |self| Some(&self.lattice));
}

impl<L: Theory> Solver<UngarGame<L>> {
    /// Returns a solver for the Ungar game on `lattice`, which may be a reference.
    pub fn for_lattice(lattice: L) -> Self {
        Self::new(UngarGame::new(lattice))
    }
}

/// Questions about a whole finite lattice.
///
/// Without a shortcut, each lists the lattice, in about 40 bytes an element and 12 a cover beside
/// the elements themselves, and solves it from the bottom up.
impl<L: Theory + Finite> Solver<UngarGame<L>> {
    /// Counts the elements and the Eeta wins.
    ///
    /// # Errors
    /// [`Error::Limit`], at once if the lattice is known to be too large.
    pub fn census(&self) -> Result<Census, Error> {
        match self.shortcut(|game, limits| game.lattice.known_census(limits))? {
            Some(census) => Ok(census),
            None => Ok(self.list()?.1.census()),
        }
    }

    /// Counts the elements and the Eeta wins with each rank, or each number of descents.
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
    pub fn census_by(&self, statistic: Statistic) -> Result<Distribution, Error> {
        let known = self.shortcut(|game, limits| game.lattice.known_census_by(statistic, limits));
        if let Some(distribution) = known? {
            return Ok(distribution);
        }
        let (poset, wins) = self.list()?;
        Ok(wins.census_by(statistic, poset.hasse()))
    }

    /// Counts the elements and the Eeta wins with each value of any function. Always lists.
    ///
    /// # Errors
    /// As for [`census`](Self::census).
    ///
    /// # Examples
    /// ```
    /// use ungar_game::Solver;
    /// use ungar_lattice::ExplicitLattice;
    ///
    /// let lattice = ExplicitLattice::from_order(1..=30, |a, b| b % a == 0)?;
    /// let by_parity = Solver::for_lattice(lattice).census_by_key(|n| n % 2)?;
    /// assert_eq!(by_parity[&1].to_string(), "3 Eeta wins among 15 elements");
    /// # Ok::<(), ungar_game::Error>(())
    /// ```
    pub fn census_by_key<K: Ord>(
        &self,
        mut key: impl FnMut(&L::Element) -> K,
    ) -> Result<BTreeMap<K, Census>, Error> {
        let (poset, wins) = self.list()?;
        let mut counts = BTreeMap::<K, (u64, u64)>::new();
        for (number, x) in poset.labels().iter().enumerate() {
            let (elements, eeta) = counts.entry(key(x)).or_default();
            *elements += 1;
            *eeta += u64::from(wins.contains(number));
        }
        let census = |(key, (elements, eeta))| (key, Census::new(elements, eeta, Method::Search));
        Ok(counts.into_iter().map(census).collect())
    }

    /// Returns E(L), the Eeta wins, each after those below it. Always lists.
    ///
    /// # Errors
    /// As for [`census`](Self::census).
    pub fn eeta_wins(&self) -> Result<Vec<L::Element>, Error> {
        let (poset, wins) = self.list()?;
        let elements = poset.into_labels().into_iter().enumerate();
        Ok(elements
            .filter_map(|(number, x)| wins.contains(number).then_some(x))
            .collect())
    }

    fn list(&self) -> Result<(ExplicitPoset<L::Element>, EetaWins), Error> {
        let (lattice, limits) = (self.ruleset().lattice(), self.limits());
        let poset = ExplicitPoset::from_poset(lattice, limits)?;
        let wins = EetaWins::search(
            lattice,
            poset.labels().iter(),
            |x| poset.index_of(x),
            limits,
        )?;
        Ok((poset, wins))
    }
}
