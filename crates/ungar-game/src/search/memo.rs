//! The values that a search has found.
//!
//! Neighbouring positions share most of their options, so the entries used lately are kept a second
//! time, in a table small enough to stay in the processor's cache. Positions that own memory would
//! cost more to copy there than that saves.

use std::hash::{BuildHasher, Hash};
use std::mem::needs_drop;

use hashbrown::{DefaultHashBuilder, HashTable};
use ungar_limits::{Meter, heap_bytes};

use crate::LimitError;

/// The most memory for entries used lately.
const RECENT_BYTES: usize = 1 << 21;

/// A map from positions to values, each written as a number.
#[derive(Clone)]
pub(crate) struct Memo<P> {
    all: HashTable<(P, u64)>,
    /// Copies of entries, placed by the low bits of their hashes. Empty, or a power of two long.
    recent: Vec<(P, u64)>,
    hasher: DefaultHashBuilder,
}

impl<P: Clone + Eq + Hash> Memo<P> {
    pub fn new() -> Self {
        Self {
            all: HashTable::new(),
            recent: Vec::new(),
            hasher: DefaultHashBuilder::default(),
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.all.len()
    }

    #[inline]
    pub fn hash(&self, position: &P) -> u64 {
        self.hasher.hash_one(position)
    }

    #[inline]
    pub fn get(&self, position: &P) -> Option<u64> {
        let entry = (self.all).find(self.hash(position), |entry| entry.0 == *position)?;
        Some(entry.1)
    }

    /// As [`get`](Self::get), and quicker for a position that is soon looked up again.
    #[inline]
    pub fn recall(&mut self, position: &P) -> Option<u64> {
        if needs_drop::<P>() && self.recent.is_empty() {
            return self.get(position);
        }
        let hash = self.hash(position);
        let slot = self.slot(hash);
        let recent = self.recent.get_mut(slot)?;
        if recent.0 != *position {
            recent.clone_from(self.all.find(hash, |entry| entry.0 == *position)?);
        }
        Some(recent.1)
    }

    /// Adds a position that is not in the map, unless it would not fit.
    #[inline]
    pub fn insert(&mut self, position: &P, code: u64, meter: &mut Meter) -> Result<(), LimitError> {
        if self.all.len() == self.all.capacity() {
            self.double(&(position.clone(), code), meter)?;
        }
        let bytes = heap_bytes(position);
        meter.make_room(bytes)?;
        meter.charge(bytes);
        let hash = self.hash(position);
        let slot = self.slot(hash);
        if let Some(recent) = self.recent.get_mut(slot) {
            *recent = (position.clone(), code);
        }
        (self.all).insert_unique(hash, (position.clone(), code), by_position(&self.hasher));
        Ok(())
    }

    #[inline]
    fn slot(&self, hash: u64) -> usize {
        hash as usize & self.recent.len().wrapping_sub(1)
    }

    /// Any true entry will do as the `filler` of new slots.
    #[cold]
    fn double(&mut self, filler: &(P, u64), meter: &mut Meter) -> Result<(), LimitError> {
        let bytes = |this: &Self| (this.all.allocation_size() + size_of_val(&*this.recent)) as u64;
        let before = bytes(self);
        // The old table lives until the new one is filled.
        meter.make_room(2 * before)?;
        self.all.reserve(1, by_position(&self.hasher));
        if heap_bytes(&filler.0) > 0 {
            self.recent = Vec::new();
        } else {
            let slots = (self.len() / 8).min(RECENT_BYTES / size_of_val(filler));
            self.recent
                .resize(slots.next_power_of_two(), filler.clone());
        }
        meter.release(before);
        meter.charge(bytes(self));
        Ok(())
    }
}

/// Hashes an entry. With one type for this, the table's code for growing is compiled once.
fn by_position<P: Hash>(hasher: &DefaultHashBuilder) -> impl Fn(&(P, u64)) -> u64 {
    |entry| hasher.hash_one(&entry.0)
}
