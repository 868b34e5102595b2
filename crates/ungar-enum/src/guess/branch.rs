//! One solution of an algebraic equation, singled out by its first terms.

use num_bigint::BigInt;
use num_traits::One;
use ungar_limits::Limits;

use crate::error::{Error, at_most};
use crate::series::polynomial::Polynomial;
use crate::series::{Equation, PowerSeries, Rational};

/// From this many terms on, it pays to look for a recurrence instead of solving term by term.
const MANY_TERMS: usize = 1000;

/// A power series y with q(y, z) = 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Branch {
    pub q: Polynomial,
    start: Vec<BigInt>,
}

impl Branch {
    /// `start` must hold the first v + 1 terms, where v is the valuation of ∂q/∂y along y.
    pub fn new(q: Polynomial, start: Vec<BigInt>) -> Self {
        Self { q, start }
    }

    /// Returns the coefficients of y through that of z to the power `last_n`.
    pub fn terms_through(&self, last_n: usize, limits: &Limits) -> Result<Vec<BigInt>, Error> {
        at_most(
            "the number of terms",
            last_n + 1,
            PowerSeries::MAX_PRECISION,
        )?;
        let v = self.start.len() - 1;
        let Some(last) = last_n.checked_sub(v) else {
            return Ok(self.start[..=last_n].to_vec());
        };
        let (rest, constant) = (self.equation_of_rest(), &self.start[v]);
        let by_recurrence = || {
            rest.recurrence(constant.clone(), limits)?
                .terms_through(last, limits)
        };
        let by_solving = || {
            let constant = Rational::from_integer(constant.clone());
            PowerSeries::simple_root(&rest.0, &constant, last + 1, limits)?.to_integers()
        };
        let terms = match last >= MANY_TERMS {
            true => by_recurrence().or_else(|_| by_solving()),
            false => by_solving(),
        };
        match terms {
            Err(Error::NotInteger { n }) => Err(Error::NotInteger { n: n + v as i64 }),
            terms => Ok([&self.start[..v], &terms?].concat()),
        }
    }

    /// Writes y as its first v terms plus zᵛ·w, and returns the equation of w, divided by z²ᵛ.
    /// Its constant term is then a simple root.
    fn equation_of_rest(&self) -> Equation {
        let (q, v) = (&self.q, self.start.len() - 1);
        let head = self.start[..v].iter().cloned().enumerate();
        let y: Polynomial = head
            .map(|(n, a)| (0, n, a))
            .chain([(1, v, BigInt::one())])
            .collect();
        let rows = (0..=q.degree_in_y()).rev();
        let moved = rows.fold(Polynomial::default(), |sum, k| &(&sum * &y) + &q.row(k, 0));
        let divided = moved.terms().map(|(k, j, c)| (k, j - 2 * v, c.clone()));
        Equation(divided.collect())
    }
}
