//! Coin turning, the poset game and Chomp.

use std::fmt::Debug;
use std::hash::Hash;

use ungar_lattice::{ExplicitPoset, Finite, Hasse, Poset};
use ungar_rulesets::head_values::{ruler_on_set_partitions, ruler_on_subspaces};
use ungar_rulesets::*;

use crate::laws::{agrees, by_theorem, check, heaps, lists};

fn random_poset(pairs: &[(usize, usize)], len: usize) -> Hasse {
    let pairs = pairs.iter().map(|(a, b)| (a % len, b % len));
    Hasse::new(len, pairs.map(|(a, b)| (a.min(b), a.max(b)))).unwrap()
}

fn every_position<T: Clone + Eq + Hash + Debug>(game: CoinTurning<T>) {
    let coins = game.poset().labels().to_vec();
    let heads = |set: usize| {
        (0..coins.len())
            .filter(|i| set >> i & 1 == 1)
            .map(|i| coins[i].clone())
            .collect()
    };
    agrees(game, (0..1 << coins.len()).map(heads));
}

/// Compares `formula` with the recursion that a game on an unnamed poset uses.
fn heads_follow<T: Clone + Eq + Hash + Debug>(
    turning: Turning,
    poset: &ExplicitPoset<T>,
    formula: impl Fn(&T) -> u64,
) {
    let game = CoinTurning::new(turning, poset, &Limits::new()).unwrap();
    for x in poset.labels() {
        assert_eq!(by_theorem(&game, &vec![x.clone()]), formula(x), "{x:?}");
    }
}

#[test]
fn coin_turning_agrees_with_whole_game_search() {
    let limits = Limits::new();
    for turning in [Turning::Ideal, Turning::Ruler] {
        every_position(CoinTurning::on_chain(turning, 7, &limits).unwrap());
        every_position(CoinTurning::on_divisors(turning, 24, &limits).unwrap());
        every_position(CoinTurning::on_subsets(turning, 3, &limits).unwrap());
        every_position(CoinTurning::on_asm(turning, 3, &limits).unwrap());
    }
    check(
        20,
        (|pairs: Vec<(usize, usize)>, is_ruler: bool| {
            let turning = if is_ruler {
                Turning::Ruler
            } else {
                Turning::Ideal
            };
            every_position(
                CoinTurning::new(turning, &random_poset(&pairs, 6), &Limits::new()).unwrap(),
            );
        }) as fn(_, _),
    );
}

#[test]
fn closed_forms_agree_with_the_recursion() {
    let (limits, ruler) = (Limits::new(), Turning::Ruler);
    for game in [
        CoinTurning::on_chain(ruler, 70, &limits),
        CoinTurning::on_divisors(ruler, 128 * 27 * 5, &limits),
        CoinTurning::on_subsets(ruler, 6, &limits),
    ] {
        let game = game.unwrap();
        heads_follow(ruler, game.poset(), |&x| by_theorem(&game, &vec![x]));
    }
    for n in 2..=14 {
        let game = CoinTurning::on_asm(Turning::Ideal, n, &limits).unwrap();
        heads_follow(Turning::Ideal, game.poset(), |&x| {
            by_theorem(&game, &vec![x])
        });
    }
}

#[test]
fn the_ruler_on_set_partitions() {
    // A partition gives each point the least point of its block. Seven points reach every value.
    let is_partition = |x: &Vec<u64>| (0..7).all(|i| x[i] <= i as u64 && x[x[i] as usize] == x[i]);
    let refines = |x: &Vec<u64>, y: &Vec<u64>| (0..7).all(|i| y[x[i] as usize] == y[i]);
    let poset =
        ExplicitPoset::from_order(lists(7, 6).into_iter().filter(is_partition), refines).unwrap();
    heads_follow(Turning::Ruler, &poset, |x| {
        let sizes = (0..7).map(|block| x.iter().filter(|&&least| least == block).count());
        ruler_on_set_partitions(&sizes.filter(|&size| size > 0).collect::<Vec<_>>()).unwrap()
    });
    assert_eq!(ruler_on_set_partitions(&[8]), None);
}

#[test]
fn the_ruler_on_subspaces() {
    for (q, n) in [(2u64, 4), (3, 3), (5, 2)] {
        let vectors = lists(n, q - 1);
        // The hyperplanes of a subspace are its meets with the hyperplanes of the whole space.
        let covers = |space: &Vec<Vec<u64>>| {
            let dot = |a: &[u64], b: &[u64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<u64>() % q;
            let kernel = |normal: &Vec<u64>| {
                space
                    .iter()
                    .filter(|v| dot(v, normal) == 0)
                    .cloned()
                    .collect()
            };
            vectors
                .iter()
                .map(kernel)
                .filter(|meet| meet != space)
                .collect::<Vec<_>>()
        };
        let poset = ExplicitPoset::from_covers([vectors.clone()], covers, &Limits::new()).unwrap();
        heads_follow(Turning::Ruler, &poset, |space| {
            ruler_on_subspaces(q, space.len().ilog(q as usize) as usize)
        });
    }
}

#[test]
fn the_asm_covers_generate_its_order() {
    let asm = AsmPoset::new(7).unwrap();
    let listed = ExplicitPoset::from_poset(&asm, &Limits::new()).unwrap();
    assert_eq!(listed.len() as u64, asm.size_at_least());
    let by_order = ExplicitPoset::from_order(listed.labels().to_vec(), |a, b| asm.leq(a, b));
    assert_eq!(by_order.unwrap(), listed);
}

#[test]
fn nim_multiplication() {
    for [a, b] in (0..24).flat_map(|a| (0..24).map(move |b| [a, b])) {
        let corner = |i, j| nim_product(i, b) ^ nim_product(a, j) ^ nim_product(i, j);
        let excluded: Vec<u64> = (0..a)
            .flat_map(|i| (0..b).map(move |j| corner(i, j)))
            .collect();
        assert_eq!(
            (0..).find(|value| !excluded.contains(value)),
            Some(nim_product(a, b))
        );
    }
    check(
        100,
        (|a: u64, b: u64, c: u64| {
            assert_eq!(nim_product(a, b ^ c), nim_product(b, a) ^ nim_product(c, a));
            assert_eq!(
                nim_product(a, nim_product(b, c)),
                nim_product(nim_product(a, b), c)
            );
        }) as fn(_, _, _),
    );
}

#[test]
fn the_poset_game_splits_without_changing_a_value() {
    check(
        30,
        (|pairs: Vec<(usize, usize)>| {
            let game = PosetGame::new(&random_poset(&pairs, 7), &Limits::new()).unwrap();
            agrees(&game, game.ideals().elements(&Limits::new()).unwrap());
        }) as fn(_),
    );
}

#[test]
fn disjoint_chains_are_nim() {
    let lengths = [40, 50, 60, 70, 80];
    let covers = lengths
        .into_iter()
        .flat_map(|length| (1..length).map(move |i| ((length, i - 1), (length, i))));
    let game = PosetGame::new(&ExplicitPoset::from_pairs(covers).unwrap(), &Limits::new()).unwrap();
    assert_eq!(
        Solver::new(&game).grundy(&game.start()).unwrap().value(),
        40 ^ 50 ^ 60 ^ 70 ^ 80
    );
}

fn bars(rows: usize, columns: u64) -> impl Iterator<Item = Bar> {
    heaps(rows, columns).filter_map(|rows| Bar::new(rows.sizes().iter().rev().copied()).ok())
}

#[test]
fn chomp_agrees_with_search() {
    agrees(
        Chomp::new(),
        bars(5, 6).chain(bars(2, 14)).chain(bars(9, 2)),
    );
    check(
        15,
        (|mut rows: Vec<u8>| {
            rows.truncate(6);
            rows.sort_by_key(|row| 9 - row % 9);
            let rows = [9]
                .into_iter()
                .chain(rows.iter().map(|row| u64::from(row % 9)));
            agrees(Chomp::new(), [Bar::new(rows).unwrap()]);
        }) as fn(_),
    );
}

#[test]
fn chomp_is_a_poset_game() {
    let mut chomp = Solver::new(Chomp::new());
    for bar in bars(3, 5) {
        let rows = bar.rows().iter().enumerate();
        let squares = rows.flat_map(|(row, &length)| (0..length).map(move |column| (row, column)));
        let poset = ExplicitPoset::from_order(squares.skip(1), |a, b| a.0 <= b.0 && a.1 <= b.1);
        let game = PosetGame::new(&poset.unwrap(), &Limits::new()).unwrap();
        assert_eq!(Solver::new(&game).grundy(&game.start()), chomp.grundy(&bar));
    }
}

#[test]
fn chomp_on_large_squares() {
    let mut chomp = Solver::new(Chomp::new());
    let values = [12, 11].map(|side| {
        chomp
            .grundy(&Bar::rectangle(side, side).unwrap())
            .unwrap()
            .value()
    });
    assert_eq!(values, [41, 23]);
}

#[test]
#[ignore = "plain search of 700,000 bars"]
fn chomp_on_eleven_by_eleven_by_plain_search() {
    let mut plain = Solver::new(Chomp::new()).without_shortcuts();
    assert_eq!(
        plain
            .grundy(&Bar::rectangle(11, 11).unwrap())
            .unwrap()
            .value(),
        23
    );
}
