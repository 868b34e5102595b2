//! Hash-consed sets of words, which all threads share.
//!
//! A set is written with relaxed stores, in room that one thread has to itself, and then published
//! by a release store. Two threads may make one set twice, or lose each other's entry in a unique
//! table. That costs only time: no answer relies on two equal sets being one.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64};

use ungar_internal::lock;
use ungar_limits::{LimitError, Meter};

use super::automaton::{MAX_EDGES, StateId};
use super::bits::{Bits, LIMBS, Leaf};
use super::plan::{Shape, number};
use super::unique::UniqueTable;
use crate::atomics::{lengthen, prefetch};
use crate::hash::{GOLDEN, mix};

/// A set of the words of a state: the index of a *leaf* of bits if the state is small, and
/// otherwise the position of a *node*, which has a set for each edge.
pub(super) type Set = u32;

/// No word and every word, of any state.
pub(super) const EMPTY: Set = 0;
pub(super) const ALL: Set = 1;

/// The slots before a node's children: its state, and its link.
pub(super) const HEADER: usize = 2;

/// The most nodes, and the most leaves, that may be made before a [`Room`] is looked at again.
pub(super) const BATCH: usize = 32;

/// An amount of a store.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub(super) slots: usize,
    pub(super) leaves: usize,
    nodes: usize,
}

impl Extent {
    /// What [`EMPTY`] and [`ALL`] take. The first has zeros enough to serve as its children.
    pub(super) const FIRST: Self = Self {
        slots: HEADER + MAX_EDGES,
        leaves: 2,
        nodes: 0,
    };

    /// The most that a batch takes.
    const BATCH: Self = Self {
        slots: BATCH * (HEADER + MAX_EDGES),
        leaves: BATCH,
        nodes: BATCH,
    };

    /// How much a thread claims at a time.
    const CLAIM: Self = Self {
        slots: 1 << 13,
        leaves: 1 << 9,
        nodes: 1 << 9,
    };
}

/// The part of a store that one thread has claimed, and not yet used.
#[derive(Default)]
pub(super) struct Room {
    slots: Range<usize>,
    leaves: Range<usize>,
    /// Entries in the unique table of the nodes.
    nodes: usize,
}

impl Room {
    /// Returns whether a batch might not fit.
    #[inline]
    pub(super) fn is_low(&self) -> bool {
        (self.slots.len() < Extent::BATCH.slots)
            | (self.leaves.len() < Extent::BATCH.leaves)
            | (self.nodes < Extent::BATCH.nodes)
    }
}

pub(super) struct WordStore {
    slots: Vec<AtomicU32>,
    /// The leaves, from the first of these that begins a cache line. A vector of aligned items
    /// would be copied each time that it grew.
    limbs: Vec<AtomicU64>,
    first_limb: usize,
    unique_nodes: UniqueTable,
    unique_leaves: UniqueTable,
    claimed: Mutex<Extent>,
}

impl WordStore {
    pub(super) fn new(meter: &mut Meter) -> Result<Self, LimitError> {
        let mut store = Self {
            slots: Vec::new(),
            limbs: Vec::new(),
            first_limb: 0,
            unique_nodes: UniqueTable::default(),
            unique_leaves: UniqueTable::default(),
            claimed: Mutex::new(Extent::FIRST),
        };
        store.grow(meter).map(|()| store)
    }

    /// Returns the first `count` children of a node that never changes.
    #[inline]
    pub(super) fn children(&self, node: Set, count: usize) -> &[AtomicU32] {
        &self.slots[node as usize + HEADER..][..count]
    }

    #[inline]
    pub(super) fn child(&self, node: Set, edge: usize) -> Set {
        self.slots[node as usize + HEADER + edge].load(Acquire)
    }

    /// Changes an [unlisted](Self::unlisted_node) node.
    pub(super) fn set_child(&self, node: Set, edge: usize, child: Set) {
        self.slots[node as usize + HEADER + edge].store(child, Release);
    }

    /// Returns the result that the owner of the store keeps for `node`, once it has been set.
    #[inline]
    pub(super) fn link(&self, node: Set) -> Option<Set> {
        self.slots[node as usize + 1].load(Acquire).checked_sub(1)
    }

    #[inline]
    pub(super) fn set_link(&self, node: Set, link: Set) {
        self.slots[node as usize + 1].store(link + 1, Release);
    }

    /// Returns whether `set`, which may be any number, looks like a node of `state`.
    #[inline]
    pub(super) fn is_node_of(&self, set: Set, state: StateId) -> bool {
        (self.slots.get(set as usize)).is_some_and(|slot| slot.load(Relaxed) == state)
    }

    /// Returns the members of a leaf other than [`ALL`].
    #[inline]
    pub(super) fn members(&self, leaf: Set) -> Leaf<'_> {
        Leaf(&self.limbs[self.first_limb..].as_chunks().0[leaf as usize])
    }

    #[inline]
    pub(super) fn prefetch(&self, set: Set, is_leaf: bool) {
        let node = self.slots.as_ptr().wrapping_add(set as usize);
        let leaf = (self.limbs.as_ptr()).wrapping_add(self.first_limb + LIMBS * set as usize);
        prefetch(select_unpredictable(is_leaf, leaf.cast(), node), 0);
    }

    #[inline]
    pub(super) fn prefetch_children(&self, node: Set, shape: Shape) {
        for edge in 0..shape.len() {
            self.prefetch(self.child(node, edge), shape.is_leaf(edge));
        }
    }

    /// Begins all the reads that it will take to look up leaves, or nodes, by these `hashes`.
    #[inline]
    pub(super) fn prefetch_by_hash(&self, hashes: &[u64], are_leaves: bool) {
        let table = match are_leaves {
            true => &self.unique_leaves,
            false => &self.unique_nodes,
        };
        hashes.iter().for_each(|&hash| table.prefetch(hash));
        (hashes.iter()).for_each(|&hash| self.prefetch(table.guess(hash), are_leaves));
    }

    /// Returns a leaf with these `bits`, of which there are some.
    #[inline]
    pub(super) fn leaf(&self, bits: &Bits, hash: u64, room: &mut Room) -> Set {
        let same = |leaf| self.members(leaf).bits() == *bits;
        (self.unique_leaves.find(hash, same)).unwrap_or_else(|| self.new_leaf(bits, hash, room))
    }

    /// Makes a leaf, even if it has an equal.
    #[inline]
    pub(super) fn new_leaf(&self, bits: &Bits, hash: u64, room: &mut Room) -> Set {
        let leaf = room.leaves.next().expect("the room is not low") as Set;
        self.members(leaf).write(bits);
        self.unique_leaves.insert(hash, leaf);
        leaf
    }

    /// Returns a node with these `children`, which are not all [`EMPTY`] and not all [`ALL`].
    #[inline]
    pub(super) fn node(&self, state: StateId, children: &[Set], hash: u64, room: &mut Room) -> Set {
        let same = |node| {
            self.is_node_of(node, state) && {
                let pairs = self.children(node, children.len()).iter().zip(children);
                pairs.fold(0, |unlike, (a, b)| unlike | (a.load(Relaxed) ^ b)) == 0
            }
        };
        let found = self.unique_nodes.find(hash, same);
        found.unwrap_or_else(|| self.new_node(state, children, hash, room))
    }

    /// Makes a node, even if it has an equal.
    #[inline]
    pub(super) fn new_node(
        &self,
        state: StateId,
        children: &[Set],
        hash: u64,
        room: &mut Room,
    ) -> Set {
        let node = self.unlisted_node(state, children, room);
        room.nodes -= 1;
        self.unique_nodes.insert(hash, node);
        node
    }

    /// Makes a node that no look-up will find.
    #[inline]
    pub(super) fn unlisted_node(&self, state: StateId, children: &[Set], room: &mut Room) -> Set {
        let node = room.slots.start as Set;
        room.slots.start += HEADER + children.len();
        self.slots[node as usize].store(state, Relaxed);
        let pairs = self.children(node, children.len()).iter().zip(children);
        pairs.for_each(|(slot, &child)| slot.store(child, Relaxed));
        node
    }

    /// Renews a `room`, and returns whether the store must [grow](Self::grow) before that is used.
    /// While there is only one room, sets are numbered without gaps.
    pub(super) fn claim(&self, room: &mut Room) -> bool {
        let claimed = &mut *lock(&self.claimed);
        let renew = |range: &mut Range<usize>, end: &mut usize, more: usize| {
            let start = if range.end == *end { range.start } else { *end };
            *end += more;
            *range = start..*end;
        };
        if room.slots.len() < Extent::BATCH.slots {
            renew(&mut room.slots, &mut claimed.slots, Extent::CLAIM.slots);
        }
        if room.leaves.len() < Extent::BATCH.leaves {
            renew(&mut room.leaves, &mut claimed.leaves, Extent::CLAIM.leaves);
        }
        claimed.nodes += Extent::CLAIM.nodes - room.nodes;
        room.nodes = Extent::CLAIM.nodes;
        claimed.slots > self.slots.len()
            || limbs_for(claimed.leaves) > self.limbs.len()
            || !self.unique_nodes.can_hold(claimed.nodes)
            || !self.unique_leaves.can_hold(claimed.leaves)
    }

    /// Grows to hold all that has been claimed.
    pub(super) fn grow(&mut self, meter: &mut Meter) -> Result<(), LimitError> {
        let claimed = *lock(&self.claimed);
        // With what is kept to spare.
        number(claimed.slots.max(claimed.leaves) / 8 * 9 + 16)?;
        fit(&mut self.slots, claimed.slots, meter)?;
        fit(&mut self.limbs, limbs_for(claimed.leaves), meter)?;
        let first_limb = self.limbs.as_ptr().addr().wrapping_neg() % size_of::<Bits>() / 8;
        match first_limb.checked_sub(self.first_limb) {
            Some(later) => self.limbs.rotate_right(later),
            None => self.limbs.rotate_left(self.first_limb - first_limb),
        }
        self.first_limb = first_limb;
        self.unique_nodes.grow(claimed.nodes, meter)?;
        self.unique_leaves.grow(claimed.leaves, meter)
    }

    /// Returns the bytes that the sets take.
    pub(super) fn bytes(&self) -> u64 {
        (size_of_val(&*self.slots) + size_of_val(&*self.limbs)) as u64
    }

    /// Returns the store without its unique tables, to be read only.
    pub(super) fn frozen(self) -> Self {
        Self {
            unique_nodes: UniqueTable::default(),
            unique_leaves: UniqueTable::default(),
            ..self
        }
    }
}

#[inline]
pub(super) fn hash_of_node(state: StateId, children: &[Set]) -> u64 {
    let add =
        |sum: u64, &child: &Set| (sum.rotate_left(29) ^ u64::from(child)).wrapping_mul(GOLDEN);
    mix(children.iter().fold(state.into(), add), GOLDEN)
}

fn limbs_for(leaves: usize) -> usize {
    LIMBS * (leaves + 1)
}

/// Gives `items` at least this `length`, and an eighth to spare if they must grow.
fn fit<T: Default>(items: &mut Vec<T>, length: usize, meter: &mut Meter) -> Result<(), LimitError> {
    if length > items.len() {
        let more = length + length / 8 - items.len();
        meter.hold((more * size_of::<T>()) as u64)?;
        lengthen(items, more);
    }
    Ok(())
}
