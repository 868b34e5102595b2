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
    /// The sum of the squares of the deviations from the mean.
    spread: f64,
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
        self.spread / (self.runs - 1) as f64
    }

    /// Returns the standard error of the mean.
    pub fn standard_error(&self) -> f64 {
        (self.variance() / self.runs as f64).sqrt()
    }

    /// Returns the mean and its standard error, both rounded at the second digit of the error.
    pub fn rounded(&self) -> (f64, f64) {
        let error = self.standard_error();
        if error == 0.0 {
            return (self.mean, error);
        }
        let place = error.log10().floor() as i32 - 1;
        let scale = 10f64.powi(place.abs());
        let round = |x: f64| match place < 0 {
            true => (x * scale).round() / scale,
            false => (x / scale).round() * scale,
        };
        (round(self.mean), round(error))
    }

    /// Takes in one run, by Welford's method.
    fn add(&mut self, steps: f64) {
        self.runs += 1;
        let deviation = steps - self.mean;
        self.mean += deviation / self.runs as f64;
        self.spread += deviation * (steps - self.mean);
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
        spread: 0.0,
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
