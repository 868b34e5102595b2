//! Small sets of words, as bits in lexicographic order.

use std::ops::BitOrAssign;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::hash::hash;

pub(super) const LIMBS: usize = 8;

/// The most words of a *small* state, whose sets are held as bits.
pub const LEAF_WORDS: u32 = 64 * LIMBS as u32;

#[derive(Clone, Copy, Default, Eq)]
#[repr(align(64))]
pub(super) struct Bits([u64; LIMBS]);

impl Bits {
    pub(super) const NONE: Self = Self([0; LIMBS]);

    /// Returns the set of the first `count` words.
    pub(super) fn first(count: u32) -> Self {
        let limb = |i: usize| low_bits(count.saturating_sub(64 * i as u32));
        Self(std::array::from_fn(limb))
    }

    /// Returns the bits in the form that a checkpoint has.
    pub(super) fn numbers(&self) -> [u32; 2 * LIMBS] {
        std::array::from_fn(|i| (self.0[i / 2] >> (i % 2 * 32)) as u32)
    }

    pub(super) fn from_numbers(numbers: &[u32; 2 * LIMBS]) -> Self {
        let limb = |i: usize| u64::from(numbers[2 * i]) | u64::from(numbers[2 * i + 1]) << 32;
        Self(std::array::from_fn(limb))
    }

    #[inline]
    pub(super) fn hash(&self) -> u64 {
        let pairs = self.0.as_chunks().0.iter();
        hash(0, pairs.map(|&[a, b]| u128::from(a) << 64 | u128::from(b)))
    }

    /// Returns the 64 bits from `start` on.
    #[inline]
    pub(super) fn window(&self, start: u32) -> u64 {
        window(|limb| self.0[limb], start)
    }

    /// Adds 64 bits from `start` on. None may fall past the end.
    #[inline]
    pub(super) fn add_window(&mut self, start: u32, bits: u64) {
        let (index, bits) = (start as usize / 64, u128::from(bits) << (start % 64));
        self.0[index % LIMBS] |= bits as u64;
        self.0[(index + 1) % LIMBS] |= (bits >> 64) as u64;
    }

    /// Returns the `count` bits from `start` on, as a set of their own.
    pub(super) fn part(&self, start: u32, count: u32) -> Self {
        let mut part = Self::NONE;
        for (limb, done) in part.0.iter_mut().zip((0..count).step_by(64)) {
            *limb = self.window(start + done) & low_bits(count - done);
        }
        part
    }

    /// Adds `part`, a set of at most `count` words, from `start` on.
    #[inline]
    pub(super) fn add_part(&mut self, start: u32, count: u32, part: &Self) {
        for (&limb, done) in part.0.iter().zip((0..count).step_by(64)) {
            self.add_window(start + done, limb);
        }
    }

    /// Reads one bit of `selection` for each of `rows`, from `from` on. Adds the union of the
    /// selected rows, which are sets of as many words, from `to` on.
    #[inline(always)]
    pub(super) fn add_rows(&mut self, to: u32, rows: &[Self], selection: Leaf, from: u32) {
        let count = rows.len() as u32;
        let mut union = Self::NONE;
        for done in (0..count).step_by(64) {
            for row in ones(selection.window(from + done) & low_bits(count - done)) {
                union |= &rows[done as usize + row];
            }
        }
        match to {
            0 => *self |= &union,
            _ => self.add_part(to, count, &union),
        }
    }

    /// Returns the Eeta wins, if these words are Atniss wins and `sources` has, for each word, those
    /// with a move to it. The first word that is not settled is an Eeta win, and so on.
    #[inline(always)]
    pub(super) fn sieve(mut self, sources: &[Self]) -> Self {
        let mut wins = Self::NONE;
        for (limb, rows) in sources.chunks(64).enumerate().take(LIMBS) {
            // Only this limb decides which row is next, so the others are not waited for.
            let (mut settled, mut found) = (self.0[limb], 0);
            while let Some(row) = rows.get(settled.trailing_ones() as usize) {
                found |= !settled & (settled + 1);
                settled |= row.0[limb];
                self |= row;
            }
            wins.0[limb] = found;
        }
        wins
    }
}

/// Bits that one thread writes, once, for all to read.
#[derive(Clone, Copy)]
pub(super) struct Leaf<'a>(pub(super) &'a [AtomicU64; LIMBS]);

impl Leaf<'_> {
    #[inline]
    pub(super) fn write(&self, bits: &Bits) {
        (self.0.iter().zip(bits.0)).for_each(|(limb, bits)| limb.store(bits, Relaxed));
    }

    #[inline]
    pub(super) fn bits(&self) -> Bits {
        Bits(std::array::from_fn(|limb| self.0[limb].load(Relaxed)))
    }

    /// Returns the 64 bits from `start` on.
    #[inline]
    pub(super) fn window(&self, start: u32) -> u64 {
        window(|limb| self.0[limb].load(Relaxed), start)
    }
}

#[inline]
fn window(limb: impl Fn(usize) -> u64, start: u32) -> u64 {
    let limb = |i: usize| u128::from(limb(i % LIMBS));
    let index = start as usize / 64;
    ((limb(index) | limb(index + 1) << 64) >> (start % 64)) as u64
}

impl PartialEq for Bits {
    /// Without branches, and without a call to `memcmp`.
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let limbs = self.0.iter().zip(&other.0);
        limbs.fold(0, |differences, (a, b)| differences | (a ^ b)) == 0
    }
}

impl BitOrAssign<&Self> for Bits {
    #[inline]
    fn bitor_assign(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(a, b)| *a |= b);
    }
}

#[inline]
fn low_bits(count: u32) -> u64 {
    !u64::MAX.unbounded_shl(count)
}

#[inline]
pub(super) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let one = bits.trailing_zeros() as usize;
        bits &= bits.checked_sub(1)?;
        Some(one)
    })
}
