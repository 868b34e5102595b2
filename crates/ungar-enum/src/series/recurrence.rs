//! Linear recurrences with polynomial coefficients, and running them.

use std::collections::VecDeque;
use std::fmt;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};
use ungar_limits::{Limits, Meter};

use super::polynomial::{power, write_sum};
use crate::error::{Error, at_most};
use crate::size;

/// A **proved** relation p₀(n)·a(n) + p₁(n)·a(n − 1) + … + pᵣ(n)·a(n − r) = 0, with its initial
/// terms. One that was only fitted to data is a [`Guess`](crate::Guess).
///
/// It comes from [`Equation::recurrence`](crate::Equation::recurrence) or
/// [`Sequence::recurrence`](crate::Sequence::recurrence).
///
/// ```
/// use ungar_enum::{Limits, Sequence};
///
/// let shifted = Sequence::Shifted.recurrence().unwrap();
/// assert_eq!(shifted.to_string(), "a(n) = 2 a(n-2) + 2 a(n-3) for n ≥ 4");
/// assert_eq!(shifted.term(14, &Limits::new())?, 1728.into());
/// # Ok::<(), ungar_enum::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Recurrence {
    /// The polynomials p₀, …, pᵣ, padded to one length. The first is not zero.
    pub(crate) coefficients: Vec<Vec<BigInt>>,
    /// The place in `known` of the first term that the relation gives.
    pub(crate) holds_from: usize,
    /// The index of `known[0]`. It is 0 unless this is inside a guess.
    pub(crate) first_n: i64,
    /// The first terms, at least as far as the term before `holds_from`.
    pub(crate) known: Vec<BigInt>,
}

impl Recurrence {
    /// The greatest index to which a recurrence is run.
    pub const MAX_N: usize = 1_000_000;

    /// Returns the recurrence that by definition holds for all terms after `initial`.
    pub(crate) fn defined(coefficients: &[&[i32]], initial: &[i32]) -> Self {
        let widen = |row: &[i32]| row.iter().map(|&c| BigInt::from(c)).collect();
        Self {
            coefficients: coefficients.iter().map(|row| widen(row)).collect(),
            holds_from: initial.len(),
            first_n: 0,
            known: widen(initial),
        }
    }

    /// Returns r, the number of earlier terms that the relation reaches back.
    pub fn order(&self) -> usize {
        self.coefficients.len() - 1
    }

    /// Returns the greatest degree of the polynomials pᵢ; 0 means constant coefficients.
    pub fn degree(&self) -> usize {
        self.coefficients[0].len() - 1
    }

    /// Returns the polynomials: entry `[i][k]` is the coefficient of nᵏ in pᵢ.
    pub fn coefficients(&self) -> &[Vec<BigInt>] {
        &self.coefficients
    }

    /// Returns the n from which on the relation holds.
    pub fn holds_from(&self) -> usize {
        self.holds_from
    }

    /// Returns a(`n`), holding only the last few terms on the way. Each step takes r + 1
    /// products of a small number and a big one.
    ///
    /// # Errors
    /// [`Error::TooLarge`] beyond [`MAX_N`](Self::MAX_N); [`Error::Undetermined`] or
    /// [`Error::NotInteger`] if p₀ vanishes on the way or leaves a fraction; [`Error::Limit`].
    pub fn term(&self, n: usize, limits: &Limits) -> Result<BigInt, Error> {
        at_most("n", n, Self::MAX_N)?;
        self.term_at(n as i64, limits)
    }

    /// As [`term`](Self::term), for an index that is within the limit and may be negative.
    pub(crate) fn term_at(&self, n: i64, limits: &Limits) -> Result<BigInt, Error> {
        let last = self.run(n, self.order() + 1, limits)?.pop_back();
        last.ok_or(Error::Undetermined { n })
    }

    /// Returns a(0), a(1), …, a(`last_n`), so that a(n) is at index n.
    ///
    /// # Errors
    /// As for [`term`](Self::term).
    pub fn terms_through(&self, last_n: usize, limits: &Limits) -> Result<Vec<BigInt>, Error> {
        at_most("n", last_n, Self::MAX_N)?;
        Ok(self.run(last_n as i64, usize::MAX, limits)?.into())
    }

    /// Returns the terms through a(`last_n`), or at least the last `keep` of them.
    pub(crate) fn run(
        &self,
        last_n: i64,
        keep: usize,
        limits: &Limits,
    ) -> Result<VecDeque<BigInt>, Error> {
        let wanted = usize::try_from(last_n + 1 - self.first_n).unwrap_or(0);
        let mut terms: VecDeque<BigInt> = self.known.iter().take(wanted).cloned().collect();
        let mut meter = Meter::new(limits);
        meter.hold(terms.iter().map(|a| size::bytes(a.bits())).sum())?;
        for place in self.known.len()..wanted {
            meter.check_in(size::terms(place, wanted - 1))?;
            let n = self.index(place);
            let leading = evaluate(&self.coefficients[0], n);
            if leading.is_zero() {
                return Err(Error::Undetermined { n });
            }
            let rest = combine(&self.coefficients[1..], n, terms.iter().rev());
            let (term, remainder) = rest.div_rem(&-leading);
            if !remainder.is_zero() {
                return Err(Error::NotInteger { n });
            }
            meter.charge(size::bytes(term.bits()));
            terms.push_back(term);
            if terms.len() > keep {
                meter.release(terms.pop_front().map_or(0, |a| size::bytes(a.bits())));
            }
        }
        Ok(terms)
    }

    /// Returns the index of the term at a place in `known`, or beyond it.
    pub(crate) fn index(&self, place: usize) -> i64 {
        self.first_n + place as i64
    }

    /// Lists the left side of the relation for each n before it holds, with 0 for the terms of
    /// negative index.
    pub(crate) fn initial_left_sides(&self) -> impl Iterator<Item = BigInt> {
        (0..self.holds_from)
            .map(|n| combine(&self.coefficients, n as i64, self.known[..=n].iter().rev()))
    }
}

pub(crate) fn evaluate(polynomial: &[BigInt], n: i64) -> BigInt {
    let descending = polynomial.iter().rev();
    descending.fold(BigInt::ZERO, |value, c| value * n + c)
}

/// Returns the sum of the `terms`, each times the value at `n` of its polynomial.
pub(crate) fn combine<'a>(
    polynomials: &[Vec<BigInt>],
    n: i64,
    terms: impl Iterator<Item = &'a BigInt>,
) -> BigInt {
    let pairs = polynomials.iter().zip(terms);
    pairs.map(|(p, term)| term * evaluate(p, n)).sum()
}

/// Splits p(n)·a(n − `shift`) into a sign and text, such as −1 and `(2n - 1) a(n-3)`.
fn signed_text(p: &[BigInt], shift: usize) -> Result<(BigInt, String), fmt::Error> {
    let monomials: Vec<_> = p.iter().enumerate().filter(|(_, c)| !c.is_zero()).collect();
    let sign = monomials.last().map_or(BigInt::ZERO, |(_, c)| c.signum());
    let mut factor = String::new();
    let monomial = |&(k, c): &(_, &BigInt)| (c * &sign, power("n", k));
    write_sum(&mut factor, monomials.iter().rev().map(monomial))?;
    let term = match shift {
        0 => "a(n)".to_owned(),
        _ => format!("a(n-{shift})"),
    };
    let text = match monomials.len() {
        1 if factor == "1" => term,
        1 => format!("{factor} {term}"),
        _ => format!("({factor}) {term}"),
    };
    Ok((sign, text))
}

/// Prints the relation solved for its newest term, and the range in which it holds.
impl fmt::Display for Recurrence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shifts = self.coefficients.iter().enumerate();
        let mut terms: Vec<_> = shifts
            .map(|(shift, p)| signed_text(p, shift))
            .collect::<Result<_, _>>()?;
        let (leading_sign, left) = terms.remove(0);
        write!(f, "{left} = ")?;
        let right = terms.into_iter();
        write_sum(f, right.map(|(sign, text)| (-sign * &leading_sign, text)))?;
        write!(f, " for n ≥ {}", self.index(self.holds_from))
    }
}
