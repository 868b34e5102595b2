//! Sets of short codes as bits, in lexicographic order, 5! to a word.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// A set of codes of at most [`WORD`] letters. A set of longer codes is a slice of these.
pub(super) type Word = u128;

/// The most letters whose codes fit one [`Word`].
pub(super) const WORD: usize = 5;

/// The most letters for which sets are held as bits.
pub(super) const DENSE: usize = 7;

pub(super) const FACTORIAL: [usize; DENSE + 1] = [1, 1, 2, 6, 24, 120, 720, 5040];

/// All codes of [`WORD`] letters.
pub(super) const ALL: Word = (1 << FACTORIAL[WORD]) - 1;

/// Returns the length of a set of codes of `letters` ≤ [`DENSE`] letters.
#[inline]
pub(super) const fn words_for(letters: usize) -> usize {
    [1, 1, 1, 1, 1, 1, 6, 42][letters]
}

/// A [`Word`] in shared memory.
pub(super) type SharedWord = [AtomicU64; 2];

#[inline]
pub(super) fn load([low, high]: &SharedWord) -> Word {
    Word::from(low.load(Relaxed)) | Word::from(high.load(Relaxed)) << 64
}

#[inline]
pub(super) fn save([low, high]: &SharedWord, word: Word) {
    low.store(word as u64, Relaxed);
    high.store((word >> 64) as u64, Relaxed);
}
