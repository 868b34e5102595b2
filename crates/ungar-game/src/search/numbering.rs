//! Numbers for the positions that a search has met.
//!
//! Positions lie in a list in the order met, so that those used together are near each other, and
//! only their four-byte numbers are scattered by hashing. Neighbouring positions share most of their
//! options, so the numbers used lately are also kept in a table small enough to stay in the cache.

use std::hash::{BuildHasher, Hash};

use hashbrown::{DefaultHashBuilder, HashTable};
use ungar_limits::heap_bytes;

use super::Context;
use crate::Error;

/// The most slots for numbers used lately.
const RECENT: usize = 1 << 17;

#[derive(Clone)]
pub(crate) struct Numbering<P> {
    positions: Vec<P>,
    all: HashTable<u32>,
    /// For each value of a hash's low bits, the last such number used. The length is a power of two.
    recent: Vec<u32>,
    hasher: DefaultHashBuilder,
}

impl<P: Clone + Eq + Hash> Numbering<P> {
    pub fn new() -> Self {
        Self {
            positions: Vec::new(),
            all: HashTable::new(),
            recent: Vec::new(),
            hasher: DefaultHashBuilder::default(),
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.positions.len()
    }

    #[inline]
    pub fn position(&self, number: u32) -> &P {
        &self.positions[number as usize]
    }

    #[inline]
    pub fn find(&self, position: &P) -> Option<u32> {
        self.find_hashed(self.hasher.hash_one(position), position)
    }

    /// As [`find`](Self::find), and quicker for a position that is soon looked up again.
    #[inline]
    pub fn recall(&mut self, position: &P) -> Option<u32> {
        let hash = self.hasher.hash_one(position);
        let slot = self.slot(hash);
        let guess = *self.recent.get(slot)?;
        if self.positions.get(guess as usize) == Some(position) {
            return Some(guess);
        }
        self.recent[slot] = self.find_hashed(hash, position)?;
        Some(self.recent[slot])
    }

    /// Gives the next number to a position that has none.
    pub fn insert(&mut self, position: &P, context: &Context<P>) -> Result<u32, Error> {
        let number = u32::try_from(self.len()).map_err(|_| Error::TooManyPositions)?;
        if self.all.len() == self.all.capacity() {
            self.double(context)?;
        }
        context.take(size_of::<P>() as u64 + heap_bytes(position))?;
        self.positions.push(position.clone());
        self.index(number);
        Ok(number)
    }

    #[inline]
    fn slot(&self, hash: u64) -> usize {
        hash as usize & self.recent.len().wrapping_sub(1)
    }

    #[inline]
    fn find_hashed(&self, hash: u64, position: &P) -> Option<u32> {
        let same = |&number: &u32| self.position(number) == position;
        self.all.find(hash, same).copied()
    }

    /// Rebuilds the tables from the list, which is read in order, and never holds two copies.
    #[cold]
    fn double(&mut self, context: &Context<P>) -> Result<(), Error> {
        let bytes = |this: &Self| (this.all.allocation_size() + 4 * this.recent.len()) as u64;
        let (before, capacity) = (bytes(self), (2 * self.len()).max(14));
        context.make_room(before)?;
        self.all = HashTable::new();
        self.all = HashTable::with_capacity(capacity);
        self.recent = vec![0; capacity.next_power_of_two().min(RECENT)];
        context.charge(bytes(self) - before);
        (0..self.len() as u32).for_each(|number| self.index(number));
        Ok(())
    }

    #[inline]
    fn index(&mut self, number: u32) {
        let hash_of = |&number: &u32| self.hasher.hash_one(&self.positions[number as usize]);
        let hash = hash_of(&number);
        self.all.insert_unique(hash, number, hash_of);
        let slot = self.slot(hash);
        self.recent[slot] = number;
    }
}
