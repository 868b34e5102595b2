//! The nodes of the diagram under construction.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::arena::{Arena, Full};
use super::bits::{DENSE, SharedWord, WORD, Word, load, save, words_for};
use super::budget::{Budget, MAX_LETTERS};
use super::index::{Index, hash};

/// A set of codes of one length k, which the holder knows: the position of its k children.
pub(super) type Node = u32;

/// The empty set, of any length. Its children are empty, and so is its [`Store::up`].
pub(super) const EMPTY: Node = 0;

/// The children of the nodes, without what only the search needs.
pub(super) struct Nodes(Arena<AtomicU32>);

impl Nodes {
    /// Returns the endings that follow `digit` in `node`.
    #[inline]
    pub(super) fn child(&self, node: Node, digit: usize) -> Node {
        self.0[node as usize + 1 + digit].load(Relaxed)
    }

    /// Returns the one number that is kept beside the children. Its meaning depends on the length:
    ///
    /// - below [`WORD`], the bits of up(`node`);
    /// - up to [`DENSE`], where those bits are;
    /// - beyond, whatever the memo has put there, or 0.
    #[inline]
    pub(super) fn note(&self, node: Node) -> u32 {
        self.0[node as usize].load(Acquire)
    }

    #[inline]
    pub(super) fn set_note(&self, node: Node, note: u32) {
        self.0[node as usize].store(note, Release);
    }

    /// Returns a new node, which is not shared with its equals.
    pub(super) fn create(&self, note: u32, children: &[Node]) -> Result<Node, Full> {
        let (node, cells) = self.0.allocate(1 + children.len())?;
        for (cell, &value) in cells.iter().zip([note].iter().chain(children)) {
            cell.store(value, Relaxed);
        }
        Ok(node)
    }

    /// Fills in a child of a node from [`create`](Self::create).
    pub(super) fn set_child(&self, node: Node, digit: usize, child: Node) {
        self.0[node as usize + 1 + digit].store(child, Relaxed);
    }

    pub(super) fn bytes(&self) -> u64 {
        self.0.bytes()
    }
}

/// Nodes that are shared with their equals, the short ones with the bits of their up-sets.
///
/// Sharing is for speed. No answer relies on two equal sets being one node.
pub(super) struct Store {
    pub(super) nodes: Nodes,
    sets: Arena<SharedWord>,
    unique: Index,
}

impl Store {
    pub(super) fn new(budget: &Budget) -> Result<Self, Full> {
        Ok(Self {
            nodes: Nodes(Arena::new(budget.nodes, 1 + MAX_LETTERS)?),
            sets: Arena::new(budget.sets, words_for(DENSE))?,
            unique: Index::new(budget.node_index)?,
        })
    }

    pub(super) fn bytes(&self) -> u64 {
        self.nodes.bytes() + self.sets.bytes() + self.unique.bytes()
    }

    /// Returns the node with these children. If it is new, `note` is called for its note.
    #[inline]
    pub(super) fn intern(
        &self,
        children: &[Node],
        note: impl FnOnce() -> Result<u32, Full>,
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
        let node = self.nodes.create(note()?, children)?;
        self.unique.insert(hash, node);
        Ok(node)
    }

    /// Keeps `words`, and returns the note of a node whose up-set they begin with.
    pub(super) fn keep(&self, words: &[Word]) -> Result<u32, Full> {
        let (start, cells) = self.sets.allocate(words.len())?;
        (cells.iter().zip(words)).for_each(|(cell, &word)| save(cell, word));
        Ok(start)
    }

    /// Returns the first `len` words that were kept for a node of [`WORD`] to [`DENSE`] letters.
    #[inline]
    pub(super) fn kept(&self, node: Node, len: usize) -> &[SharedWord] {
        &self.sets[self.nodes.note(node) as usize..][..len]
    }

    /// Returns the codes with a move, possibly trivial, into a node of [`WORD`] to [`DENSE`] letters.
    #[inline]
    pub(super) fn up(&self, node: Node, letters: usize) -> &[SharedWord] {
        self.kept(node, words_for(letters))
    }

    /// Adds [`up`](Self::up) to the set that `set` begins with.
    #[inline]
    pub(super) fn add_up(&self, node: Node, letters: usize, set: &mut [Word]) {
        for (word, up) in set.iter_mut().zip(self.up(node, letters)) {
            *word |= load(up);
        }
    }

    /// Returns [`up`](Self::up) for a node of [`WORD`] letters.
    #[inline]
    pub(super) fn up_word(&self, node: Node) -> Word {
        load(&self.up(node, WORD)[0])
    }
}
