//! Decreasing runs, and where their reversals lead.
//!
//! The digits of a decreasing run are distinct, so a run is a set of digits. The *rank* of a run is
//! its place among those of its length, in lexicographic order. So the C(c, l) runs of l digits
//! below c come first, and putting c before one of them adds C(c, l + 1) to its rank.
//!
//! Reversing c₁ > … > cₗ gives the digits cₗ, cₗ₋₁ − 1, …, c₁ − (l − 1). The *landing* of a run in a
//! set X is the set of endings that follow those digits in X.

use std::ops::Range;

use super::bits::{BLOCK, LEAF};
use super::budget::MAX_LETTERS;
use super::long_moves::Reach;
use super::store::{EMPTY, Node, Store};

/// Returns how many runs of `length` digits use only those below `digit`.
#[inline]
pub(super) const fn count(digit: usize, length: usize) -> usize {
    const BINOMIALS: [[u16; MAX_LETTERS + 1]; MAX_LETTERS + 1] = {
        let mut table = [[0; MAX_LETTERS + 1]; MAX_LETTERS + 1];
        let mut entry = 0;
        while entry < (MAX_LETTERS + 1) * (MAX_LETTERS + 1) {
            let (k, n) = (entry / (MAX_LETTERS + 1), entry % (MAX_LETTERS + 1));
            table[k][n] = match (k, n) {
                (0, _) => 1,
                (_, 0) => 0,
                _ => table[k][n - 1] + table[k - 1][n - 1],
            };
            entry += 1;
        }
        table
    };
    (&BINOMIALS)[length][digit] as usize
}

/// Returns the ranks of the runs of `length` digits that begin with `digit`.
#[inline]
pub(super) const fn beginning_with(digit: usize, length: usize) -> Range<usize> {
    count(digit, length)..count(digit + 1, length)
}

/// The runs of two digits that a code of [`BLOCK`] letters can begin with.
pub(super) const PAIRS: usize = count(BLOCK, 2);

/// The digits of each run of two below eight, by its rank.
pub(super) const DIGITS: [(usize, usize); count(BLOCK + 1, 2)] = {
    let (mut digits, mut rank) = ([(1, 0); count(BLOCK + 1, 2)], 1);
    while rank < digits.len() {
        digits[rank] = match digits[rank - 1] {
            (first, second) if second + 1 < first => (first, second + 1),
            (first, _) => (first + 1, 0),
        };
        rank += 1;
    }
    digits
};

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
    pub(super) fn extend(&mut self, digit: usize, store: &Store, reaches: &mut [Reach]) {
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
