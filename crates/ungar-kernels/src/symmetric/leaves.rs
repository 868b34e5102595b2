//! Solving the last six letters.

use super::bits::{LEAF, Leaf, Word, is_full};
use super::budget::Budget;
use super::index::LossyIndex;
use super::long_moves::Reach;
use super::node::{EMPTY, Node};
use super::store::CodeStore;
use crate::atomics::Full;
use crate::hash::hash;

/// What the threads share in order to solve codes of [`LEAF`] letters.
pub(super) struct Leaves<'a> {
    store: &'a CodeStore,
    /// A computed cache that stores no questions: from the hash of a set of threats to the answer
    /// that it probably has, which is then checked.
    computed: LossyIndex,
}

impl<'a> Leaves<'a> {
    pub(super) fn new(store: &'a CodeStore, budget: &Budget) -> Result<Self, Full> {
        let computed = LossyIndex::new(budget.leaf_index, budget.nodes[LEAF])?;
        Ok(Self { store, computed })
    }

    pub(super) fn bytes(&self) -> u64 {
        self.computed.bytes()
    }

    /// Returns the Eeta wins, if `threats` are Atniss wins.
    #[inline]
    pub(super) fn solve(&self, threats: &Leaf) -> Result<Node, Full> {
        if is_full(threats) {
            return Ok(EMPTY);
        }
        let hash = hash(LEAF, threats.map(Word::bits));
        let right = |node| self.faults(node, threats) == Word::NONE;
        if let Some(node) = self.computed.find(hash, right) {
            return Ok(node);
        }
        let node = self.solve_afresh(threats)?;
        self.computed.insert(hash, node);
        Ok(node)
    }

    /// Returns no bits exactly if `node` is the answer to `threats`, so that those need not be
    /// stored. Like any answer it has no move among its members. So it is right when it avoids the
    /// threats, and each code that is not a threat is in its up-set.
    #[inline(always)]
    pub(super) fn faults(&self, node: Node, threats: &Leaf) -> Word {
        let (leaf, members) = (&self.store.leaves()[node as usize], self.store.members());
        let mut faults = Word::NONE;
        for (digit, &threats) in threats.iter().enumerate() {
            faults |= threats & members[leaf.children[digit] as usize];
            faults |= (threats | leaf.up[digit]) ^ Word::ALL;
        }
        faults
    }

    fn solve_afresh(&self, threats: &Leaf) -> Result<Node, Full> {
        let store = self.store;
        let (mut children, mut reaches) = ([EMPTY; LEAF], [Reach::NONE; LEAF]);
        for (digit, mut threats) in threats.iter().copied().enumerate() {
            (store.long_moves(LEAF)).after(digit, &reaches, |_, word| threats |= word);
            children[digit] = store.word_node(self.solve_word(threats))?;
            reaches[digit] = store.reaches()[children[digit] as usize];
        }
        store.node(&children)
    }

    /// The first code that is not known to be an Atniss win is an Eeta win, and so on.
    fn solve_word(&self, threats: Word) -> Word {
        let (mut wins, mut settled) = (0, threats.bits());
        while let Some(code) = self.store.codes.get(settled.trailing_ones() as usize) {
            wins |= !settled & (settled + 1);
            settled |= code.up().bits();
        }
        Word::new(wins)
    }
}
