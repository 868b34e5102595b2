//! Fitting a recurrence to the terms of a sequence.
//!
//! The unknowns are the coefficients of the polynomials p₀, p₁, …, and each n gives one linear
//! equation in them. So a recurrence is a dependency among the columns nᵏ·a(n − i).

use num_bigint::BigInt;
use num_traits::{Signed, Zero};
use ungar_limits::{LimitError, Limits};

use super::dependency::{first_dependency, reduce};
use super::recurrence::{Recurrence, combine, evaluate};

const MAX_DEGREE: usize = 16;
const MAX_UNKNOWNS: usize = 256;
/// The equations that a fit must satisfy beyond those that determine it.
pub(crate) const MIN_SPARE: usize = 3;
/// The most equations beyond the unknowns that enter the linear algebra. The others are checked.
const MAX_EXTRA_ROWS: usize = 64;

/// Returns the simplest relation that `terms` support. The caller must prove it or call it a guess.
pub(crate) fn fit(
    first_n: i64,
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
    first_n: i64,
    terms: &[BigInt],
    degree: usize,
    max_unknowns: usize,
    limits: &Limits,
) -> Result<Option<Recurrence>, LimitError> {
    // With s polynomials there are s·width − 1 free unknowns and len − s + 1 equations.
    let width = degree + 1;
    let affordable = (terms.len() + 2).saturating_sub(MIN_SPARE) / (width + 1);
    let shifts = affordable.min(max_unknowns / width);
    if shifts == 0 {
        return Ok(None);
    }
    // The last equations are used, because the first may be exceptions.
    let height = (terms.len() + 1 - affordable).min(shifts * width + MAX_EXTRA_ROWS);
    let rows = terms.len() - height..terms.len();

    let index = |row: usize| first_n + row as i64;
    let columns_modulo = |p: u64| {
        let used = &terms[rows.start + 1 - shifts..];
        let residues: Vec<u64> = used.iter().map(|term| reduce(term, p)).collect();
        let times_n = |column: &Vec<u64>| {
            let entries = column
                .iter()
                .zip(index(rows.start).rem_euclid(p as i64) as u64..);
            Some(entries.map(|(x, n)| x * n % p).collect())
        };
        let shifted = residues.windows(height).rev();
        let powers = |column: &[u64]| std::iter::successors(Some(column.to_vec()), times_n);
        shifted.flat_map(|c| powers(c).take(width)).collect()
    };
    let holds = |polynomials: &[Vec<BigInt>], row: usize| {
        combine(polynomials, index(row), terms[..=row].iter().rev()).is_zero()
    };
    let is_dependency = |flat: &[BigInt]| {
        let polynomials = split(flat, width);
        rows.clone().all(|row| holds(&polynomials, row))
    };
    let flat = first_dependency(columns_modulo, is_dependency, limits)?.unwrap_or_default();

    // If p₀ is zero, the relation leaves out a(n): it holds for all the terms but the last.
    let Some(leading) = flat.iter().take(width).rfind(|c| !c.is_zero()) else {
        return Ok(None);
    };
    let signed: Vec<BigInt> = flat.iter().map(|c| c * leading.signum()).collect();
    let coefficients = split(&signed, width);
    // A factor n − k in every polynomial would excuse any value of a(k).
    let is_vacuous = |row| (coefficients.iter()).all(|p| evaluate(p, index(row)).is_zero());
    if rows.clone().any(is_vacuous) {
        return Ok(None);
    }
    let earlier = (coefficients.len() - 1..rows.start).rev();
    let also_hold = earlier.take_while(|&row| !is_vacuous(row) && holds(&coefficients, row));
    let found = Recurrence {
        holds_from: rows.start - also_hold.count(),
        coefficients,
        first_n,
        known: terms.to_vec(),
    };
    Ok((spare_equations(&found) >= MIN_SPARE).then_some(found))
}

/// Cuts `flat` into polynomials of `width` coefficients, and drops the powers that none uses.
fn split(flat: &[BigInt], width: usize) -> Vec<Vec<BigInt>> {
    let used = (0..flat.len()).filter(|&i| !flat[i].is_zero());
    let degree = used.map(|i| i % width).max().unwrap_or(0);
    let padded = |p: &[BigInt], k| p.get(k).cloned().unwrap_or_default();
    let polynomial = |p| (0..=degree).map(|k| padded(p, k)).collect();
    flat.chunks(width).map(polynomial).collect()
}

/// Returns how many more equations hold than it took to determine the coefficients.
pub(crate) fn spare_equations(relation: &Recurrence) -> usize {
    let is_used = |&shift: &usize| relation.coefficients[shift].iter().any(|c| !c.is_zero());
    let shifts: Vec<usize> = (0..=relation.order()).filter(is_used).collect();
    let free_unknowns = shifts.len() * (relation.degree() + 1) - 1;
    // Zeros are evidence for a(n) = 0, and for nothing else.
    let is_evidence = |&row: &usize| {
        free_unknowns == 0 || shifts.iter().any(|i| !relation.known[row - i].is_zero())
    };
    let rows = relation.holds_from..relation.known.len();
    let evidence = rows.filter(is_evidence).count();
    evidence.saturating_sub(free_unknowns)
}
