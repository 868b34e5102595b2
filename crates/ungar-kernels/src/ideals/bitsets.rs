//! Many sets of elements, in one block of memory.

pub(super) struct Bitsets {
    stride: usize,
    words: Vec<u64>,
}

impl Bitsets {
    /// Returns `count` empty subsets of 0..`elements`.
    pub(super) fn new(count: usize, elements: usize) -> Self {
        let stride = elements.div_ceil(64);
        Self {
            stride,
            words: vec![0; count * stride],
        }
    }

    /// Returns the memory that [`new`](Self::new) would take.
    pub(super) fn bytes(count: usize, elements: usize) -> u64 {
        8 * count as u64 * elements.div_ceil(64) as u64
    }

    #[inline]
    pub(super) fn get(&self, set: usize) -> &[u64] {
        &self.words[set * self.stride..][..self.stride]
    }

    #[inline]
    pub(super) fn contains(&self, set: usize, x: usize) -> bool {
        self.get(set)[x / 64] >> (x % 64) & 1 == 1
    }

    pub(super) fn insert(&mut self, set: usize, x: usize) {
        self.words[set * self.stride + x / 64] |= 1 << (x % 64);
    }

    pub(super) fn extend(&mut self, set: usize, members: &[u64]) {
        let words = &mut self.words[set * self.stride..];
        words
            .iter_mut()
            .zip(members)
            .for_each(|(word, members)| *word |= members);
    }
}
