//! The time T that a Markov chain takes from the top to the bottom.
//!
//! A step never goes up, so each element's values follow from those below it. If it leaves for y with
//! probability P(y), and for anywhere with probability P, then
//! P·E(T) = 1 + Σ P(y)·E(T from y), and P·E(T²) = 2E(T) − 1 + Σ P(y)·E(T² from y).

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Zero};

use super::probability::Probability;
use super::steps::{Numbers, Step};
use crate::{Error, Limits};

/// The most bits in the common denominator of the exact expected times.
pub(super) const MAX_BITS: u64 = 1 << 16;

/// An exact fraction in its lowest terms. It prints as `1270/189`, or as an integer.
pub type Fraction = num_rational::Ratio<BigInt>;

/// The mean and the variance of the number of steps to the bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Moments<T> {
    mean: T,
    variance: T,
}

impl<T> Moments<T> {
    /// Returns the expected number of steps.
    pub fn mean(&self) -> &T {
        &self.mean
    }

    /// Returns the variance.
    pub fn variance(&self) -> &T {
        &self.variance
    }
}

impl Moments<f64> {
    /// From E(T − 1) and E((T − 1)²).
    pub(super) fn after_first_step([mean, square]: [f64; 2]) -> Self {
        Self {
            mean: 1.0 + mean,
            variance: square - mean * mean,
        }
    }
}

/// The time from one element. Its mean is kept in two parts, since for p near 1 the variance rests
/// on differences between means that agree in more digits than an `f64` has.
#[derive(Clone, Copy, Default)]
struct Time {
    /// The number of steps if each is the likeliest one that leaves its element.
    steps: f64,
    /// The mean, less `steps`.
    excess: f64,
    variance: f64,
}

/// T is a geometric wait, and then, independently, the time from the element that is reached. So its
/// variance is a sum of three that cannot be negative: that of the wait, the mean of the variances
/// below, and the variance of the means below. Those means are measured from that of the likeliest
/// move, which keeps the one subtraction from cancelling.
pub(super) fn moments(
    numbers: &Numbers,
    p: Probability,
    limits: &Limits,
) -> Result<Moments<f64>, Error> {
    limits.check(numbers.len().saturating_mul(size_of::<Time>() as u64))?;
    let mut times = Vec::with_capacity(numbers.len() as usize);
    times.push(Time::default());
    numbers.for_each_step(p.chances(), limits, |step| {
        let moves = || step.targets.iter().zip(step.weights);
        let heavier = |a: (u64, f64), (&y, &weight)| if weight > a.1 { (y, weight) } else { a };
        let likeliest: Time = times[moves().fold((0, 0.0), heavier).0 as usize];
        let (mut gaps, mut squares) = (0.0, 0.0);
        for (&y, weight) in moves() {
            let below: Time = times[y as usize];
            let gap = (below.steps - likeliest.steps) + (below.excess - likeliest.excess);
            gaps += weight * gap;
            squares += weight * (gap * gap + below.variance);
        }
        let (idle, gap) = (step.stay / step.leave, gaps / step.leave);
        times.push(Time {
            steps: likeliest.steps + 1.0,
            excess: likeliest.excess + (idle + gap),
            variance: (idle + squares) / step.leave - gap * gap,
        });
        Ok(())
    })?;
    let top = times[times.len() - 1];
    Ok(Moments {
        mean: top.steps + top.excess,
        variance: top.variance,
    })
}

/// Returns P(T = t) for t = 0, 1, …, `last`.
pub(super) fn distribution(
    numbers: &Numbers,
    p: Probability,
    last: usize,
    limits: &Limits,
) -> Result<Vec<f64>, Error> {
    let width = last.saturating_add(1);
    let bytes = (width as u64)
        .saturating_mul(8)
        .saturating_mul(numbers.len());
    limits.check(bytes)?;
    isize::try_from(bytes).map_err(|_| Error::Overflow)?;
    let mut rows = vec![0.0; width * numbers.len() as usize];
    rows[0] = 1.0;
    let (mut x, mut meter) = (0, ungar_limits::Meter::new(limits));
    numbers.for_each_step(p.chances(), limits, |step| {
        meter.work((width * step.targets.len()) as u64)?;
        x += 1;
        let (below, row) = rows[..(x + 1) * width].split_at_mut(x * width);
        for (&y, weight) in step.targets.iter().zip(step.weights) {
            let from_y = &below[y as usize * width..];
            (row[1..].iter_mut().zip(from_y)).for_each(|(sum, chance)| *sum += weight * chance);
        }
        for t in 1..width {
            row[t] += step.stay * row[t - 1];
            // Smaller numbers have few digits, and the least times a half or more rounds to itself.
            if row[t] < f64::MIN_POSITIVE {
                row[t] = 0.0;
            }
        }
        Ok(())
    })?;
    Ok(rows.split_off(rows.len() - width))
}

pub(super) fn exact_moments(
    numbers: &Numbers,
    p: Probability,
    limits: &Limits,
) -> Result<Moments<Fraction>, Error> {
    let mut table = Numerators {
        values: vec![Default::default()],
        denominator: BigUint::one(),
        square: BigUint::one(),
        exponents: Vec::new(),
    };
    table.check(numbers.len(), limits)?;
    let mut meter = ungar_limits::Meter::new(limits);
    numbers.for_each_step(p.odds().map(BigUint::from), limits, |step| {
        meter.work(step.targets.len() as u64 * (64 + table.square.bits() / 32))?;
        while table.push(&step).is_none() {
            table.enlarge(&step, numbers.len(), limits)?;
        }
        Ok(())
    })?;
    let [mean, square] = table.values.pop().unwrap_or_default();
    let variance = square - &mean * &mean;
    Ok(Moments {
        mean: Fraction::new(mean.into(), table.denominator.into()),
        variance: Fraction::new(variance.into(), table.square.into()),
    })
}

/// Exact values over one denominator, so that no greatest common divisor is taken until the end.
struct Numerators {
    /// For each element, E(T) times `denominator`, and E(T²) times its `square`.
    values: Vec<[BigUint; 2]>,
    denominator: BigUint,
    square: BigUint,
    /// For each number of covers, the power of its divisor by which the denominator grows next.
    exponents: Vec<u32>,
}

impl Numerators {
    /// Adds the values of the next element, unless the denominator does not serve for them.
    fn push(&mut self, step: &Step<BigUint>) -> Option<()> {
        let whole = step.stay + step.leave;
        let solve = |moment: usize, own: BigUint| {
            let terms = step.targets.iter().zip(step.weights);
            let below = terms.map(|(&y, weight)| &self.values[y as usize][moment] * weight);
            let (quotient, remainder) = (own * &whole + below.sum::<BigUint>()).div_rem(step.leave);
            remainder.is_zero().then_some(quotient)
        };
        let mean = solve(0, self.denominator.clone())?;
        let square = solve(1, &mean * &self.denominator * 2u8 - &self.square)?;
        self.values.push([mean, square]);
        Some(())
    }

    /// Multiplies the denominator by a power of the divisor that failed. The power doubles each time,
    /// so that all the values are rescaled only seldom.
    fn enlarge(&mut self, step: &Step<BigUint>, len: u64, limits: &Limits) -> Result<(), Error> {
        self.exponents
            .resize(self.exponents.len().max(step.covers + 1), 1);
        let exponent = &mut self.exponents[step.covers];
        let factor = step.leave.pow(std::mem::replace(exponent, 2 * *exponent));
        self.denominator *= &factor;
        if self.denominator.bits() > MAX_BITS {
            return Err(Error::FractionTooLarge { bits: MAX_BITS });
        }
        self.square = self.denominator.pow(2);
        let factors = [factor.clone(), factor.pow(2)];
        self.check(len, limits)?;
        for values in &mut self.values {
            limits.check(0)?;
            values
                .iter_mut()
                .zip(&factors)
                .for_each(|(value, factor)| *value *= factor);
        }
        Ok(())
    }

    /// Confirms that `len` elements will fit.
    fn check(&self, len: u64, limits: &Limits) -> Result<(), Error> {
        Ok(limits.check(len.saturating_mul(112 + 3 * self.denominator.bits() / 8))?)
    }
}
