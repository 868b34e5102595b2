//! The code of an octal game, and the moves that it allows in one heap.

use std::fmt;
use std::str::FromStr;

use ungar_internal::Cursor;

use crate::InputError;

/// The bit of a digit that allows a move to leave no heap.
pub(super) const NO_HEAP: u8 = 1;
/// The bit that allows it to leave one heap.
pub(super) const ONE_HEAP: u8 = 2;
/// The bit that allows it to leave two heaps.
pub(super) const TWO_HEAPS: u8 = 4;

/// The digits d₀, d₁, …, of which the last is not 0 unless it is d₀.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Code(Vec<u8>);

impl Code {
    /// Returns the most tokens that a move can take.
    pub fn most_taken(&self) -> usize {
        self.0.len() - 1
    }

    /// Returns each number of tokens that may be left of `heap` in the way that `bit` stands for.
    pub fn remainders(&self, heap: u64, bit: u8) -> impl Iterator<Item = u64> + Clone {
        let allowed = (0..=heap)
            .rev()
            .zip(&self.0)
            .filter(move |&(_, digit)| digit & bit != 0);
        allowed
            .map(|(rest, _)| rest)
            .filter(move |&rest| match bit {
                NO_HEAP => rest == 0,
                ONE_HEAP => rest >= 1,
                _ => rest >= 2,
            })
    }

    /// Returns the options of `heap` as two heaps, the smaller first, either of which may be empty.
    /// Those whose smaller heap exceeds `most_smaller` are left out.
    pub fn options(&self, heap: u64, most_smaller: u64) -> impl Iterator<Item = [u64; 2]> {
        let unsplit = self
            .remainders(heap, NO_HEAP)
            .chain(self.remainders(heap, ONE_HEAP));
        let splits = move |rest: u64| (1..=most_smaller.min(rest / 2)).map(move |a| [a, rest - a]);
        (unsplit.map(|rest| [0, rest])).chain(self.remainders(heap, TWO_HEAPS).flat_map(splits))
    }
}

impl FromStr for Code {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let mut cursor = Cursor::new(text).trimmed();
        let fault = |place: Cursor, expected| {
            let column = place.column();
            Err(InputError::NotAnOctalCode { expected, column })
        };
        let first = ['0', '4'].into_iter().find(|&digit| cursor.eat(digit));
        if !cursor.rest().starts_with(['.', '·']) {
            return fault(cursor, first.map_or("0, 4 or a point", |_| "a point"));
        }
        let _ = cursor.eat('.') || cursor.eat('·');
        let others = cursor.take_while(|c| c.is_digit(8));
        if !cursor.rest().is_empty() || (first.is_none() && others.is_empty()) {
            return fault(cursor, "a digit from 0 to 7");
        }
        let symbols = [first.unwrap_or('0')].into_iter().chain(others.chars());
        let mut digits: Vec<u8> = symbols.map(|symbol| symbol as u8 - b'0').collect();
        digits.truncate(digits.iter().rposition(|&digit| digit > 0).unwrap_or(0) + 1);
        Ok(Self(digits))
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0[0], self.0.get(1).unwrap_or(&0))?;
        (self.0.iter().skip(2)).try_for_each(|digit| write!(f, "{digit}"))
    }
}
