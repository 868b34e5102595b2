//! Looking for a winning move among the lowest moves first.
//!
//! The moves that reverse some chosen descents all lie below the one that reverses just those. Its
//! interval may be a hundredth of [e, w], and yet a winning move is often among them. A *stage* is
//! such a set of moves. The first has few more than Pop(w), and each next one frees the descents
//! that enlarge the interval least.

use std::ops::ControlFlow;

use hashbrown::HashMap;
use ungar_game::extend::{DiagramJob, SolvedBelow};
use ungar_game::{
    Answer, Known, LimitError, Limits, Method, Outcome, Ruleset, Solution, Solver, Split, Theory,
};

use super::lattice::WeakOrder;
use super::moves::{for_each_reversal, reverse_runs};
use super::{group_tables, interval};
use crate::choices::for_each_proper_choice;
use crate::permutations::permutation::Permutation;

/// An interval with fewer elements is solved in about a millisecond.
const SMALL: u128 = 1 << 22;

/// The least ratio between the intervals of two stages, and between the last and [e, w].
const GROWTH: u128 = 2;

/// The most steps that are spent on counting intervals.
const COUNTING_STEPS: usize = 1 << 23;

/// Gives a winning move from `w` if some stage has one. Which it gives depends on `w` alone.
pub(super) fn solve(
    lattice: &WeakOrder,
    w: &Permutation,
    limits: &Limits,
) -> Known<Solution<Permutation>> {
    if !(group_tables::LONGEST + 1..=64).contains(&w.len()) {
        return Ok(None);
    }
    let mut method = Method::Search;
    for forced in stages(w, limits)? {
        let w = w.clone();
        let stage = Stage { lattice, w, forced };
        let solution = Solver::new(&stage)
            .with_limits(limits.clone())
            .solve(&stage.w);
        let solution = solution.map_err(|error| match error.known_winner() {
            Some(_) => error.though_atniss_wins(),
            None => error,
        })?;
        method = method.needing(solution.method());
        if let Some(target) = solution.into_winning_move() {
            return Ok(Some(Solution::new(Some(target), method)));
        }
    }
    Ok(None)
}

/// Returns, for each stage, the descents that all its moves reverse, in falling order.
fn stages(w: &Permutation, limits: &Limits) -> Result<Vec<Vec<usize>>, LimitError> {
    let whole = interval_size(w, &mut (COUNTING_STEPS / 8)).unwrap_or(u128::MAX);
    let mut steps = COUNTING_STEPS;
    let mut forced = Vec::from_iter(w.descents());
    forced.reverse();
    // Ever fewer forced descents, with the sizes of their intervals.
    let mut chain = Vec::new();
    while whole > SMALL && forced.len() > 1 {
        limits.check(0)?;
        let freeing = |index: usize| {
            let rest = [&forced[..index], &forced[index + 1..]].concat();
            let size = interval_size(&w.edited(|word| reverse_runs(word, &rest)), &mut steps);
            Some((size?, rest))
        };
        let Some((size, rest)) = (0..forced.len()).filter_map(freeing).min() else {
            break;
        };
        forced.clone_from(&rest);
        chain.push((size, rest));
    }
    let mut stages = Vec::new();
    let mut next = whole;
    for (size, forced) in chain.into_iter().rev() {
        if next > SMALL && size <= next / GROWTH {
            stages.insert(0, forced);
            next = size;
        }
    }
    Ok(stages)
}

/// Returns the number of permutations below `w`, which has at most 64 letters, or `None` if that
/// takes more than the `steps` that are left. They are the orders of its letters that keep each
/// rising pair rising.
fn interval_size(w: &Permutation, steps: &mut usize) -> Option<u128> {
    let word = Vec::from_iter(w.letters());
    let smaller_before =
        |i: usize| (0..i).fold(0, |set, j| set | u64::from(word[j] < word[i]) << j);
    let needs = Vec::from_iter((0..word.len()).map(smaller_before));
    // For each set of letters that can come first, the number of ways.
    let mut ways = HashMap::<u64, u128>::from([(0, 1)]);
    for _ in 0..word.len() {
        *steps = steps.checked_sub(ways.len())?;
        let mut longer = HashMap::with_capacity(ways.len());
        for (used, count) in ways {
            for (i, needs) in needs.iter().enumerate() {
                if (needs | 1 << i) & !used == 1 << i {
                    let total = longer.entry(used | 1 << i).or_insert(0);
                    *total = count.saturating_add(*total);
                }
            }
        }
        ways = longer;
        // An interval as wide as this is far beyond any diagram.
        if ways.len() > 1 << 14 {
            return None;
        }
    }
    ways.into_values().next()
}

/// The game in which the first move, from `w`, must reverse the `forced` descents.
struct Stage<'a> {
    lattice: &'a WeakOrder,
    w: Permutation,
    forced: Vec<usize>,
}

impl Ruleset for Stage<'_> {
    type Position = Permutation;

    fn for_each_option<B>(
        &self,
        x: &Permutation,
        mut visit: impl FnMut(&Permutation) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if *x != self.w {
            return for_each_reversal(x, visit);
        }
        // The free descents count in binary, as all the descents do in an ordinary move.
        let free = Vec::from_iter(x.descents().filter(|i| !self.forced.contains(i)));
        let mut reversing = |chosen: &[bool]| {
            let chosen = free.iter().zip(chosen).filter(|(_, chosen)| **chosen);
            let mut descents = Vec::from_iter(chosen.map(|(&i, _)| i).chain(self.forced.clone()));
            descents.sort_unstable();
            descents.reverse();
            visit(&x.edited(|word| reverse_runs(word, &descents)))
        };
        for_each_proper_choice(free.len(), &mut reversing)?;
        reversing(&vec![true; free.len()])
    }

    fn known_outcome(&self, x: &Permutation, limits: &Limits) -> Known<Answer<Outcome>> {
        match *x == self.w {
            true => Ok(None),
            false => self.lattice.known_outcome(x, limits),
        }
    }

    fn split(&self, x: &Permutation) -> Option<Split<Permutation>> {
        (*x != self.w).then(|| self.lattice.split(x))?
    }

    fn diagram_job(&self, _: &Permutation) -> Option<DiagramJob<Permutation>> {
        let (w, forced) = (self.w.clone(), self.forced.clone());
        Some(Box::new(move |limits| {
            let top = w.edited(|word| reverse_runs(word, &forced));
            let wins = interval::wins_below(&top, None, limits)?;
            let target = interval::first_winning_move(&wins, &w, &forced, limits)?;
            Ok(Box::new(Found { w, target }))
        }))
    }
}

/// The first winning move of a stage, if it has one.
struct Found {
    w: Permutation,
    target: Option<Permutation>,
}

impl SolvedBelow<Permutation> for Found {
    fn lookup(&self, x: &Permutation) -> Option<Outcome> {
        (*x == self.w).then(|| Outcome::p_if(self.target.is_none()))
    }

    fn first_winning_move(&self, _: &Permutation, _: &Limits) -> Known<Permutation> {
        Ok(self.target.clone())
    }

    fn bytes(&self) -> u64 {
        0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn search_and_the_diagram_give_one_move_in_every_stage() {
        let (limits, mut with_move) = (Limits::new(), 0);
        for step in 2..16 {
            let w = Permutation::new((1..=10).map(|i| i * step % 11))
                .unwrap_or_else(|_| Permutation::new([3, 10, 9, 8, 4, 7, 2, 5, 1, 6]).unwrap());
            let lattice = &WeakOrder::new(10);
            let mut forced = Vec::from_iter(w.descents().skip(step % 3).step_by(2));
            forced.reverse();
            if forced.is_empty() {
                continue;
            }
            let stage = Stage {
                lattice,
                w: w.clone(),
                forced,
            };
            let searched = Solver::new(&stage)
                .without_shortcuts()
                .winning_moves(&w)
                .unwrap();
            let found = stage.diagram_job(&w).unwrap()(&limits).unwrap();
            let first = found.first_winning_move(&w, &limits).unwrap();
            assert_eq!(first.as_ref(), searched.first(), "{w}");
            with_move += usize::from(first.is_some());
        }
        assert!(with_move >= 3);
    }

    #[test]
    fn an_interval_is_counted() {
        let w = "3,10,9,8,4,7,2,5,1,6".parse().unwrap();
        assert_eq!(interval_size(&w, &mut 1000), Some(23_940));
        assert_eq!(interval_size(&w, &mut 10), None);
    }
}
