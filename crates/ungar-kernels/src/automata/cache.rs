//! One thread's computed cache of the unions of nodes.

use super::store::{EMPTY, Set};
use super::unions::Operands;
use crate::atomics::{lengthen, prefetch};
use crate::hash::{GOLDEN, mix};

/// The most entries, which take 256 MiB.
const MOST: usize = 1 << 24;

pub(super) struct UnionCache {
    /// By the hash of the operands. Their number is a power of two.
    entries: Vec<(Operands, Set)>,
    /// How many have been added since it grew.
    added: usize,
}

impl Default for UnionCache {
    fn default() -> Self {
        let entries = vec![([EMPTY; 3], EMPTY); 64];
        Self { entries, added: 0 }
    }
}

#[inline]
pub(super) fn hash_of_operands(sets: Operands) -> usize {
    let [a, b, c] = sets.map(u64::from);
    mix(a << 32 | b, c << 32 ^ GOLDEN) as usize
}

impl UnionCache {
    #[inline]
    fn place(&self, sets: Operands) -> usize {
        hash_of_operands(sets) & (self.entries.len() - 1)
    }

    #[inline]
    pub(super) fn prefetch(&self, sets: Operands) {
        prefetch(self.entries.as_ptr().wrapping_add(self.place(sets)), 0);
    }

    #[inline]
    pub(super) fn get(&self, sets: Operands) -> Option<Set> {
        let (operands, union) = self.entries[self.place(sets)];
        (operands == sets).then_some(union)
    }

    #[inline]
    pub(super) fn insert(&mut self, sets: Operands, union: Set) {
        let length = self.entries.len();
        self.added += 1;
        if self.added > 2 * length && length < MOST {
            // Each entry is then also where the longer hash looks for it.
            lengthen(&mut self.entries, length);
            self.entries.copy_within(..length, length);
            self.added = 0;
        }
        let place = self.place(sets);
        self.entries[place] = (sets, union);
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.entries)
    }
}
