//! Compounds of different games.

use ungar_lattice::{ByDefinition, ExplicitLattice, ExplicitPoset, Finite, Ideals};
use ungar_rulesets::*;

use crate::laws::{agrees, check, heaps, wins_by_theorem};

/// Checks all three compounds on all pairs of these positions.
fn all_compounds<A: Ruleset, B: Ruleset>(
    a: A,
    first: &[A::Position],
    b: B,
    second: &[B::Position],
) {
    let pairs = || {
        first
            .iter()
            .flat_map(|x| second.iter().map(|y| (x.clone(), y.clone())))
    };
    agrees(Disjunctive::new(&a, &b), pairs());
    agrees(Conjunctive::new(&a, &b), pairs());
    agrees(Selective::new(&a, &b), pairs());
}

#[test]
fn two_games_of_euclid() {
    let positions: Vec<_> = (1..=8).flat_map(|y| (1..=y).map(move |x| [x, y])).collect();
    all_compounds(Euclid, &positions, Euclid, &positions);
}

#[test]
fn an_ungar_game_beside_nim() {
    let divisors: Vec<u32> = (1..=72).filter(|d| 72 % d == 0).collect();
    let lattice = ExplicitLattice::from_order(divisors.clone(), |a, b| b % a == 0).unwrap();
    all_compounds(
        UngarGame::new(&lattice),
        &divisors,
        NimHeap,
        &[0, 1, 2, 3, 4],
    );
    all_compounds(
        Nim,
        &heaps(2, 4).collect::<Vec<_>>(),
        UngarGame::new(&lattice),
        &divisors,
    );
}

#[test]
fn random_nested_compounds_agree_with_search() {
    check(
        25,
        (|x: u64, y: u64, n: u64, heap: u64| {
            let imark = IMark::new([1], [2, 3]).unwrap();
            let pair = ([x % 5, y % 5], n % 10);
            all_compounds(
                Selective::new(Wythoff::default(), &imark),
                &[pair],
                NimHeap,
                &[heap % 4],
            );
            all_compounds(
                NimHeap,
                &[heap % 4],
                Disjunctive::new(Wythoff::default(), &imark),
                &[pair],
            );
        }) as fn(_, _, _, _),
    );
}

#[test]
fn huge_components_are_never_searched() {
    check(
        100,
        (|x: u64, y: u64, z: u64| {
            let (numbers, heaps) = ([x.max(1), y.max(1)], Heaps::from([x >> 2, y >> 2, z >> 2]));
            wins_by_theorem(Disjunctive::new(Euclid, Nim), &(numbers, heaps.clone()));
            wins_by_theorem(Conjunctive::new(Euclid, Nim), &(numbers, heaps));
            let mut either = Solver::new(Selective::new(Wythoff::default(), NimHeap));
            let target = either
                .solve(&(numbers, z.max(1)))
                .unwrap()
                .into_winning_move()
                .unwrap();
            assert_eq!(
                either.outcome(&target),
                Ok(Answer::new(Outcome::P, Method::Product))
            );
        }) as fn(_, _, _),
    );
}

#[test]
fn games_can_be_shared_between_threads() {
    fn is_shareable(_: impl Send + Sync + Clone) {}
    let coins = CoinTurning::on_chain(Turning::Ruler, 3, &Limits::new()).unwrap();
    is_shareable(Solver::new(Disjunctive::new(Chomp::new(), coins)));
    is_shareable((
        IMark::new([1], [2]).unwrap(),
        HypergraphNim::new([[0]]).unwrap(),
    ));
}

/// Only the diagram can find the one winning move among 2⁴⁰.
#[test]
fn an_ungar_game_keeps_its_diagram() {
    let pentagon = [(0, 1), (1, 2), (2, 4), (0, 3), (3, 4)];
    let poset = ExplicitPoset::from_pairs(pentagon.into_iter().chain((5..45).map(|x| (4, x))));
    let ideals = Ideals::new(poset.unwrap());
    let (top, limits) = (ideals.top().unwrap(), Limits::new().with_memory(64 << 20));
    let alone = Solver::for_lattice(&ideals).solve(&top).unwrap();
    assert_eq!(alone.method(), &Method::Race);

    let mut solver =
        Solver::new(Selective::new(UngarGame::new(&ideals), NimHeap)).with_limits(limits);
    let target = solver.solve(&(top, 3)).unwrap().into_winning_move();
    assert_eq!(target, Some((alone.into_winning_move().unwrap(), 0)));
}

/// Search would hold each of the 184,756 ideals, and the sweep holds a byte for each.
#[test]
fn an_ungar_game_keeps_its_sweep() {
    let cells = (0..10).flat_map(|i| (0..10).map(move |j| (i, j)));
    let ideals =
        Ideals::new(ExplicitPoset::from_order(cells, |x, y| x.0 <= y.0 && x.1 <= y.1).unwrap());
    let (top, limits) = (ideals.top().unwrap(), Limits::new().with_memory(5 << 20));
    let plain = || Solver::for_lattice(ByDefinition(&ideals));
    assert!(plain().with_limits(limits.clone()).grundy(&top).is_err());

    let mut solver =
        Solver::new(Disjunctive::new(UngarGame::new(&ideals), NimHeap)).with_limits(limits);
    let value = solver.grundy(&(top.clone(), 8)).unwrap().value();
    assert_eq!(value, plain().grundy(&top).unwrap().value() ^ 8);
}
