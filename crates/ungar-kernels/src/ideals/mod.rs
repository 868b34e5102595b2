//! All the Eeta wins of J(P) at once, as a decision diagram.
//!
//! An ideal is a binary word, with a letter for each element of P, taken from the top down. Each
//! connected component is solved apart, in three steps: [`order`] chooses its linear extension,
//! [`frontier`] builds the diagram of all its ideals, and then [`ranked`] or [`general`] picks out the
//! Eeta wins. If only their number is wanted, [`signed_sum`] finds it for a ranked component in place
//! of the last two steps.

mod bitsets;
mod cache;
mod conditions;
mod extensions;
mod frontier;
mod general;
mod numbering;
mod order;
mod ranked;
mod signed_sum;
mod store;
mod sweep;
#[cfg(test)]
mod tests;

use ungar_lattice::{Hasse, breadth_first};
use ungar_limits::{Limits, Meter, Progress};
use ungar_symbolic::{BigUint, Diagram, Error};

pub use self::numbering::NumberedIdeals;
pub use self::signed_sum::IdealStatistic;
use self::sweep::Sweep;

/// The ideals and the Eeta wins of a poset.
#[derive(Debug)]
pub struct IdealDiagrams {
    /// The element that each layer decides.
    pub order: Vec<u32>,
    /// The words of all ideals.
    pub ideals: Diagram,
    /// The words of the Eeta wins.
    pub eeta: Diagram,
    /// Whether some component was solved by the theorem on ranked posets.
    pub used_theorem: bool,
}

/// Solves J(`poset`). An ideal is an Eeta win exactly when its part in each component is one
/// (Lemma 2.2), so the components' words are simply joined.
///
/// # Errors
/// [`Error::Limit`](crate::Error::Limit), or [`Error::Diagram`](crate::Error::Diagram) if the nodes outgrow 32 bits.
pub fn solve(poset: &Hasse, limits: &Limits) -> Result<IdealDiagrams, crate::Error> {
    Ok(solve_components(poset, None, limits)?)
}

/// The numbers of ideals, and of Eeta wins, with each value of a statistic.
pub type Counts = [Vec<BigUint>; 2];

/// Counts in each wide ranked component of `poset`, and [solves](solve) the others.
///
/// # Errors
/// [`Error::Limit`](crate::Error::Limit), or [`Error::Diagram`](crate::Error::Diagram) if the nodes outgrow 32 bits.
pub fn count_or_solve(
    poset: &Hasse,
    by: Option<IdealStatistic>,
    limits: &Limits,
) -> Result<(Vec<Counts>, IdealDiagrams), crate::Error> {
    let mut counted = Vec::new();
    let mut count = |sweep: &Sweep, limits: &Limits| {
        counted.push(signed_sum::count(sweep, by, limits)?);
        Ok(())
    };
    let others = solve_components(poset, Some(&mut count), limits)?;
    Ok((counted, others))
}

/// Is given the components to which the theorem on ranked posets would be applied.
type Divert<'a> = &'a mut dyn FnMut(&Sweep, &Limits) -> Result<(), Error>;

fn solve_components(
    poset: &Hasse,
    mut divert: Option<Divert>,
    limits: &Limits,
) -> Result<IdealDiagrams, Error> {
    let nothing = Diagram::full([], limits)?;
    let mut whole = IdealDiagrams {
        order: Vec::with_capacity(poset.len()),
        ideals: nothing.clone(),
        eeta: nothing,
        used_theorem: false,
    };
    // The linear extensions being compared take a few words for each element.
    let mut meter = Meter::holding(limits, 64 * poset.len() as u64);
    let mut numbers = vec![0; poset.len()];
    let mut done = 0;
    for members in components(poset) {
        let restriction;
        let component = if members.len() == poset.len() {
            poset
        } else {
            restriction = restrict(poset, &members, &mut numbers);
            &restriction
        };
        let rest = reporting_from(done, poset.len(), &meter);
        done += members.len();
        let chosen = order::choose(component, &rest)?;
        if let Some(divert) = &mut divert
            && match &chosen.ideals {
                Some(ideals) => ranked::pays(&chosen.sweep, ideals),
                None => ranked::applies(&chosen.sweep),
            }
        {
            drop(chosen.ideals);
            divert(&chosen.sweep, &rest)?;
            whole.used_theorem = true;
            continue;
        }
        let (sweep, ideals) = chosen.with_ideals(&rest)?;
        let rest = rest.reserving(ideals.memory());
        let eeta = if ranked::pays(&sweep, &ideals) {
            whole.used_theorem = true;
            ranked::eeta_wins(&sweep, &ideals, &rest)?
        } else {
            general::eeta_wins(&ideals, &rest)?
        };
        meter.charge(ideals.memory() + eeta.memory());
        whole
            .order
            .extend(sweep.order().iter().map(|&x| members[x as usize] as u32));
        whole.ideals.append(ideals);
        whole.eeta.append(eeta);
    }
    Ok(whole)
}

/// Returns the limits for one component, whose progress is shown as that of the whole poset.
fn reporting_from(done: usize, total: usize, meter: &Meter) -> Limits {
    let outer = meter.remaining();
    meter.remaining().with_progress(move |progress| {
        let done = done as u64 + progress.done();
        outer.report(Progress::new(progress.stage(), done, Some(total as u64)));
    })
}

/// Returns the limits for a step whose own reports of progress would only confuse.
fn silent(limits: &Limits) -> Limits {
    limits.clone().with_progress(|_| {})
}

/// The report that `count` elements of a component are solved.
fn solved(count: usize) -> Progress {
    Progress::new("poset elements solved", count as u64, None)
}

/// Returns the error that names the memory limit.
fn exhausted(limits: &Limits) -> Error {
    limits.out_of_memory().into()
}

/// Returns the elements of each connected component, in rising order.
fn components(poset: &Hasse) -> impl Iterator<Item = Vec<usize>> {
    let mut seen = vec![false; poset.len()];
    (0..poset.len()).filter_map(move |start| {
        if seen[start] {
            return None;
        }
        let mut members = connected(poset, start, &mut seen);
        members.sort_unstable();
        Some(members)
    })
}

/// Lists and marks the unseen elements that covers connect to `start`, nearest first.
fn connected(poset: &Hasse, start: usize, seen: &mut [bool]) -> Vec<usize> {
    let neighbours = |x| poset.down(x).chain(poset.up(x));
    breadth_first(start, neighbours, |x| {
        !std::mem::replace(&mut seen[x], true)
    })
}

/// Returns a component as a poset of its own. `numbers` is scratch space.
fn restrict(poset: &Hasse, members: &[usize], numbers: &mut [usize]) -> Hasse {
    for (number, &x) in members.iter().enumerate() {
        numbers[x] = number;
    }
    let numbers = &*numbers;
    let covers = |&x: &usize| poset.down(x).map(move |y| (numbers[y], numbers[x]));
    Hasse::new(members.len(), members.iter().flat_map(covers))
        .expect("part of a Hasse diagram, numbered in the same order, is one")
}
