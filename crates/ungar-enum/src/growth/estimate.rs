//! Numerical estimates of the form K·cⁿ·n!, and how many of their digits have settled.

use std::f64::consts::{LN_2, TAU};
use std::fmt;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::Approximation;

/// The most decimals that are printed of c, and of K.
const RATE_DECIMALS: usize = 10;
const CONSTANT_DECIMALS: usize = 7;

/// A numerical **estimate** a(n) ≈ K·cⁿ·n! for a sequence of avoiders. No error bound is proved.
///
/// It prints only the digits that have settled, and leaves out K if none of its digits have.
///
/// For a [`Sequence`](crate::Sequence), the exponential generating function is 1/ω(z) for a series
/// ω whose coefficients are known exactly, and 1/c is the zero of a truncation of ω, found in
/// floating point. It is not proved that this zero is the only one of least modulus.
///
/// ```
/// let estimate = ungar_enum::Sequence::AvoidB.growth_estimate().unwrap();
/// assert_eq!(estimate.to_string(), "estimate: a(n) ≈ 1.2182450 · 0.9438071773^n · n!");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GrowthEstimate {
    rate: f64,
    constant: f64,
    rate_decimals: usize,
    constant_decimals: Option<usize>,
}

impl GrowthEstimate {
    /// Returns the estimate with these values, which are good to all the decimals that are printed.
    pub(crate) fn new(rate: f64, constant: f64) -> Self {
        Self {
            rate,
            constant,
            rate_decimals: RATE_DECIMALS,
            constant_decimals: Some(CONSTANT_DECIMALS),
        }
    }

    /// Estimates c and K from the last of a(0), a(1), …, by the ratio of terms two apart.
    ///
    /// The estimate from a(n) is compared with those from the last quarter of the terms, and from at
    /// least three. A digit has settled if it would stand through a change four times as large as any
    /// of these, which allows for an error that falls only as 1/n.
    ///
    /// Returns `None` unless two digits of c have settled, and if the last term is n!, since no
    /// pattern has then been met.
    ///
    /// ```
    /// use ungar_enum::{GrowthEstimate, Limits, patterns::Avoiders};
    ///
    /// let terms = "123".parse::<Avoiders>()?.terms_through(30, &Limits::new())?;
    /// assert_eq!(format!("{:.8}", GrowthEstimate::from_terms(&terms).unwrap().rate()), "0.82699334");
    /// assert_eq!(GrowthEstimate::from_terms(&terms[..6]), None);
    /// # Ok::<(), ungar_enum::Error>(())
    /// ```
    pub fn from_terms(terms: &[BigUint]) -> Option<Self> {
        let n = terms.len().checked_sub(1).filter(|&n| n >= 5)?;
        let earlier = n - (n / 4).max(3)..n;
        let ln_share = |n: usize| ln(&terms[n]) - ln_factorial(n as f64);
        if terms[earlier.start - 2..].contains(&BigUint::ZERO) || ln_share(n).abs() < 1e-12 {
            return None;
        }
        let ln_rate = |n: usize| (ln(&terms[n]) - ln(&(&terms[n - 2] * n * (n - 1)))) / 2.0;
        let rate = |n: usize| ln_rate(n).exp();
        let constant = |n: usize| (ln_share(n) - n as f64 * ln_rate(n)).exp();
        let doubt = |value: &dyn Fn(usize) -> f64| {
            let changes = earlier.clone().map(|m| (value(m) - value(n)).abs());
            4.0 * changes.fold(0.0, f64::max)
        };
        // K divides by cⁿ, so it inherits n times the doubt about c.
        let inherited = constant(n) * n as f64 * doubt(&rate) / rate(n);
        let constant_doubt = doubt(&constant).max(inherited);
        Some(Self {
            rate: rate(n),
            constant: constant(n),
            rate_decimals: settled_decimals(rate(n), doubt(&rate), RATE_DECIMALS)?,
            constant_decimals: settled_decimals(constant(n), constant_doubt, CONSTANT_DECIMALS),
        })
    }

    /// Returns the estimate of c, unrounded.
    pub fn rate(&self) -> f64 {
        self.rate
    }

    /// Returns the estimate of c as it prints, with only the digits that have settled.
    pub fn settled_rate(&self) -> f64 {
        rounded(self.rate, self.rate_decimals) / 10f64.powi(self.rate_decimals as i32)
    }

    /// Returns the estimate of K, unrounded.
    pub fn constant(&self) -> f64 {
        self.constant
    }

    /// Returns K·cⁿ·n!. At 0 this is a(0) = 1.
    pub fn approximate(&self, n: u64) -> Approximation {
        Approximation::at(n, |n| {
            self.constant.ln() + n * self.rate.ln() + ln_factorial(n)
        })
    }
}

/// Returns `value` as a whole number of units in the last of so many `decimals`.
fn rounded(value: f64, decimals: usize) -> f64 {
    (value * 10f64.powi(decimals as i32)).round()
}

/// Returns the most decimals to which all numbers within `doubt` of `value` round alike, if that
/// leaves two significant digits.
fn settled_decimals(value: f64, doubt: f64, most: usize) -> Option<usize> {
    let is_settled = |&d: &usize| rounded(value - doubt, d) == rounded(value + doubt, d);
    let decimals = (0..=most).rfind(is_settled)?;
    (value * 10f64.powi(decimals as i32) >= 10.0).then_some(decimals)
}

/// Returns the logarithm of a number that may be too large for an `f64`.
fn ln(x: &BigUint) -> f64 {
    let shift = x.bits().saturating_sub(64);
    (x >> shift).to_f64().unwrap_or(f64::NAN).ln() + shift as f64 * LN_2
}

fn ln_factorial(n: f64) -> f64 {
    if n < 100.0 {
        return (2..=n as u32).map(|k| f64::from(k).ln()).sum();
    }
    // Stirling's series.
    n * (n.ln() - 1.0) + (TAU * n).ln() / 2.0 + 1.0 / (12.0 * n) - 1.0 / (360.0 * n.powi(3))
}

impl fmt::Display for GrowthEstimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rate = format!("{:.*}", self.rate_decimals, self.rate);
        match self.constant_decimals {
            Some(d) => write!(f, "estimate: a(n) ≈ {:.d$} · {rate}^n · n!", self.constant),
            None => write!(f, "estimate: (a(n)/n!)^(1/n) tends to {rate}"),
        }
    }
}
