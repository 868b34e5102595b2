//! All the Eeta wins of J(P) at once, as a decision diagram.
//!
//! An ideal is a binary word, with a letter for each element of P, taken from the top down. Each
//! connected component is solved apart, in three steps: `order` chooses its linear extension,
//! `frontier` builds the diagram of all its ideals, and then `ranked` or `general` picks out the
//! Eeta wins. If only their number is wanted, `signed_sum` finds it for a ranked component in place
//! of the last two steps.
//!
//! # Example
//!
//! Let P have the element 2 above both 0 and 1. The layers decide 2, then 1, then 0. Taking 2 forces
//! the other two in, so the words of the ideals are 000, 001, 010, 011 and 111. A move removes maximal
//! elements. The empty ideal has no move, and each of the next three moves to it. The whole of P moves
//! only to 011, so it is an Eeta win.
//!
//! ```
//! use ungar_lattice::Hasse;
//! use ungar_limits::Limits;
//!
//! let poset = Hasse::new(3, [(0, 2), (1, 2)])?;
//! let solved = ungar_kernels::ideals::solve(&poset, &Limits::new())?;
//! assert_eq!(solved.order, [2, 1, 0]);
//! assert_eq!(solved.ideals.count(), 5u32.into());
//! assert!(solved.eeta.words().eq([[0, 0, 0], [1, 1, 1]]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bitsets;
mod cache;
mod components;
mod conditions;
mod extensions;
mod frontier;
mod general;
mod numbering;
mod order;
mod ranked;
mod reports;
mod signed_sum;
mod store;
mod sweep;
#[cfg(test)]
mod tests;

use ungar_lattice::Hasse;
use ungar_limits::{Limits, Meter};
use ungar_symbolic::{BigUint, Diagram, Error};

use self::components::{components, restrict};
pub use self::numbering::NumberedIdeals;
use self::reports::reporting_from;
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
pub fn solve(poset: &Hasse, limits: &Limits) -> Result<IdealDiagrams, crate::error::Error> {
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
) -> Result<(Vec<Counts>, IdealDiagrams), crate::error::Error> {
    let mut counted = Vec::new();
    let mut count = |sweep: &Sweep, limits: &Limits| {
        counted.push(signed_sum::count(sweep, by, limits)?);
        Ok(())
    };
    let others = solve_components(poset, Some(&mut count), limits)?;
    Ok((counted, others))
}

/// Counts in a component to which the theorem on ranked posets applies, in place of solving it.
type CountRanked<'a> = &'a mut dyn FnMut(&Sweep, &Limits) -> Result<(), Error>;

fn solve_components(
    poset: &Hasse,
    mut count_ranked: Option<CountRanked>,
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
        if let Some(count_ranked) = &mut count_ranked
            && match &chosen.ideals {
                Some(ideals) => ranked::pays(&chosen.sweep, ideals),
                None => ranked::applies(&chosen.sweep),
            }
        {
            drop(chosen.ideals);
            count_ranked(&chosen.sweep, &rest)?;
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
