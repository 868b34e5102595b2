//! A hash table of fixed size that all threads share.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use crate::atomics::{AtomicArray, Full, prefetch};

/// How many neighbouring slots an entry may take.
const PROBES: usize = 32;

/// Finds nonzero values by hash. The caller checks every candidate, so a collision does no harm.
/// A crowded index forgets entries, and so may one that two threads write at once.
pub(super) struct LossyIndex {
    /// Zero, or a value with as many bits of its hash as fit above it.
    slots: AtomicArray,
    /// The bits of a slot that hold the value.
    values: u32,
}

impl LossyIndex {
    /// Returns an index of so many `slots`, for values up to `largest`.
    pub(super) fn new(slots: usize, largest: usize) -> Result<Self, Full> {
        let largest = u32::try_from(largest).map_err(|_| Full)?;
        Ok(Self {
            slots: AtomicArray::new(slots + PROBES)?,
            values: u32::MAX >> (largest | 1).leading_zeros(),
        })
    }

    pub(super) fn bytes(&self) -> u64 {
        size_of_val(&*self.slots) as u64
    }

    pub(super) fn clear(&mut self) {
        self.slots.iter().for_each(|slot| slot.store(0, Relaxed));
    }

    #[inline]
    fn neighbourhood(&self, hash: u64) -> &[AtomicU32] {
        let starts = self.slots.len() - PROBES;
        &self.slots[((u128::from(hash) * starts as u128) >> 64) as usize..][..PROBES]
    }

    /// Prepares for a [`find`](Self::find).
    #[inline]
    pub(super) fn prefetch(&self, hash: u64) {
        prefetch(&self.neighbourhood(hash)[0], 0);
    }

    /// Returns a value that is `wanted`, trying all that were inserted with `hash` and a few others.
    #[inline(always)]
    pub(super) fn find(&self, hash: u64, mut wanted: impl FnMut(u32) -> bool) -> Option<u32> {
        for slot in self.neighbourhood(hash) {
            let entry = slot.load(Acquire);
            if entry == 0 {
                break;
            }
            if entry ^ hash as u32 <= self.values && wanted(entry & self.values) {
                return Some(entry & self.values);
            }
        }
        None
    }

    /// Publishes `value`, and with it all that this thread has written.
    #[inline]
    pub(super) fn insert(&self, hash: u64, value: u32) {
        debug_assert!(0 < value && value <= self.values);
        let slots = self.neighbourhood(hash);
        let free = slots.iter().find(|slot| slot.load(Relaxed) == 0);
        let slot = free.unwrap_or(&slots[hash as usize % PROBES]);
        slot.store(hash as u32 & !self.values | value, Release);
    }
}
