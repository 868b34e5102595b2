//! The nodes of the diagram under construction.
//!
//! A node is a run of cells: a *note*, the children, and a *tail*. The note and the tail describe
//! up(X), the codes with a move, possibly trivial, into the node's set X.
//!
//! | Letters | Note | Tail |
//! |---|---|---|
//! | 0 to 4 | the bits of up(X) | |
//! | 5 | the [number](Words) of up(X) | that of X |
//! | 6 | where the bits of up(X), then those of X, are kept | |
//! | 7 | | the children's notes, then the patch |
//! | 8 | for the memo | the patch |
//! | more | for the memo | |
//!
//! The *patch* is the part of up(X) whose move reverses a first run that leaves at most five
//! letters, as the [numbers](Words) of one word for each run that leaves exactly five.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::arena::{Arena, narrow};
use super::bits::{LEAF, Leaf, SharedWord, Word, save};
use super::budget::Budget;
use super::cells::Full;
use super::index::{Index, hash};
use super::words::Words;

/// A set of codes of one length, which the holder knows: half the position of its cells.
pub(super) type Node = u32;

/// The empty set, of any length. Its note, children and tail are all 0, and so are its bits.
pub(super) const EMPTY: Node = 0;

/// No node has more cells than this.
const LONGEST: usize = 80;

/// Nodes take an even number of cells, so that 32 bits can name all those of 18 letters.
#[inline]
fn start(node: Node) -> usize {
    2 * node as usize
}

/// The cells of the nodes.
pub(super) struct Nodes(Arena<AtomicU32>);

impl Nodes {
    /// Returns the endings that follow `digit` in `node`.
    #[inline]
    pub(super) fn child(&self, node: Node, digit: usize) -> Node {
        self.0[start(node) + 1 + digit].load(Relaxed)
    }

    /// Fills in a child of a node from [`create`](Self::create).
    pub(super) fn set_child(&self, node: Node, digit: usize, child: Node) {
        self.0[start(node) + 1 + digit].store(child, Relaxed);
    }

    #[inline]
    pub(super) fn note(&self, node: Node) -> u32 {
        self.note_cell(node).load(Acquire)
    }

    #[inline]
    pub(super) fn set_note(&self, node: Node, note: u32) {
        self.note_cell(node).store(note, Release);
    }

    #[inline]
    pub(super) fn note_cell(&self, node: Node) -> &AtomicU32 {
        &self.0[start(node)]
    }

    /// Returns the first `len` cells of the tail of a node of `letters` letters.
    #[inline]
    pub(super) fn tail(&self, node: Node, letters: usize, len: usize) -> &[AtomicU32] {
        &self.0[start(node) + 1 + letters..][..len]
    }

    /// Returns a new node, which is not shared with its equals.
    #[inline]
    pub(super) fn create(&self, note: u32, children: &[Node], tail: &[u32]) -> Result<Node, Full> {
        let len = 1 + children.len() + tail.len();
        let (start, cells) = self.0.allocate(len.next_multiple_of(2))?;
        let values = [note]
            .into_iter()
            .chain(children.iter().chain(tail).copied());
        values
            .enumerate()
            .for_each(|(i, value)| cells[i].store(value, Relaxed));
        narrow(start / 2)
    }

    pub(super) fn bytes(&self) -> u64 {
        self.0.bytes()
    }
}

/// Nodes that are shared with their equals, and the bits that they refer to.
///
/// Sharing is for speed. No answer relies on two equal sets being one node.
pub(super) struct Store {
    pub(super) nodes: Nodes,
    pub(super) words: Words,
    bits: Arena<SharedWord>,
    unique: Index,
}

impl Store {
    pub(super) fn new(budget: &Budget) -> Result<Self, Full> {
        Ok(Self {
            nodes: Nodes(Arena::new(budget.nodes, LONGEST)?),
            words: Words::new(budget.words, budget.word_index)?,
            bits: Arena::new(budget.bits, 2 * LEAF)?,
            unique: Index::new(budget.node_index)?,
        })
    }

    pub(super) fn bytes(&self) -> u64 {
        self.nodes.bytes() + self.words.bytes() + self.bits.bytes() + self.unique.bytes()
    }

    /// Returns the node with these children. If there is none yet, `create` must make it.
    #[inline]
    pub(super) fn intern(
        &self,
        children: &[Node],
        create: impl FnOnce() -> Result<Node, Full>,
    ) -> Result<Node, Full> {
        if children.iter().all(|&child| child == EMPTY) {
            return Ok(EMPTY);
        }
        // A child that is not empty tells the length, so nodes of two lengths are never confused.
        let hash = hash(0, children.iter().map(|&child| child.into()));
        let same = |node| {
            (0..)
                .zip(children)
                .all(|(digit, &child)| self.nodes.child(node, digit) == child)
        };
        if let Some(node) = self.unique.find(hash, same) {
            return Ok(node);
        }
        let node = create()?;
        self.unique.insert(hash, node);
        Ok(node)
    }

    /// Keeps the up-set and the members of a node of six letters, and returns its note.
    pub(super) fn keep(&self, up: &Leaf, members: &Leaf) -> Result<u32, Full> {
        let (start, cells) = self.bits.allocate(2 * LEAF)?;
        (cells.iter().zip(up.iter().chain(members))).for_each(|(cell, &word)| save(cell, word));
        narrow(start)
    }

    /// Returns the up-set and the members of the node of six letters with this `note`.
    #[inline]
    pub(super) fn kept(&self, note: u32) -> &[[SharedWord; LEAF]] {
        self.bits[note as usize..][..2 * LEAF].as_chunks().0
    }

    /// Returns the up-set of the node of six letters with this `note`.
    #[inline]
    pub(super) fn up_leaf(&self, note: u32) -> &[SharedWord; LEAF] {
        &self.kept(note)[0]
    }

    /// Returns the up-set of a node of five letters.
    #[inline]
    pub(super) fn up_word(&self, node: Node) -> Word {
        self.words.word(self.nodes.note(node))
    }
}
