//! The ranks of decreasing runs.
//!
//! The digits of a decreasing run are distinct, so a run is a set of digits. The *rank* of a run is
//! its place among those of its length, in lexicographic order. So the C(c, l) runs of l digits
//! below c come first, and putting c before one of them adds C(c, l + 1) to its rank.

use std::ops::Range;

use super::bits::{BLOCK, MAX_LETTERS};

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
