//! Permutations that consecutively avoid 1324, or all of B, by the cluster method.
//!
//! An occurrence of a pattern of B is a decreasing run of at least two letters, with a letter
//! below all of it just before and a letter above all of it just after. Two occurrences share at
//! most two letters.
//!
//! - Occurrences that share two letters have adjacent runs, with rising least letters and rising
//!   greatest letters. Call a maximal string of these a *link*. Its first letter is its least and
//!   its last is its greatest. Read the others by value: each opens a run, closes the oldest open
//!   run, or falls inside any one of the open runs. So links are weighted Motzkin paths.
//! - Links that share one letter are stacked, each above the one before, in just one way.
//!
//! Give each occurrence the weight −1. If L(x) counts links by their letters after the first, then
//! x/(1 − L(x)) = Σ rₙxⁿ counts clusters, with the lone letter. By inclusion and exclusion (Goulden
//! and Jackson) the avoiders have the exponential generating function 1/(1 − Σ rₙzⁿ/n!).

use num_bigint::BigInt;
use num_traits::{One, ToPrimitive};
use ungar_limits::{LimitError, Limits, Meter};

use crate::series::power_series::convolution;
use crate::{growth::GrowthEstimate, size};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Patterns {
    Only1324,
    AllOfB,
}

/// Counts the avoiders in S₀, S₁, …, S_`last_n`.
pub(crate) fn count(
    patterns: Patterns,
    last_n: usize,
    limits: &Limits,
) -> Result<Vec<BigInt>, LimitError> {
    let clusters = clusters(patterns, last_n, limits)?;
    let mut counts = vec![BigInt::one()];
    let mut meter = Meter::new(limits);
    for n in 1..=last_n {
        meter.check_in(size::terms(n, last_n))?;
        // Choose the first cluster, of k letters, and which values it has.
        let (mut choices, mut count) = (BigInt::one(), BigInt::ZERO);
        for k in 1..=n {
            choices = choices * (n + 1 - k) / k;
            count += &choices * &clusters[k] * &counts[n - k];
        }
        meter.charge(2 * size::bytes(count.bits()));
        counts.push(count);
    }
    Ok(counts)
}

/// Returns r₀, r₁, …, at least as far as r_`last_n`.
fn clusters(patterns: Patterns, last_n: usize, limits: &Limits) -> Result<Vec<BigInt>, LimitError> {
    // The weights of the paths so far, by their number of open runs.
    let mut paths = vec![BigInt::one()];
    // The coefficients of L(x). The empty path is not a link.
    let mut links = vec![BigInt::ZERO; 2];
    let mut clusters = vec![BigInt::ZERO, BigInt::one()];
    for n in 2..=last_n {
        limits.check(3 * n as u64 * size::bytes(paths[0].bits() / 2))?;
        let mut longer = vec![BigInt::ZERO; paths.len() + 1];
        for (open, weight) in paths.iter().enumerate() {
            longer[open + 1] -= weight;
            if open > 0 {
                longer[open - 1] += weight;
            }
            if patterns == Patterns::AllOfB {
                longer[open] += weight * open;
            }
        }
        paths = longer;
        links.push(paths[0].clone());
        clusters.push(convolution(&links[1..n], &clusters[1..n]));
    }
    Ok(clusters)
}

/// Estimates the growth from the least positive zero of ω(z) = 1 − Σ rₙzⁿ/n!, which is near 1.
pub(crate) fn growth_estimate(patterns: Patterns) -> GrowthEstimate {
    // By then rₙ/n! is far below the precision of an `f64`.
    const TERMS: usize = 80;
    let clusters = clusters(patterns, TERMS, &Limits::new()).expect("the job is tiny");
    let mut z = 1.0;
    let mut slope = 0.0;
    for _ in 0..20 {
        let (mut omega, mut power_over_factorial) = (1.0, 1.0);
        slope = 0.0;
        for (n, r) in clusters.iter().enumerate().skip(1) {
            let r = r.to_f64().unwrap_or(f64::NAN);
            slope -= r * power_over_factorial;
            power_over_factorial *= z / n as f64;
            omega -= r * power_over_factorial;
        }
        z -= omega / slope;
    }
    GrowthEstimate::new(1.0 / z, -1.0 / (z * slope))
}
