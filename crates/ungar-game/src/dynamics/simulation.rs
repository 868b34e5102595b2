//! Running a Markov chain, with nothing listed.

use std::fmt;
use std::ops::ControlFlow;

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use ungar_lattice::MeetSemilattice;
use ungar_limits::{Meter, heap_bytes};

use super::probability::Probability;
use crate::{Error, Limits, Progress};

/// An **estimate** of the time to the bottom, from random runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Simulation {
    runs: u64,
    mean: f64,
    /// The sums of the squares, cubes and fourth powers of the deviations from the mean.
    sums: [f64; 3],
    /// Whether every run must take as long: p is 1, or the start is the bottom.
    is_certain: bool,
}

impl Simulation {
    /// Returns the number of runs.
    pub fn runs(&self) -> u64 {
        self.runs
    }

    /// Returns their mean number of steps.
    pub fn mean(&self) -> f64 {
        self.mean
    }

    /// Returns the sample variance of the number of steps.
    pub fn variance(&self) -> f64 {
        self.sums[0] / (self.runs - 1) as f64
    }

    /// Returns the standard error of the mean. Runs that all agree by chance do not make it 0: it is
    /// then as if one had differed by a step.
    pub fn standard_error(&self) -> f64 {
        let least = if self.is_certain {
            0.0
        } else {
            1.0 / self.runs as f64
        };
        (self.variance() / self.runs as f64).sqrt().max(least)
    }

    /// Returns the mean and its standard error, both rounded at the second digit of the error.
    pub fn rounded(&self) -> (f64, f64) {
        let error = self.standard_error();
        (
            round_at(self.mean, error / 10.0),
            round_at(error, error / 10.0),
        )
    }

    /// Returns the sample variance, rounded at the first digit of twice its standard error; or `None` if
    /// that error is a quarter of it or more.
    pub fn settled_variance(&self) -> Option<f64> {
        let (runs, variance) = (self.runs as f64, self.variance());
        let of_squares = self.sums[2] / runs - variance * variance * (runs - 3.0) / (runs - 1.0);
        let error = (of_squares / runs).max(0.0).sqrt();
        (self.is_certain || 4.0 * error < variance).then(|| round_at(variance, 2.0 * error))
    }

    /// Takes in one run, by Welford's method and its extension to higher powers.
    fn add(&mut self, steps: f64) {
        self.runs += 1;
        let (n, deviation) = (self.runs as f64, steps - self.mean);
        let shift = deviation / n;
        self.mean += shift;
        let (square, [two, three, _]) = (deviation * (steps - self.mean), self.sums);
        self.sums[2] +=
            shift * (shift * (square * (n * n - 3.0 * n + 3.0) + 6.0 * two) - 4.0 * three);
        self.sums[1] += shift * (square * (n - 2.0) - 3.0 * two);
        self.sums[0] += square;
    }
}

/// Rounds `x` at the place of the first digit of `error`, unless that is 0.
fn round_at(x: f64, error: f64) -> f64 {
    let place = error.log10().floor();
    let scale = 10f64.powf(place.abs());
    match place {
        f64::NEG_INFINITY => x,
        ..0.0 => (x * scale).round() / scale,
        _ => (x / scale).round() * scale,
    }
}

/// Prints the mean as far as the second digit of its standard error.
impl fmt::Display for Simulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ((mean, error), runs) = (self.rounded(), self.runs);
        write!(
            f,
            "estimate: {mean} steps, with standard error {error}, from {runs} runs"
        )
    }
}

pub(super) fn simulate<L: MeetSemilattice>(
    lattice: &L,
    start: &L::Element,
    p: Probability,
    (runs, seed): (u64, u64),
    limits: &Limits,
) -> Result<Simulation, Error> {
    if runs < 2 {
        return Err(Error::TooFewRuns);
    }
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    // How many covers are passed over before the next is chosen. Drawing this, and not each choice,
    // skips all the steps that choose nothing, however small p is.
    let ln_q = (-p.chances()[0]).ln_1p();
    let mut passed_over = || {
        let uniform = ((random.next_u64() >> 11) + 1) as f64 / (1u64 << 53) as f64;
        (uniform.ln() / ln_q) as u128
    };
    let mut meter = Meter::new(limits);
    let mut simulation = Simulation {
        runs: 0,
        mean: 0.0,
        sums: [0.0; 3],
        is_certain: p.numerator() == p.denominator() || *start == lattice.bottom(),
    };
    for run in 0..runs {
        meter.check_in(Progress::new("runs", run, Some(runs)))?;
        let (mut x, mut steps) = (start.clone(), 0.0);
        while let covers = lower_covers(lattice, &x, limits)?
            && !covers.is_empty()
        {
            let (idle, mut next) = num_integer::div_rem(passed_over(), covers.len() as u128);
            steps += idle as f64 + 1.0;
            x = covers[next as usize].clone();
            loop {
                meter.work(1024)?;
                next += 1 + passed_over();
                let Some(cover) = usize::try_from(next).ok().and_then(|i| covers.get(i)) else {
                    break;
                };
                x = lattice.meet(&x, cover);
            }
        }
        simulation.add(steps);
    }
    Ok(simulation)
}

/// An element may have more covers than fit in memory: a block of n points splits in 2ⁿ⁻¹ − 1 ways.
fn lower_covers<L: MeetSemilattice>(
    lattice: &L,
    x: &L::Element,
    limits: &Limits,
) -> Result<Vec<L::Element>, Error> {
    let mut covers = Vec::new();
    let flow = lattice.for_each_lower_cover(x, |cover| {
        covers.push(cover.clone());
        if !covers.len().is_multiple_of(64) {
            return ControlFlow::Continue(());
        }
        // The vector may have twice the room that it needs.
        let bytes = (2 * size_of_val(cover) as u64 + heap_bytes(cover)) * covers.len() as u64;
        (limits.check(bytes)).map_or_else(ControlFlow::Break, ControlFlow::Continue)
    });
    Ok(flow.break_value().map_or(Ok(covers), Err)?)
}
