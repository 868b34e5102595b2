//! The poset game.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::ControlFlow;

use bitvec::vec::BitVec;
use ungar_game::{Error, Limits, Ruleset, Split};
use ungar_lattice::{ExplicitPoset, Finite, Ideal, Ideals, Poset, breadth_first};

use crate::InputError;

/// The poset game: a move removes an element of a finite poset, and all that lies above it.
///
/// This is the game of section 1.1 of *The Ungar Games*. Disjoint chains give [`Nim`](crate::Nim), a
/// skew shape gives Chomp on that shape, and [`Chomp`](crate::Chomp) is far quicker for a Young
/// diagram. A position is the order ideal that remains. The game is PSPACE-complete, so everything is
/// searched; for outcomes and Grundy values, a position that falls apart is searched part by part.
///
/// # Examples
/// ```
/// use ungar_lattice::ExplicitPoset;
/// use ungar_rulesets::{Limits, PosetGame, Solver};
///
/// let fence = ExplicitPoset::from_pairs([('a', 'b'), ('c', 'b'), ('c', 'd'), ('e', 'd')])?;
/// let game = PosetGame::new(&fence, &Limits::new())?;
/// let left = Solver::new(&game).solve(&game.start())?.into_winning_move().unwrap();
/// assert_eq!(left, game.ideals().generated_by(&['a', 'e'])?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct PosetGame<T> {
    ideals: Ideals<T>,
}

impl<T: Clone + Eq + Hash + Debug> PosetGame<T> {
    /// Returns the game on any finite poset, which is listed.
    ///
    /// # Errors
    /// [`InputError::Limit`] or [`InputError::Lattice`] if it cannot be listed.
    pub fn new<P: Finite<Element = T>>(poset: &P, limits: &Limits) -> Result<Self, InputError> {
        let ideals = Ideals::new(ExplicitPoset::from_poset(poset, limits)?);
        Ok(Self { ideals })
    }

    /// Returns the position in which nothing has been removed.
    pub fn start(&self) -> Ideal {
        (0..self.ideals.poset().len()).collect()
    }

    /// Returns the lattice of all positions, which makes them from labels and reads them back.
    pub fn ideals(&self) -> &Ideals<T> {
        &self.ideals
    }

    /// Returns a bit for each element of the poset, set if it is in `ideal`.
    fn flags(&self, ideal: &Ideal) -> BitVec {
        (0..self.ideals.poset().len())
            .map(|x| ideal.contains(x))
            .collect()
    }
}

impl<T: Clone + Eq + Hash + Debug> Ruleset for PosetGame<T> {
    type Position = Ideal;

    fn for_each_option<B>(
        &self,
        ideal: &Ideal,
        mut visit: impl FnMut(&Ideal) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (hasse, mut left) = (self.ideals.poset().hasse(), self.flags(ideal));
        let elements: Vec<usize> = left.iter_ones().collect();
        elements.iter().rev().try_for_each(|&x| {
            let removed = breadth_first(x, |x| hasse.up(x), |y| left.replace(y, false));
            let option = elements.iter().copied().filter(|&y| left[y]).collect();
            removed.into_iter().for_each(|y| left.set(y, true));
            visit(&option)
        })
    }

    fn check(&self, ideal: &Ideal) -> Result<(), Error> {
        Ok(self.ideals.check(ideal)?)
    }

    fn label(&self, ideal: &Ideal) -> String {
        self.ideals.label(ideal)
    }

    fn split(&self, ideal: &Ideal) -> Option<Split<Ideal>> {
        let (hasse, mut left) = (self.ideals.poset().hasse(), self.flags(ideal));
        let neighbours = |x| hasse.up(x).chain(hasse.down(x));
        let parts: Vec<Ideal> = (0..hasse.len())
            .map(|x| breadth_first(x, neighbours, |y| left.replace(y, false)))
            .filter(|part| !part.is_empty())
            .map(Ideal::from_iter)
            .collect();
        (parts.len() > 1).then_some(Split::Disjunctive(parts))
    }
}
