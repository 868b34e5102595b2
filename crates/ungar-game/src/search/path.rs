//! The hashes of the positions on the stack of a search. A move to one of those closes a cycle.
//!
//! Taking a hash out of a large table costs as much as solving an easy position. So it stays there
//! until the table is full, and a hash that is found is confirmed on the stack.

use hashbrown::HashTable;

#[derive(Clone, Default)]
pub(super) struct Path {
    /// From the root down.
    hashes: Vec<u64>,
    /// All of `hashes`, and some that have left it.
    table: HashTable<u64>,
}

impl Path {
    /// About what one position takes.
    pub const BYTES: u64 = 32;

    #[inline]
    pub fn len(&self) -> usize {
        self.hashes.len()
    }

    pub fn push(&mut self, hash: u64) {
        self.hashes.push(hash);
        let mut missing = &[hash][..];
        if self.table.len() == self.table.capacity() {
            self.table.clear();
            self.table.reserve(2 * self.hashes.len().max(7) - 2, own);
            missing = &self.hashes;
        }
        for &hash in missing {
            self.table.insert_unique(hash, hash, own);
        }
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.hashes.truncate(len);
    }

    /// Returns whether `is_same` holds for the depth of some position with this hash.
    pub fn contains(&self, hash: u64, is_same: &dyn Fn(usize) -> bool) -> bool {
        self.table.find(hash, |&other| other == hash).is_some()
            && (0..self.len()).any(|depth| self.hashes[depth] == hash && is_same(depth))
    }
}

fn own(hash: &u64) -> u64 {
    *hash
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_holds_what_a_plain_stack_does() {
        let (mut path, mut stack, mut state) = (Path::default(), Vec::new(), 1u64);
        let hash = |x: u64| (x / 2).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        for _ in 0..5000 {
            state = state
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1);
            let x = state >> 56;
            let is_found = path.contains(hash(x), &|depth| stack[depth] == x);
            assert_eq!(is_found, stack.contains(&x));
            if is_found {
                stack.truncate(stack.len().saturating_sub(x as usize % 8));
                path.truncate(stack.len());
            } else {
                stack.push(x);
                path.push(hash(x));
            }
        }
    }
}
