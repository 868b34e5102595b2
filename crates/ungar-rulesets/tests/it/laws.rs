//! Comparing a game's shortcuts with plain search.

use quickcheck::{Gen, QuickCheck, Testable};
use ungar_rulesets::{Heaps, Method, Outcome, Ruleset, Solver};

/// Checks every value, the winning move, and a move to each smaller Grundy value.
#[track_caller]
pub fn agrees<G: Ruleset>(game: G, positions: impl IntoIterator<Item = G::Position>) {
    let (mut quick, mut plain) = (Solver::new(&game), Solver::new(&game).without_shortcuts());
    let mut count = 0;
    for p in positions {
        let options = game.options(&p);
        let grundy = plain.grundy(&p).unwrap().value();
        let solution = quick.solve(&p).unwrap();
        assert_eq!(
            quick.grundy(&p).unwrap().value(),
            grundy,
            "Grundy value of {p:?}"
        );
        assert_eq!(
            quick.outcome(&p).unwrap().value(),
            Outcome::p_if(grundy == 0),
            "{p:?}"
        );
        assert_eq!(
            solution.outcome(),
            Outcome::p_if(grundy == 0),
            "solution of {p:?}"
        );
        let misere = [&mut quick, &mut plain].map(|solver| solver.misere(&p).unwrap().value());
        assert_eq!(misere[0], misere[1], "misère outcome of {p:?}");
        let moves = [&mut quick, &mut plain].map(|solver| solver.remoteness(&p).unwrap().value());
        assert_eq!(moves[0], moves[1], "remoteness of {p:?}");

        let to_each =
            (0..grundy).map(|value| (value, quick.move_to_grundy(&p, value).unwrap().unwrap()));
        for (value, target) in to_each.chain(solution.into_winning_move().map(|target| (0, target)))
        {
            assert!(
                options.contains(&target),
                "{target:?} is no option of {p:?}"
            );
            assert_eq!(
                plain.grundy(&target).unwrap().value(),
                value,
                "{p:?} to {target:?}"
            );
        }
        count += 1;
    }
    assert!(count > 0);
}

/// Returns the Grundy value, which must come from a theorem.
#[track_caller]
pub fn by_theorem<G: Ruleset>(game: G, position: &G::Position) -> u64 {
    let answer = Solver::new(game).grundy(position).unwrap();
    assert!(
        matches!(answer.method(), Method::Theorem(_)),
        "{position:?}: {}",
        answer.method()
    );
    answer.value()
}

/// Returns the winning move, if any, after checking that theorems call it a P-position.
#[track_caller]
pub fn wins_by_theorem<G: Ruleset>(game: G, position: &G::Position) -> Option<G::Position> {
    let mut solver = Solver::new(game);
    let solution = solver.solve(position).unwrap();
    assert!(
        matches!(solution.method(), Method::Theorem(_)),
        "{position:?}"
    );
    let end = solver
        .outcome(solution.winning_move().unwrap_or(position))
        .unwrap();
    assert_eq!(end.value(), Outcome::P, "{position:?}: {solution:?}");
    solution.into_winning_move()
}

/// Returns all lists of `count` numbers up to `most`.
pub fn lists(count: usize, most: u64) -> Vec<Vec<u64>> {
    (0..count).fold(vec![Vec::new()], |lists, _| {
        let extend = |list: Vec<u64>| (0..=most).map(move |last| [&list[..], &[last]].concat());
        lists.into_iter().flat_map(extend).collect()
    })
}

/// Returns all positions with `count` heaps up to `most`.
pub fn heaps(count: usize, most: u64) -> impl Iterator<Item = Heaps> + Clone {
    let sorted = lists(count, most)
        .into_iter()
        .filter(|list| list.is_sorted());
    sorted.map(Heaps::from_iter)
}

/// Returns all ways to put `count` coins on the cells up to `last`.
pub fn coins(count: usize, last: u64) -> impl Iterator<Item = Heaps> + Clone {
    heaps(count, last).filter(|coins| coins.sizes().is_sorted_by(|a, b| a < b))
}

/// Returns up to `count` heaps up to `most`, from a test's random input.
pub fn some_heaps(seeds: &[u64], count: usize, most: u64) -> Heaps {
    seeds
        .iter()
        .take(count)
        .map(|seed| seed % (most + 1))
        .collect()
}

pub fn check(tests: u64, property: impl Testable) {
    let generator = Gen::from_size_and_seed(12, 6);
    QuickCheck::new()
        .rng(generator)
        .tests(tests)
        .quickcheck(property);
}
