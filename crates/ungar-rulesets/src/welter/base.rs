//! Mixed bases, and arithmetic without carries.

use ungar_game::Error;

use crate::InputError;

/// A way to write numbers in which each place has its own radix.
///
/// The order of a number v > 0, ord(v), is how many zero digits it ends in. ⊞ and ⊟ add and subtract
/// digit by digit, without carries, and N(v) is the number whose digits 0 to ord(v) are 1.
///
/// A **saturated move** takes any amounts c₁, …, cₙ, not all 0, such that ord(Σcᵢ) is the least order
/// of a nonzero cᵢ. Every move in a single heap is one.
///
/// # Examples
/// ```
/// use ungar_rulesets::Base;
///
/// assert_eq!(Base::new([3])?.sum(&[5, 7])?, 0); // 12 ⊞ 21 in base 3
/// assert_eq!(Base::new([60, 60, 24])?.sum(&[59, 61])?, 60);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Base {
    /// The last differs from the one before it.
    radices: Vec<u64>,
}

impl Base {
    /// Returns the base with these radices, lowest place first. The last repeats for ever.
    ///
    /// # Errors
    /// [`InputError::Empty`] for no radix; [`InputError::TooSmall`] for one below 2.
    pub fn new(radices: impl IntoIterator<Item = u64>) -> Result<Self, InputError> {
        let mut radices: Vec<u64> = radices.into_iter().collect();
        let name = "the list of radices";
        let least = radices.iter().min().ok_or(InputError::Empty { name })?;
        InputError::at_least(2, "each radix", *least)?;
        while matches!(radices[..], [.., a, b] if a == b) {
            radices.pop();
        }
        Ok(Self { radices })
    }

    /// Returns the sum of `numbers` without carries: in base 2, their XOR.
    ///
    /// # Errors
    /// [`Error::Overflow`] if it is 2⁶⁴ or more.
    pub fn sum(&self, numbers: &[u64]) -> Result<u64, Error> {
        self.digit_sum(numbers).value()
    }

    pub(super) fn binary() -> Self {
        Self { radices: vec![2] }
    }

    pub(super) fn radix(&self, place: usize) -> u64 {
        self.radices[place.min(self.radices.len() - 1)]
    }

    /// Returns the radix, if every place has the same.
    pub(super) fn constant(&self) -> Option<u64> {
        (self.radices.len() == 1).then(|| self.radices[0])
    }

    /// Returns whether every radix from this `place` up is 2.
    pub(super) fn is_binary_from(&self, place: usize) -> bool {
        (place..=self.radices.len().max(place)).all(|place| self.radix(place) == 2)
    }

    /// Returns ord(`number`), or `None` for 0.
    pub(super) fn order(&self, mut number: u128) -> Option<usize> {
        (number > 0).then_some(())?;
        (0..).find(|&place| {
            let radix = u128::from(self.radix(place));
            let is_last_zero = number.is_multiple_of(radix);
            number /= radix;
            !is_last_zero
        })
    }

    pub(super) fn digit_sum(&self, numbers: &[u64]) -> Digits<'_> {
        let mut sum = Digits {
            base: self,
            digits: [0; PLACES],
        };
        numbers.iter().for_each(|&number| sum.add(number));
        sum
    }
}

/// Enough places for any `u64` in any base.
pub(super) const PLACES: usize = 64;

/// A number as its digits, lowest first. It may exceed a `u64`.
#[derive(Clone)]
pub(super) struct Digits<'a> {
    base: &'a Base,
    pub digits: [u64; PLACES],
}

impl Digits<'_> {
    pub fn add(&mut self, mut number: u64) {
        let mut place = 0;
        while number > 0 {
            let radix = self.base.radix(place);
            self.subtract_at(place, (radix - number % radix).into());
            (number, place) = (number / radix, place + 1);
        }
    }

    /// Subtracts `amount` from one digit, without borrowing.
    pub fn subtract_at(&mut self, place: usize, amount: u128) {
        let radix = u128::from(self.base.radix(place));
        let digit = (u128::from(self.digits[place]) + radix - amount % radix) % radix;
        self.digits[place] = digit as u64;
    }

    pub fn is_zero(&self) -> bool {
        self.digits == [0; PLACES]
    }

    pub fn value(&self) -> Result<u64, Error> {
        let shift = |value: u64, (place, &digit)| {
            value
                .checked_mul(self.base.radix(place))?
                .checked_add(digit)
        };
        (self.digits.iter().enumerate().rev().try_fold(0, shift)).ok_or(Error::Overflow)
    }
}
