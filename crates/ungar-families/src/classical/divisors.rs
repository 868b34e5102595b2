//! Lattices of divisors.

use std::ops::ControlFlow;

use num_integer::Integer;
use ungar_game::{
    Answer, Census, Distribution, Known, Limits, Method, Outcome, Solution, Statistic, Theory,
};
use ungar_internal::prime_factors;
use ungar_lattice::{Finite, Joins, MeetSemilattice, Poset};

use crate::Error;
use crate::checks::in_range;
use crate::text::Reader;

/// The divisors of n, ordered by divisibility.
///
/// A move divides by any distinct primes. This is a product of chains, one for each prime, so by
/// Lemma 2.2 the Eeta wins are the perfect squares, and the only winning move divides by the
/// primes whose exponents are odd. Eeta stalls best by removing one prime at a time, which gives
/// the remoteness. Grundy values and misère outcomes are found by search.
///
/// ```
/// use ungar_families::Divisors;
///
/// let divisors = Divisors::new(360)?;
/// assert_eq!(ungar_game::solve(&divisors, &360)?.winning_move(), Some(&36));
/// assert_eq!(ungar_game::census(&divisors)?.to_string(), "4 Eeta wins among 24 elements");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Divisors {
    n: u64,
    primes: Vec<u64>,
}

impl Divisors {
    /// Returns the lattice of divisors of `n`, which it factors in about n^(1/4) steps.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if `n` is 0.
    pub fn new(n: u64) -> Result<Self, Error> {
        in_range("the top of a lattice of divisors", n, 1..=u64::MAX)?;
        let mut primes = prime_factors(n);
        primes.dedup();
        Ok(Self { n, primes })
    }

    /// Returns n.
    pub fn n(&self) -> u64 {
        self.n
    }

    /// Reads an element: a divisor of n.
    ///
    /// # Errors
    /// [`Error::Unexpected`] or [`Error::NotADivisor`].
    pub fn parse_element(&self, text: &str) -> Result<u64, Error> {
        let (number, top) = (Reader::whole(text, Reader::number)?, self.n);
        if !self.contains(&number) {
            return Err(Error::NotADivisor { number, top });
        }
        Ok(number)
    }

    fn primes_of(&self, x: u64) -> impl Iterator<Item = u64> {
        self.primes
            .iter()
            .copied()
            .filter(move |&p| x.is_multiple_of(p))
    }

    /// Lists the primes of `x` with their exponents.
    fn factorisation(&self, x: u64) -> impl Iterator<Item = (u64, u64)> {
        self.primes_of(x).map(move |p| {
            let powers = std::iter::successors(Some(p), |power| power.checked_mul(p));
            (
                p,
                powers.take_while(|&power| x.is_multiple_of(power)).count() as u64,
            )
        })
    }

    /// Lists the primes whose exponent in `x` is odd.
    fn odd_primes(&self, x: u64) -> impl Iterator<Item = u64> {
        self.factorisation(x)
            .filter_map(|(p, exponent)| exponent.is_odd().then_some(p))
    }
}

impl Poset for Divisors {
    type Element = u64;

    fn contains(&self, x: &u64) -> bool {
        self.n.is_multiple_of(*x)
    }

    fn leq(&self, x: &u64, y: &u64) -> bool {
        u64::is_multiple_of(*y, *x)
    }

    fn for_each_lower_cover<B>(
        &self,
        x: &u64,
        mut visit: impl FnMut(&u64) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.primes_of(*x).try_for_each(|p| visit(&(x / p)))
    }
}

impl MeetSemilattice for Divisors {
    fn bottom(&self) -> u64 {
        1
    }

    fn meet(&self, x: &u64, y: &u64) -> u64 {
        x.gcd(y)
    }

    fn for_each_ungar_move<B>(
        &self,
        x: &u64,
        mut visit: impl FnMut(&u64) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        // No 64-bit number has more than 15 primes, so this list stays short.
        let mut moves = vec![*x];
        for p in self.primes_of(*x) {
            for earlier in 0..moves.len() {
                let y = moves[earlier] / p;
                visit(&y)?;
                moves.push(y);
            }
        }
        ControlFlow::Continue(())
    }
}

impl Joins for Divisors {
    fn join(&self, x: &u64, y: &u64) -> Option<u64> {
        x.checked_div(x.gcd(y))?.checked_mul(*y)
    }

    fn for_each_upper_cover<B>(
        &self,
        x: &u64,
        mut visit: impl FnMut(&u64) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let multiples = self.primes.iter().filter_map(|p| p.checked_mul(*x));
        multiples
            .filter(|y| self.contains(y))
            .try_for_each(|y| visit(&y))
    }
}

impl Finite for Divisors {
    fn maximal_elements(&self) -> Vec<u64> {
        vec![self.n]
    }

    fn size_at_least(&self) -> u64 {
        self.factorisation(self.n)
            .map(|(_, exponent)| exponent + 1)
            .product()
    }
}

impl Theory for Divisors {
    fn known_solution(&self, x: &u64, _: &Limits) -> Known<Solution<u64>> {
        let square = x / self.odd_primes(*x).product::<u64>();
        let target = (square != *x).then_some(square);
        Ok(Some(Solution::new(target, Method::Product)))
    }

    fn known_outcome(&self, x: &u64, _: &Limits) -> Known<Answer<Outcome>> {
        let outcome = Outcome::p_if(self.odd_primes(*x).next().is_none());
        Ok(Some(Answer::new(outcome, Method::Product)))
    }

    fn known_remoteness(&self, x: &u64, _: &Limits) -> Known<Answer<u64>> {
        // Every move removes one prime, except a first move that makes a square.
        let primes: u64 = self.factorisation(*x).map(|(_, exponent)| exponent).sum();
        let saved = self.odd_primes(*x).skip(1).count() as u64;
        Ok(Some(Answer::new(primes - saved, Method::Product)))
    }

    fn known_census(
        &self,
        top: Option<&Self::Element>,
        by: Option<Statistic>,
        _: &Limits,
    ) -> Known<Distribution> {
        let exponents = || {
            self.factorisation(*top.unwrap_or(&self.n))
                .map(|(_, exponent)| exponent)
        };
        let elements: u64 = exponents().map(|exponent| exponent + 1).product();
        let squares: u64 = exponents().map(|exponent| exponent / 2 + 1).product();
        Ok(by
            .is_none()
            .then(|| Census::new(elements, squares, Method::Product).into()))
    }
}
