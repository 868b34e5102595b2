//! Permutations that avoid 312.

use std::fmt;
use std::str::FromStr;

use super::forest::Forest;
use crate::Error;
use crate::permutations::Permutation;
use crate::permutations::permutation::Buffer;
use crate::text::spelled_as_text;

/// A permutation that avoids 312: an element of a [`Tamari`](crate::Tamari) lattice.
///
/// It is read and printed as a [`Permutation`] is. Every method takes linear time, and none recurs.
///
/// # Examples
/// ```
/// use ungar_families::TamariElement;
///
/// let w: TamariElement = "237986541".parse()?;
/// assert!(!w.is_eeta_win());
/// assert!(w.winning_move().is_some_and(|target| target.is_eeta_win()));
///
/// let error = "25134".parse::<TamariElement>().unwrap_err();
/// assert_eq!(error.to_string(), "the letters 5, 1, 4 form the pattern 312, which a Tamari element must avoid");
/// # Ok::<(), ungar_families::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TamariElement(pub(super) Permutation);

impl TamariElement {
    /// Returns the element with these letters. From a [`Permutation`], use `try_from`.
    ///
    /// # Errors
    /// [`Error::Contains312`], or whatever [`Permutation::new`] objects to.
    pub fn new(letters: impl IntoIterator<Item = usize>) -> Result<Self, Error> {
        Permutation::new(letters)?.try_into()
    }

    /// Returns the element as a permutation, which has its letters, descents and so on.
    pub fn permutation(&self) -> &Permutation {
        &self.0
    }

    /// Returns u ⊕ v, where u is `self`.
    ///
    /// # Errors
    /// [`Error::TooManyLetters`].
    pub fn direct_sum(&self, other: &Self) -> Result<Self, Error> {
        Ok(Self(self.0.direct_sum(&other.0)?))
    }

    /// Returns u ⊖ v, where u is `self`. The indecomposable elements are those of the form u ⊖ 1.
    ///
    /// # Errors
    /// [`Error::Contains312`] if u has a letter and v has an ascent, and
    /// [`Error::TooManyLetters`].
    pub fn skew_sum(&self, other: &Self) -> Result<Self, Error> {
        self.0.skew_sum(&other.0)?.try_into()
    }

    /// Returns the indecomposable elements whose direct sum this is.
    pub fn components(&self) -> Vec<Self> {
        self.0.components().into_iter().map(Self).collect()
    }

    pub(super) fn forest(&self) -> Forest {
        Forest::new(&self.0)
    }
}

impl Permutation {
    /// Returns π↓(w), the greatest 312-avoiding permutation below this one in the weak order,
    /// where the allowable swaps of section 5 come to rest. Takes linear time.
    ///
    /// # Examples
    /// ```
    /// use ungar_families::Permutation;
    ///
    /// assert_eq!("4132".parse::<Permutation>()?.pi_down().to_string(), "1,4,3,2");
    /// # Ok::<(), ungar_families::Error>(())
    /// ```
    #[doc(alias = "π↓")]
    pub fn pi_down(&self) -> TamariElement {
        Forest::below(self).into()
    }
}

impl From<Forest> for TamariElement {
    fn from(forest: Forest) -> Self {
        Self(forest.permutation())
    }
}

impl From<TamariElement> for Permutation {
    fn from(element: TamariElement) -> Self {
        element.0
    }
}

impl TryFrom<Permutation> for TamariElement {
    type Error = Error;

    fn try_from(w: Permutation) -> Result<Self, Error> {
        // The letters that a larger one has jumped over must come in falling order.
        let (mut skipped, mut high) = (Buffer::new(), 0);
        for letter in w.letters() {
            if letter > high {
                skipped.extend(high + 1..letter);
                high = letter;
            } else if let Some(middle) = skipped.pop().filter(|&middle| middle != letter) {
                let letters = [high, letter, middle];
                return Err(Error::Contains312 { letters });
            }
        }
        Ok(Self(w))
    }
}

impl FromStr for TamariElement {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.parse::<Permutation>()?.try_into()
    }
}

impl fmt::Display for TamariElement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

spelled_as_text!(TamariElement);
