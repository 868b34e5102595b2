//! The first linear dependency among the columns of an integer matrix, by working modulo primes.
//! The Chinese remainder theorem joins the answers, until they can be read as small fractions.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, ToPrimitive};
use ungar_internal::is_prime;
use ungar_limits::{LimitError, Limits};

/// Enough for a dependency whose entries have 500 digits.
const MAX_PRIMES: usize = 128;

/// Returns coprime integers x₀, …, xₖ, for the least k possible, that combine the first k + 1
/// columns to zero.
///
/// `columns_modulo(p)` gives the matrix modulo a prime below 2³¹, and `is_dependency` is the
/// exact test, which any answer has passed.
pub(crate) fn first_dependency(
    columns_modulo: impl Fn(u64) -> Vec<Vec<u64>>,
    is_dependency: impl Fn(&[BigInt]) -> bool,
    limits: &Limits,
) -> Result<Option<Vec<BigInt>>, LimitError> {
    let mut residues: Vec<BigInt> = Vec::new();
    let mut modulus = BigInt::one();
    for p in primes().take(MAX_PRIMES) {
        limits.check(0)?;
        let Some(dependency) = first_dependency_modulo(columns_modulo(p), p) else {
            break;
        };
        // Columns that are independent may be dependent modulo p, so the longest answer is right.
        if dependency.len() < residues.len() {
            continue;
        }
        if dependency.len() > residues.len() {
            residues = vec![BigInt::ZERO; dependency.len()];
            modulus = BigInt::one();
        }
        let scale = inverse(reduce(&modulus, p), p);
        for (x, wanted) in residues.iter_mut().zip(dependency) {
            *x += &modulus * ((wanted + p - reduce(x, p)) * scale % p);
        }
        modulus *= p;
        if let Some(found) = clear_denominators(&residues, &modulus).filter(|x| is_dependency(x)) {
            return Ok(Some(found));
        }
    }
    Ok(None)
}

/// Returns `x` modulo `p`.
pub(crate) fn reduce(x: &BigInt, p: u64) -> u64 {
    (x % p).to_i64().unwrap_or_default().rem_euclid(p as i64) as u64
}

/// Lists the primes below 2³¹, downwards.
fn primes() -> impl Iterator<Item = u64> {
    (1 << 30..1 << 31).rev().filter(|&p| is_prime(p))
}

fn inverse(x: u64, p: u64) -> u64 {
    let p = p as i64;
    (x as i64).extended_gcd(&p).x.rem_euclid(p) as u64
}

/// Returns the first dependency, scaled so that its last entry is 1.
fn first_dependency_modulo(columns: Vec<Vec<u64>>, p: u64) -> Option<Vec<u64>> {
    // Reduced columns with their pivot rows. Below the matrix's rows, each records how it was
    // combined from the original columns.
    let mut basis: Vec<(usize, Vec<u64>)> = Vec::new();
    for mut column in columns {
        let height = column.len();
        column.resize(height + basis.len(), 0);
        column.push(1);
        for (pivot, earlier) in &basis {
            let factor = p - column[*pivot];
            for (x, y) in column.iter_mut().zip(earlier).skip(*pivot) {
                *x = (*x + factor * y) % p;
            }
        }
        let Some(pivot) = column[..height].iter().position(|&x| x != 0) else {
            return Some(column.split_off(height));
        };
        let scale = inverse(column[pivot], p);
        column.iter_mut().for_each(|x| *x = *x * scale % p);
        basis.push((pivot, column));
    }
    None
}

/// Reads each residue as a small fraction, and returns the fractions over a common denominator,
/// or `None` if the modulus is too small for that.
fn clear_denominators(residues: &[BigInt], modulus: &BigInt) -> Option<Vec<BigInt>> {
    let bound = (modulus / 2u8).sqrt();
    let mut denominator = BigInt::one();
    let mut integers: Vec<BigInt> = Vec::new();
    for residue in residues {
        // Euclid's algorithm, stopped halfway: `above` ≡ `below` · residue · denominator.
        let (mut previous, mut above) =
            (modulus.clone(), (residue * &denominator).mod_floor(modulus));
        let (mut previous_below, mut below) = (BigInt::ZERO, BigInt::one());
        while above > bound {
            let (quotient, remainder) = previous.div_rem(&above);
            previous = std::mem::replace(&mut above, remainder);
            let next = previous_below - quotient * &below;
            previous_below = std::mem::replace(&mut below, next);
        }
        denominator *= &below;
        if denominator.magnitude() > modulus.magnitude() {
            return None;
        }
        integers.iter_mut().for_each(|x| *x *= &below);
        integers.push(above);
    }
    let common = integers.iter().fold(BigInt::ZERO, |gcd, x| gcd.gcd(x));
    integers.iter().map(|x| x.checked_div(&common)).collect()
}
