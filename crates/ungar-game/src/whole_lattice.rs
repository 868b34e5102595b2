//! The questions about a whole finite lattice.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use ungar_lattice::{Finite, Hasse};

use crate::search::Code;
use crate::values::{self, Codes, Measure};
use crate::{
    Census, Distribution, Error, Method, Outcome, Solver, Statistic, Theory, UngarGame, Values,
};

/// Questions about a whole finite lattice.
///
/// Without a shortcut, each solves every element from the bottom up, at the cost that [`Values`]
/// states. A lower cover that is given twice counts once; one that lies below another is
/// [`Error::FalseCover`], and a cycle of covers is [`Error::Lattice`].
impl<L: Theory + Finite> Solver<UngarGame<L>> {
    /// Counts the elements and the Eeta wins.
    ///
    /// # Errors
    /// [`Error::Limit`], at once if the lattice is known to be too large.
    pub fn census(&self) -> Result<Census, Error> {
        match self.shortcut(|game, limits| game.lattice().known_census(limits))? {
            Some(census) => Ok(census),
            None => Ok(census_of(&values::count(
                self.ruleset().lattice(),
                self.limits(),
            )?)),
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
        let known = self.shortcut(|game, limits| game.lattice().known_census_by(statistic, limits));
        if let Some(distribution) = known? {
            return Ok(distribution);
        }
        let (outcomes, lattice) = (self.outcomes()?, self.ruleset().lattice());
        let codes = outcomes.codes();
        Ok(match (outcomes.poset(), statistic) {
            (Some(poset), _) => split_by(on_hasse(statistic, poset.hasse()).into_iter(), codes),
            (None, Statistic::Rank) => {
                let heights = self.all(Measure::Height, |height| height as usize)?;
                split_by(heights.values(), codes)
            }
            (None, Statistic::Descents) => {
                let mut meter = ungar_limits::Meter::new(self.limits());
                let elements = outcomes.iter().take_while(|_| meter.work(64).is_ok());
                let split = split_by(elements.map(|(x, _)| lattice.lower_covers(&x).len()), codes);
                meter.check(0).map(|()| split)?
            }
        })
    }

    /// Counts the elements and the Eeta wins with each value of any function. Return a tuple for a
    /// joint distribution. Every element is visited; for a [`Table`](crate::Table), none need be.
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
        let mut meter = ungar_limits::Meter::new(self.limits());
        let mut counts = BTreeMap::<K, (u64, u64)>::new();
        for (x, outcome) in self.outcomes()?.iter() {
            meter.work(64)?;
            let (elements, eeta) = counts.entry(key(&x)).or_default();
            *elements += 1;
            *eeta += u64::from(outcome == Outcome::P);
        }
        let census = |(key, (elements, eeta))| (key, Census::new(elements, eeta, Method::Search));
        let mut by_key = BTreeMap::new();
        by_key.extend(counts.into_iter().map(census));
        Ok(by_key)
    }

    /// Returns E(L), the Eeta wins, each after those below it. Always lists.
    ///
    /// # Errors
    /// As for [`census`](Self::census).
    pub fn eeta_wins(&self) -> Result<Vec<L::Element>, Error> {
        let outcomes = values::list(self.ruleset().lattice(), Measure::Outcome, self.limits())?;
        let elements = outcomes.poset().map_or(&[][..], |poset| poset.labels());
        let wins = (elements.iter().zip(outcomes.values())).filter(|&(_, code)| is_eeta(code));
        Ok(wins.map(|(x, _)| x.clone()).collect())
    }

    /// Returns who wins from each element under normal play.
    ///
    /// # Errors
    /// As for [`census`](Self::census).
    pub fn outcomes(&self) -> Result<Values<L::Element, Outcome>, Error> {
        self.all(Measure::Outcome, Code::decode)
    }

    /// Returns who wins from each element under misère play.
    ///
    /// # Errors
    /// As for [`census`](Self::census).
    pub fn misere_outcomes(&self) -> Result<Values<L::Element, Outcome>, Error> {
        self.all(Measure::Misere, Code::decode)
    }

    /// Returns the [Grundy value](Self::grundy) of each element. See [`Values`] for an example.
    ///
    /// # Errors
    /// As for [`census`](Self::census).
    pub fn grundy_values(&self) -> Result<Values<L::Element, u64>, Error> {
        self.all(Measure::Grundy, Code::decode)
    }

    /// Returns the [remoteness](Self::remoteness) of each element.
    ///
    /// # Errors
    /// As for [`census`](Self::census).
    pub fn remoteness_values(&self) -> Result<Values<L::Element, u64>, Error> {
        self.all(Measure::Remoteness, Code::decode)
    }

    fn all<V>(
        &self,
        measure: Measure,
        decode: fn(u64) -> V,
    ) -> Result<Values<L::Element, V>, Error> {
        Ok(values::whole(self.ruleset().lattice(), measure, self.limits())?.decoded(decode))
    }
}

fn is_eeta(outcome: u64) -> bool {
    Outcome::decode(outcome) == Outcome::P
}

pub(crate) fn census_of(outcomes: &Codes) -> Census {
    let eeta = outcomes.histogram().first().copied().unwrap_or(0);
    Census::new(outcomes.len(), eeta, Method::Search)
}

/// Returns the statistic of each element of a listed lattice.
pub(crate) fn on_hasse(statistic: Statistic, hasse: &Hasse) -> Vec<usize> {
    match statistic {
        Statistic::Rank => hasse.heights(),
        Statistic::Descents => (0..hasse.len()).map(|x| hasse.down(x).len()).collect(),
    }
}

/// Splits a census by a value for each element.
pub(crate) fn split_by(values: impl Iterator<Item = usize>, outcomes: &Codes) -> Distribution {
    let mut counts: Vec<[u64; 2]> = Vec::new();
    for (x, value) in values.enumerate() {
        counts.resize(counts.len().max(value + 1), [0; 2]);
        counts[value][0] += 1;
        counts[value][1] += u64::from(is_eeta(outcomes.get(x)));
    }
    let [elements, eeta] =
        [0, 1].map(|i| counts.iter().map(|pair| BigUint::from(pair[i])).collect());
    Distribution::new(elements, eeta, Method::Search)
}
