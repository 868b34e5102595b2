//! The theorems on J(P) for any finite poset P, to call by name.

use std::fmt::Debug;
use std::hash::Hash;

use ungar_lattice::{Hasse, Ideal, Ideals, Poset};

use super::ranked::{Unranked, upper_cover_counts, winning_removal};
use crate::{Answer, Error, Limits, Method, Outcome, Solution, Solver};

const RANKED: Method = Method::theorem("ranked posets");

/// Returns the winner and a winning move for an ideal with a rank function, in time linear in its
/// elements and their covers. [`solve`](crate::solve) tries this first.
///
/// A rank function rises by one along every cover; minimal elements may have different ranks, and
/// the rest of P need not be ranked. Call x a *child* of y if y is its only upper cover in the
/// ideal, and call y *good* if it has a child that is not good. Eeta wins exactly when every
/// maximal element is good (after Paltrowitz, arXiv:2509.02959). Otherwise Atniss takes the
/// maximal elements by rising rank, and removes each that is not good in what is left.
///
/// # Errors
/// [`Error::NotRanked`], for without a rank function the rule can be wrong;
/// [`Error::Lattice`] for a foreign `ideal`.
///
/// # Examples
/// ```
/// use ungar_game::solve_ranked;
/// use ungar_lattice::{ExplicitPoset, Finite, Ideals, Poset};
///
/// let fence = Ideals::new(ExplicitPoset::from_pairs([("a", "b"), ("c", "b"), ("c", "d")])?);
/// let solution = solve_ranked(&fence, &fence.top().unwrap())?;
/// assert_eq!(fence.label(solution.winning_move().unwrap()), "{b}");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve_ranked<T: Clone + Eq + Hash + Debug>(
    ideals: &Ideals<T>,
    ideal: &Ideal,
) -> Result<Solution<Ideal>, Error> {
    ideals.check(ideal).map_err(Error::from)?;
    ranked_solution(ideals.poset().hasse(), ideal).map_err(|Unranked { lower, upper }| {
        Error::NotRanked {
            lower: label(ideals, lower),
            upper: label(ideals, upper),
        }
    })
}

/// Returns a maximal element of `ideal` whose removal uncovers no new maximal element, if there is
/// one. Then Atniss wins (Lemma 4.1); if there is none, the lemma says nothing. Takes linear time.
///
/// # Errors
/// [`Error::Lattice`] for a foreign `ideal`.
///
/// # Examples
/// ```
/// use ungar_game::throwaway_element;
/// use ungar_lattice::{ExplicitPoset, Finite, Ideals};
///
/// let fence = Ideals::new(ExplicitPoset::from_pairs([("a", "b"), ("c", "b"), ("c", "d")])?);
/// assert_eq!(throwaway_element(&fence, &fence.top().unwrap())?, Some(&"d"));
/// # Ok::<(), ungar_game::Error>(())
/// ```
pub fn throwaway_element<'a, T: Clone + Eq + Hash + Debug>(
    ideals: &'a Ideals<T>,
    ideal: &Ideal,
) -> Result<Option<&'a T>, Error> {
    ideals.check(ideal)?;
    let poset = ideals.poset();
    Ok(childless_maximal(poset.hasse(), ideal).map(|x| &poset.labels()[x]))
}

/// Returns the outcome of the interval [μ, λ] of J(P) when λ is deep above μ. By Theorem 1.7 it is
/// that of λ itself, which is then solved within `limits`. A winning move need not carry over.
///
/// The witness δ must satisfy μ ⊆ δ ∖ max(δ) and δ ⊆ λ, and each element of δ ∖ max(δ) must lie
/// below at least two maximal elements of δ. That is checked in linear time.
///
/// # Errors
/// The part of the hypothesis that fails, or [`Error::Lattice`].
///
/// # Examples
/// ```
/// use ungar_game::{Limits, Outcome, deep_interval_outcome};
/// use ungar_lattice::{ExplicitPoset, Ideals};
///
/// let ideals = Ideals::new(ExplicitPoset::from_pairs([(0, 1), (0, 2), (1, 3), (2, 3)])?);
/// let [mu, delta, lambda] = [&[0][..], &[1, 2], &[3]].map(|top| ideals.generated_by(top).unwrap());
/// let outcome = deep_interval_outcome(&ideals, &mu, &delta, &lambda, &Limits::new())?;
/// assert_eq!(outcome.value(), Outcome::P);
/// assert!(deep_interval_outcome(&ideals, &mu, &lambda, &lambda, &Limits::new()).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn deep_interval_outcome<T: Clone + Eq + Hash + Debug>(
    ideals: &Ideals<T>,
    mu: &Ideal,
    delta: &Ideal,
    lambda: &Ideal,
    limits: &Limits,
) -> Result<Answer<Outcome>, Error> {
    for ideal in [mu, delta, lambda] {
        ideals.check(ideal).map_err(Error::from)?;
    }
    if let Some(x) = delta.iter().find(|&x| !lambda.contains(x)) {
        let element = label(ideals, x);
        return Err(Error::OutsideTop { element });
    }
    let hasse = ideals.poset().hasse();
    let covers = upper_cover_counts(hasse, delta);
    if let Some(x) = mu.iter().find(|&x| !delta.contains(x) || covers[x] == 0) {
        let element = label(ideals, x);
        return Err(Error::BottomTooHigh { element });
    }
    // Among the elements below just one maximal element, a highest has it as its only cover.
    let maximal = delta.iter().filter(|&y| covers[y] == 0);
    if let Some(x) = maximal
        .flat_map(|y| hasse.down(y))
        .find(|&x| covers[x] == 1)
    {
        let element = label(ideals, x);
        return Err(Error::OneMaximalAbove { element });
    }
    let mut solver = Solver::for_lattice(ideals).with_limits(limits.clone());
    let outcome = solver.outcome(lambda)?.value();
    Ok(Answer::new(outcome, Method::theorem("Theorem 1.7")))
}

/// Solves a ranked ideal, and declines any other.
pub(crate) fn known_solution(hasse: &Hasse, ideal: &Ideal) -> Option<Solution<Ideal>> {
    ranked_solution(hasse, ideal).ok()
}

/// Gives the outcome of a ranked ideal, or of one that Lemma 4.1 settles.
pub(crate) fn known_outcome(hasse: &Hasse, ideal: &Ideal) -> Option<Answer<Outcome>> {
    match winning_removal(hasse, ideal) {
        Ok(removed) => Some(Answer::new(Outcome::p_if(removed.is_empty()), RANKED)),
        Err(_) => childless_maximal(hasse, ideal)
            .map(|_| Answer::new(Outcome::N, Method::theorem("Lemma 4.1"))),
    }
}

fn ranked_solution(hasse: &Hasse, ideal: &Ideal) -> Result<Solution<Ideal>, Unranked> {
    let removed: Ideal = winning_removal(hasse, ideal)?.into_iter().collect();
    let rest = || ideal.iter().filter(|&x| !removed.contains(x)).collect();
    Ok(Solution::new((!removed.is_empty()).then(rest), RANKED))
}

fn childless_maximal(hasse: &Hasse, ideal: &Ideal) -> Option<usize> {
    let covers = upper_cover_counts(hasse, ideal);
    (ideal.iter()).find(|&y| covers[y] == 0 && hasse.down(y).all(|x| covers[x] > 1))
}

fn label<T: Clone + Eq + Hash + Debug>(ideals: &Ideals<T>, x: usize) -> String {
    let poset = ideals.poset();
    poset.label(&poset.labels()[x])
}
