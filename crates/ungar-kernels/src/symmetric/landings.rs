//! Where the reversals of runs lead, in one set of codes.
//!
//! Reversing c₁ > … > cₗ gives the digits cₗ, cₗ₋₁ − 1, …, c₁ − (l − 1). The *landing* of a run in a
//! set X is the set of endings that follow those digits in X.

use super::bits::LEAF;
use super::long_moves::Reach;
use super::node::{EMPTY, Node};
use super::runs::{beginning_with, count};
use super::store::CodeStore;

/// The landings in one set X of the runs that leave at least [`LEAF`] letters, by length and rank.
pub(super) struct Landings(Vec<Vec<Node>>);

impl Landings {
    /// Returns room for a set of codes of `letters` letters.
    pub(super) fn new(letters: usize) -> Self {
        let of_length = |length| vec![EMPTY; count(letters, length)];
        Self((0..=letters - LEAF).map(of_length).collect())
    }

    /// Starts again, for the set `node`.
    #[inline]
    pub(super) fn reset(&mut self, node: Node) {
        self.0[0][0] = node;
    }

    /// Works out the runs that begin with `digit`. Those with smaller digits must be done. The first
    /// digit of a run comes last in its reversal, so each lands one step from where its rest does.
    /// What the runs that leave five letters reach is added to `reaches`.
    #[inline]
    pub(super) fn extend(&mut self, digit: usize, store: &CodeStore, reaches: &mut [Reach]) {
        let longest = self.0.len() - 1;
        for length in 0..longest.min(digit + 1) {
            let (rests, runs) = self.0.split_at_mut(length + 1);
            let layer = store.layer(longest + LEAF - length);
            let runs = &mut runs[0][beginning_with(digit, length + 1)];
            for (run, &rest) in runs.iter_mut().zip(&rests[length]) {
                *run = layer.children(rest)[digit - length];
            }
        }
        let (leaves, all) = (store.leaves(), store.reaches());
        let reaches = &mut reaches[beginning_with(digit, longest + 1)];
        for (reach, &rest) in reaches.iter_mut().zip(&self.0[longest]) {
            reach.add(&all[leaves[rest as usize].children[digit - longest] as usize]);
        }
    }

    /// Sets the child `digit` of X. This is for an X that is still being solved: it starts from
    /// [`EMPTY`], and a run of two or more digits leads only through children that come earlier.
    #[inline]
    pub(super) fn set_child(&mut self, digit: usize, child: Node) {
        self.0[1][digit] = child;
    }

    /// Returns the landings of the runs of `length` digits that begin with `digit`.
    #[inline]
    pub(super) fn beginning_with(&self, digit: usize, length: usize) -> &[Node] {
        &self.0[length][beginning_with(digit, length)]
    }
}
