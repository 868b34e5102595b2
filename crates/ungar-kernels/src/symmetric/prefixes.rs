//! The prefixes into which the work on Sₙ is cut.

use super::last_eight::SHORTEST;
use super::node::{EMPTY, Node};
use super::store::CodeStore;
use crate::atomics::Full;

/// The length of the prefixes, where the codes are long enough.
const PREFIX: usize = 3;

/// The prefixes of one length, in lexicographic order, and the answers that they have so far.
pub(super) struct Prefixes {
    /// The number of values of each digit.
    alphabets: Vec<usize>,
    pub(super) answers: Vec<Option<Node>>,
}

impl Prefixes {
    /// Returns those of the codes of `letters` > [`SHORTEST`] letters.
    pub(super) fn new(letters: usize) -> Self {
        let alphabets = Vec::from_iter((SHORTEST + 1..=letters).rev().take(PREFIX));
        let answers = vec![None; alphabets.iter().product()];
        Self { alphabets, answers }
    }

    /// Returns the length of what follows a prefix.
    pub(super) fn letters_left(&self) -> usize {
        self.alphabets[0] - self.alphabets.len()
    }

    fn digits(&self, mut index: usize) -> Vec<usize> {
        let mut digits = self.alphabets.clone();
        for digit in digits.iter_mut().rev() {
            (index, *digit) = (index / *digit, index % *digit);
        }
        digits
    }

    /// Returns the index and the digits of each prefix that has no answer.
    pub(super) fn unsolved(&self) -> Vec<(usize, Vec<usize>)> {
        let unsolved = (0..self.answers.len()).filter(|&index| self.answers[index].is_none());
        unsolved.map(|index| (index, self.digits(index))).collect()
    }

    /// Returns the node of the Eeta wins whose prefixes are solved.
    pub(super) fn root(&self, store: &CodeStore) -> Result<Node, Full> {
        let mut nodes = Vec::from_iter(self.answers.iter().map(|node| node.unwrap_or(EMPTY)));
        for &alphabet in self.alphabets.iter().rev() {
            let parents = nodes.chunks(alphabet).map(|children| store.node(children));
            nodes = parents.collect::<Result<_, _>>()?;
        }
        Ok(nodes[0])
    }
}
