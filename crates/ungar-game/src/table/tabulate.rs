//! What a lattice provides in order to be solved as a whole.

use std::path::Path;

use ungar_lattice::{Distributive, Finite, MeetSemilattice};
use ungar_symbolic::Diagram;

use super::exact::{IdealMoves, WordMoves};
use crate::{Distribution, Error, Limits, Statistic, ideals};

/// A finite lattice whose elements are words of one length, with a way to find all its Eeta wins
/// as a [`Diagram`]. That is what a [`Table`](crate::Table) needs.
///
/// Every [`Distributive`] lattice has it: the word of an ideal has a 1 for each member. So a family
/// of such lattices gets a fast census from two lines in its [`Theory`](crate::Theory):
///
/// ```
/// # use ungar_game::{Census, Distribution, Known, Limits, Statistic, Tabulate};
/// # trait Example: ungar_lattice::Distributive {
/// fn known_census(&self, limits: &Limits) -> Known<Census> {
///     Ok(Some(self.count_words(None, None, limits)?.total()))
/// }
///
/// fn known_census_by(&self, statistic: Statistic, limits: &Limits) -> Known<Distribution> {
///     self.count_words(None, Some(statistic), limits).map(Some)
/// }
/// # }
/// ```
///
/// The weak order of `ungar-families` has it too. Implement it yourself only if you have your own way
/// to build the diagram, and make the letters of each word add up to the rank of its element.
pub trait Tabulate: MeetSemilattice + Finite {
    /// Whether Ung(x) is the set of all words that take each letter from the word of x or from that
    /// of Pop(x), as in J(P). If so, a table finds winning moves without trying them all.
    const LETTERWISE_MOVES: bool = false;

    /// Returns the size of the alphabet at each place of a word.
    ///
    /// # Errors
    /// If the list does not fit within `limits`.
    fn alphabets(&self, limits: &Limits) -> Result<Vec<u32>, Error>;

    /// Returns bytes that tell this lattice, with its words, from any other. A saved table is
    /// accepted only if they match, so they must never change.
    ///
    /// # Errors
    /// If they do not fit within `limits`.
    fn identity(&self, limits: &Limits) -> Result<Vec<u8>, Error>;

    /// Writes the word of the element `x` into `word`, which has the right length and is all zeros.
    fn encode(&self, x: &Self::Element, word: &mut [u32]);

    /// Returns the element that has this word.
    fn decode(&self, word: &[u32]) -> Self::Element;

    /// Counts the lower covers of an element, as a [statistic](Diagram#statistics) that reads its
    /// word in the order of the layers. `elements` is the diagram of the whole lattice.
    fn descent_step(elements: &Diagram, layer: usize, state: u32, letter: u32) -> (u32, u32);

    /// Solves the whole lattice.
    ///
    /// # Errors
    /// [`Error::Limit`], at once if the job is known to be too large.
    fn tabulate(&self, limits: &Limits) -> Result<Tabulation, Error>;

    /// Solves the elements below `top`, for a [`PrincipalIdeal`](crate::PrincipalIdeal). By default
    /// they are [listed](Tabulation::by_listing).
    ///
    /// # Errors
    /// [`Error::Limit`].
    fn tabulate_below(&self, top: &Self::Element, limits: &Limits) -> Result<Tabulation, Error> {
        Tabulation::by_listing(self, top, limits)
    }

    /// Counts the elements and the Eeta wins, of the whole lattice or of its part below `top`, with
    /// each value of the statistic `by`. Without one, every element has the value 0.
    ///
    /// By default this builds the table. A wide ranked J(P) needs none: it is counted in far less
    /// time and memory, on all the threads that `limits` allows.
    ///
    /// # Errors
    /// [`Error::Lattice`] for a foreign `top`; [`Error::Limit`].
    fn count_words(
        &self,
        top: Option<&Self::Element>,
        by: Option<Statistic>,
        limits: &Limits,
    ) -> Result<Distribution, Error> {
        let solved = match top {
            Some(top) => {
                self.check(top)?;
                self.tabulate_below(top, limits)?
            }
            None => self.tabulate(limits)?,
        };
        solved.distribution(by, self.word_rules(), limits)
    }

    /// Solves the elements below `top`, or all, for
    /// [`Table::new_with_checkpoint`](crate::Table::new_with_checkpoint).
    ///
    /// # Errors
    /// As for that function. By default, always [`Error::NoCheckpoint`].
    fn tabulate_with_checkpoint(
        &self,
        top: Option<&Self::Element>,
        checkpoint: &Path,
        limits: &Limits,
    ) -> Result<Tabulation, Error> {
        let _ = (top, checkpoint, limits);
        Err(Error::NoCheckpoint)
    }

    /// Describes the words and the moves of the whole lattice, or of its part below the element
    /// `top`, for [`Table::verify_exactly`](crate::Table::verify_exactly). By default there is no
    /// description.
    ///
    /// # Errors
    /// [`Error::Limit`].
    #[allow(unused_variables, reason = "the names are documentation")]
    fn word_moves(
        &self,
        top: Option<&Self::Element>,
        limits: &Limits,
    ) -> Result<Option<Box<dyn WordMoves>>, Error> {
        Ok(None)
    }

    /// Returns [`LETTERWISE_MOVES`](Self::LETTERWISE_MOVES) and [`descent_step`](Self::descent_step)
    /// as a value, which is how a table reads them. Override it if they depend on the lattice value,
    /// or if the letters of a word do not add up to its rank.
    fn word_rules(&self) -> WordRules {
        WordRules {
            letterwise_moves: Self::LETTERWISE_MOVES,
            descent_step: Self::descent_step,
            ..WordRules::default()
        }
    }
}

/// How the moves and the descents of a lattice show in its words. See [`Tabulate::word_rules`].
#[derive(Clone, Copy, Debug)]
pub struct WordRules {
    pub(super) letterwise_moves: bool,
    pub(super) descent_step: fn(&Diagram, usize, u32, u32) -> (u32, u32),
    pub(super) rank_step: fn(&Diagram, usize, u32) -> u32,
}

impl WordRules {
    /// Returns the rules for words that are not moved letterwise. `descent_step` is as in
    /// [`Tabulate::descent_step`], and `rank_step(elements, layer, letter)` is what a letter adds
    /// to the rank.
    pub fn new(
        descent_step: fn(&Diagram, usize, u32, u32) -> (u32, u32),
        rank_step: fn(&Diagram, usize, u32) -> u32,
    ) -> Self {
        Self {
            letterwise_moves: false,
            descent_step,
            rank_step,
        }
    }
}

/// The rules for words that are neither moved letterwise nor have descents.
impl Default for WordRules {
    fn default() -> Self {
        Self::new(|_, _, state, _| (state, 0), |_, _, letter| letter)
    }
}

/// The result of [`Tabulate::tabulate`]: the words of all elements, and those of the Eeta wins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tabulation {
    /// The place in a word of the letter that each layer reads.
    pub(super) places: Vec<u32>,
    pub(super) elements: Diagram,
    pub(super) eeta: Diagram,
    /// The theorem on which the result rests, if not the definition alone.
    pub(super) theorem: Option<String>,
}

impl Tabulation {
    /// Returns the tabulation whose diagrams read words from the first letter to the last.
    /// [`Diagram::full`] gives `elements` if every word is one.
    pub fn new(elements: Diagram, eeta: Diagram) -> Self {
        let places = (0..elements.alphabets().len() as u32).collect();
        Self {
            places,
            elements,
            eeta,
            theorem: None,
        }
    }

    pub(super) fn of_ideals(solved: ideals::diagram::IdealDiagrams) -> Self {
        let theorem = "ranked posets, as a diagram";
        Self {
            places: solved.order,
            elements: solved.ideals,
            eeta: solved.eeta,
            theorem: solved.used_theorem.then(|| theorem.to_owned()),
        }
    }

    /// Returns whether the layers read each place once, and have the alphabets of those places.
    pub(super) fn fits(&self, alphabets: &[u32]) -> bool {
        let mut unread: Vec<_> = alphabets.iter().copied().map(Some).collect();
        let read = self
            .places
            .iter()
            .map(|&place| unread.get_mut(place as usize)?.take());
        self.places.len() == alphabets.len()
            && self.elements.alphabets().map(Some).eq(read)
            && self.elements.alphabets().eq(self.eeta.alphabets())
    }
}

impl<L: Distributive> Tabulate for L {
    const LETTERWISE_MOVES: bool = true;

    fn alphabets(&self, limits: &Limits) -> Result<Vec<u32>, Error> {
        Ok(vec![2; self.irreducibles(limits)?.len()])
    }

    /// `ideals`, then the size of P and its covers `(lower, upper)` in lexicographic order, as
    /// 32-bit little-endian numbers.
    fn identity(&self, limits: &Limits) -> Result<Vec<u8>, Error> {
        let poset = self.irreducibles(limits)?;
        let numbers = [poset.len()]
            .into_iter()
            .chain(poset.covers().flat_map(<[usize; 2]>::from));
        let bytes = numbers.flat_map(|number| (number as u32).to_le_bytes());
        Ok(b"ideals".iter().copied().chain(bytes).collect())
    }

    fn encode(&self, x: &L::Element, word: &mut [u32]) {
        for member in self.ideal_of(x).iter() {
            if let Some(letter) = word.get_mut(member) {
                *letter = 1;
            }
        }
    }

    fn decode(&self, word: &[u32]) -> L::Element {
        self.element_of(
            &(0..word.len())
                .filter(|&member| word[member] == 1)
                .collect(),
        )
    }

    /// The layers run from the top of P down, so a member is maximal if it could be left out.
    fn descent_step(ideals: &Diagram, layer: usize, node: u32, letter: u32) -> (u32, u32) {
        let maximal = letter == 1 && ideals.child(layer, node, 0).is_some();
        (
            ideals.child(layer, node, letter).unwrap_or(0),
            u32::from(maximal),
        )
    }

    fn tabulate(&self, limits: &Limits) -> Result<Tabulation, Error> {
        let solved = ideals::diagram::solve(&self.irreducibles(limits)?, limits)?;
        Ok(Tabulation::of_ideals(solved))
    }

    fn tabulate_below(&self, top: &L::Element, limits: &Limits) -> Result<Tabulation, Error> {
        let poset = self.irreducibles(limits)?;
        ideals::below::diagrams_below(&poset, &self.ideal_of(top), limits)
            .map(Tabulation::of_ideals)
    }

    fn count_words(
        &self,
        top: Option<&L::Element>,
        by: Option<Statistic>,
        limits: &Limits,
    ) -> Result<Distribution, Error> {
        top.map(|top| self.check(top)).transpose()?;
        let top = top.map(|top| self.ideal_of(top));
        let poset = self.irreducibles(limits)?;
        super::count::ideals(&poset, top.as_ref(), by, self.word_rules(), limits)
    }

    fn word_moves(
        &self,
        top: Option<&L::Element>,
        limits: &Limits,
    ) -> Result<Option<Box<dyn WordMoves>>, Error> {
        top.map(|top| self.check(top)).transpose()?;
        let top = top.map(|top| self.ideal_of(top));
        let poset = self.irreducibles(limits)?;
        Ok(Some(Box::new(IdealMoves { poset, top })))
    }
}
