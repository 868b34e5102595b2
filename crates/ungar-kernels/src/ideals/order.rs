//! Choosing the linear extension, on which the size of every diagram depends.
//!
//! Several heuristics each propose extensions. The best of each kind by a linear-time estimate
//! then race to build the diagram of all ideals, and the smallest diagram wins. Nothing here
//! depends on the clock or on threads.

use std::cmp::Reverse;

use ungar_lattice::Hasse;
use ungar_limits::Limits;
use ungar_symbolic::{Diagram, Error};

use super::extensions::{Direction, Rule, extension};
use super::frontier;
use super::reports;
use super::sweep::Sweep;

/// If the poset's own numbering has no wider cut, no better extension is sought.
const NARROW_CUT: u32 = 2;

/// The states allowed to each extension in the successive rounds of the race, beside a few for
/// each element. If none finishes the last round, the one that got furthest wins.
const ROUNDS: [u64; 3] = [1 << 14, 1 << 17, 1 << 19];

/// About the least that either method needs for each state of the ideals' automaton.
const BYTES_PER_STATE: u64 = 32;

/// A good sweep of a connected poset.
pub(super) struct Chosen<'a> {
    pub(super) sweep: Sweep<'a>,
    /// The diagram of its ideals, unless that was too large for the race.
    pub(super) ideals: Option<Diagram>,
}

impl<'a> Chosen<'a> {
    /// Returns the sweep with the diagram of its ideals, however large.
    pub(super) fn with_ideals(self, limits: &Limits) -> Result<(Sweep<'a>, Diagram), Error> {
        if let Some(ideals) = self.ideals {
            return Ok((self.sweep, ideals));
        }
        let built = frontier::ideals(&self.sweep, limits.memory() / BYTES_PER_STATE, limits)?;
        Ok((self.sweep, built.map_err(|_| reports::exhausted(limits))?.0))
    }
}

pub(super) fn choose<'a>(poset: &'a Hasse, limits: &Limits) -> Result<Chosen<'a>, Error> {
    limits.check(0)?;
    let mut finalists = finalists(poset, limits)?;
    let affordable = limits.memory() / BYTES_PER_STATE;
    finalists.retain(|sweep| sweep.states_at_least() <= affordable);
    let mut reached = vec![0; finalists.len()];
    for heat in ROUNDS {
        let max_states = (heat + 16 * poset.len() as u64).min(affordable / 4);
        if let Some((index, ideals)) = race(&finalists, max_states, &mut reached, limits)? {
            let (sweep, ideals) = (finalists.swap_remove(index), Some(ideals));
            return Ok(Chosen { sweep, ideals });
        }
    }
    let furthest = (finalists.into_iter().zip(reached)).min_by_key(|&(_, layers)| Reverse(layers));
    Ok(Chosen {
        sweep: furthest.ok_or_else(|| reports::exhausted(limits))?.0,
        ideals: None,
    })
}

/// Returns the best of the sweeps that need at most `max_states`, with the diagram of its ideals.
/// For each of the others, writes the number of layers that it `reached`.
fn race(
    sweeps: &[Sweep],
    mut max_states: u64,
    reached: &mut [usize],
    limits: &Limits,
) -> Result<Option<(usize, Diagram)>, Error> {
    let mut winner: Option<(usize, Diagram)> = None;
    for (index, sweep) in sweeps.iter().enumerate() {
        match frontier::ideals(sweep, max_states, limits)? {
            Ok((ideals, states)) => {
                max_states = max_states.min(states + states / 8);
                if (winner.as_ref()).is_none_or(|(_, best)| cost(&ideals) < cost(best)) {
                    winner = Some((index, ideals));
                }
            }
            Err(unfinished) => reached[index] = unfinished.layers_begun,
        }
    }
    Ok(winner)
}

/// The kernels' work grows faster than the width of the ideals' diagram.
fn cost(ideals: &Diagram) -> u64 {
    ideals
        .widths()
        .map(|width| width as u64 * (16 * width as u64).isqrt())
        .sum()
}

/// Returns the most promising sweep of each kind, best first, without look-alikes.
fn finalists<'a>(poset: &'a Hasse, limits: &Limits) -> Result<Vec<Sweep<'a>>, Error> {
    let given = Sweep::new(poset, (0..poset.len() as u32).rev().collect());
    if given.cuts().iter().all(|&cut| cut <= NARROW_CUT) {
        return Ok(vec![given]);
    }
    let mut finalists = vec![(Estimate::of(&given), given)];
    for rule in [Rule::Depth, Rule::Greedy] {
        for direction in [Direction::Down, Direction::Up] {
            let mut best: Option<(Estimate, Sweep)> = None;
            for seed in 0..rule.tries(poset) {
                limits.check(0)?;
                let sweep = Sweep::new(poset, extension(poset, rule, direction, seed));
                let estimate = Estimate::of(&sweep);
                if best.as_ref().is_none_or(|(best, _)| estimate < *best) {
                    best = Some((estimate, sweep));
                }
            }
            finalists.extend(best);
        }
    }
    finalists.sort_by_key(|&(estimate, _)| estimate);
    finalists.dedup_by_key(|&mut (estimate, _)| estimate);
    Ok(finalists.into_iter().map(|(_, sweep)| sweep).collect())
}

/// The sum of 1.5ᶜ over the sizes c of the cuts, as a power of 1.5 and a factor in fixed point.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Estimate {
    exponent: u32,
    factor: u64,
}

impl Estimate {
    fn of(sweep: &Sweep) -> Self {
        const ONE: u64 = 1 << 30;
        let cuts = sweep.cuts();
        let mut exponent = cuts.iter().copied().max().unwrap_or(0);
        let powers =
            std::iter::successors(Some(ONE), |&power| (power > 0).then_some(power * 2 / 3));
        let powers: Vec<u64> = powers.collect();
        let mut factor = cuts
            .iter()
            .filter_map(|cut| powers.get((exponent - cut) as usize))
            .sum();
        while factor >= ONE * 3 / 2 {
            (exponent, factor) = (exponent + 1, factor * 2 / 3);
        }
        Self { exponent, factor }
    }
}
