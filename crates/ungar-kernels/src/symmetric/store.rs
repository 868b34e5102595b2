//! The hash-consed nodes of the diagram under construction, which all threads share.

use std::sync::Mutex;

use ungar_internal::lock;

use super::bits::{BLOCK, LEAF, Leaf, WORD, Word};
use super::budget::Budget;
use super::index::LossyIndex;
use super::long_moves::{LongMoves, Reach, reaches_of_codes};
use super::node::{EMPTY, LeafNode, Node};
use crate::atomics::{AppendOnly, Full};
use crate::hash::hash;

/// The nodes of one length of at least [`BLOCK`] letters, as far as they have been made.
#[derive(Clone, Copy)]
pub(super) struct Layer<'a> {
    letters: usize,
    pub(super) edges: &'a [Node],
}

impl<'a> Layer<'a> {
    #[inline]
    pub(super) fn children(self, node: Node) -> &'a [Node] {
        &self.edges[node as usize * self.letters..][..self.letters]
    }
}

/// Hash-consed nodes: a unique table is asked for an equal before a node is made.
///
/// A unique table here may forget, so hash-consing is only for speed. No answer relies on two equal
/// sets being one node.
pub(super) struct CodeStore {
    members: AppendOnly<Word>,
    reaches: AppendOnly<Reach>,
    /// Held while both of those grow, so that a node has one number in the two.
    in_step: Mutex<()>,
    leaves: AppendOnly<LeafNode>,
    /// The children of the nodes of each length from [`BLOCK`] on.
    layers: Vec<AppendOnly<Node>>,
    /// The unique table of the nodes of [`WORD`] letters, by their members.
    unique_members: LossyIndex,
    /// The unique table of the nodes of all greater lengths, by their children.
    unique_nodes: LossyIndex,
    /// The reach of each single code of [`WORD`] letters.
    pub(super) codes: Vec<Reach>,
    /// For each length from [`LEAF`] on.
    long_moves: Vec<LongMoves>,
}

impl CodeStore {
    pub(super) fn new(budget: &Budget) -> Result<Self, Full> {
        let room = |letters: usize| budget.nodes[letters];
        let layer = |letters| AppendOnly::new(&vec![EMPTY; letters], letters * room(letters));
        Ok(Self {
            members: AppendOnly::new(&[Word::NONE], room(WORD))?,
            reaches: AppendOnly::new(&[Reach::NONE], room(WORD))?,
            in_step: Mutex::new(()),
            leaves: AppendOnly::new(&[LeafNode::default()], room(LEAF))?,
            layers: (BLOCK..=budget.letters)
                .map(layer)
                .collect::<Result<_, _>>()?,
            unique_members: LossyIndex::new(room(WORD), room(WORD))?,
            unique_nodes: LossyIndex::new(
                budget.node_index,
                budget.nodes.into_iter().fold(0, usize::max),
            )?,
            codes: reaches_of_codes(),
            long_moves: (LEAF..=budget.letters).map(LongMoves::new).collect(),
        })
    }

    pub(super) fn bytes(&self) -> u64 {
        let short = self.members.bytes() + self.reaches.bytes() + self.leaves.bytes();
        let long: u64 = self.layers.iter().map(AppendOnly::bytes).sum();
        short + long + self.unique_members.bytes() + self.unique_nodes.bytes()
    }

    /// Returns the length of the whole codes.
    pub(super) fn letters(&self) -> usize {
        LEAF + self.layers.len()
    }

    /// Returns how many nodes of this length there are, with the empty one.
    #[inline]
    pub(super) fn width(&self, letters: usize) -> usize {
        match letters {
            WORD => self.members().len(),
            LEAF => self.leaves().len(),
            _ => self.layer(letters).edges.len() / letters,
        }
    }

    /// Returns the members of the nodes of [`WORD`] letters.
    #[inline]
    pub(super) fn members(&self) -> &[Word] {
        self.members.items()
    }

    /// Returns the reaches of the nodes of [`WORD`] letters.
    #[inline]
    pub(super) fn reaches(&self) -> &[Reach] {
        self.reaches.items()
    }

    #[inline]
    pub(super) fn leaves(&self) -> &[LeafNode] {
        self.leaves.items()
    }

    #[inline]
    pub(super) fn layer(&self, letters: usize) -> Layer<'_> {
        let edges = self.layers[letters - BLOCK].items();
        Layer { letters, edges }
    }

    #[inline]
    pub(super) fn long_moves(&self, letters: usize) -> &LongMoves {
        &self.long_moves[letters - LEAF]
    }

    /// Returns the endings that follow `digit` in a node of more than [`WORD`] letters.
    pub(super) fn child(&self, node: Node, letters: usize, digit: usize) -> Node {
        match letters {
            LEAF => self.leaves()[node as usize].children[digit],
            _ => self.layer(letters).children(node)[digit],
        }
    }

    /// Returns the node of a set of codes of [`WORD`] letters.
    #[inline]
    pub(super) fn word_node(&self, members: Word) -> Result<Node, Full> {
        if members == Word::NONE {
            return Ok(EMPTY);
        }
        let same = |node| self.members()[node as usize] == members;
        let found = self.unique_members.find(hash(WORD, [members.bits()]), same);
        found.map_or_else(|| self.add_word(members), Ok)
    }

    /// Returns the node with these children, of which there are at least [`LEAF`].
    pub(super) fn node(&self, children: &[Node]) -> Result<Node, Full> {
        if children.iter().all(|&child| child == EMPTY) {
            return Ok(EMPTY);
        }
        let same = |node| match (children.len(), node as usize) {
            (LEAF, node) => (self.leaves().get(node)).is_some_and(|leaf| leaf.children == children),
            (len, node) => {
                self.layer(len).edges.get(node * len..(node + 1) * len) == Some(children)
            }
        };
        let found = self.unique_nodes.find(hash_of(children), same);
        found.map_or_else(|| self.add(children), Ok)
    }

    /// Makes the next node of [`WORD`] letters, even if it has an equal.
    pub(super) fn add_word(&self, members: Word) -> Result<Node, Full> {
        let (mut reach, mut left) = (Reach::NONE, members.bits());
        while left != 0 {
            reach.add(&self.codes[left.trailing_zeros() as usize]);
            left &= left - 1;
        }
        let _alone = lock(&self.in_step);
        self.reaches.append(&[reach])?;
        let node = self.members.append(&[members])? as Node;
        self.unique_members
            .insert(hash(WORD, [members.bits()]), node);
        Ok(node)
    }

    /// Makes the next node of as many letters as it has `children`, even if it has an equal.
    pub(super) fn add(&self, children: &[Node]) -> Result<Node, Full> {
        let node = match <[Node; LEAF]>::try_from(children) {
            Ok(children) => {
                let reaches = children.map(|child| self.reaches()[child as usize]);
                let mut up = Leaf::default();
                for (digit, up) in up.iter_mut().enumerate() {
                    (self.long_moves(LEAF)).after(digit, &reaches, |_, word| *up = word);
                }
                self.leaves.append(&[LeafNode { up, children }])?
            }
            Err(_) => self.layers[children.len() - BLOCK].append(children)? / children.len(),
        };
        self.unique_nodes.insert(hash_of(children), node as Node);
        Ok(node as Node)
    }

    /// Takes the store apart, so that each length can be freed on its own.
    pub(super) fn into_nodes(
        self,
    ) -> (
        AppendOnly<Word>,
        AppendOnly<LeafNode>,
        Vec<AppendOnly<Node>>,
    ) {
        (self.members, self.leaves, self.layers)
    }
}

#[inline]
fn hash_of(children: &[Node]) -> u64 {
    let pack = |four: &[Node]| four.iter().fold(0, |all, &one| all << 32 | u128::from(one));
    hash(children.len(), children.chunks(4).map(pack))
}
