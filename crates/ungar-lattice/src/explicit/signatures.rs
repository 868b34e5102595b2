//! For each element of a poset, its *signature*: the set of irreducibles below it.
//!
//! An *irreducible* has exactly one lower cover. In a lattice these sets order the elements by
//! inclusion, and meet by intersection. Most irreducibles take a bit. Those on a long chain share
//! one counter, since a down-set meets a chain in an initial piece: a chain of a million elements
//! needs one word for each, not a million bits.

use bitvec::bitvec;

use crate::{Hasse, LimitError, Limits};

/// A chain with more irreducibles than this takes a counter.
const LONG: usize = u64::BITS as usize;

/// The signatures of all elements.
#[derive(Clone, Debug)]
pub(super) struct Signatures {
    bit_words: usize,
    /// The words in one signature.
    width: usize,
    words: Vec<u64>,
}

impl Signatures {
    /// Returns the signatures, or `None` if each would take more than `max_width` words.
    pub fn new(
        hasse: &Hasse,
        max_width: usize,
        limits: &Limits,
    ) -> Result<Option<Self>, LimitError> {
        let irreducible = |x: &usize| hasse.down(*x).len() == 1;
        let mut bits = (0..hasse.len()).filter(irreducible).count();
        // For each chain, its irreducibles; and then the number of its counter, from 1, or else 0.
        let (mut chains, mut counters, mut long) = (Vec::new(), Vec::new(), 0);
        if bits > LONG {
            (chains, counters) = (self::chains(hasse), vec![0u32; hasse.len()]);
            for x in (0..hasse.len()).filter(irreducible) {
                counters[chains[x] as usize] += 1;
            }
            for counter in &mut counters {
                let count = std::mem::take(counter) as usize;
                if count > LONG {
                    (bits, long) = (bits - count, long + 1);
                    *counter = long;
                }
            }
        }
        let bit_words = bits.div_ceil(64);
        let width = bit_words + long as usize;
        if width > max_width {
            return Ok(None);
        }
        limits.check(8 * width as u64 * hasse.len() as u64)?;

        let mut words = vec![0u64; width * hasse.len()];
        let mut next_bit = 0;
        for x in 0..hasse.len() {
            if x % 1024 == 1023 {
                limits.check(0)?;
            }
            let (earlier, rest) = words.split_at_mut(x * width);
            let own = &mut rest[..width];
            for y in hasse.down(x) {
                let mut pairs = own.iter_mut().zip(&earlier[y * width..]);
                (pairs.by_ref().take(bit_words)).for_each(|(a, &b)| *a |= b);
                pairs.for_each(|(a, &b)| *a = b.max(*a));
            }
            let counter = chains.get(x).map_or(0, |&chain| counters[chain as usize]);
            if irreducible(&x) && counter > 0 {
                own[bit_words + counter as usize - 1] += 1;
            } else if irreducible(&x) {
                own[next_bit / 64] |= 1 << (next_bit % 64);
                next_bit += 1;
            }
        }
        Ok(Some(Self {
            bit_words,
            width,
            words,
        }))
    }

    #[inline]
    pub fn of(&self, x: usize) -> &[u64] {
        &self.words[x * self.width..][..self.width]
    }

    /// Returns the number of words in a signature, if all are words of bits.
    #[inline]
    pub fn plain_width(&self) -> Option<usize> {
        (self.bit_words == self.width).then_some(self.width)
    }

    /// As [`of`](Self::of), where `W` is the [`plain_width`](Self::plain_width).
    #[inline]
    pub fn of_width<const W: usize>(&self, x: usize) -> &[u64; W] {
        &self.words.as_chunks().0[x]
    }

    /// Intersects `signature` with that of `y`, and returns it.
    #[inline]
    pub fn intersect<'a>(&self, signature: &'a mut [u64], y: usize) -> &'a [u64] {
        let (bits, counters) = signature.split_at_mut(self.bit_words);
        let (other_bits, other_counters) = self.of(y).split_at(self.bit_words);
        bits.iter_mut().zip(other_bits).for_each(|(a, b)| *a &= b);
        (counters.iter_mut().zip(other_counters)).for_each(|(a, &b)| *a = b.min(*a));
        signature
    }

    /// Returns whether each of `covers` lacks an irreducible that all the others have. Then no two
    /// sets of them have the same meet. That is so throughout a semidistributive lattice.
    pub fn are_independent(&self, covers: impl ExactSizeIterator<Item = usize> + Clone) -> bool {
        // There cannot be more meets than elements.
        if !(3..=30).contains(&covers.len()) {
            return covers.len() < 3;
        }
        let mut alone = 0u32;
        for i in 0..self.width {
            let words = covers.clone().map(|y| self.words[y * self.width + i]);
            if i < self.bit_words {
                let add =
                    |(once, twice): (u64, u64), word: u64| (once | !word, twice | once & !word);
                let (_, lacked_twice) = words.clone().fold((0, 0), add);
                for (y, word) in words.enumerate() {
                    alone |= u32::from(!word & !lacked_twice != 0) << y;
                }
            } else {
                let least = words.clone().min();
                let mut lowest = words.enumerate().filter(|&(_, word)| Some(word) == least);
                if let (Some((y, _)), None) = (lowest.next(), lowest.next()) {
                    alone |= 1 << y;
                }
            }
        }
        alone.count_ones() as usize == covers.len()
    }

    /// Returns whether the signature of `x` lies inside that of `y`.
    #[inline]
    pub fn is_within(&self, x: usize, y: usize) -> bool {
        let mut words = self.of(x).iter().zip(self.of(y));
        words
            .by_ref()
            .take(self.bit_words)
            .all(|(a, b)| a & !b == 0)
            && words.all(|(a, b)| a <= b)
    }
}

/// Cuts the poset greedily into saturated chains, and returns for each element the least one of
/// its chain. Irreducibles are linked first, so that a run of them is not broken.
fn chains(hasse: &Hasse) -> Vec<u32> {
    let mut previous: Vec<u32> = (0..hasse.len() as u32).collect();
    let mut continued = bitvec![0; hasse.len()];
    for irreducibles in [true, false] {
        for x in (0..hasse.len()).filter(|&x| (hasse.down(x).len() == 1) == irreducibles) {
            if let Some(y) = hasse.down(x).find(|&y| !continued[y]) {
                continued.set(y, true);
                previous[x] = y as u32;
            }
        }
    }
    for x in 0..hasse.len() {
        previous[x] = previous[previous[x] as usize];
    }
    previous
}
