//! A computed cache: the results of an operation, by its operands, in bounded space.

use crate::hash::{GOLDEN, mix};

#[inline]
pub(super) fn hash<const N: usize>(key: [u32; N]) -> u64 {
    key.chunks(2).fold(0x243F_6A88_85A3_08D3, |hash, pair| {
        let pair = u64::from(pair[0]) << 32 | u64::from(pair[pair.len() - 1]);
        mix(hash ^ pair, GOLDEN)
    })
}

/// The entries in a bucket.
const WAYS: usize = 4;

/// Keeps the latest few entries of each bucket, newest first. No key may be all zeros.
///
/// A forgotten result is worked out again, along with the forgotten ones that it needs, so a cache
/// that is far too small is very slow. It therefore grows with the work done, as memory allows.
pub(super) struct ComputedCache<const N: usize> {
    buckets: Vec<[([u32; N], u32); WAYS]>,
    insertions: usize,
}

impl<const N: usize> ComputedCache<N> {
    const EMPTY: ([u32; N], u32) = ([0; N], 0);

    pub(super) fn new() -> Self {
        Self {
            buckets: vec![[Self::EMPTY; WAYS]; 4],
            insertions: 0,
        }
    }

    #[inline]
    fn bucket(&self, key: [u32; N]) -> usize {
        hash(key) as usize & (self.buckets.len() - 1)
    }

    #[inline]
    pub(super) fn get(&self, key: [u32; N]) -> Option<u32> {
        self.buckets[self.bucket(key)]
            .iter()
            .find(|entry| entry.0 == key)
            .map(|entry| entry.1)
    }

    #[inline]
    pub(super) fn insert(&mut self, key: [u32; N], value: u32) {
        let index = self.bucket(key);
        let bucket = &mut self.buckets[index];
        bucket.copy_within(..WAYS - 1, 1);
        bucket[0] = (key, value);
        self.insertions += 1;
    }

    pub(super) fn bytes(&self) -> u64 {
        size_of_val(&self.buckets[..]) as u64
    }

    /// Doubles the cache if it has been filled since it last grew, and may take `max_bytes`.
    #[inline]
    pub(super) fn grow_if_busy(&mut self, max_bytes: u64) {
        if self.insertions > WAYS * self.buckets.len() && 2 * self.bytes() <= max_bytes {
            self.double();
        }
    }

    #[cold]
    fn double(&mut self) {
        let len = self.buckets.len();
        self.buckets.resize(2 * len, [Self::EMPTY; WAYS]);
        for index in 0..len {
            let bucket = std::mem::replace(&mut self.buckets[index], [Self::EMPTY; WAYS]);
            for (key, value) in bucket
                .into_iter()
                .rev()
                .filter(|&entry| entry != Self::EMPTY)
            {
                self.insert(key, value);
            }
        }
        self.insertions = 0;
    }

    pub(super) fn clear(&mut self) {
        self.buckets.fill([Self::EMPTY; WAYS]);
    }
}
