//! Looking for a winning move among the lowest moves first.
//!
//! The moves that reverse some chosen descents all lie below the one that reverses just those. Its
//! interval may be a hundredth of [e, w], and yet a winning move is often among them. A *stage* is
//! such a set of moves. The first has few more than Pop(w), and each next one frees the descents
//! that make its diagram least harder.
//!
//! The work on a diagram goes roughly as the cube of the number of its states that have too many
//! endings for a leaf of bits. That foretells it far better than the size of the interval does.

use std::ops::ControlFlow;

use hashbrown::HashMap;
use ungar_game::extend::{DiagramJob, SolvedBelow};
use ungar_game::{
    Answer, Known, LimitError, Limits, Method, Outcome, Ruleset, Solution, Solver, Split, Theory,
};
use ungar_kernels::automata::LEAF_WORDS;

use super::lattice::WeakOrder;
use super::moves::{for_each_reversal, reverse_runs};
use super::{group_tables, interval};
use crate::choices::for_each_proper_choice;
use crate::permutations::permutation::Permutation;

/// A diagram with no more large states is made in about a millisecond.
const SMALL: usize = 64;

/// Returns the most large states of a stage that follows one with so many: nearly thrice the work.
fn next_allowance(states: usize) -> usize {
    SMALL.max(states * 7 / 5)
}

/// The most steps that are spent on counting states.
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
    // The mirror image has the same game, and its letters are read in the other order.
    let states = |w| large_states(w, &mut (COUNTING_STEPS / 8)).unwrap_or(usize::MAX);
    let whole = states(w);
    if whole <= SMALL {
        return Ok(None);
    }
    let mirror = mirrored(w);
    let (mirror_states, mut method) = (states(&mirror), Method::Search);
    let is_mirrored = mirror_states < whole;
    let w = if is_mirrored { &mirror } else { w };
    for forced in stages(w, whole.min(mirror_states), limits)? {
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
            let target = if is_mirrored {
                mirrored(&target)
            } else {
                target
            };
            return Ok(Some(Solution::new(Some(target), method)));
        }
    }
    Ok(None)
}

/// Returns the reverse of the complement.
fn mirrored(w: &Permutation) -> Permutation {
    w.edited(|word| {
        word.reverse();
        let last = word.len() as u32 - 1;
        word.iter_mut().for_each(|letter| *letter = last - *letter);
    })
}

/// Returns, for each stage, the descents that all its moves reverse, in falling order. The diagram of
/// [e, `w`] has `whole` large states.
fn stages(w: &Permutation, whole: usize, limits: &Limits) -> Result<Vec<Vec<usize>>, LimitError> {
    let mut steps = COUNTING_STEPS;
    let mut states_with =
        |forced: &[usize]| large_states(&w.edited(|word| reverse_runs(word, forced)), &mut steps);
    let mut forced = Vec::from_iter(w.descents());
    forced.reverse();
    let mut stages = Vec::new();
    let Some(mut states) = states_with(&forced) else {
        return Ok(stages);
    };
    let mut allowance = next_allowance(states);
    // Whether the moves so far are more than Pop(w).
    let mut has_moves = false;
    loop {
        limits.check(0)?;
        let freeing = |index: usize| {
            let rest = [&forced[..index], &forced[index + 1..]].concat();
            (!rest.is_empty()).then_some(())?;
            Some((states_with(&rest)?, rest))
        };
        let next = (0..forced.len()).filter_map(freeing).min();
        if has_moves && next.as_ref().map_or(whole, |next| next.0) > allowance {
            stages.push(forced);
            allowance = next_allowance(states);
        }
        let Some(next) = next else {
            return Ok(stages);
        };
        ((states, forced), has_moves) = (next, true);
    }
}

/// Returns how many sets of letters can end a permutation below `w` in more than [`LEAF_WORDS`] orders,
/// or `None` if that takes more than the `steps` that are left. Such an order keeps each rising pair
/// of `w` rising. There are at most 64 letters.
fn large_states(w: &Permutation, steps: &mut usize) -> Option<usize> {
    let word = Vec::from_iter(w.letters());
    let larger_after =
        |i: usize| (i..word.len()).fold(0, |set, j| set | u64::from(word[j] > word[i]) << j);
    let needs = Vec::from_iter((0..word.len()).map(larger_after));
    // For each set of letters that can come last, the number of ways.
    let (mut ways, mut large) = (HashMap::<u64, u32>::from([(0, 1)]), 0);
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
        large += ways.values().filter(|&&count| count > LEAF_WORDS).count();
        // An interval as wide as this is far beyond any diagram.
        if ways.len() > 1 << 14 {
            return None;
        }
    }
    Some(large)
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
    fn large_states_are_counted() {
        // Below 87654321, any six, seven or eight letters come last in every order.
        let top = "87654321".parse().unwrap();
        assert_eq!(large_states(&top, &mut 1000), Some(28 + 8 + 1));
        assert_eq!(large_states(&top, &mut 10), None);
        // A letter that must come last joins each of those sets, and one that must come first adds a set.
        let w = "876543219".parse().unwrap();
        assert_eq!(large_states(&w, &mut 1000), Some(37));
        assert_eq!(large_states(&mirrored(&w), &mut 1000), Some(38));
    }

    #[test]
    fn a_staged_move_is_legal_and_wins_in_either_image() {
        let (lattice, limits, mut staged) = (WeakOrder::new(22), Limits::new(), 0);
        // Pop takes these far down, so they have stages.
        for w in [
            "2,13,11,8,22,17,5,4,9,6,10,1,14,21,20,19,16,7,12,15,3,18",
            "21,20,14,9,6,2,3,4,18,11,17,15,19,5,8,7,1,12,22,10,13,16",
            "11,10,1,22,4,18,15,14,6,3,13,8,5,7,9,12,2,17,19,20,21,16",
        ] {
            let w: Permutation = w.parse().unwrap();
            for w in [mirrored(&w), w] {
                let Some(solution) = solve(&lattice, &w, &limits).unwrap() else {
                    continue;
                };
                let target = solution.winning_move().unwrap();
                let is_target = |y: &Permutation| match y == target {
                    true => ControlFlow::Break(()),
                    false => ControlFlow::Continue(()),
                };
                assert!(for_each_reversal(&w, is_target).is_break(), "{w}");
                let wins = interval::wins_below(target, None, &limits).unwrap();
                assert_eq!(wins.lookup(target), Some(Outcome::P), "{w}");
                staged += 1;
            }
        }
        assert!(staged >= 4, "{staged}");
    }
}
