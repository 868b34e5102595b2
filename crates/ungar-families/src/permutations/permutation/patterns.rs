//! Standardisation and consecutive patterns (section 3 of the paper).

use super::{Buffer, Permutation, collect_bounded};
use crate::Error;

impl Permutation {
    /// Returns the standardisation of a word: its i-th smallest entry becomes i.
    /// Takes time O(n log n).
    ///
    /// # Errors
    /// [`Error::Tie`] if two entries are equal, and [`Error::TooManyLetters`].
    ///
    /// # Examples
    /// ```
    /// use ungar_families::Permutation;
    ///
    /// assert_eq!(Permutation::standardize([3, 6, 5, 8, 2])?, "24351".parse()?);
    /// assert_eq!(Permutation::standardize("ungar".chars())?, "53214".parse()?);
    /// # Ok::<(), ungar_families::Error>(())
    /// ```
    #[doc(alias = "standardise", alias = "standardization")]
    pub fn standardize<T: Ord>(word: impl IntoIterator<Item = T>) -> Result<Self, Error> {
        let word = collect_bounded(word)?;
        let entry = |index: u32| &word[index as usize];
        let mut rising: Buffer<u32> = (0..word.len() as u32).collect();
        rising.sort_unstable_by_key(|&index| (entry(index), index));
        if let Some(&[first, second]) = rising.windows(2).find(|at| entry(at[0]) == entry(at[1])) {
            let (first, second) = (first as usize, second as usize);
            return Err(Error::Tie { first, second });
        }
        Ok(Self::from_word(rising).inverse())
    }

    /// Returns the first index, counting from 0, at which consecutive letters have the
    /// standardisation `pattern`, or `None` if this permutation consecutively avoids it.
    ///
    /// Takes time linear in the two lengths.
    ///
    /// # Examples
    /// ```
    /// use ungar_families::Permutation;
    ///
    /// let w: Permutation = "614352".parse()?;
    /// assert_eq!(w.find_consecutive(&"1324".parse()?), Some(1));
    /// assert_eq!(w.find_consecutive(&"123".parse()?), None);
    /// # Ok::<(), ungar_families::Error>(())
    /// ```
    #[doc(alias = "consecutively contains", alias = "consecutively avoids")]
    pub fn find_consecutive(&self, pattern: &Self) -> Option<usize> {
        if pattern.is_empty() {
            return Some(0);
        }
        let matcher = Matcher::new(pattern);
        self.with_word(|word| {
            let mut matched = 0;
            let last = (0..word.len()).find(|&index| {
                matched = matcher.advance(matched, &word[..=index]);
                matched == pattern.len()
            })?;
            Some(last + 1 - pattern.len())
        })
    }
}

/// The Knuth–Morris–Pratt automaton of a pattern, with "same relative order" for "same letters".
struct Matcher {
    /// For each letter, the indices of the nearest values below and above it among earlier letters.
    neighbours: Vec<[Option<u32>; 2]>,
    /// For each prefix, the longest shorter prefix that its end matches.
    borders: Vec<usize>,
}

impl Matcher {
    fn new(pattern: &Permutation) -> Self {
        let mut neighbours = vec![[None; 2]; pattern.len()];
        // Going up through the values, `earlier` keeps the indices that no later value precedes.
        let mut earlier: Vec<u32> = Vec::new();
        for index in pattern.indices() {
            while let Some(passed) = earlier.pop_if(|&mut other| other > index) {
                neighbours[passed as usize][1] = Some(index);
            }
            neighbours[index as usize][0] = earlier.last().copied();
            earlier.push(index);
        }
        let borders = vec![0, 0];
        let mut matcher = Self {
            neighbours,
            borders,
        };
        pattern.with_word(|word| {
            for end in 1..word.len() {
                let border = matcher.advance(matcher.borders[end], &word[..=end]);
                matcher.borders.push(border);
            }
        });
        matcher
    }

    /// Returns how much of the pattern matches the end of `word`, given that `matched` letters did
    /// so before its last letter came.
    fn advance(&self, mut matched: usize, word: &[u32]) -> usize {
        loop {
            let window = &word[word.len() - 1 - matched..];
            let [below, above] = self.neighbours[matched];
            if below.is_none_or(|index| window[index as usize] < window[matched])
                && above.is_none_or(|index| window[index as usize] > window[matched])
            {
                return matched + 1;
            }
            matched = self.borders[matched];
        }
    }
}
