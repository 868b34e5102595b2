//! All the Eeta wins of a lattice, as words.

use ungar_kernels::ideals::IdealDiagrams;
use ungar_symbolic::Diagram;

/// How the moves and the descents of a lattice show in its words. See [`Encoding::rules`](super::Encoding::rules).
#[derive(Clone, Copy, Debug)]
pub struct WordRules {
    /// Whether Ung(x) is the set of all words that take each letter from the word of x or from that of
    /// Pop(x), as in J(P). If so, a table finds winning moves without trying them all.
    pub(super) letterwise_moves: bool,
    pub(super) descent_step: fn(&Diagram, usize, u32, u32) -> (u32, u32),
    pub(super) rank_step: fn(&Diagram, usize, u32) -> u32,
}

impl WordRules {
    /// `descent_step` counts the lower covers of an element, as a [statistic](Diagram#statistics) that
    /// reads its word in the order of the layers. `rank_step` gives what a letter in a layer adds to the
    /// rank. Each is first given the diagram of all the elements.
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

    /// Says that a move takes each letter from the word of x or from that of Pop(x), freely, as in J(P).
    #[must_use]
    pub fn moved_letterwise(mut self) -> Self {
        self.letterwise_moves = true;
        self
    }
}

/// The rules for words that are neither moved letterwise nor have descents.
/// The result of [`Encoding::tabulate`](super::Encoding::tabulate): the words of all elements, and those of the Eeta wins.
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

    pub(super) fn of_ideals(solved: IdealDiagrams) -> Self {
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
