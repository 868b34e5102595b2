//! The table that finds a set by its hash.

use std::hint::select_unpredictable;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use ungar_limits::{LimitError, Meter};

use super::store::Set;
use crate::atomics::{lengthen, prefetch};

/// A slot is zero, or 32 bits of a hash followed by a set. So a miss reads one cache line, and the
/// table grows without reading the sets.
#[derive(Default)]
pub(super) struct UniqueTable {
    slots: Vec<AtomicU64>,
}

impl UniqueTable {
    #[inline]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline]
    fn after(&self, place: usize) -> usize {
        (place + 1) & (self.slots.len() - 1)
    }

    #[inline]
    pub(super) fn prefetch(&self, hash: u64) {
        prefetch(&self.slots[self.home(hash)], 0);
    }

    /// Returns what [`find`](Self::find) will probably look at, or else 0, without a branch.
    #[inline]
    pub(super) fn guess(&self, hash: u64) -> Set {
        let (mut place, mut guess) = (self.home(hash), 0);
        for _ in 0..3 {
            let slot = self.slots[place].load(Relaxed);
            guess = select_unpredictable((slot ^ hash) >> 32 == 0, slot as Set, guess);
            place = self.after(place);
        }
        guess
    }

    #[inline]
    pub(super) fn find(&self, hash: u64, mut wanted: impl FnMut(Set) -> bool) -> Option<Set> {
        let mut place = self.home(hash);
        loop {
            match self.slots[place].load(Acquire) {
                0 => return None,
                slot if (slot ^ hash) >> 32 == 0 && wanted(slot as Set) => {
                    return Some(slot as Set);
                }
                _ => place = self.after(place),
            }
        }
    }

    /// Publishes `set`, and with it all that this thread has written.
    #[inline]
    pub(super) fn insert(&self, hash: u64, set: Set) {
        let mut place = self.home(hash);
        while self.slots[place].load(Relaxed) != 0 {
            place = self.after(place);
        }
        self.slots[place].store(hash >> 32 << 32 | u64::from(set), Release);
    }

    pub(super) fn can_hold(&self, sets: usize) -> bool {
        sets <= self.slots.len() / 4 * 3
    }

    /// Grows until it can hold so many `sets`.
    pub(super) fn grow(&mut self, sets: usize, meter: &mut Meter) -> Result<(), LimitError> {
        while !self.can_hold(sets) {
            let length = (2 * self.slots.len()).max(1024);
            meter.hold(8 * length as u64)?;
            let old = std::mem::take(&mut self.slots);
            lengthen(&mut self.slots, length);
            let bytes = size_of_val(&*old) as u64;
            for slot in old.into_iter().map(AtomicU64::into_inner) {
                if slot != 0 {
                    self.insert(slot, slot as Set);
                }
            }
            meter.release(bytes);
        }
        Ok(())
    }
}
