//! Terms, and sets of them.

use super::node::Node;
use crate::hash::{GOLDEN, mix};

/// The codes that are a decreasing run followed by a member of up(node). The runs of all lengths
/// are numbered in one sequence: by length, then by rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Term(u64);

impl Term {
    #[inline]
    pub(super) fn new(run: usize, node: Node) -> Self {
        Self((run as u64) << 32 | u64::from(node))
    }

    #[inline]
    pub(super) fn run(self) -> usize {
        (self.0 >> 32) as usize
    }

    #[inline]
    pub(super) fn node(self) -> Node {
        self.0 as u32
    }

    #[inline]
    pub(super) fn hash(self) -> u64 {
        mix(self.0, GOLDEN)
    }
}

/// The step from one stamp to the next. Every term is smaller.
const STAMP: u64 = 1 << 52;

/// A hash set that is emptied in one step, and does not branch on whether a term is new.
#[derive(Default)]
pub(super) struct TermSet {
    /// A slot is free unless it holds a term plus the current stamp.
    slots: Vec<u64>,
    stamp: u64,
}

impl TermSet {
    /// Empties the set, and makes room for so many `terms`.
    #[inline]
    pub(super) fn clear(&mut self, terms: usize) {
        self.stamp = self.stamp.wrapping_add(STAMP);
        if self.stamp == 0 || self.slots.len() <= 4 * terms {
            self.slots.clear();
            self.slots.resize((4 * terms + 512).next_power_of_two(), 0);
            self.stamp = STAMP;
        }
    }

    /// Returns the slot that has `term`, or else a free one.
    #[inline]
    fn place(&self, term: Term) -> usize {
        let mut place = term.hash() as usize;
        loop {
            place &= self.slots.len() - 1;
            let difference = self.slots[place] ^ (self.stamp | term.0);
            if !(1..STAMP).contains(&difference) {
                return place;
            }
            place += 1;
        }
    }

    /// Adds `term`, and returns whether it is new.
    #[inline]
    pub(super) fn insert(&mut self, term: Term) -> bool {
        let (place, entry) = (self.place(term), self.stamp | term.0);
        std::mem::replace(&mut self.slots[place], entry) != entry
    }

    #[inline]
    pub(super) fn contains(&self, term: Term) -> bool {
        self.slots[self.place(term)] == self.stamp | term.0
    }
}
