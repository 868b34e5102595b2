//! Asymptotic formulas, and their values.

use std::f64::consts::{LN_10, PI};
use std::fmt;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::series::{Equation, polynomial::Polynomial};

/// The proved formula a(n) ∼ γ/√π · n^(−3/2) · ρⁿ of Theorem 1.10, or that of Theorem 1.9,
/// which has ρⁿ⁺¹ in place of ρⁿ.
///
/// The constants are computed from the sequence's equation Q(y, z) = 0, to about 15 digits:
/// 1/ρ is the z at which its solution reaches a point with ∂Q/∂y = 0.
///
/// ```
/// let tamari = ungar_enum::Sequence::Tamari.asymptotics().unwrap();
/// assert!((tamari.rho() - 2.905106458280586).abs() < 1e-13);
/// assert!((tamari.gamma() - 1.042398182481360).abs() < 1e-13);
/// assert_eq!(format!("{:.2}", tamari.approximate(40)), "7.81e15"); // a(40) is 7.60e15
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Asymptotics {
    rho: f64,
    gamma: f64,
    exponent_offset: i32,
}

impl Asymptotics {
    /// Finds the square-root singularity by Newton's method, from where `first_terms` suggest.
    pub(crate) fn new(equation: &Equation, first_terms: &[BigInt], exponent_offset: i32) -> Self {
        let q = &equation.0;
        let (q_y, q_z) = (q.derivative_in_y(), q.derivative_in_z());
        let (q_yy, q_yz) = (q_y.derivative_in_y(), q_y.derivative_in_z());

        let terms: Vec<f64> = first_terms.iter().map(to_float).collect();
        let n = terms.len() - 1;
        let mut z = terms[n - 1] / terms[n] * (1.0 - 1.5 / n as f64);
        let mut y = terms.iter().rev().fold(0.0, |sum, a| sum * z + a);
        for _ in 0..50 {
            let [f, f_y, f_z, f_yy, f_yz] = [q, &q_y, &q_z, &q_yy, &q_yz].map(|p| value(p, y, z));
            let determinant = f_y * f_yz - f_z * f_yy;
            y -= (f * f_yz - f_z * f_y) / determinant;
            z -= (f_y * f_y - f * f_yy) / determinant;
        }
        // Near there y(t) ≈ y − 2γ·√(1 − t/z).
        let gamma = (z * value(&q_z, y, z) / (2.0 * value(&q_yy, y, z))).sqrt();
        Self {
            rho: 1.0 / z,
            gamma: gamma * z.powi(exponent_offset),
            exponent_offset,
        }
    }

    /// Returns the growth rate ρ.
    #[doc(alias = "ρ")]
    pub fn rho(&self) -> f64 {
        self.rho
    }

    /// Returns the constant γ, as the paper defines it.
    #[doc(alias = "γ")]
    pub fn gamma(&self) -> f64 {
        self.gamma
    }

    /// Returns the formula's value at `n`, which exceeds a(n) by about 1.1/n of it for Tamari
    /// lattices and 2.6/n for type A. At 0, where the formula has no value, this is a(0) = 1.
    pub fn approximate(&self, n: u64) -> Approximation {
        Approximation::at(n, |n| {
            let exponent = n + f64::from(self.exponent_offset);
            (self.gamma / PI.sqrt()).ln() - 1.5 * n.ln() + exponent * self.rho.ln()
        })
    }
}

fn to_float(x: &BigInt) -> f64 {
    x.to_f64().unwrap_or(f64::NAN)
}

fn value(p: &Polynomial, y: f64, z: f64) -> f64 {
    let monomial = |(k, j, c)| to_float(c) * y.powi(k as i32) * z.powi(j as i32);
    p.terms().map(monomial).sum()
}

impl fmt::Display for Asymptotics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.exponent_offset {
            0 => write!(f, "a(n) ~ γ/√π · n^(-3/2) · ρ^n")?,
            offset => write!(f, "a(n) ~ γ/√π · n^(-3/2) · ρ^(n+{offset})")?,
        }
        write!(f, " with ρ = {:.12}, γ = {:.12}", self.rho, self.gamma)
    }
}

/// An approximate count, held as its logarithm so that it cannot overflow.
///
/// It prints as `7.8123e15`, with four decimals unless a precision is given, and with fewer if
/// the logarithm is too large to determine them. Beyond 10^(10¹³) only the logarithm is printed,
/// as `10^(4.6316e17)`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Approximation {
    log10: f64,
}

impl Approximation {
    pub(super) fn at(n: u64, natural_logarithm: impl FnOnce(f64) -> f64) -> Self {
        let log10 = match n {
            0 => 0.0,
            _ => natural_logarithm(n as f64) / LN_10,
        };
        Self { log10 }
    }

    /// Returns the logarithm to base 10.
    pub fn log10(&self) -> f64 {
        self.log10
    }
}

impl fmt::Display for Approximation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let wanted = f.precision().unwrap_or(4);
        let determined = 13.0 - self.log10.max(1.0).log10();
        if determined < 0.0 {
            return write!(f, "10^({:.*e})", wanted.min(13), self.log10);
        }
        let decimals = wanted.min(determined as usize);
        let exponent = self.log10.floor();
        let mantissa = format!("{:.decimals$}", 10f64.powf(self.log10 - exponent));
        if mantissa.starts_with("10") {
            write!(f, "{:.decimals$}e{}", 1.0, exponent + 1.0)
        } else {
            write!(f, "{mantissa}e{exponent}")
        }
    }
}
