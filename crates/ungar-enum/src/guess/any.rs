//! Trying every form of guess in turn.

use std::fmt;

use num_bigint::BigInt;
use ungar_limits::Limits;

use super::equation::{self, EquationGuess};
use super::recurrence::{self, Guess};
use super::terms::{checked_index, checked_terms};
use crate::error::{Error, at_most};
use crate::series::Recurrence;
use crate::series::fit::MIN_SPARE;

/// Guesses from `terms`, which are a(`first_n`), a(`first_n` + 1), …, the strongest statement that
/// they support: a rational generating function, an [algebraic](super::guess_equation) one, or a
/// [linear recurrence](super::guess_recurrence), in that order.
///
/// # Errors
/// [`Error::TooFewTerms`] for fewer than four; [`Error::NoGuess`] if no form fits;
/// [`Error::TooLarge`] as for [`guess_recurrence`](super::guess_recurrence); [`Error::Limit`].
///
/// # Examples
/// ```
/// use ungar_enum::{Error, Limits, guess::guess_any};
///
/// let limits = Limits::new();
/// let fibonacci = guess_any(0, &[1, 1, 2, 3, 5, 8, 13, 21, 34, 55], &limits)?;
/// assert!(fibonacci.to_string().starts_with("guess, not proved: y = (1) / (1 - z - z^2)"));
/// assert_eq!(fibonacci.next_terms(2, &limits)?, [89.into(), 144.into()]);
///
/// let primes = guess_any(1, &[2, 3, 5, 7, 11, 13, 17, 19, 23, 29], &limits);
/// assert!(matches!(primes, Err(Error::NoGuess { terms: 10, .. })));
/// # Ok::<(), Error>(())
/// ```
pub fn guess_any<T: Clone + Into<BigInt>>(
    first_n: impl Into<BigInt>,
    terms: &[T],
    limits: &Limits,
) -> Result<AnyGuess, Error> {
    let first_n = checked_index(first_n.into())?;
    let terms = checked_terms(terms, MIN_SPARE + 1)?;
    if terms.len() <= equation::MAX_TERMS
        && let Some(guess) = equation::search(first_n, &terms, limits)?
    {
        return Ok(AnyGuess::Equation(guess));
    }
    let found = recurrence::search(first_n, &terms, limits)?.map(AnyGuess::Recurrence);
    found.ok_or(Error::NoGuess { terms: terms.len() })
}

/// A guess of any form, from [`guess_any`]. It is **not proved**, and prints as a guess.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AnyGuess {
    /// The generating function is rational or algebraic.
    Equation(EquationGuess),
    /// The terms satisfy a linear recurrence.
    Recurrence(Guess),
}

impl AnyGuess {
    /// Returns how many more equations hold than it took to determine the coefficients.
    pub fn spare_equations(&self) -> usize {
        match self {
            Self::Equation(guess) => guess.spare_equations(),
            Self::Recurrence(guess) => guess.spare_equations(),
        }
    }

    /// Returns the `count` terms after those given, if the guess is right.
    ///
    /// # Errors
    /// As for [`EquationGuess::terms_through`] or [`Guess::predict`].
    pub fn next_terms(&self, count: usize, limits: &Limits) -> Result<Vec<BigInt>, Error> {
        at_most("the number of terms", count, Recurrence::MAX_N)?;
        match self {
            Self::Equation(guess) => {
                let last = *guess.checked().end();
                guess.terms(last + 1..=last + count as i64, limits)
            }
            Self::Recurrence(guess) => {
                let mut terms =
                    guess
                        .0
                        .run(guess.checked().end() + count as i64, usize::MAX, limits)?;
                Ok(terms.split_off(terms.len() - count).into())
            }
        }
    }
}

impl fmt::Display for AnyGuess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Equation(guess) => guess.fmt(f),
            Self::Recurrence(guess) => guess.fmt(f),
        }
    }
}
