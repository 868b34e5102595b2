//! Trying every form of guess in turn.

use std::fmt;

use num_bigint::BigInt;
use ungar_limits::Limits;

use super::equation::{self, EquationGuess};
use super::recurrence::{self, Guess};
use super::terms::{check_count, checked_index, fractions, integers};
use crate::error::{Error, at_most};
use crate::series::fit::MIN_SPARE;
use crate::series::{Rational, Recurrence};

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
    guess_fractions(first_n, &fractions(terms), limits)
}

/// As [`guess_any`], for terms that are fractions, such as the expected times of Markov chains.
///
/// # Errors
/// As for [`guess_any`].
///
/// # Examples
/// ```
/// use ungar_enum::{Limits, guess::{guess_fractions, read_fractions}};
///
/// let (first_n, terms) = read_fractions("0, 1/2, 3/4, 7/8, 15/16, 31/32, 63/64, 127/128, 255/256, 511/512, 1023/1024")?;
/// let guess = guess_fractions(first_n, &terms, &Limits::new())?;
/// assert_eq!(guess.sage(), "(z) / ((1 - z)*(2 - z))");
/// assert_eq!(guess.next_fractions(1, &Limits::new())?[0].to_string(), "2047/2048");
/// # Ok::<(), ungar_enum::Error>(())
/// ```
pub fn guess_fractions(
    first_n: impl Into<BigInt>,
    terms: &[Rational],
    limits: &Limits,
) -> Result<AnyGuess, Error> {
    let first_n = checked_index(first_n.into())?;
    check_count(terms.len(), MIN_SPARE + 1)?;
    if terms.len() <= equation::MAX_TERMS
        && let Some(guess) = equation::search(first_n, terms, limits)?
    {
        return Ok(AnyGuess::Equation(guess));
    }
    let found = recurrence::search(first_n, terms, limits)?.map(AnyGuess::Recurrence);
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
        integers(self.last_n() + 1, self.next_fractions(count, limits)?)
    }

    /// As [`next_terms`](Self::next_terms), for a sequence of fractions.
    ///
    /// # Errors
    /// As for [`next_terms`](Self::next_terms), but never [`Error::NotInteger`].
    pub fn next_fractions(&self, count: usize, limits: &Limits) -> Result<Vec<Rational>, Error> {
        at_most("the number of terms", count, Recurrence::MAX_N)?;
        match self {
            Self::Equation(guess) => {
                guess.terms(self.last_n() + 1..=self.last_n() + count as i64, limits)
            }
            Self::Recurrence(guess) => guess.next_fractions(count, limits),
        }
    }

    /// As [`next_terms`](Self::next_terms) if the terms `given` are all integers, so that a fraction
    /// refutes the guess, and otherwise as [`next_fractions`](Self::next_fractions).
    ///
    /// # Errors
    /// As for those.
    pub fn next_like(
        &self,
        given: &[Rational],
        count: usize,
        limits: &Limits,
    ) -> Result<Vec<Rational>, Error> {
        if !given.iter().all(Rational::is_integer) {
            return self.next_fractions(count, limits);
        }
        let next = self.next_terms(count, limits)?;
        Ok(next.into_iter().map(Rational::from_integer).collect())
    }

    /// Returns the [coefficients of the equation](crate::Equation::coefficients), or
    /// [those of the recurrence](Guess::coefficients).
    pub fn coefficients(&self) -> Vec<Vec<BigInt>> {
        match self {
            Self::Equation(guess) => guess.equation().coefficients(),
            Self::Recurrence(guess) => guess.coefficients().to_vec(),
        }
    }

    /// Returns the formula for LaTeX's math mode, with the words "guess, not proved".
    pub fn latex(&self) -> String {
        match self {
            Self::Equation(guess) => guess.latex(),
            Self::Recurrence(guess) => guess.latex(),
        }
    }

    /// Returns the guessed expression as SageMath and SymPy read it: a rational function of z, or else the side
    /// of the [equation](crate::Equation::sage) or of the [recurrence](Recurrence::sage) that is zero.
    #[doc(alias = "SymPy")]
    pub fn sage(&self) -> String {
        match self {
            Self::Equation(guess) => guess.equation().sage(),
            Self::Recurrence(guess) => guess.sage(),
        }
    }

    /// Returns the name of the form: `rational`, `algebraic` or `recurrence`.
    pub fn form(&self) -> &'static str {
        match self {
            Self::Equation(guess) if guess.is_rational() => "rational",
            Self::Equation(_) => "algebraic",
            Self::Recurrence(_) => "recurrence",
        }
    }

    fn last_n(&self) -> i64 {
        match self {
            Self::Equation(guess) => *guess.checked().end(),
            Self::Recurrence(guess) => *guess.checked().end(),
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
