//! Hypergraph Nim.

use std::collections::HashMap;

use ungar_rulesets::*;

use crate::laws::{agrees, by_theorem, check, lists, wins_by_theorem};

fn game(edges: &[u32]) -> Option<HypergraphNim> {
    let members = |&edge: &u32| (0..32).filter(move |heap| edge >> heap & 1 == 1);
    HypergraphNim::new(edges.iter().map(members)).ok()
}

fn verdict(game: &HypergraphNim) -> Option<bool> {
    game.is_jm(&Limits::new()).unwrap()
}

/// Returns whether the JM formula, with heights from their definition, matches plain search.
fn is_jm_up_to(game: &HypergraphNim, n: usize, most: u64) -> bool {
    let (mut plain, mut heights) = (Solver::new(game).without_shortcuts(), HashMap::new());
    lists(n, most).into_iter().all(|x| {
        let h: u64 = game
            .options(&x)
            .iter()
            .map(|option| heights[option] + 1)
            .max()
            .unwrap_or(0);
        heights.insert(x.clone(), h);
        let m = *x.iter().min().unwrap();
        let y = heights[&x.iter().map(|size| size - m).collect::<Vec<_>>()] + 1;
        let c = y * (y - 1) / 2;
        plain.grundy(&x).unwrap().value() == if m <= c { h } else { c + (m - c - 1) % y }
    })
}

/// Returns the games whose edges are a subset of `candidates` and cover `n` heaps.
fn games_among(candidates: Vec<u32>, n: usize) -> impl Iterator<Item = HypergraphNim> {
    (0..1u32 << candidates.len()).filter_map(move |choice| {
        let edges: Vec<u32> = (0..candidates.len())
            .filter(|i| choice >> i & 1 == 1)
            .map(|i| candidates[i])
            .collect();
        game(&edges).filter(|_| edges.iter().any(|edge| edge >> (n - 1) == 1))
    })
}

fn sets_of_size(n: usize, size: u32) -> Vec<u32> {
    (0..1u32 << n)
        .filter(|set| set.count_ones() == size)
        .collect()
}

#[test]
fn the_test_for_symmetric_hypergraphs_is_right_both_ways() {
    for (n, most) in [(1, 3), (2, 4), (3, 5), (4, 3), (5, 3)] {
        for sizes in 1..1u32 << n {
            let edges: Vec<u32> = (1..1u32 << n)
                .filter(|set| sizes >> (set.count_ones() - 1) & 1 == 1)
                .collect();
            let game = game(&edges).unwrap();
            assert_eq!(
                verdict(&game),
                Some(is_jm_up_to(&game, n, most)),
                "{n} heaps, sizes {sizes:b}"
            );
            if n <= 4 {
                agrees(game, lists(n, 2));
            }
        }
    }
}

#[test]
fn the_test_for_graphs_is_right_both_ways() {
    for (n, most) in [(3, 3), (4, 4), (5, 2)] {
        for game in games_among(sets_of_size(n, 2), n) {
            assert_eq!(
                verdict(&game),
                Some(is_jm_up_to(&game, n, most)),
                "{game:?}"
            );
        }
    }
}

#[test]
fn every_verdict_on_three_heaps_is_right() {
    for game in games_among((1..8).collect(), 3) {
        assert_ne!(verdict(&game), Some(!is_jm_up_to(&game, 3, 4)), "{game:?}");
    }
}

#[test]
fn the_six_jm_graphs() {
    for (edges, n, most) in [
        ("01 12 23 03", 4, 5),
        ("01 02 03 12 13 23", 4, 4),
        ("01 12 23 34 04", 5, 3),
        ("01 02 03 12 13 24", 5, 3),
        ("01 02 03 04 12 13 24", 5, 3),
        ("01 02 03 12 14 25", 6, 2),
    ] {
        let edges = edges
            .split(' ')
            .map(|edge| edge.bytes().map(|digit| usize::from(digit - b'0')));
        let game = HypergraphNim::new(edges).unwrap();
        by_theorem(&game, &vec![u64::MAX / 8; n]);
        wins_by_theorem(&game, &(1..=n as u64).map(|i| i << 55).collect());
        agrees(game, lists(n, most));
    }
}

#[test]
fn self_dual_matroids_of_rank_three() {
    // One of each complementary pair of triples; the choice says which pairs are bases.
    let halves: Vec<u32> = sets_of_size(6, 3)
        .into_iter()
        .filter(|set| set & 1 == 1)
        .collect();
    let mut matroids = 0;
    for choice in 1..1u32 << halves.len() {
        let chosen = (0..halves.len()).filter(|i| choice >> i & 1 == 1);
        let bases: Vec<u32> = chosen.flat_map(|i| [halves[i], halves[i] ^ 63]).collect();
        let bits = |set: u32| (0..6).map(|i| 1 << i).filter(move |bit| set & bit != 0);
        let exchanges = |a: u32, b: u32| {
            bits(a & !b).all(|x| bits(b & !a).any(|y| bases.contains(&(a ^ x ^ y))))
        };
        let is_matroid = bases
            .iter()
            .all(|&a| bases.iter().all(|&b| exchanges(a, b)));
        let game = game(&bases).unwrap();
        assert_eq!(verdict(&game) == Some(true), is_matroid, "{bases:?}");
        if is_matroid && {
            matroids += 1;
            matroids % 7 == 0
        } {
            agrees(game, lists(6, 2));
        }
    }
    assert!(matroids > 20);
}

#[test]
fn compounds_of_moores_nim() {
    let moore = game(&[1, 2, 3, 4, 5, 6]).unwrap();
    let split = |x: &[u64]| (x[..3].to_vec(), x[3..].to_vec());
    let mut both = Solver::new(Conjunctive::new(&moore, &moore));
    let mut either = Solver::new(Selective::new(&moore, &moore));
    let mut conjunctive = Solver::new(moore.conjunctive(&moore).unwrap().with_unproved());
    let mut selective = Solver::new(moore.selective(&moore).unwrap().with_unproved());
    for x in lists(6, 3)
        .into_iter()
        .filter(|x| x[..3].is_sorted() && x[3..].is_sorted())
    {
        let fitted = [
            conjunctive.grundy(&x).unwrap(),
            selective.grundy(&x).unwrap(),
        ];
        let searched = [
            both.grundy(&split(&x)).unwrap(),
            either.grundy(&split(&x)).unwrap(),
        ];
        assert!(fitted.iter().all(|answer| !answer.method().is_proved()));
        assert_eq!(
            fitted.map(|answer| answer.value()),
            searched.map(|answer| answer.value()),
            "{x:?}"
        );
    }
    let other = moore
        .selective(&game(&[1, 2]).unwrap())
        .unwrap()
        .with_unproved();
    assert_eq!(
        Solver::new(other).grundy(&vec![1; 5]).unwrap().method(),
        &Method::Search
    );
}

#[test]
fn random_hypergraphs_agree_with_search() {
    check(
        40,
        (|edges: Vec<u32>, sizes: (u64, u64, u64, u64)| {
            let edges: Vec<u32> = edges
                .iter()
                .map(|edge| edge % 14 + 1)
                .chain([0b0011, 0b1100])
                .collect();
            let game = game(&edges).unwrap();
            assert_ne!(verdict(&game), Some(!is_jm_up_to(&game, 4, 3)), "{edges:?}");
            agrees(
                game,
                [<[u64; 4]>::from(sizes).map(|size| size % 4).to_vec()],
            );
        }) as fn(_, _),
    );
}
