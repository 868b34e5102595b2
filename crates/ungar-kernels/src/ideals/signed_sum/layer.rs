//! The nodes of one layer of the sum, and the edges that leave them.

use super::tally::Tally;
use crate::ideals::frontier::Marks;

/// The prefixes that force one set.
pub(super) struct Node {
    pub(super) forced: Marks,
    pub(super) tally: Tally,
}

/// The prefixes of a node, with the next element put into the ideal or left out.
#[derive(Clone, Copy)]
pub(super) struct Edge<'a> {
    pub(super) from: &'a Node,
    pub(super) member: bool,
}
