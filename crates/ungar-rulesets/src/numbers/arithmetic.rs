//! Arithmetic games on one heap.

use std::iter::successors;
use std::ops::ControlFlow::{self, Break, Continue};

use num_integer::gcd;
use ungar_game::{Answer, Error, Known, Limits, Outcome, Ruleset, Solution};
use ungar_internal::{prime_factors, prime_powers};

use super::primes::{divisors, prime_count, totient};
use crate::shortcut::{p_if, proved, solved};

const ONE_LINE: &str = "there is one line of play";
const ONE_MOVE: &str = "one move ends the game";

/// The games of Iannucci and Larsson (arXiv:2101.07608) in which a heap of n ≥ 1 becomes one smaller
/// heap. A heap of 0, in the games that reach it, has no move.
///
/// Saliquant and nontotient follow the abstract of arXiv:2309.01231. The other rules, and whether
/// 0 can be reached, are a reconstruction; each formula is proved here for the rule as stated.
///
/// In the first six games any heap with a move has one that ends the game. That settles the
/// outcome and the remoteness, and makes the heaps of value 1 the P-positions of misère play. In the
/// last two there is only one line of play. Any `u64` is factored in milliseconds.
///
/// # Examples
/// ```
/// use ungar_rulesets::{Arithmetic, Solver};
///
/// assert_eq!(Solver::new(Arithmetic::Maliquot).grundy(&10u64.pow(18))?.value(), 36);
/// assert_eq!(Solver::new(Arithmetic::Totative).grundy(&1_000_003)?.value(), 78_499);
/// # Ok::<(), ungar_rulesets::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Arithmetic {
    /// Move to a proper divisor. This is a Nim heap of prime factors, so the value is their number.
    Maliquot,
    /// Subtract a divisor, perhaps n itself. The value is 1 + the exponent of 2 in n: subtracting a
    /// lower power of 2 gives each lower exponent, and no move keeps the exponent.
    Saliquot,
    /// Move to 0 or to a smaller non-divisor. The value is (1 + the odd part of n)/2: smaller numbers
    /// with the same odd part divide n, and each smaller odd part, perhaps doubled, is an option.
    Maliquant,
    /// Subtract a smaller non-divisor. The value is at most (n − 1)/2, by induction, and is exactly
    /// that for odd n, from which every smaller odd number is an option. Even heaps are searched.
    Saliquant,
    /// Move to a smaller positive number coprime to n. The value is the index of the least prime
    /// factor p (1 for 2, 2 for 3, …), since the smaller primes are options and no multiple of p is.
    /// Finding the index takes time p^(3/4).
    Totative,
    /// Move to a smaller number, perhaps 0, that shares a factor with n. Values are searched.
    Nontotative,
    /// Move from n > 1 to φ(n).
    Totient,
    /// Move from n > 1 to n − φ(n).
    Nontotient,
}

impl Arithmetic {
    /// Returns the heap at which a move can end the game, unless there is only one line of play.
    fn end(self) -> Option<u64> {
        match self {
            Self::Saliquot | Self::Maliquant | Self::Nontotative => Some(0),
            Self::Maliquot | Self::Saliquant | Self::Totative => Some(1),
            Self::Totient | Self::Nontotient => None,
        }
    }

    fn first_option(self, n: u64) -> Option<u64> {
        (self.for_each_option(&n, |&option| Break(option))).break_value()
    }

    /// Returns the name of the argument that gives the remoteness, and the remoteness.
    fn remoteness(self, n: u64) -> (&'static str, u64) {
        let line = successors(self.first_option(n), |&n| self.first_option(n));
        match self.end() {
            Some(_) => (ONE_MOVE, line.take(1).count() as u64),
            None => (ONE_LINE, line.count() as u64),
        }
    }
}

impl Ruleset for Arithmetic {
    type Position = u64;

    fn for_each_option<B>(
        &self,
        &n: &u64,
        mut visit: impl FnMut(&u64) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let non_divisors = (2..n).filter(|&m| !n.is_multiple_of(m));
        let mut visit = |option: u64| visit(&option);
        match self {
            _ if n == 0 => Continue(()),
            Self::Maliquot => divisors(n).into_iter().rev().skip(1).try_for_each(visit),
            Self::Saliquot => divisors(n).into_iter().try_for_each(|d| visit(n - d)),
            Self::Maliquant => non_divisors.rev().chain([0]).try_for_each(visit),
            Self::Saliquant => non_divisors.map(|m| n - m).try_for_each(visit),
            Self::Totative => (1..n).filter(|&m| gcd(m, n) == 1).try_for_each(visit),
            Self::Nontotative => (prime_powers(n).into_iter())
                .flat_map(|(prime, _)| (0..n / prime).rev().map(move |i| i * prime))
                .try_for_each(visit),
            _ if n == 1 => Continue(()),
            Self::Totient => visit(totient(n)),
            Self::Nontotient => visit(n - totient(n)),
        }
    }

    fn check(&self, &n: &u64) -> Result<(), Error> {
        if n == 0 && self.end() != Some(0) {
            return Err(Error::not_a_position(n, "the heap must be at least 1"));
        }
        Ok(())
    }

    fn known_solution(&self, &n: &u64, _: &Limits) -> Known<Solution<u64>> {
        let (name, moves) = self.remoteness(n);
        let target = self.end().or_else(|| self.first_option(n));
        solved(name, target.filter(|_| moves % 2 == 1))
    }

    fn known_outcome(&self, &n: &u64, _: &Limits) -> Known<Answer<Outcome>> {
        let (name, moves) = self.remoteness(n);
        p_if(name, moves % 2 == 0)
    }

    fn known_grundy(&self, &n: &u64, limits: &Limits) -> Known<Answer<u64>> {
        match self {
            Self::Maliquot => proved("number of prime factors", prime_factors(n).len() as u64),
            Self::Saliquot if n > 0 => proved("exponent of 2", u64::from(n.trailing_zeros()) + 1),
            Self::Maliquant if n > 0 => proved("odd part", (n >> n.trailing_zeros()).div_ceil(2)),
            Self::Saliquant if n % 2 == 1 => proved("half an odd heap", n / 2),
            Self::Totative => {
                let least = prime_factors(n).first().copied().unwrap_or(1);
                let index = prime_count(least, limits)?;
                proved("index of the least prime factor", index)
            }
            Self::Totient | Self::Nontotient => proved(ONE_LINE, self.remoteness(n).1 % 2),
            _ => Ok(None),
        }
    }

    fn known_move_to_grundy(&self, &n: &u64, grundy: u64, _: &Limits) -> Known<u64> {
        Ok(match self {
            _ if grundy == 0 => self.end(),
            Self::Maliquot => Some(prime_factors(n).iter().take(grundy as usize).product()),
            Self::Saliquot => Some(n - (1 << (grundy - 1))),
            Self::Maliquant => match 2 * grundy - 1 {
                odd if n.is_multiple_of(odd) => Some(odd << (n.trailing_zeros() + 1)),
                odd => Some(odd),
            },
            Self::Saliquant if n % 2 == 1 => Some(2 * grundy + 1),
            _ => None,
        })
    }

    fn known_misere(&self, &n: &u64, limits: &Limits) -> Known<Answer<Outcome>> {
        if *self == Self::Totative {
            return p_if(ONE_MOVE, n % 2 == 0);
        }
        let value = self.known_grundy(&n, limits)?;
        Ok(value.map(|value| value.map(|value| Outcome::p_if(value == 1))))
    }

    fn known_remoteness(&self, &n: &u64, _: &Limits) -> Known<Answer<u64>> {
        let (name, moves) = self.remoteness(n);
        proved(name, moves)
    }
}
