//! The frozen set of words.

use std::fmt;

use crate::layer::{LAYER_BYTES, Layer, NONE};

/// A set of words of one length, as a minimal layered decision diagram.
///
/// A *node* of layer i is a nonempty set of endings from letter i on. The diagram is canonical: two
/// diagrams are equal exactly when they have the same alphabets and hold the same words, whatever
/// built them. A node takes four bytes for each letter of its layer's alphabet.
///
/// See the [crate's tour](crate) for an example.
///
/// # Statistics
///
/// [`distribution`](Self::distribution) and [`words_with`](Self::words_with) take a statistic as an
/// automaton that reads a word from its first letter on, starting in state 0. It is a function
/// `(layer, state, letter) -> (next state, gain)`, which must give the same answer each time, and
/// the value of a word is the sum of its gains. States below 32 are the fastest.
///
/// ```
/// use ungar_symbolic::{BigUint, Diagram, Limits};
/// let limits = Limits::new();
///
/// // The Lehmer codes of S₄, by inversions and by descents.
/// let codes = Diagram::full([4, 3, 2, 1], &limits)?;
/// let inversions = |_layer, _state, letter| (0, letter);
/// let descents = |_layer, last, letter| (letter, u32::from(last > letter));
/// assert_eq!(codes.distribution(inversions, &limits)?, [1u8, 3, 5, 6, 5, 3, 1].map(BigUint::from));
/// assert_eq!(codes.distribution(descents, &limits)?, [1u8, 11, 11, 1].map(BigUint::from));
/// # Ok::<(), ungar_symbolic::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Diagram {
    /// Every node is nonempty, reachable and distinct, and those of one layer are numbered in the
    /// order in which the layer before first mentions them.
    pub(crate) layers: Vec<Layer>,
    /// 0, or [`NONE`] for the empty set.
    pub(crate) root: u32,
}

impl Diagram {
    /// Returns the size of each layer's alphabet. A word has one letter for each.
    pub fn alphabets(&self) -> impl ExactSizeIterator<Item = u32> {
        self.layers.iter().map(|layer| layer.alphabet)
    }

    /// Returns whether the set has no words.
    pub fn is_empty(&self) -> bool {
        self.root == NONE
    }

    /// Returns whether `word` is in the set, in one step per letter. A word of another length, or
    /// with a letter outside its alphabet, is not.
    pub fn contains(&self, word: &[u32]) -> bool {
        let follow = |node, (layer, &letter)| self.child(layer, node, letter);
        !self.is_empty()
            && word.len() == self.layers.len()
            && word.iter().enumerate().try_fold(0, follow).is_some()
    }

    /// Returns the node of the next layer to which `letter` leads from `node` of `layer`, if any.
    ///
    /// The nodes of each layer are numbered from 0, by the least prefix that leads to them. So the
    /// root is node 0 of layer 0, and a diagram can serve as the automaton of a statistic.
    #[inline]
    pub fn child(&self, layer: usize, node: u32, letter: u32) -> Option<u32> {
        let layer = self
            .layers
            .get(layer)
            .filter(|layer| letter < layer.alphabet)?;
        let edge = u64::from(node) * u64::from(layer.alphabet) + u64::from(letter);
        let child = *layer.edges.get(usize::try_from(edge).ok()?)?;
        (child != NONE).then_some(child)
    }

    /// Replaces the set by that of all words u·v, with u from it and v from `endings`.
    /// No node is copied.
    #[doc(alias = "product", alias = "concatenate")]
    pub fn append(&mut self, endings: Self) {
        let emptied = self.is_empty() || endings.is_empty();
        self.layers.extend(endings.layers);
        if emptied {
            self.root = NONE;
            self.layers
                .iter_mut()
                .for_each(|layer| layer.edges = Vec::new());
        }
    }

    /// Returns the number of nodes in each layer.
    pub fn widths(&self) -> impl ExactSizeIterator<Item = usize> {
        self.layers.iter().map(Layer::width)
    }

    /// Returns about how many bytes of memory the diagram holds. Its methods count them against a
    /// memory limit, together with their own tables.
    pub fn memory(&self) -> u64 {
        self.layers
            .iter()
            .map(|layer| LAYER_BYTES + layer.edge_bytes())
            .sum()
    }
}

impl fmt::Debug for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Diagram")
            .field("layers", &self.layers.len())
            .field("nodes", &self.widths().sum::<usize>())
            .finish_non_exhaustive()
    }
}
