//! Lehmer codes and inversions.

use smallvec::smallvec;

use super::{Buffer, Permutation, collect_bounded};
use crate::Error;

impl Permutation {
    /// Returns the Lehmer code: for each letter, how many later letters are smaller.
    /// Takes time O(n log n).
    ///
    /// # Examples
    /// ```
    /// use ungar_families::Permutation;
    ///
    /// let w: Permutation = "3142".parse()?;
    /// assert_eq!(w.lehmer_code(), [2, 0, 1, 0]);
    /// assert_eq!(Permutation::from_lehmer_code([2, 0, 1, 0])?, w);
    /// # Ok::<(), ungar_families::Error>(())
    /// ```
    pub fn lehmer_code(&self) -> Vec<usize> {
        self.lehmer_digits().collect()
    }

    /// Returns the permutation with this [Lehmer code](Self::lehmer_code), in time O(n log n).
    ///
    /// # Errors
    /// [`Error::LehmerDigit`] if a digit exceeds the number of digits after it, and
    /// [`Error::TooManyLetters`].
    pub fn from_lehmer_code(code: impl IntoIterator<Item = usize>) -> Result<Self, Error> {
        let code = collect_bounded(code)?;
        for (index, &digit) in code.iter().enumerate() {
            let most = code.len() - 1 - index;
            if digit > most {
                return Err(Error::LehmerDigit { digit, index, most });
            }
        }
        let mut unused = Unused::all(code.len());
        Ok(Self::from_word(code.iter().map(|&digit| {
            let letter = unused.nth(digit);
            unused.remove(letter);
            letter as u32
        })))
    }

    /// Returns the number of inversions, which is the rank in the weak order.
    /// Takes time O(n log n).
    #[doc(alias = "rank", alias = "Coxeter length")]
    pub fn inversions(&self) -> u64 {
        self.lehmer_digits().map(|digit| digit as u64).sum()
    }

    fn lehmer_digits(&self) -> impl Iterator<Item = usize> {
        let mut unused = Unused::all(self.len());
        self.letters().map(move |letter| {
            unused.remove(letter - 1);
            unused.count_below(letter - 1)
        })
    }
}

/// A subset of 0..n as a Fenwick tree: entry i counts the members in `i & (i + 1) ..= i`.
struct Unused(Buffer<u32>);

impl Unused {
    fn all(n: usize) -> Self {
        let mut counts: Buffer<u32> = smallvec![0; n];
        for (i, count) in counts.iter_mut().enumerate() {
            *count = 1 << i.trailing_ones();
        }
        Self(counts)
    }

    #[inline]
    fn remove(&mut self, mut member: usize) {
        while let Some(count) = self.0.get_mut(member) {
            *count -= 1;
            member |= member + 1;
        }
    }

    #[inline]
    fn count_below(&self, mut bound: usize) -> usize {
        let mut count = 0;
        while bound > 0 {
            count += self.0[bound - 1] as usize;
            bound &= bound - 1;
        }
        count
    }

    /// Returns the member with `rank` members below it.
    #[inline]
    fn nth(&self, mut rank: usize) -> usize {
        let (mut member, mut stride) = (0, self.0.len().next_power_of_two());
        while stride > 0 {
            if let Some(&count) = self.0.get(member + stride - 1)
                && count as usize <= rank
            {
                rank -= count as usize;
                member += stride;
            }
            stride /= 2;
        }
        member
    }
}
