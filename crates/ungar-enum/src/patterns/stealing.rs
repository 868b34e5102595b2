//! Proving by strategy stealing that a pattern makes a permutation an Atniss win.
//!
//! A move reverses some disjoint decreasing blocks, and is named by the set of descents inside
//! them. Let a move J take w to v. By Lemma 2.1, some move K from v, perhaps the empty one, reaches
//! an Eeta win. If no member of K is next to one of J, then J and K together are one move from w,
//! which is therefore an Atniss win. So it is enough that every other K leaves a pattern already
//! known to make an Atniss win. Lemma 3.1 is the case in which there is no other K.

use std::collections::HashSet;

use ungar_limits::{Limits, Meter};

use super::avoiders::Avoiders;
use super::matcher::{append, standardise};
use crate::error::{Error, at_most};

/// Returns the avoiders of the consecutive patterns, of up to `max_length` letters, that strategy
/// stealing **proves** to occur in no Eeta win of the weak order on any Sₙ.
///
/// They include the patterns of Lemma 3.1. Every permutation of up to `max_length` letters is
/// tried, with every pair of moves.
///
/// # Errors
/// [`Error::TooLarge`] beyond [`Avoiders::MAX_LENGTH`]; [`Error::Limit`].
///
/// # Examples
/// ```
/// use ungar_enum::{Limits, patterns::atniss_patterns};
/// assert_eq!(atniss_patterns(5, &Limits::new())?.to_string(), "1324,14325");
/// # Ok::<(), ungar_enum::Error>(())
/// ```
pub fn atniss_patterns(max_length: usize, limits: &Limits) -> Result<Avoiders, Error> {
    at_most("the length of a pattern", max_length, Avoiders::MAX_LENGTH)?;
    let mut meter = Meter::new(limits);
    let mut proved = Vec::new();
    // By length, the patterns that contain none of those proved.
    let mut open = vec![HashSet::from([vec![]])];
    for length in 0..max_length {
        let is_open = |block: &[u8]| open[block.len()].contains(&standardise(block));
        let mut longer = HashSet::new();
        for shorter in &open[length] {
            let extensions = (0..=length as u8).map(|below| append(shorter, below));
            for pattern in extensions.filter(|pattern| is_open(&pattern[1..])) {
                meter.hold(64)?;
                if can_steal(&pattern, is_open) {
                    proved.push(pattern);
                } else {
                    longer.insert(pattern);
                }
            }
        }
        open.push(longer);
    }
    Avoiders::new(proved)
}

/// Returns whether some move J inside `pattern` gives the proof, whatever letters surround it.
fn can_steal(pattern: &[u8], is_open: impl Fn(&[u8]) -> bool) -> bool {
    let Some(last) = pattern.len().checked_sub(2) else {
        return false;
    };
    // J leaves the first and last letters alone, so that its neighbours are within the pattern.
    subsets(descents(pattern) & !1 & !(1 << last)).any(|j| {
        let v = reverse_blocks(pattern, j);
        let mut others = subsets(descents(&v)).filter(|k| k & (j << 1 | j >> 1) != 0);
        others.all(|k| {
            // The blocks of K at the two ends may go on outside, so their letters are not known.
            let start = k.trailing_ones() as usize + 1;
            let end = last + 1 - (k << (31 - last)).leading_ones() as usize;
            start < end && !is_open(&reverse_blocks(&v, k)[start..end])
        })
    })
}

/// Returns the descents, with bit i for the letters at i and i + 1.
fn descents(word: &[u8]) -> u32 {
    let pairs = word.windows(2).zip(0..);
    pairs
        .map(|(pair, i)| u32::from(pair[0] > pair[1]) << i)
        .sum()
}

/// Lists the subsets of `set` that are not empty.
fn subsets(set: u32) -> impl Iterator<Item = u32> {
    let falling = std::iter::successors(Some(set), move |some| Some(some.checked_sub(1)? & set));
    falling.filter(|&some| some != 0)
}

/// Makes the move named by a set of descents.
fn reverse_blocks(word: &[u8], chosen: u32) -> Vec<u8> {
    let (mut moved, mut start) = (word.to_vec(), 0);
    for end in (0..word.len()).filter(|end| chosen >> end & 1 == 0) {
        moved[start..=end].reverse();
        start = end + 1;
    }
    moved
}
