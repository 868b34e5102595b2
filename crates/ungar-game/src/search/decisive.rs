//! The few positions that decide any other with a move to them.
//!
//! Nearly every option that is looked up here is absent, so a Bloom filter of one word per lookup
//! stands in front of the set.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashSet;

/// The most positions for each word of the filter.
const LOAD: usize = 6;

#[derive(Clone)]
pub(crate) struct Decisive<P> {
    set: HashSet<P>,
    /// Its length is a power of two, or zero until it is needed.
    filter: Vec<u64>,
}

impl<P: Eq + Hash> Decisive<P> {
    pub fn new() -> Self {
        Self {
            set: HashSet::new(),
            filter: Vec::new(),
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.set.is_empty()
    }

    #[inline]
    pub fn contains(&self, position: &P) -> bool {
        let (word, bits) = self.place(position);
        (self.filter.get(word)).is_some_and(|word| word & bits == bits)
            && self.set.contains(position)
    }

    /// Adds a position, and returns by how many bytes the tables have grown.
    pub fn insert(&mut self, position: P) -> u64 {
        let before = self.bytes();
        if self.set.len() == LOAD * self.filter.len() {
            self.filter = vec![0; (2 * self.filter.len()).max(1)];
            for position in &self.set {
                let (word, bits) = self.place(position);
                self.filter[word] |= bits;
            }
        }
        let (word, bits) = self.place(&position);
        self.filter[word] |= bits;
        self.set.insert(position);
        self.bytes() - before
    }

    #[inline]
    fn place(&self, position: &P) -> (usize, u64) {
        let hash = self.set.hasher().hash_one(position);
        let bits = 1 << (hash >> 58) | 1 << (hash >> 52 & 63);
        (hash as usize & self.filter.len().wrapping_sub(1), bits)
    }

    fn bytes(&self) -> u64 {
        (self.set.allocation_size() + size_of_val(&*self.filter)) as u64
    }
}
