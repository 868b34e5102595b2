//! Misère Grundy values, and slow Nim in both conventions.

use std::collections::HashMap;

use ungar_rulesets::{
    Euclid, Heaps, IMark, Limits, MiserePlay, MiserePosition::At, MooreNim, Nim, NimHeap, Octal,
    Outcome, Ruleset, SlowExactNim, SlowMooreNim, Solver,
};

use crate::laws::{agrees, by_theorem, heaps, wins_by_theorem};

fn by_definition<G: Ruleset>(
    game: &G,
    p: &G::Position,
    known: &mut HashMap<G::Position, u64>,
) -> u64 {
    if let Some(&value) = known.get(p) {
        return value;
    }
    let values: Vec<u64> = game
        .options(p)
        .iter()
        .map(|to| by_definition(game, to, known))
        .collect();
    let value = (u64::from(values.is_empty())..)
        .find(|value| !values.contains(value))
        .unwrap();
    known.insert(p.clone(), value);
    value
}

fn check<G: Ruleset>(game: G, positions: impl Iterator<Item = G::Position> + Clone) {
    let (mut solver, mut known) = (Solver::new(MiserePlay::new(&game)), HashMap::new());
    for p in positions.clone() {
        let value = by_definition(&game, &p, &mut known);
        assert_eq!(
            solver.grundy(&At(p.clone())).unwrap().value(),
            value,
            "{p:?}"
        );
    }
    agrees(MiserePlay::new(&game), positions.map(At));
}

#[test]
fn misere_grundy_values_follow_their_definition() {
    check(NimHeap, 0..9);
    check(Nim, heaps(4, 5));
    check(MooreNim::new(2).unwrap(), heaps(3, 4));
    check(Euclid, (1..30).map(|y| [7, y]));
    check(IMark::new([1], [2, 3]).unwrap(), 0..100);
    check("0.77".parse::<Octal>().unwrap(), heaps(2, 7));
    for k in 1..=3 {
        check(SlowMooreNim::new(k).unwrap(), heaps(3, 12));
        check(SlowExactNim::new(k).unwrap(), heaps(4, 13));
    }
}

#[test]
fn slow_two_nim_is_solved_on_six_heaps() {
    let game = SlowExactNim::new(2).unwrap();
    agrees(game, heaps(4, 15));
    let (mut quick, mut plain) = (Solver::new(game), Solver::new(game).without_shortcuts());
    for position in heaps(6, 8) {
        let outcome = plain.outcome(&position).unwrap().value();
        assert_eq!(
            quick.outcome(&position).unwrap().value(),
            outcome,
            "{position}"
        );
    }
    let far = 10u64.pow(18);
    for small in heaps(3, 4) {
        let &[a, b, c] = small.sizes() else {
            unreachable!()
        };
        wins_by_theorem(game, &[a, b, far, far + c, far + 7, u64::MAX / 9].into());
        let four = Heaps::from([a + 1, far, far + b, far + c]);
        let outcome = Outcome::p_if(by_theorem(MiserePlay::new(game), &At(four.clone())) == 0);
        assert_eq!(quick.misere(&four).unwrap().value(), outcome);
    }
}

/// The count of 780 was found by an independent brute-force program.
#[test]
fn the_exceptions_to_the_misere_m_rule() {
    let found = SlowExactNim::new(2)
        .unwrap()
        .misere_exceptions(40, &Limits::new())
        .unwrap();
    let families = [&found.least_even, &found.least_one, &found.least_odd];
    assert_eq!(
        families.iter().map(|family| family.len()).sum::<usize>(),
        780
    );
    assert!(found.least_one.contains(&[1, 1, 2].into()));

    let found = SlowExactNim::new(3)
        .unwrap()
        .misere_exceptions(12, &Limits::new())
        .unwrap();
    let is_family = |family: &[Heaps], test: fn(u64) -> bool| {
        !family.is_empty() && family.iter().all(|heaps| test(heaps.sizes()[0]))
    };
    assert!(is_family(&found.least_even, |least| least % 2 == 0));
    assert!(is_family(&found.least_one, |least| least == 1));
    assert!(is_family(&found.least_odd, |least| least % 2 == 1 && least >= 3));
    assert!(
        SlowExactNim::new(usize::MAX)
            .unwrap()
            .misere_exceptions(1, &Limits::new())
            .is_err()
    );
}
