//! An order ideal, as a set of element numbers.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::num::NonZero;

use smallvec::SmallVec;

/// An element of J(P): a set of the [numbers](crate::Hasse) of elements of P, one bit for each.
/// An element of a [`TrimLattice`](crate::TrimLattice) is one too, of its join-irreducibles.
///
/// Make one from labels with [`Ideals::generated_by`](crate::Ideals::generated_by), or collect it
/// from numbers. Whether the set is closed downwards depends on P, so the lattice checks that.
#[derive(Clone, Default)]
pub struct Ideal {
    /// May end in zero words, which equality and hashing ignore.
    words: SmallVec<[u64; 2]>,
}

impl Ideal {
    /// Returns whether the element numbered `x` is in the ideal.
    #[inline]
    pub fn contains(&self, x: usize) -> bool {
        (self.words.get(x / 64)).is_some_and(|word| word >> (x % 64) & 1 == 1)
    }

    /// Returns the number of elements, which is the ideal's rank in J(P).
    pub fn len(&self) -> usize {
        self.words
            .iter()
            .map(|word| word.count_ones() as usize)
            .sum()
    }

    /// Returns whether the ideal has no element.
    pub fn is_empty(&self) -> bool {
        self.significant().is_empty()
    }

    /// Returns the numbers of the elements, in rising order.
    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = usize> + '_ {
        // A word at a time, since bitvec's `iter_ones` took a third of the time of a solution.
        let numbers = |(place, &bits): (usize, &u64)| Ones {
            bits,
            first: 64 * place,
        };
        self.words.iter().enumerate().flat_map(numbers)
    }

    /// Adds `x` if it is absent, and removes it if it is present.
    #[inline]
    pub(crate) fn toggle(&mut self, x: usize) {
        if x / 64 >= self.words.len() {
            self.words.resize(x / 64 + 1, 0);
        }
        self.words[x / 64] ^= 1 << (x % 64);
    }

    /// Returns whether each element is in `other`.
    #[inline]
    pub(crate) fn is_subset(&self, other: &Self) -> bool {
        let own = self.significant();
        own.len() <= other.words.len() && own.iter().zip(&other.words).all(|(a, b)| a & !b == 0)
    }

    #[inline]
    pub(crate) fn is_disjoint(&self, other: &Self) -> bool {
        self.words.iter().zip(&other.words).all(|(a, b)| a & b == 0)
    }

    #[inline]
    pub(crate) fn intersection(&self, other: &Self) -> Self {
        let words = self.words.iter().zip(&other.words).map(|(a, b)| a & b);
        Self {
            words: words.collect(),
        }
    }

    /// Removes the elements of `other`.
    #[inline]
    pub(crate) fn remove_all(&mut self, other: &Self) {
        (self.words.iter_mut().zip(&other.words)).for_each(|(a, b)| *a &= !b);
    }

    /// Applies `operation` to the two sets word by word.
    pub(crate) fn combine(&self, other: &Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        let word = |set: &Self, i: usize| set.words.get(i).copied().unwrap_or(0);
        let words = (0..self.words.len().max(other.words.len()))
            .map(|i| operation(word(self, i), word(other, i)))
            .collect();
        Self { words }
    }

    #[inline]
    fn significant(&self) -> &[u64] {
        let len = self.words.iter().rposition(|&word| word != 0);
        &self.words[..len.map_or(0, |last| last + 1)]
    }
}

/// The numbers in one word, whose lowest bit stands for `first`.
struct Ones {
    bits: u64,
    first: usize,
}

impl Iterator for Ones {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let lowest = NonZero::new(self.bits)?.trailing_zeros();
        self.bits &= self.bits - 1;
        Some(self.first + lowest as usize)
    }
}

impl DoubleEndedIterator for Ones {
    #[inline]
    fn next_back(&mut self) -> Option<usize> {
        let highest = self.bits.checked_ilog2()?;
        self.bits ^= 1 << highest;
        Some(self.first + highest as usize)
    }
}

/// Takes memory in proportion to the largest number. Numbers that no [`Hasse`](crate::Hasse)
/// diagram can have all count as the least such number.
impl FromIterator<usize> for Ideal {
    fn from_iter<I: IntoIterator<Item = usize>>(numbers: I) -> Self {
        let mut ideal = Self::default();
        for x in numbers {
            let x = x.min(crate::error::MAX_LEN);
            if !ideal.contains(x) {
                ideal.toggle(x);
            }
        }
        ideal
    }
}

impl PartialEq for Ideal {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.significant().iter().eq(other.significant())
    }
}

impl Eq for Ideal {}

impl Hash for Ideal {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let words = self.significant();
        state.write_usize(words.len());
        words.iter().for_each(|&word| state.write_u64(word));
    }
}

impl fmt::Debug for Ideal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
