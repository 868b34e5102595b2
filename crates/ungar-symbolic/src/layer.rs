//! The nodes of one layer, and the index that keeps them distinct.

use hashbrown::HashTable;
use ungar_limits::Meter;

use crate::Error;

/// The child that stands for the empty set.
pub(crate) const NONE: u32 = u32::MAX;

/// What a layer costs before it has any nodes, with the allocator's share.
pub(crate) const LAYER_BYTES: u64 = size_of::<Layer>() as u64 + 24;

/// What a node costs in a [`UniqueTable`] of average load.
pub(crate) const INDEX_BYTES: u64 = 10;

/// A table with a row for each node and a column for each letter, which holds nodes of the next
/// layer. After the last layer, node 0 is the set of the empty word.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Layer {
    pub(crate) alphabet: u32,
    pub(crate) edges: Vec<u32>,
}

impl Layer {
    pub(crate) fn new(alphabet: u32) -> Self {
        Self {
            alphabet,
            edges: Vec::new(),
        }
    }

    /// Returns an empty layer for each alphabet size.
    pub(crate) fn stack(
        alphabets: impl IntoIterator<Item = u32>,
        meter: &mut Meter,
    ) -> Result<Vec<Self>, Error> {
        let mut layers = Vec::new();
        for (layer, alphabet) in alphabets.into_iter().enumerate() {
            if alphabet == 0 {
                return Err(Error::EmptyAlphabet { layer });
            }
            narrow(layer + 1)?;
            meter.hold(LAYER_BYTES)?;
            layers.push(Self::new(alphabet));
        }
        Ok(layers)
    }

    pub(crate) fn width(&self) -> usize {
        self.edges.len() / self.alphabet as usize
    }

    pub(crate) fn edge_bytes(&self) -> u64 {
        size_of_val(&self.edges[..]) as u64
    }

    #[inline]
    pub(crate) fn children(&self, node: u32) -> &[u32] {
        let alphabet = self.alphabet as usize;
        &self.edges[node as usize * alphabet..][..alphabet]
    }

    /// Returns the letters that lead anywhere from `node`, each with its child.
    #[inline]
    pub(crate) fn branches(&self, node: u32) -> impl Iterator<Item = (u32, u32)> {
        let children = self.children(node).iter().copied();
        (0..self.alphabet)
            .zip(children)
            .filter(|&(_, child)| child != NONE)
    }

    pub(crate) fn nodes(&self) -> impl Iterator<Item = &[u32]> {
        self.edges.chunks_exact(self.alphabet as usize)
    }
}

/// Converts an index to 32 bits, keeping [`NONE`] free.
#[inline]
pub(crate) fn narrow(index: usize) -> Result<u32, Error> {
    u32::try_from(index)
        .ok()
        .filter(|&index| index != NONE)
        .ok_or(Error::TooLarge)
}

/// Finds the nodes of a layer by their children.
#[derive(Clone, Default)]
pub(crate) struct UniqueTable(HashTable<u32>);

impl UniqueTable {
    pub(crate) fn with_capacity(nodes: usize) -> Self {
        Self(HashTable::with_capacity(nodes))
    }

    /// Returns the node of `layer` with these children, adding it if it is new.
    #[inline]
    pub(crate) fn intern(
        &mut self,
        layer: &mut Layer,
        children: &[u32],
        meter: &mut Meter,
    ) -> Result<u32, Error> {
        if children.iter().all(|&child| child == NONE) {
            return Ok(NONE);
        }
        if let Some(node) = self.find(layer, children) {
            meter.work(children.len() as u64)?;
            return Ok(node);
        }
        let node = narrow(self.0.len())?;
        meter.hold(size_of_val(children) as u64 + INDEX_BYTES)?;
        layer.edges.extend_from_slice(children);
        self.insert(layer, node);
        Ok(node)
    }

    #[inline]
    pub(crate) fn find(&self, layer: &Layer, children: &[u32]) -> Option<u32> {
        let same = |&node: &u32| layer.children(node).iter().eq(children);
        self.0.find(hash(children), same).copied()
    }

    #[inline]
    pub(crate) fn insert(&mut self, layer: &Layer, node: u32) {
        let hash_of = |&node: &u32| hash(layer.children(node));
        self.0.insert_unique(hash_of(&node), node, hash_of);
    }
}

/// Mixes in each child by folding the halves of a product together.
#[inline]
fn hash(children: &[u32]) -> u64 {
    children.iter().fold(0x243F_6A88_85A3_08D3, |hash, &child| {
        let product = u128::from(hash ^ u64::from(child)) * 0x9E37_79B9_7F4A_7C15;
        product as u64 ^ (product >> 64) as u64
    })
}
