//! Which sets of moves give the sum without carries, and which games gain nothing from more moves.

use std::ops::ControlFlow::{Break, Continue};

use hashbrown::{HashMap, HashSet};
use ungar_game::{Error, LimitError, Limits, Ruleset, Solver};
use ungar_limits::{Meter, heap_bytes};

use super::base::Base;
use super::moves::for_each_saturated;
use crate::Heaps;
use crate::shortcut::mex;

/// A *take-away game* on m heaps is a set of moves, each a list of m amounts to take. Irie's Δ
/// (*Mixed-Radix Nim*, arXiv:1801.00616) is the family of those whose Grundy value is σ = x₁ ⊞ … ⊞ xₘ,
/// ordered by inclusion. The saturated moves are one member.
impl Base {
    /// Returns whether taking these `amounts` is a move of the maximum of Δ: whether it changes σ
    /// wherever it can be made.
    ///
    /// Adding c to some position keeps σ exactly if the lowest radix β divides Σcᵢ, and some list of
    /// the cᵢ/β, each rounded up or down as the position's digit makes it carry, keeps σ in the base
    /// of the higher places. That gives at most 2ᵐ lists for each place.
    ///
    /// # Errors
    /// The limit that was reached.
    ///
    /// # Examples
    /// ```
    /// use ungar_rulesets::{Base, Limits};
    ///
    /// let (binary, limits) = (Base::new([2])?, Limits::new());
    /// assert!(!binary.is_in_maximum(&[1, 1], &limits)?); // It takes 1,1 to 0,0.
    /// assert!(binary.is_in_maximum(&[1, 2], &limits)?);
    /// assert!(binary.is_in_maximum(&[2, 4], &limits)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_in_maximum(&self, amounts: &[u64], limits: &Limits) -> Result<bool, LimitError> {
        let (mut lists, mut place) = (HashSet::<_>::from([Heaps::from(amounts)]), 0);
        let list_bytes = (3 * size_of::<Heaps>() + size_of_val(amounts)) as u64;
        // Amounts of at most 1 can all be rounded down to nothing, so the loop ends.
        while !lists.is_empty() {
            let radix = self.radix(place);
            lists.retain(|list| list.total().is_multiple_of(radix.into()));
            if lists.iter().any(|list| list.largest() < radix) {
                return Ok(false);
            }
            let mut higher = HashSet::new();
            for list in &lists {
                let mut rounded = HashSet::<_>::from([Heaps::default()]);
                for &amount in list.sizes() {
                    limits.check(
                        (lists.len() + higher.len() + 3 * rounded.len()) as u64 * list_bytes,
                    )?;
                    let with =
                        |list: &Heaps, last| list.sizes().iter().copied().chain([last]).collect();
                    let both = |list| {
                        [
                            with(list, amount / radix),
                            with(list, amount.div_ceil(radix)),
                        ]
                    };
                    rounded = rounded.iter().flat_map(both).collect();
                }
                higher.extend(rounded);
            }
            (lists, place) = (higher, place + 1);
        }
        Ok(true)
    }

    /// Returns whether Δ has a minimum on this many `heaps`. On two or more it has one exactly if
    /// every radix after the first is 2. The minimum is then the moves in one heap, and those that
    /// take fewer tokens in all than the first radix.
    ///
    /// *Proof.* Each of those moves is the only way from the position equal to it to the value 0, and
    /// in such a base they include the moves in the proof for [`SaturatedNim`](crate::SaturatedNim).
    /// Now let a place worth u > 1 have a radix above 2. The moves from (u, u) to the value u − 1 are
    /// the (a, b) with a + b = u + 1. That proof uses none of them but (u, 1) and (1, u), and avoids
    /// either by mending the lower places in the other heap. So none is in every member of Δ. ∎
    pub fn has_minimum(&self, heaps: usize) -> bool {
        heaps < 2 || self.is_binary_from(1)
    }

    /// Tests whether `game` is *saturated* on the positions with this many `heaps` of at most
    /// `largest`: whether it keeps its Grundy values when its moves are replaced by all the saturated
    /// moves between its positions, which are the heaps that pass its [`check`](Ruleset::check).
    ///
    /// Returns a first position whose value changes, or `None`, which says nothing of larger heaps.
    /// The time is about the square of the number of positions.
    ///
    /// # Errors
    /// Those of [`Solver::grundy`].
    ///
    /// # Examples
    /// ```
    /// use ungar_rulesets::{Base, Limits, MisereNim, Welter};
    ///
    /// let (binary, limits) = (Base::new([2])?, Limits::new());
    /// assert_eq!(binary.unsaturated_position(Welter, 3, 8, &limits)?, None);
    /// assert_eq!(binary.unsaturated_position(MisereNim, 2, 8, &limits)?, Some([2, 2].into()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "saturation")]
    pub fn unsaturated_position(
        &self,
        game: impl Ruleset<Position = Heaps>,
        heaps: usize,
        largest: u64,
        limits: &Limits,
    ) -> Result<Option<Heaps>, Error> {
        let (mut solver, mut meter) = (Solver::new(&game), Meter::new(limits));
        // The positions so far, at which the two games agree.
        let mut values: HashMap<Heaps, u64> = HashMap::new();
        for position in Heaps::all(heaps, largest, limits)? {
            meter.work(heaps as u64)?;
            if game.check(&position).is_err() {
                continue;
            }
            let mut options = HashSet::new();
            let flow = for_each_saturated(
                self,
                position.sizes(),
                |i| i,
                |to| {
                    options.extend(values.get(&Heaps::from(to)).copied());
                    meter.work(16).map_or_else(Break, Continue)
                },
            );
            flow.break_value().map_or(Ok(()), Err)?;
            meter.hold(3 * size_of::<(Heaps, u64)>() as u64 + heap_bytes(&position))?;
            solver.set_limits(meter.remaining());
            let value = solver.grundy(&position)?.value();
            if value != mex(&Vec::from_iter(options)) {
                return Ok(Some(position));
            }
            values.insert(position, value);
        }
        Ok(None)
    }
}
