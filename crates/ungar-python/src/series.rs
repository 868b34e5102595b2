//! Counting sequences, and guessing their formulas.

use std::sync::Arc;

use num_bigint::BigInt;
use pyo3::prelude::*;
use ungar::AnySequence;
use ungar::game::{Census, Method};
use ungar::series::guess::{AnyGuess, guess_equation_of_fractions, guess_fractions, in_order};
use ungar::series::patterns::Avoiders;
use ungar::series::{Error, Rational};
use ungar::sweep::{Layout, Sweep};

use crate::failure::Result;
use crate::integer::Int;
use crate::job::Job;
use crate::lattice::Lattice;

#[pyfunction]
pub fn series(py: Python<'_>, name: String, last_n: usize, job: &Job) -> PyResult<Vec<Int>> {
    job.run(py, move |limits| {
        let terms = name.parse::<AnySequence>()?.terms_through(last_n, limits)?;
        Ok(terms.into_iter().map(|term| Int(term.into())).collect())
    })
}

#[pyfunction]
pub fn avoiders(py: Python<'_>, patterns: String, last_n: usize, job: &Job) -> PyResult<Vec<Int>> {
    job.run(py, move |limits| {
        let terms = patterns
            .parse::<Avoiders>()?
            .terms_through(last_n, limits)?;
        Ok(terms.iter().map(Int::from).collect())
    })
}

/// A numerator and a positive denominator, in lowest terms.
type Fraction = (Int, Int);

fn parts(fraction: Rational) -> Fraction {
    let (above, below) = fraction.into_raw();
    (Int(above), Int(below))
}

pub fn rows(coefficients: Vec<Vec<BigInt>>) -> Vec<Vec<Int>> {
    (coefficients
        .into_iter()
        .map(|row| row.into_iter().map(Int).collect()))
    .collect()
}

/// Returns the first of the indices, and their places in rising order, if they are consecutive.
#[pyfunction]
pub fn consecutive_places(indices: Vec<Int>) -> Result<(i64, Vec<usize>)> {
    Ok(in_order(indices.into_iter().map(|n| n.0).zip(0..))?)
}

/// Writes rows of n, the elements and the Eeta wins as a table.
#[pyfunction]
pub fn count_table(layout: &str, title: &str, rows: Vec<(u64, Int, Int)>) -> Result<String> {
    let row = |(n, all, eeta): (u64, Int, Int)| {
        (
            n,
            Census::new(all.0.into_parts().1, eeta.0.into_parts().1, Method::Search),
        )
    };
    Ok(layout
        .parse::<Layout>()?
        .table(title, &Vec::from_iter(rows.into_iter().map(row))))
}

/// Returns the lattice that a template names for `n`.
#[pyfunction]
pub fn swept(py: Python<'_>, template: String, n: u64, job: &Job) -> PyResult<Option<Lattice>> {
    job.quickly(py, move |limits| {
        let lattice = Sweep::new(&template, n..=n)?
            .lattices(limits)
            .next()
            .transpose()?;
        Ok(lattice.map(|(_, lattice)| Lattice::uncut(lattice, true)))
    })
}

#[pyclass(frozen, module = "ungar._core")]
#[derive(Debug)]
pub struct Guess {
    guess: Arc<AnyGuess>,
    given: Arc<[Rational]>,
}

#[pymethods]
impl Guess {
    #[staticmethod]
    fn fit(
        py: Python<'_>,
        terms: Vec<Fraction>,
        first_n: i64,
        algebraic: bool,
        job: &Job,
    ) -> PyResult<Option<Self>> {
        job.run(py, move |limits| {
            let terms = Vec::from_iter(
                terms
                    .into_iter()
                    .map(|(above, below)| Rational::new_raw(above.0, below.0)),
            );
            let guess = match algebraic {
                true => {
                    guess_equation_of_fractions(first_n, &terms, limits).map(AnyGuess::Equation)
                }
                false => guess_fractions(first_n, &terms, limits),
            };
            let guess = match guess {
                Err(Error::NoGuess { .. } | Error::NoEquation { .. }) => return Ok(None),
                guess => Arc::new(guess?),
            };
            Ok(Some(Self {
                guess,
                given: terms.into(),
            }))
        })
    }

    /// Returns the guess as text, the name of its form, its LaTeX and its expression.
    fn texts(&self) -> (String, &'static str, String, String) {
        let guess = &self.guess;
        (guess.to_string(), guess.form(), guess.latex(), guess.sage())
    }

    fn spare_equations(&self) -> usize {
        self.guess.spare_equations()
    }

    fn coefficients(&self) -> Vec<Vec<Int>> {
        rows(self.guess.coefficients())
    }

    fn next_terms(&self, py: Python<'_>, count: usize, job: &Job) -> PyResult<Vec<Fraction>> {
        let (guess, given) = (self.guess.clone(), self.given.clone());
        job.run(py, move |limits| {
            let next = guess.next_like(&given, count, limits)?;
            Ok(next.into_iter().map(parts).collect())
        })
    }

    fn growth_rate(&self, py: Python<'_>, job: &Job) -> PyResult<Option<f64>> {
        let guess = self.guess.clone();
        job.run(py, move |limits| match &*guess {
            AnyGuess::Equation(guess) => Ok(guess.growth_rate(limits)?),
            _ => Ok(None),
        })
    }

    fn quasi_polynomial(&self, py: Python<'_>, job: &Job) -> PyResult<Option<Quasi>> {
        let guess = self.guess.clone();
        job.run(py, move |limits| {
            let AnyGuess::Equation(guess) = &*guess else {
                return Ok(None);
            };
            Ok(guess.quasi_polynomial(limits)?.map(|formula| {
                let classes = formula
                    .coefficients()
                    .into_iter()
                    .map(|p| p.into_iter().map(parts).collect());
                (
                    formula.to_string(),
                    formula.holds_from(),
                    formula.latex(),
                    formula.sage(),
                    classes.collect(),
                )
            }))
        })
    }
}

/// The text of a quasi-polynomial, its first n, its LaTeX, its expression and its coefficients.
type Quasi = (String, i64, String, String, Vec<Vec<Fraction>>);
