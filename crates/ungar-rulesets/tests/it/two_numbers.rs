//! Euclid and Wythoff.

use std::collections::BTreeSet;

use ungar_rulesets::*;

use crate::laws::{agrees, check, wins_by_theorem};

fn pairs(least: u64, most: u64) -> impl Iterator<Item = [u64; 2]> {
    (least..=most).flat_map(move |x| (least..=most).map(move |y| [x, y]))
}

#[test]
fn euclid() {
    agrees(Euclid, pairs(1, 100));
    check(
        100,
        (|x: u16, y: u16| agrees(Euclid, [[u64::from(x) + 200, u64::from(y) + 200]])) as fn(_, _),
    );
}

#[test]
fn euclid_is_played_out_from_huge_numbers() {
    check(
        200,
        (|x: u64, y: u64| {
            let position = [x.max(1), y.max(1)];
            wins_by_theorem(Euclid, &position);
            let end = *Solver::new(Euclid)
                .best_play(&position)
                .unwrap()
                .last()
                .unwrap();
            assert!(end[0] == end[1] && position.iter().all(|number| number % end[0] == 0));
        }) as fn(_, _),
    );
}

#[test]
fn wythoff() {
    for [a, b] in pairs(1, 4).chain([[1, 7], [7, 2], [u64::MAX, 1], [1, u64::MAX], [u64::MAX; 2]]) {
        agrees(
            Wythoff::new(a, b).unwrap(),
            pairs(0, if a.max(b) <= 2 { 24 } else { 15 }),
        );
    }
}

#[test]
fn wythoff_remoteness_agrees_with_search_further_out() {
    check(
        12,
        (|a: u64, b: u64| {
            let game = Wythoff::new(a % 5 + 1, b % 5 + 1).unwrap();
            let (mut quick, mut plain) =
                (Solver::new(&game), Solver::new(&game).without_shortcuts());
            for p in pairs(0, 45) {
                assert_eq!(
                    quick.remoteness(&p).unwrap().value(),
                    plain.remoteness(&p).unwrap().value()
                );
            }
        }) as fn(_, _),
    );
}

#[test]
fn wythoff_pairs_follow_their_recurrence() {
    for [a, b] in pairs(1, 5).chain([[1, 30], [30, 1], [17, 40]]) {
        let mut solver = Solver::new(Wythoff::new(a, b).unwrap());
        let (mut x, mut used) = (0, BTreeSet::new());
        for m in 0..1000 {
            assert_eq!(
                solver.remoteness(&[x, x + a * m]).unwrap().value(),
                2 * m,
                "{a} {b} {m}"
            );
            used.extend([x, x + a * m]);
            x = b + used
                .range(x..)
                .find(|&&s| used.range(s + 1..=s + b).next().is_none())
                .unwrap();
        }
    }
}

#[test]
fn huge_wythoff_pairs_follow_the_square_root_formula() {
    check(
        200,
        (|a: u8, m: u64| {
            let (a, m) = (u128::from(a % 6 + 1), u128::from(m >> 4));
            let x = (2 * m + (m * m * (a * a + 4)).isqrt() - a * m) / 2;
            let mut solver = Solver::new(Wythoff::new(a as u64, 1).unwrap());
            assert_eq!(
                solver
                    .remoteness(&[x as u64, (x + a * m) as u64])
                    .unwrap()
                    .value(),
                2 * m as u64
            );
        }) as fn(_, _),
    );
}

#[test]
fn huge_wythoff_positions_have_legal_winning_moves() {
    check(
        300,
        (|x: u64, y: u64, a: u64, b: u8, is_small: bool| {
            let (a, b) = (
                if is_small { a % 5 + 1 } else { a.max(1) },
                u64::from(b % 9) + 1,
            );
            if let Some([u, v]) = wins_by_theorem(Wythoff::new(a, b).unwrap(), &[x, y]) {
                let (i, j) = (x - u, y - v);
                assert!(i.max(j) > 0 && (i.abs_diff(j) < a || i.min(j) < b));
            }
        }) as fn(_, _, _, _, _),
    );
}

#[test]
fn wythoff_keeps_its_rows_whatever_the_order_of_the_questions() {
    let mut search = Solver::new(Wythoff::default()).without_shortcuts();
    for step in [1, 97, 7919] {
        let mut solver = Solver::new(Wythoff::default());
        for heaps in (0..3000).map(|i| [i * step / 150 % 40, i * step % 150]) {
            let value = solver.grundy(&heaps).unwrap();
            assert_eq!(
                value.value(),
                search.grundy(&heaps).unwrap().value(),
                "{heaps:?}"
            );
            assert_ne!(*value.method(), ungar_rulesets::Method::Search);
        }
    }
}

#[test]
fn wythoff_goes_on_past_the_rows_that_it_has_room_for() {
    let limits = ungar_rulesets::Limits::new().with_memory(16 << 10);
    let mut cramped = Solver::new(Wythoff::default()).with_limits(limits);
    let mut roomy = Solver::new(Wythoff::default());
    for heaps in [[16, 100], [16, 10u64.pow(12)], [15, 5000], [16, 61]] {
        assert_eq!(cramped.grundy(&heaps), roomy.grundy(&heaps), "{heaps:?}");
    }
}
