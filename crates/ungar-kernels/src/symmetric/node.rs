//! What a node holds.
//!
//! A node stands for a set X of codes. Only the shortest keep anything about up(X), the codes with
//! a move, possibly trivial, into X. For the others that is quicker to work out than to fetch.
//!
//! | Letters | A node has |
//! |---|---|
//! | 5 | the bits of X, and its [`Reach`] |
//! | 6 | its children, and the bits of up(X) |
//! | more | its children |

use super::bits::{LEAF, Leaf, WORD, Word};
use super::long_moves::Reach;

/// A set of codes, by its number among those of its length. The length is not stored.
pub(super) type Node = u32;

/// The empty set, of any length.
pub(super) const EMPTY: Node = 0;

/// A node of [`LEAF`] letters.
#[derive(Clone, Copy, Default)]
#[repr(C, align(128))]
pub(super) struct LeafNode {
    pub(super) up: Leaf,
    pub(super) children: [Node; LEAF],
}

/// Returns the bytes that a node of so many `letters` takes.
pub(super) fn node_bytes(letters: usize) -> u64 {
    let bytes = match letters {
        WORD => size_of::<Word>() + size_of::<Reach>(),
        LEAF => size_of::<LeafNode>(),
        _ => letters * size_of::<Node>(),
    };
    bytes as u64
}
