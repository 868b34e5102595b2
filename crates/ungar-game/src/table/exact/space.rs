//! The diagram of all the elements, with the places of its words in lexicographic order.

use ungar_limits::{LimitError, Meter};
use ungar_symbolic::Diagram;

/// A node of the elements' diagram. The layer after the last has one, whose only ending is empty.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Node {
    pub(super) layer: usize,
    pub(super) index: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) letter: u32,
    /// The index of the node that it leads to.
    child: u32,
    /// How many endings begin with a smaller letter, up to `u32::MAX`.
    pub(super) offset: u32,
}

impl Edge {
    pub(super) fn leads_from(self, node: Node) -> Node {
        Node {
            layer: node.layer + 1,
            index: self.child,
        }
    }
}

pub(super) struct Space {
    /// For each layer, the number of its first node. The last layer comes first.
    firsts: Vec<usize>,
    /// For each node, its number of endings up to `u32::MAX`; and where its edges end.
    sizes: Vec<u32>,
    ends: Vec<usize>,
    edges: Vec<Edge>,
}

impl Space {
    pub(super) fn new(elements: &Diagram, meter: &mut Meter) -> Result<Self, LimitError> {
        let layers = Vec::from_iter(elements.alphabets().zip(elements.widths()));
        let mut space = Self {
            firsts: vec![0; layers.len() + 1],
            sizes: vec![1],
            ends: vec![0],
            edges: Vec::new(),
        };
        for (layer, &(alphabet, width)) in layers.iter().enumerate().rev() {
            space.firsts[layer] = space.sizes.len();
            for index in 0..width as u32 {
                let mut offset = 0u32;
                for letter in 0..alphabet {
                    if let Some(child) = elements.child(layer, index, letter) {
                        meter.hold(48)?;
                        space.edges.push(Edge {
                            letter,
                            child,
                            offset,
                        });
                        let size = space.sizes[space.firsts[layer + 1] + child as usize];
                        offset = offset.saturating_add(size);
                    }
                }
                space.sizes.push(offset);
                space.ends.push(space.edges.len());
            }
        }
        Ok(space)
    }

    /// Returns the length of a word.
    pub(super) fn len(&self) -> usize {
        self.firsts.len() - 1
    }

    /// Returns the number of endings of `node`, up to `u32::MAX`.
    #[inline]
    pub(super) fn size(&self, node: Node) -> u32 {
        self.sizes[self.firsts[node.layer] + node.index as usize]
    }

    /// Returns the edges of `node`, by rising letter.
    #[inline]
    pub(super) fn edges(&self, node: Node) -> &[Edge] {
        let number = self.firsts[node.layer] + node.index as usize;
        &self.edges[self.ends[number.saturating_sub(1)]..self.ends[number]]
    }

    /// Returns whether some ending of `node` begins with `letters`.
    pub(super) fn reads(&self, node: Node, letters: &[u32]) -> bool {
        let follow = |node, &letter: &u32| {
            let edge = self.edges(node).iter().find(|edge| edge.letter == letter)?;
            Some(edge.leads_from(node))
        };
        letters.iter().try_fold(node, follow).is_some()
    }
}
