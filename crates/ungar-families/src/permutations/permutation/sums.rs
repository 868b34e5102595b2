//! Direct sums, skew sums and components.

use std::iter::successors;
use std::ops::Range;

use super::{Permutation, check_len};
use crate::Error;

impl Permutation {
    /// Returns u ⊕ v, where u is `self`: the plot of `other` lies to the northeast.
    ///
    /// # Errors
    /// [`Error::TooManyLetters`].
    ///
    /// # Examples
    /// The permutation of Example 5.1.
    /// ```
    /// use ungar_families::Permutation;
    ///
    /// let (u, v): (Permutation, Permutation) = ("21".parse()?, "23541".parse()?);
    /// let sum = u.direct_sum(&v)?;
    /// assert_eq!(sum.skew_sum(&"1".parse()?)?, "32568741".parse()?);
    /// assert_eq!(sum.components(), [u, v]);
    /// # Ok::<(), ungar_families::Error>(())
    /// ```
    pub fn direct_sum(&self, other: &Self) -> Result<Self, Error> {
        self.beside(0, other, self.len())
    }

    /// Returns u ⊖ v, where u is `self`: the plot of `other` lies to the southeast.
    ///
    /// # Errors
    /// [`Error::TooManyLetters`].
    pub fn skew_sum(&self, other: &Self) -> Result<Self, Error> {
        self.beside(other.len(), other, 0)
    }

    /// Returns the indecomposable permutations whose direct sum this is, in linear time.
    pub fn components(&self) -> Vec<Self> {
        self.with_word(|word| {
            let ranges = component_ranges(word);
            ranges.map(|range| Self::component(word, range)).collect()
        })
    }

    /// Returns whether this is the direct sum of two shorter permutations.
    pub fn is_decomposable(&self) -> bool {
        self.with_word(|word| component_at(word, 0).is_some_and(|first| first.end < word.len()))
    }

    /// Returns the components that have a move, longest first, unless there is only one component.
    /// In the weak order and in a Tamari lattice, the game is the product of theirs.
    pub(crate) fn factors(&self) -> Option<Vec<Self>> {
        let mut factors: Vec<_> = self.is_decomposable().then(|| {
            self.with_word(|word| {
                let ranges = factor_ranges(word);
                ranges.map(|range| Self::component(word, range)).collect()
            })
        })?;
        // Search takes the last one first, and stops at an Atniss win.
        factors.sort_by_cached_key(|component| std::cmp::Reverse(component.len()));
        Some(factors)
    }

    /// Returns the component of `word` that has these indices.
    pub(crate) fn component(word: &[u32], range: Range<usize>) -> Self {
        let least = range.start as u32;
        Self::from_word(word[range].iter().map(|letter| letter - least))
    }

    /// Writes `self` and then `other`, each with its letters raised.
    fn beside(&self, lift: usize, other: &Self, other_lift: usize) -> Result<Self, Error> {
        check_len(self.len() + other.len())?;
        let left = self.letters().map(|letter| letter + lift);
        let right = other.letters().map(|letter| letter + other_lift);
        Ok(Self::from_word(left.chain(right).map(|a| a as u32 - 1)))
    }
}

/// Returns the indices of each component of a word on 0..n.
fn component_ranges(word: &[u32]) -> impl Iterator<Item = Range<usize>> {
    successors(component_at(word, 0), |last| component_at(word, last.end))
}

/// Returns the indices of each component that has a move. It starts at a letter out of place.
pub(crate) fn factor_ranges(word: &[u32]) -> impl Iterator<Item = Range<usize>> {
    let after = |end: usize| {
        let start = (end..word.len()).find(|&index| word[index] as usize != index)?;
        component_at(word, start)
    };
    successors(after(0), move |last| after(last.end))
}

/// Returns the indices of the component that begins at `start`, unless the word ends there.
fn component_at(word: &[u32], start: usize) -> Option<Range<usize>> {
    let mut highest = 0;
    let last = (start..word.len()).find(|&index| {
        highest = highest.max(word[index] as usize);
        highest == index
    })?;
    Some(start..last + 1)
}
