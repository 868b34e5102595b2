//! Where one step of a Markov chain may lead, and with what weight.
//!
//! A set of i of the k lower covers weighs pⁱ·qᵏ⁻ⁱ. In floating point, p and q are probabilities. In
//! exact arithmetic they are integers, and only their ratio matters.

use std::ops::{AddAssign, MulAssign, Range};

use ungar_lattice::Hasse;
use ungar_limits::Meter;

use super::meets::{Meet, meet_below};
use crate::{Error, Limits, Progress};

pub(super) trait Weight:
    Clone + From<u8> + for<'a> AddAssign<&'a Self> + for<'a> MulAssign<&'a Self>
{
    fn times(&self, other: &Self) -> Self {
        let mut product = self.clone();
        product *= other;
        product
    }
}

impl Weight for f64 {}
impl Weight for num_bigint::BigUint {}

/// [`Numbering::moves_from`](crate::Numbering::moves_from), without the type of the elements.
type Moves<'a> = &'a dyn Fn(Range<u64>, &mut dyn FnMut(u64, &[u64]) -> bool);

/// A lattice on the numbers from 0, which is the bottom, to its top.
pub(super) enum Numbers<'a> {
    /// So many elements, whose moves come [by sets of covers](crate::Numbering::moves_by_covers).
    Numbered(u64, Moves<'a>),
    Listed(&'a Hasse, Meet<'a>),
}

/// The step from one element.
pub(super) struct Step<'a, W> {
    /// The number of its lower covers.
    pub covers: usize,
    /// The weight of choosing none, and the total weight of all other choices.
    pub stay: &'a W,
    pub leave: &'a W,
    /// The numbers of its moves, which are smaller than its own, and the weight of each.
    pub targets: &'a [u64],
    pub weights: &'a [W],
}

impl Numbers<'_> {
    pub(super) fn len(&self) -> u64 {
        match self {
            Self::Numbered(len, _) => *len,
            Self::Listed(hasse, _) => hasse.len() as u64,
        }
    }

    /// Visits the steps from the elements 1, 2, … in turn.
    pub(super) fn for_each_step<W: Weight>(
        &self,
        odds: [W; 2],
        limits: &Limits,
        mut visit: impl FnMut(Step<W>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (mut meter, mut done) = (Meter::new(limits), 0);
        let visit = |step: Step<W>| {
            done += 1;
            if meter.is_due(step.targets.len() as u64) {
                meter.check_in(Progress::new("elements solved", done, Some(self.len())))?;
            }
            visit(step)
        };
        match self {
            Self::Numbered(len, moves) => by_sets(*len, *moves, &odds, visit),
            Self::Listed(hasse, meet) => by_merging(hasse, meet, &odds, limits, visit),
        }
    }
}

/// Takes each move with the weight of its one set of covers.
fn by_sets<W: Weight>(
    len: u64,
    moves: Moves,
    [p, q]: &[W; 2],
    mut visit: impl FnMut(Step<W>) -> Result<(), Error>,
) -> Result<(), Error> {
    // For each k, the weights of all sets of k covers, in the order of the moves; and the sum of all
    // but the last, which is the empty set.
    let mut tables = vec![(vec![W::from(1)], W::from(0))];
    let mut finish = |x: u64, targets: &[u64]| {
        let is_below = targets.iter().fold(true, |is_below, &y| is_below & (y < x));
        if targets.is_empty() || !is_below || !(targets.len() + 1).is_power_of_two() {
            return Err(Error::BadNumbering { number: x });
        }
        let covers = targets.len().trailing_ones() as usize;
        for k in tables.len()..=covers {
            let fewer = &tables[k - 1].0;
            let weights = [p, q]
                .into_iter()
                .flat_map(|w| fewer.iter().map(|v| v.times(w)));
            let weights: Vec<W> = weights.collect();
            let leave = sum(&weights[..weights.len() - 1]);
            tables.push((weights, leave));
        }
        let (weights, leave) = &tables[covers];
        let (weights, stay) = (&weights[..targets.len()], &weights[targets.len()]);
        visit(Step {
            covers,
            stay,
            leave,
            targets,
            weights,
        })
    };
    let (mut current, mut targets, mut result) = (1, Vec::new(), Ok(()));
    // In blocks, since there is no other way to stop.
    for start in (1..len).step_by(1 << 10) {
        moves(start..len.min(start + (1 << 10)), &mut |x, some| {
            if x != current && result.is_ok() {
                result = finish(current, &targets);
                targets.clear();
                current += 1;
            }
            if x != current && result.is_ok() {
                result = Err(Error::BadNumbering { number: x });
            }
            targets.extend_from_slice(some);
            result.is_ok()
        });
        result.clone()?;
    }
    (current..len).try_for_each(|x| finish(x, &std::mem::take(&mut targets)))
}

/// Decides one cover at a time, adding up the weights of sets that have the same meet. So the work
/// grows with the number of moves, and not with the number of sets.
fn by_merging<W: Weight>(
    hasse: &Hasse,
    meet: &Meet,
    [p, q]: &[W; 2],
    limits: &Limits,
    mut visit: impl FnMut(Step<W>) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut meter = Meter::new(limits);
    // Where each element was last put in `targets`. An old entry is told by not pointing back.
    let mut places = vec![0u32; hasse.len()];
    let (mut targets, mut weights, mut chosen) = (Vec::new(), Vec::new(), Vec::new());
    for x in 1..hasse.len() {
        targets.splice(.., [x as u64]);
        weights.splice(.., [W::from(1)]);
        for cover in hasse.down(x) {
            meter.work(8 * targets.len() as u64)?;
            chosen.extend(weights.iter().map(|w| w.times(p)));
            weights.iter_mut().for_each(|w| *w *= q);
            for (from, weight) in chosen.drain(..).enumerate() {
                let y = meet_below(meet, x, targets[from] as usize, cover)?;
                let place = places[y] as usize;
                if targets.get(place) == Some(&(y as u64)) {
                    weights[place] += &weight;
                } else {
                    places[y] = targets.len() as u32;
                    targets.push(y as u64);
                    weights.push(weight);
                }
            }
        }
        let (covers, stay) = (hasse.down(x).len(), &weights[0]);
        if covers == 0 {
            return Err(Error::BadNumbering { number: x as u64 });
        }
        let (targets, weights) = (&targets[1..], &weights[1..]);
        visit(Step {
            covers,
            stay,
            leave: &sum(weights),
            targets,
            weights,
        })?;
    }
    Ok(())
}

fn sum<W: Weight>(weights: &[W]) -> W {
    let mut sum = W::from(0);
    weights.iter().for_each(|weight| sum += weight);
    sum
}
