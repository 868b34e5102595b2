//! Statistics by name.

use std::fmt;
use std::str::FromStr;

use ungar_families::Permutation;
use ungar_families::permutations::Occurrences;
use ungar_game::{
    Automaton, ByKey, ByValue, CountBy, Distribution, Error, Solver, Statistic, Table, UngarGame,
};
use ungar_lattice::MeetSemilattice;

use super::{AnyElement, AnyLattice};
use crate::error::parsed;

/// A number attached to each element of an [`AnyLattice`], by which its census can be split.
///
/// It is read from `rank`, `descents`, `grundy` or `remoteness`; or, where the elements are
/// permutations, from `peaks` or `pattern:1423`, which counts consecutive occurrences.
///
/// ```
/// use ungar::prelude::*;
///
/// let (lattice, peaks): (AnyLattice, ungar::AnyStatistic) = ("weak:7".parse()?, "peaks".parse()?);
/// let split = Solver::for_lattice(&lattice).census_by(&peaks)?;
/// assert_eq!(split.eeta(), [4u32, 185, 406, 15].map(ungar::game::BigUint::from));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct AnyStatistic {
    name: String,
    kind: Kind,
}

#[derive(Clone, Debug)]
enum Kind {
    Order(Statistic),
    Value(ByValue),
    Patterns(Patterns),
}

#[derive(Clone, Debug)]
struct Patterns(Occurrences);

impl Automaton<AnyElement> for Patterns {
    type State = <Occurrences as Automaton<Permutation>>::State;

    fn start(&self) -> Self::State {
        self.0.start()
    }

    fn step(&self, state: &Self::State, place: usize, letter: u32) -> (Self::State, u32) {
        self.0.step(state, place, letter)
    }
}

impl AnyStatistic {
    /// Returns the way to count `patterns` by a visit to each element.
    fn visiting<'a>(
        &self,
        patterns: &'a Patterns,
        lattice: &AnyLattice,
    ) -> Result<ByKey<impl Fn(&AnyElement) -> usize + 'a>, Error> {
        let bottom = lattice.bottom();
        if bottom.permutation().is_none() {
            let reason = format!("{self} is counted on permutations, as in weak:N or tamari:N");
            return Err(Error::not_a_position(bottom, reason));
        }
        Ok(ByKey(|x: &AnyElement| {
            x.permutation().map_or(0, |w| patterns.0.count_in(w))
        }))
    }
}

macro_rules! count_by {
    ($($lattice:ty),*) => {$(
        /// If the statistic needs permutations and the elements are not, the error is
        /// [`Error::NotAPosition`].
        impl<'a> CountBy<$lattice> for &AnyStatistic {
            fn in_lattice(self, solver: &Solver<UngarGame<$lattice>>) -> Result<Distribution, Error> {
                let lattice = solver.ruleset().lattice();
                match &self.kind {
                    Kind::Order(statistic) => solver.census_by(*statistic),
                    Kind::Value(value) => solver.census_by(*value),
                    Kind::Patterns(patterns) if is_weak_order(lattice) && solver.uses_shortcuts() => {
                        solver.census_by(patterns)
                    }
                    Kind::Patterns(patterns) => solver.census_by(self.visiting(patterns, lattice)?),
                }
            }

            fn in_table(self, table: &Table<$lattice>) -> Result<Distribution, Error> {
                let lattice = table.lattice();
                match &self.kind {
                    Kind::Order(statistic) => table.census_by(*statistic),
                    Kind::Value(value) => table.census_by(*value),
                    Kind::Patterns(patterns) if is_weak_order(lattice) => table.census_by(patterns),
                    Kind::Patterns(patterns) => table.census_by(self.visiting(patterns, lattice)?),
                }
            }
        }
    )*};
}

count_by!(AnyLattice, &'a AnyLattice);

/// Returns whether the words of its table are Lehmer codes.
fn is_weak_order(lattice: &AnyLattice) -> bool {
    lattice.has_table() && lattice.bottom().downcast_ref::<Permutation>().is_some()
}

impl FromStr for AnyStatistic {
    type Err = crate::Error;

    fn from_str(name: &str) -> Result<Self, crate::Error> {
        let kind = match (
            name,
            name.strip_prefix("pattern:").map(parsed::<Permutation>),
        ) {
            ("rank", _) => Kind::Order(Statistic::Rank),
            ("descents", _) => Kind::Order(Statistic::Descents),
            ("grundy", _) => Kind::Value(ByValue::Grundy),
            ("remoteness", _) => Kind::Value(ByValue::Remoteness),
            ("peaks", _) => Kind::Patterns(Patterns(Occurrences::peaks())),
            (_, Some(Ok(pattern))) if pattern.is_empty() => {
                return Err(crate::Error::malformed(
                    "a pattern needs at least one letter",
                ));
            }
            (_, Some(pattern)) => Kind::Patterns(Patterns(Occurrences::of([pattern?]))),
            (_, None) => {
                let known = vec![
                    "rank",
                    "descents",
                    "grundy",
                    "remoteness",
                    "peaks",
                    "pattern:P",
                ];
                let name = name.to_owned();
                return Err(crate::Error::Unknown { name, known });
            }
        };
        let name = name.to_owned();
        Ok(Self { name, kind })
    }
}

impl fmt::Display for AnyStatistic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}
