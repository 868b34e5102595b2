//! Fitting a recurrence to the terms of a sequence.

use std::fmt;

use num_bigint::BigInt;
use num_traits::{Signed, Zero};
use ungar_limits::{LimitError, Limits};

use crate::error::{Error, at_most};
use crate::kernel::{first_dependency, reduce};
use crate::recurrence::{Recurrence, combine, evaluate};

const MAX_DEGREE: usize = 16;
const MAX_UNKNOWNS: usize = 256;
/// The equations that a fit must satisfy beyond those that determine it.
const MIN_SPARE: usize = 3;
/// The most equations beyond the unknowns that enter the linear algebra. The others are checked.
const MAX_EXTRA_ROWS: usize = 64;

/// Guesses a linear recurrence from `terms`, which are a(`first_n`), a(`first_n` + 1), ….
///
/// Constant coefficients are preferred. Failing those, it takes the relation with polynomial
/// coefficients that has the fewest unknowns, (order + 1)·(degree + 1). It looks as far as 256
/// unknowns, degree 16 and coefficients of 500 digits, which bounds its time. The relation must
/// hold exactly, through the last term, for at least three more values of n than it takes to
/// determine it; the first terms may be exceptions.
///
/// # Errors
/// [`Error::NoRecurrence`] if none is found; [`Error::TooLarge`] if `first_n` or the number of
/// terms exceeds [`Recurrence::MAX_N`].
///
/// # Examples
/// ```
/// let terms: Vec<u64> = vec![1, 2, 5, 14, 42, 132, 429, 1430, 4862]; // n = 1 to 9
/// let guess = ungar_enum::guess_recurrence(1, &terms)?;
/// assert_eq!(
///     guess.to_string(),
///     "guess, not proved: (n + 1) a(n) = (4n - 2) a(n-1) for n ≥ 2 \
///      (checked to n = 9; 5 equations to spare)"
/// );
/// assert_eq!(guess.predict(10, &ungar_enum::Limits::new())?, 16796.into());
/// # Ok::<(), ungar_enum::Error>(())
/// ```
pub fn guess_recurrence<T: Clone + Into<BigInt>>(
    first_n: usize,
    terms: &[T],
) -> Result<Guess, Error> {
    at_most("the first index", first_n, Recurrence::MAX_N)?;
    at_most("the number of terms", terms.len(), Recurrence::MAX_N)?;
    let terms: Vec<BigInt> = terms.iter().cloned().map(Into::into).collect();
    let found = fit(first_n, &terms, &Limits::new())?;
    let terms = terms.len();
    found.map(Guess).ok_or(Error::NoRecurrence { terms })
}

/// A relation p₀(n)·a(n) + … + pᵣ(n)·a(n − r) = 0 that fits some terms, and is **not proved**
/// for any others. It comes from [`guess_recurrence`], and prints as a guess.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Guess(Recurrence);

impl Guess {
    /// Returns r, the number of earlier terms that the relation reaches back.
    pub fn order(&self) -> usize {
        self.0.order()
    }

    /// Returns the greatest degree of the polynomials pᵢ; 0 means constant coefficients.
    pub fn degree(&self) -> usize {
        self.0.degree()
    }

    /// Returns the polynomials: entry `[i][k]` is the coefficient of nᵏ in pᵢ.
    pub fn coefficients(&self) -> &[Vec<BigInt>] {
        self.0.coefficients()
    }

    /// Returns the values of n for which the relation was checked.
    pub fn checked(&self) -> std::ops::RangeInclusive<usize> {
        self.0.holds_from..=self.0.first_n + self.0.known.len() - 1
    }

    /// Returns the weight of the evidence: how many more equations hold than it took to
    /// determine the coefficients. Equations whose terms are all zero do not count.
    pub fn spare_equations(&self) -> usize {
        spare_equations(&self.0)
    }

    /// Returns what a(`n`) is if the guess is right.
    ///
    /// # Errors
    /// As for [`Recurrence::term`]. For a sequence of integers, [`Error::NotInteger`] refutes the
    /// guess.
    pub fn predict(&self, n: usize, limits: &Limits) -> Result<BigInt, Error> {
        self.0.term(n, limits)
    }
}

impl fmt::Display for Guess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "guess, not proved: {} (checked to n = {}; {} equations to spare)",
            self.0,
            self.checked().end(),
            self.spare_equations()
        )
    }
}

/// Returns the simplest relation that `terms` support. The caller must prove it or call it a guess.
pub(crate) fn fit(
    first_n: usize,
    terms: &[BigInt],
    limits: &Limits,
) -> Result<Option<Recurrence>, LimitError> {
    let mut best = None;
    let mut max_unknowns = MAX_UNKNOWNS;
    for degree in 0..=MAX_DEGREE {
        if let Some(found) = fit_degree(first_n, terms, degree, max_unknowns, limits)? {
            max_unknowns = (found.order() + 1) * (degree + 1) - 1;
            best = Some(found);
            if degree == 0 {
                break;
            }
        }
    }
    Ok(best)
}

/// Returns the relation of least order with polynomials of this degree.
fn fit_degree(
    first_n: usize,
    terms: &[BigInt],
    degree: usize,
    max_unknowns: usize,
    limits: &Limits,
) -> Result<Option<Recurrence>, LimitError> {
    // With s shifts there are s·width − 1 free unknowns and len − s + 1 equations.
    let width = degree + 1;
    let affordable = (terms.len() + 2).saturating_sub(MIN_SPARE) / (width + 1);
    let shifts = affordable.min(max_unknowns / width);
    if shifts == 0 {
        return Ok(None);
    }
    // The last equations are used, because the first may be exceptions.
    let height = (terms.len() + 1 - affordable).min(shifts * width + MAX_EXTRA_ROWS);
    let rows = terms.len() - height..terms.len();

    let columns_modulo = |p: u64| {
        let used = &terms[rows.start + 1 - shifts..];
        let residues: Vec<u64> = used.iter().map(|term| reduce(term, p)).collect();
        let times_n = |column: &Vec<u64>| {
            let entries = column.iter().zip(rows.clone());
            Some(
                entries
                    .map(|(x, row)| x * (first_n + row) as u64 % p)
                    .collect(),
            )
        };
        let shifted = residues.windows(height).rev();
        let powers = |column: &[u64]| std::iter::successors(Some(column.to_vec()), times_n);
        shifted.flat_map(|c| powers(c).take(width)).collect()
    };
    let polynomials = |flat: &[BigInt]| -> Vec<Vec<BigInt>> {
        let mut polynomials: Vec<_> = flat.chunks(width).map(<[_]>::to_vec).collect();
        for p in &mut polynomials {
            p.resize(width, BigInt::ZERO);
        }
        polynomials
    };
    let holds = |polynomials: &[Vec<BigInt>], row: usize| {
        combine(polynomials, first_n + row, terms[..=row].iter().rev()).is_zero()
    };
    let is_dependency = |flat: &[BigInt]| {
        let polynomials = polynomials(flat);
        rows.clone().all(|row| holds(&polynomials, row))
    };
    let Some(flat) = first_dependency(columns_modulo, is_dependency, limits)? else {
        return Ok(None);
    };

    // A relation that leaves out a(n) was broken by the last term.
    let Some(leading) = flat.iter().take(width).rfind(|c| !c.is_zero()) else {
        return Ok(None);
    };
    let signed: Vec<BigInt> = flat.iter().map(|c| c * leading.signum()).collect();
    let mut coefficients = polynomials(&signed);
    while coefficients
        .iter()
        .all(|p| p.last().is_some_and(Zero::is_zero))
    {
        coefficients.iter_mut().for_each(|p| drop(p.pop()));
    }
    // A factor n − k in every polynomial would excuse any value of a(k).
    let says_something = |row: usize| {
        coefficients
            .iter()
            .any(|p| !evaluate(p, first_n + row).is_zero())
    };
    if !rows.clone().all(says_something) {
        return Ok(None);
    }
    let earlier = (coefficients.len() - 1..rows.start).rev();
    let also_hold = earlier
        .take_while(|&row| says_something(row) && holds(&coefficients, row))
        .count();
    let found = Recurrence {
        coefficients,
        holds_from: first_n + rows.start - also_hold,
        first_n,
        known: terms.to_vec(),
    };
    Ok((spare_equations(&found) >= MIN_SPARE).then_some(found))
}

fn spare_equations(relation: &Recurrence) -> usize {
    let is_used = |&shift: &usize| relation.coefficients[shift].iter().any(|c| !c.is_zero());
    let shifts: Vec<usize> = (0..=relation.order()).filter(is_used).collect();
    let free_unknowns = shifts.len() * (relation.degree() + 1) - 1;
    // Zeros are evidence for a(n) = 0, and for nothing else.
    let is_evidence = |&row: &usize| {
        free_unknowns == 0 || shifts.iter().any(|i| !relation.known[row - i].is_zero())
    };
    let rows = relation.holds_from - relation.first_n..relation.known.len();
    rows.filter(is_evidence)
        .count()
        .saturating_sub(free_unknowns)
}
