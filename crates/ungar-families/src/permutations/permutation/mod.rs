//! Permutations in one-line notation.

mod lehmer;
pub(crate) mod packed;
mod patterns;
pub(crate) mod sums;

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

use smallvec::{SmallVec, smallvec};
use ungar_internal::{abridged, is_blank};

use self::packed::Packed;
use crate::Error;
use crate::text::{Reader, spelled_as_text};

/// Scratch space, which stays off the heap for a short permutation.
pub(crate) type Buffer<T> = SmallVec<[T; Packed::CAPACITY]>;

/// A permutation w(1) … w(n) of the letters 1, …, n: an element of the
/// [`WeakOrder`](crate::WeakOrder).
///
/// It is read from `3,1,2`, `[3, 1, 2]` or `312`, and printed as `3,1,2`; the empty one is `-`.
/// Cycles are not read, and so `(3, 1, 2)`, which as a cycle is `2,3,1`, is refused as ambiguous.
/// Letters count from 1, and indices from 0. The operator `<` compares words lexicographically,
/// which is not the weak order.
///
/// Up to 16 letters are held in one machine word. Beyond that a letter takes four bytes, which
/// clones share.
///
/// # Examples
/// ```
/// use ungar_families::Permutation;
///
/// let w: Permutation = "3142".parse()?;
/// assert_eq!(w, Permutation::new([3, 1, 4, 2])?);
/// assert_eq!(w.descents().collect::<Vec<_>>(), [0, 2]);
/// assert_eq!(w.inverse().to_string(), "2,4,1,3");
/// # Ok::<(), ungar_families::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Permutation(Storage);

/// The letters, each less by one. All that fit are packed, so equal words are stored alike.
#[derive(Clone, PartialEq, Eq)]
enum Storage {
    // Spelled out, and behind a thin pointer, so that the whole takes 16 bytes.
    Packed { nibbles: u64, len: u8 },
    Long(Arc<Vec<u32>>),
}

impl Permutation {
    /// The most letters that a permutation may have: 2²⁷, a little over 10⁸.
    pub const MAX_LEN: usize = crate::error::MAX_LETTERS;

    /// Returns the permutation with these letters, in linear time.
    ///
    /// # Errors
    /// [`Error::LetterOutOfRange`] or [`Error::RepeatedLetter`] unless they are 1, …, n
    /// in some order, and [`Error::TooManyLetters`].
    pub fn new(letters: impl IntoIterator<Item = usize>) -> Result<Self, Error> {
        let letters = collect_bounded(letters)?;
        let len = letters.len();
        let mut seen: Buffer<bool> = smallvec![false; len];
        for (index, &letter) in letters.iter().enumerate() {
            if !(1..=len).contains(&letter) {
                return Err(Error::LetterOutOfRange { letter, len });
            }
            if std::mem::replace(&mut seen[letter - 1], true) {
                return Err(Error::RepeatedLetter { letter, index });
            }
        }
        Ok(Self::from_word(letters.iter().map(|&a| a as u32 - 1)))
    }

    /// Returns n, the number of letters.
    #[inline]
    pub fn len(&self) -> usize {
        match &self.0 {
            Storage::Packed { len, .. } => usize::from(*len),
            Storage::Long(word) => word.len(),
        }
    }

    /// Returns whether there are no letters.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Returns the letters w(1), …, w(n).
    pub fn letters(&self) -> impl ExactSizeIterator<Item = usize> + DoubleEndedIterator + Clone {
        (0..self.len()).map(|index| self.at(index) as usize + 1)
    }

    /// Returns the letter at `index`, counting indices from 0.
    pub fn get(&self, index: usize) -> Option<usize> {
        (index < self.len()).then(|| self.at(index) as usize + 1)
    }

    /// Returns the indices, counting from 0, of the letters that exceed the next one.
    pub fn descents(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.len().saturating_sub(1)).filter(|&index| self.at(index) > self.at(index + 1))
    }

    /// Returns w⁻¹.
    #[must_use]
    pub fn inverse(&self) -> Self {
        Self::from_buffer(self.indices())
    }

    /// Returns the permutation with the letters of `word`, which are 0, …, n − 1 in some order.
    pub(crate) fn from_word(word: impl IntoIterator<Item = u32>) -> Self {
        Self::from_buffer(word.into_iter().collect())
    }

    /// As for [`from_word`](Self::from_word), without copying.
    pub(crate) fn from_buffer(word: Buffer<u32>) -> Self {
        if word.len() <= Packed::CAPACITY {
            Self::from_packed(Packed::new(&word))
        } else {
            Self(Storage::Long(Arc::new(word.into_vec())))
        }
    }

    #[inline]
    pub(crate) fn from_packed(Packed { nibbles, len }: Packed) -> Self {
        Self(Storage::Packed { nibbles, len })
    }

    /// Returns the permutation as one machine word, if it fits.
    #[inline]
    pub(crate) fn packed(&self) -> Option<Packed> {
        match self.0 {
            Storage::Packed { nibbles, len } => Some(Packed { nibbles, len }),
            Storage::Long(_) => None,
        }
    }

    /// Returns the letter at `index`, less one.
    #[inline]
    fn at(&self, index: usize) -> u32 {
        match self.0 {
            Storage::Packed { nibbles, len } => Packed { nibbles, len }.at(index),
            Storage::Long(ref word) => word[index],
        }
    }

    /// Shows `read` the letters, each less by one.
    #[inline]
    pub(crate) fn with_word<T>(&self, read: impl FnOnce(&[u32]) -> T) -> T {
        match self.0 {
            Storage::Packed { nibbles, len } => {
                read(&Packed { nibbles, len }.unpack()[..usize::from(len)])
            }
            Storage::Long(ref word) => read(word),
        }
    }

    /// Lets `rearrange` permute the letters, each less by one, in place.
    pub(crate) fn edit<T>(&mut self, rearrange: impl FnOnce(&mut [u32]) -> T) -> T {
        match self.0 {
            Storage::Packed { nibbles, len } => {
                let word = &mut Packed { nibbles, len }.unpack()[..usize::from(len)];
                let result = rearrange(word);
                *self = Self::from_packed(Packed::new(word));
                result
            }
            Storage::Long(ref mut word) => rearrange(Arc::make_mut(word).as_mut_slice()),
        }
    }

    /// Returns a copy whose letters, each less by one, `rearrange` has permuted.
    pub(crate) fn edited(&self, rearrange: impl FnOnce(&mut [u32])) -> Self {
        let mut copy = self.clone();
        copy.edit(rearrange);
        copy
    }

    /// Returns the index of each letter.
    pub(crate) fn indices(&self) -> Buffer<u32> {
        let mut indices = smallvec![0; self.len()];
        self.with_word(|word| {
            for (index, &letter) in (0..).zip(word) {
                indices[letter as usize] = index;
            }
        });
        indices
    }
}

/// Collects at most [`Permutation::MAX_LEN`] items, and refuses more as early as it can.
fn collect_bounded<T>(items: impl IntoIterator<Item = T>) -> Result<Buffer<T>, Error> {
    let items = items.into_iter();
    check_len(items.size_hint().0)?;
    let items: Buffer<T> = items.take(Permutation::MAX_LEN + 1).collect();
    check_len(items.len())?;
    Ok(items)
}

fn check_len(len: usize) -> Result<(), Error> {
    if len > Permutation::MAX_LEN {
        return Err(Error::TooManyLetters);
    }
    Ok(())
}

impl Hash for Permutation {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match &self.0 {
            Storage::Packed { nibbles, .. } => state.write_u64(*nibbles),
            Storage::Long(word) => word.hash(state),
        }
    }
}

impl Ord for Permutation {
    fn cmp(&self, other: &Self) -> Ordering {
        self.letters().cmp(other.letters())
    }
}

impl PartialOrd for Permutation {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl FromStr for Permutation {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let bare = text.trim_matches(is_blank);
        if !bare.is_empty() && bare.bytes().all(|byte| byte.is_ascii_digit()) {
            return Self::new(bare.bytes().map(|digit| usize::from(digit - b'0')));
        }
        let letters = Reader::whole(text, Reader::list);
        if !bare.starts_with('(') {
            return Self::new(letters?);
        }
        if bare.matches('(').nth(1).is_some() {
            return Err(Error::Cycles);
        }
        let w = Self::new(letters?).map_err(|error| match error {
            Error::LetterOutOfRange { letter: 1.., .. } => Error::Cycles,
            error => error,
        })?;
        let cycle = w.edited(|images| {
            (0..w.len()).for_each(|i| images[w.at(i) as usize] = w.at((i + 1) % w.len()));
        });
        match cycle == w {
            true => Ok(w),
            false => Err(Error::AmbiguousBrackets {
                cycle: abridged(&format!("[{cycle}]")),
                one_line: abridged(&format!("[{w}]")),
            }),
        }
    }
}

spelled_as_text!(Permutation, letters split by ",");
