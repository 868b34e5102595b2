//! Hash-consed sets of words: each is stored once.

use ungar_limits::{LimitError, Meter};

use super::automaton::{Dfa, MAX_EDGES, StateId};
use super::bits::Bits;
use crate::atomics::prefetch;
use crate::hash::hash;

/// A set of the words of a state: the index of a *leaf* of bits if the state is small, and
/// otherwise the position of a *node*, which has a set for each edge.
pub(super) type Set = u32;

/// No word and every word, of any state.
pub(super) const EMPTY: Set = 0;
pub(super) const ALL: Set = 1;

/// The slots before a node's children: its state, and its link.
const HEADER: usize = 2;

/// How far a store has grown.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    slots: usize,
    pub(super) leaves: usize,
}

pub(super) struct WordStore {
    /// The nodes, after enough zeros to serve as the children of [`EMPTY`].
    slots: Vec<u32>,
    leaves: Vec<Bits>,
    unique_nodes: UniqueTable,
    unique_leaves: UniqueTable,
}

impl WordStore {
    pub(super) fn new() -> Self {
        Self {
            slots: vec![0; HEADER + MAX_EDGES],
            leaves: vec![Bits::NONE; 2],
            unique_nodes: UniqueTable::new(),
            unique_leaves: UniqueTable::new(),
        }
    }

    #[inline]
    pub(super) fn child(&self, node: Set, edge: usize) -> Set {
        self.slots[node as usize + HEADER + edge]
    }

    #[inline]
    pub(super) fn has_children(&self, node: Set, children: &[Set]) -> bool {
        let own = self.slots[node as usize + HEADER..][..children.len()].iter();
        own.zip(children).fold(0, |unlike, (a, b)| unlike | (a ^ b)) == 0
    }

    /// Returns the result that the owner of the store keeps for `node`, once it has been set.
    #[inline]
    pub(super) fn link(&self, node: Set) -> Option<Set> {
        self.slots[node as usize + 1].checked_sub(1)
    }

    #[inline]
    pub(super) fn set_link(&mut self, node: Set, link: Set) {
        self.slots[node as usize + 1] = link + 1;
    }

    /// Returns the members of a leaf other than [`ALL`].
    #[inline]
    pub(super) fn bits(&self, leaf: Set) -> &Bits {
        &self.leaves[leaf as usize]
    }

    #[inline]
    pub(super) fn prefetch(&self, set: Set, is_leaf: bool) {
        match is_leaf {
            true => prefetch(&self.leaves[set as usize], 0),
            false => prefetch(&self.slots[set as usize], 0),
        }
    }

    #[inline]
    pub(super) fn leaf(&mut self, bits: &Bits, meter: &mut Meter) -> Result<Set, LimitError> {
        if *bits == Bits::NONE {
            return Ok(EMPTY);
        }
        let same = |leaf| self.leaves[leaf as usize] == *bits;
        self.unique_leaves
            .find(bits.hash(), same)
            .or_else(|vacancy| {
                reserve(&mut self.leaves, 1, meter)?;
                let leaf = self
                    .unique_leaves
                    .insert(vacancy, self.leaves.len(), meter)?;
                self.leaves.push(*bits);
                Ok(leaf)
            })
    }

    #[inline]
    pub(super) fn node(
        &mut self,
        state: StateId,
        children: &[Set],
        meter: &mut Meter,
    ) -> Result<Set, LimitError> {
        if children[0] <= ALL && children.iter().all(|&child| child == children[0]) {
            return Ok(children[0]);
        }
        let pack = |four: &[Set]| four.iter().fold(0, |all, &one| all << 32 | u128::from(one));
        let hash = hash(state as usize, children.chunks(4).map(pack));
        let same = |node| self.slots[node as usize] == state && self.has_children(node, children);
        self.unique_nodes.find(hash, same).or_else(|vacancy| {
            reserve(&mut self.slots, HEADER + children.len(), meter)?;
            let node = self.unique_nodes.insert(vacancy, self.slots.len(), meter)?;
            self.slots.extend([state, 0]);
            self.slots.extend_from_slice(children);
            Ok(node)
        })
    }

    pub(super) fn extent(&self) -> Extent {
        Extent {
            slots: self.slots.len(),
            leaves: self.leaves.len(),
        }
    }

    /// Returns the state and the children of each node that has been made since `extent`.
    pub(super) fn nodes_since<'a>(
        &'a self,
        extent: Extent,
        automaton: &'a Dfa,
    ) -> impl Iterator<Item = (StateId, &'a [Set])> {
        let mut slots = &self.slots[extent.slots..];
        std::iter::from_fn(move || {
            let (&[state, _], rest) = slots.split_first_chunk::<HEADER>()?;
            let children;
            (children, slots) = rest.split_at(automaton.edges(state).len());
            Some((state, children))
        })
    }

    /// Returns whether `set`, which may be any number, looks like a node of `state`.
    pub(super) fn is_node(&self, set: Set, state: StateId) -> bool {
        set == EMPTY
            || self
                .slots
                .get(set as usize..)
                .is_some_and(|node| node.starts_with(&[state, 0]))
    }

    /// Returns the bytes that the sets take.
    pub(super) fn bytes(&self) -> u64 {
        (size_of_val(&*self.slots) + size_of_val(&*self.leaves)) as u64
    }

    /// Returns the store without its unique tables, to be read only.
    pub(super) fn frozen(mut self) -> Self {
        self.slots.shrink_to_fit();
        self.leaves.shrink_to_fit();
        Self {
            unique_nodes: UniqueTable::new(),
            unique_leaves: UniqueTable::new(),
            ..self
        }
    }
}

/// Makes room for `more` items. The vector doubles, and its whole capacity is on the account.
#[inline]
pub(super) fn reserve<T>(
    items: &mut Vec<T>,
    more: usize,
    meter: &mut Meter,
) -> Result<(), LimitError> {
    if items.len() + more > items.capacity() {
        let growth = more.max(items.capacity());
        meter.hold((growth * size_of::<T>()) as u64)?;
        items.reserve_exact(items.capacity() - items.len() + growth);
    }
    Ok(())
}

/// Finds sets by hash. A slot is zero, or 32 bits of a hash followed by a set. So a miss reads one
/// cache line, and the table grows without reading the sets.
struct UniqueTable {
    slots: Vec<u64>,
    len: usize,
}

/// The slot for a set that was not found, and its hash.
struct Vacancy(usize, u64);

impl UniqueTable {
    fn new() -> Self {
        let slots = vec![0; 64];
        Self { slots, len: 0 }
    }

    #[inline]
    fn find(&self, hash: u64, mut wanted: impl FnMut(Set) -> bool) -> Result<Set, Vacancy> {
        let hash = hash >> 32;
        let mut place = ((hash * self.slots.len() as u64) >> 32) as usize;
        loop {
            match self.slots[place] {
                0 => return Err(Vacancy(place, hash)),
                slot if slot >> 32 == hash && wanted(slot as Set) => return Ok(slot as Set),
                _ => place = (place + 1) & (self.slots.len() - 1),
            }
        }
    }

    #[inline]
    fn insert(&mut self, at: Vacancy, set: usize, meter: &mut Meter) -> Result<Set, LimitError> {
        if set >= Set::MAX as usize || self.len >= 1 << 31 {
            return Err(LimitError::Capacity(
                "the diagram has outgrown its 32-bit numbers",
            ));
        }
        self.slots[at.0] = at.1 << 32 | set as u64;
        self.len += 1;
        if self.len > self.slots.len() / 4 * 3 {
            self.grow(meter)?;
        }
        Ok(set as Set)
    }

    #[cold]
    fn grow(&mut self, meter: &mut Meter) -> Result<(), LimitError> {
        let bytes = size_of_val(&*self.slots) as u64;
        meter.hold(2 * bytes)?;
        let larger = vec![0; 2 * self.slots.len()];
        for slot in std::mem::replace(&mut self.slots, larger) {
            if slot != 0
                && let Err(Vacancy(place, _)) = self.find(slot, |_| false)
            {
                self.slots[place] = slot;
            }
        }
        meter.release(bytes);
        Ok(())
    }
}
