//! Building a diagram from the last letter back.

use std::fmt;

use hashbrown::HashMap;
use ungar_limits::{Limits, Meter};

use crate::layer::{Layer, NONE, UniqueTable};
use crate::{Diagram, Error};

/// The most layers that one bitset may span.
const MAX_BITSET_LAYERS: usize = 64;

/// A set of word endings in a [`Builder`]. It means nothing to any other builder.
/// Two nodes of one layer are equal exactly when their sets are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    /// The number of letters in each ending.
    height: u32,
    index: u32,
}

impl Node {
    /// The empty set, which fits every layer.
    pub const EMPTY: Self = Self {
        height: 0,
        index: NONE,
    };

    /// The set whose one member is the empty word. It fits after the last layer.
    pub const END: Self = Self {
        height: 0,
        index: 0,
    };
}

/// Makes a [`Diagram`] node by node, children before parents.
///
/// Nodes may come in any order that allows. Repeats are merged, and nodes that the root does not
/// reach are dropped. A node costs one hash look-up, and about ten bytes more than in the diagram.
///
/// ```
/// use ungar_symbolic::{Builder, Node};
///
/// let mut builder = Builder::new([3, 2, 2])?;
/// let one = builder.node(2, &[Node::EMPTY, Node::END])?; // {1}
/// let ends_in_one = builder.node(1, &[one, one])?; // {01, 11}
/// assert_eq!(builder.node_from_bits(1, &[0b1010])?, ends_in_one);
///
/// let root = builder.node(0, &[Node::EMPTY, Node::EMPTY, ends_in_one])?;
/// let diagram = builder.finish(root)?;
/// assert_eq!(diagram.words().collect::<Vec<_>>(), [[2, 0, 1], [2, 1, 1]]);
/// # Ok::<(), ungar_symbolic::Error>(())
/// ```
#[derive(Clone)]
pub struct Builder {
    layers: Vec<Layer>,
    unique: Vec<UniqueTable>,
    /// The number of endings of each height, as far as a bitset can go.
    endings: Vec<usize>,
    /// For each height with at most 128 endings, the node of each bitset met so far.
    small_sets: Vec<HashMap<[u64; 2], u32>>,
    /// The children of the nodes being made, as a stack.
    pending: Vec<u32>,
    meter: Meter,
}

impl Builder {
    /// Returns a builder for words with these alphabet sizes, first layer first.
    ///
    /// # Errors
    /// [`Error::EmptyAlphabet`], or [`Error::Limit`] if the layers alone break the default limits.
    pub fn new(alphabets: impl IntoIterator<Item = u32>) -> Result<Self, Error> {
        let mut meter = Meter::default();
        let layers = Layer::stack(alphabets, &mut meter)?;
        meter.hold(layers.len() as u64 * (size_of::<UniqueTable>() as u64 + 32))?;
        let mut endings = vec![1usize];
        for layer in layers.iter().rev().take(MAX_BITSET_LAYERS) {
            match endings[endings.len() - 1].checked_mul(layer.alphabet as usize) {
                Some(count) => endings.push(count),
                None => break,
            }
        }
        Ok(Self {
            unique: vec![UniqueTable::default(); layers.len()],
            small_sets: vec![HashMap::new(); endings.partition_point(|&count| count <= 128)],
            pending: Vec::new(),
            layers,
            endings,
            meter,
        })
    }

    /// Sets the limits on all further work.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.meter = Meter::holding(&limits, self.meter.held());
        self
    }

    /// Returns about how many bytes of memory the builder holds.
    pub fn memory(&self) -> u64 {
        self.meter.held()
    }

    /// Returns the node of `layer` in which letter a is followed by the endings in `children[a]`.
    ///
    /// # Errors
    /// [`Error::NoSuchLayer`], [`Error::ChildCount`], [`Error::MisplacedNode`] if a child is not of
    /// the next layer, [`Error::TooLarge`] or [`Error::Limit`].
    pub fn node(&mut self, layer: usize, children: &[Node]) -> Result<Node, Error> {
        let (expected, found) = (self.alphabet(layer)?, children.len());
        if expected != found {
            return Err(Error::ChildCount {
                layer,
                expected,
                found,
            });
        }
        self.pending.clear();
        for &child in children {
            self.pending.push(self.index_in(layer + 1, child)?);
        }
        let index = self.intern_pending(layer)?;
        Ok(self.handle(layer, index))
    }

    /// Returns the node of `layer` whose endings are given as a bitset.
    ///
    /// The possible endings from `layer` on are numbered from 0 in lexicographic order, and ending
    /// i is present if bit `i % 64` of `bits[i / 64]` is set. Further bits are ignored. Parts of up
    /// to 128 bits are remembered, so a part that has been seen costs one look-up.
    ///
    /// # Errors
    /// [`Error::NoSuchLayer`], [`Error::Bitset`], [`Error::TooLarge`] or [`Error::Limit`].
    pub fn node_from_bits(&mut self, layer: usize, bits: &[u64]) -> Result<Node, Error> {
        self.alphabet(layer)?;
        let endings = self.endings.get(self.layers.len() - layer);
        if endings.is_none_or(|endings| endings.div_ceil(64) > bits.len()) {
            return Err(Error::Bitset { layer });
        }
        self.pending.clear();
        let index = self.intern_bits(layer, bits, 0)?;
        Ok(self.handle(layer, index))
    }

    /// Returns the diagram of the words in `root`, in time linear in the builder's size.
    ///
    /// # Errors
    /// [`Error::MisplacedNode`] if `root` is not of layer 0, or [`Error::Limit`].
    pub fn finish(self, root: Node) -> Result<Diagram, Error> {
        let root = self.index_in(0, root)?;
        let Self {
            mut layers,
            mut meter,
            unique,
            small_sets,
            ..
        } = self;
        drop((unique, small_sets));
        meter.release(
            meter
                .held()
                .saturating_sub(layers.iter().map(Layer::edge_bytes).sum()),
        );

        // The nodes of the current layer, in the order in which the layer before mentions them.
        let mut order = Vec::from_iter((root != NONE).then_some(root));
        let root = if order.is_empty() { NONE } else { 0 };
        for index in 0..layers.len() {
            let mut renamed = vec![NONE; layers.get(index + 1).map_or(1, Layer::width)];
            let layer = &mut layers[index];
            let size = order.len() * layer.alphabet as usize;
            meter.hold(4 * size as u64)?;
            let mut edges = Vec::with_capacity(size);
            for node in std::mem::take(&mut order) {
                meter.work(layer.alphabet.into())?;
                edges.extend(layer.children(node).iter().map(|&child| {
                    let Some(name) = renamed.get_mut(child as usize) else {
                        return NONE;
                    };
                    if *name == NONE {
                        *name = order.len() as u32;
                        order.push(child);
                    }
                    *name
                }));
            }
            meter.release(layer.edge_bytes());
            layer.edges = edges;
        }
        Ok(Diagram { layers, root })
    }

    fn alphabet(&self, layer: usize) -> Result<usize, Error> {
        match self.layers.get(layer) {
            Some(layer) => Ok(layer.alphabet as usize),
            None => Err(Error::NoSuchLayer {
                layer,
                length: self.layers.len(),
            }),
        }
    }

    fn handle(&self, layer: usize, index: u32) -> Node {
        let height = (self.layers.len() - layer) as u32;
        if index == NONE {
            Node::EMPTY
        } else {
            Node { height, index }
        }
    }

    #[inline]
    fn index_in(&self, layer: usize, node: Node) -> Result<u32, Error> {
        let fits = node.height as usize == self.layers.len() - layer
            && (node.index as usize) < self.layers.get(layer).map_or(1, Layer::width);
        if fits || node == Node::EMPTY {
            Ok(node.index)
        } else {
            Err(Error::MisplacedNode { layer })
        }
    }

    /// Pops the children of a node of `layer`, and returns that node.
    #[inline]
    fn intern_pending(&mut self, layer: usize) -> Result<u32, Error> {
        let (unique, layer) = (&mut self.unique[layer], &mut self.layers[layer]);
        let first = self.pending.len() - layer.alphabet as usize;
        let index = unique.intern(layer, &self.pending[first..], &mut self.meter);
        self.pending.truncate(first);
        index
    }

    /// Returns the node of `layer` whose bits begin at `start`.
    /// Recurses at most [`MAX_BITSET_LAYERS`] deep.
    fn intern_bits(&mut self, layer: usize, bits: &[u64], start: usize) -> Result<u32, Error> {
        let height = self.layers.len() - layer;
        let small = (height < self.small_sets.len()).then(|| {
            let count = self.endings[height];
            [
                window(bits, start, count.min(64)),
                window(bits, start + 64, count.saturating_sub(64)),
            ]
        });
        match small {
            Some([0, 0]) => return Ok(NONE),
            Some(_) if height == 0 => return Ok(0),
            _ => {}
        }
        if let Some(&index) = small.and_then(|set| self.small_sets[height].get(&set)) {
            return Ok(index);
        }
        for letter in 0..self.layers[layer].alphabet as usize {
            let start = start + letter * self.endings[height - 1];
            let child = self.intern_bits(layer + 1, bits, start)?;
            self.pending.push(child);
        }
        let index = self.intern_pending(layer)?;
        if let Some(set) = small {
            self.meter.hold(40)?;
            self.small_sets[height].insert(set, index);
        }
        Ok(index)
    }
}

/// Returns `count` ≤ 64 bits from position `start` on.
#[inline]
fn window(bits: &[u64], start: usize, count: usize) -> u64 {
    let word = |index: usize| u128::from(bits.get(index).copied().unwrap_or(0));
    let pair = word(start / 64) | word(start / 64 + 1) << 64;
    (pair >> (start % 64) & ((1 << count) - 1)) as u64
}

impl fmt::Debug for Builder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder")
            .field("layers", &self.layers.len())
            .field("memory", &self.memory())
            .finish_non_exhaustive()
    }
}
