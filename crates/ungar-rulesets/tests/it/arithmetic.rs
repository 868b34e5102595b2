//! The arithmetic games, and i-Mark.

use ungar_rulesets::*;

use crate::laws::{agrees, by_theorem, check, heaps, wins_by_theorem};

const ONE_HEAP: [Arithmetic; 8] = {
    use Arithmetic::*;
    [
        Maliquot,
        Saliquot,
        Maliquant,
        Saliquant,
        Totative,
        Nontotative,
        Totient,
        Nontotient,
    ]
};

#[test]
fn one_heap() {
    for game in ONE_HEAP {
        agrees(game, (0..=130).filter(|n| game.check(n).is_ok()));
    }
    check(
        20,
        (|game: usize, n: u64| agrees(ONE_HEAP[game % 8], [n % 400 + 1])) as fn(_, _),
    );
}

#[test]
fn splitting() {
    let two = |most| heaps(2, most).map(|heaps| heaps.sizes().iter().copied().collect());
    let one = |most| (1..=most).map(|n| Piles::from([n]));
    agrees(Splitting::Dividing, one(48).chain(two(16)));
    agrees(Splitting::Factoring, one(300).chain(two(24)));
    agrees(Splitting::DivideAndResidue, one(18).chain(two(8)));
}

#[test]
fn huge_heaps_have_winning_moves() {
    check(
        30,
        (|n: u64| {
            for game in ONE_HEAP {
                wins_by_theorem(game, &n.max(1));
            }
            for game in [Splitting::Dividing, Splitting::Factoring] {
                wins_by_theorem(game, &[n / 2, n / 3].into());
            }
            wins_by_theorem(Splitting::DivideAndResidue, &[n].into());
        }) as fn(_),
    );
}

#[test]
fn imark_at_ten_to_the_eighteen() {
    let game = IMark::new([1], [2, 3]).unwrap();
    let values = (0..10).map(|i| by_theorem(&game, &(10u64.pow(18) + i)));
    assert!(values.eq([2, 0, 1, 0, 1, 2, 0, 1, 0, 1]));
    wins_by_theorem(&game, &u64::MAX);
}

#[test]
fn convergence_from_a_cold_start_agrees_with_search() {
    for (s, d) in [
        (1, [2, 3]),
        (1, [2, 4]),
        (1, [3, 4]),
        (1, [2, 5]),
        (2, [2, 3]),
    ] {
        let game = IMark::new([s], d).unwrap();
        let mut plain = Solver::new(&game).without_shortcuts();
        for n in (0..50_000).step_by(499) {
            assert_eq!(
                by_theorem(game.clone(), &n),
                plain.grundy(&n).unwrap().value()
            );
            assert_eq!(
                Solver::new(game.clone()).misere(&n).unwrap().value(),
                plain.misere(&n).unwrap().value()
            );
        }
    }
}

#[test]
fn random_imark_games_agree_with_search() {
    check(
        40,
        (|s: Vec<u64>, d: Vec<u64>, n: u64| {
            let (s, d) = (
                s.iter().take(s.len() % 3).map(|s| s % 5 + 1),
                d.iter().take(d.len() % 4).map(|d| d % 6 + 2),
            );
            agrees(
                IMark::new(s, d).unwrap(),
                [n % 2000].into_iter().chain(0..30),
            );
        }) as fn(_, _, _),
    );
}

#[test]
fn imark_falls_back_when_the_guesses_do_not_merge() {
    let answer = Solver::new(IMark::new([1], []).unwrap())
        .grundy(&200_001)
        .unwrap();
    assert_eq!((answer.value(), answer.method()), (1, &Method::Search));

    // Too many guesses to try.
    let game = IMark::new(1..7, [8]).unwrap();
    let searched = Solver::new(&game).grundy(&5000).unwrap();
    let fitted = Solver::new(game.with_unproved()).grundy(&5000).unwrap();
    assert_eq!(fitted.value(), searched.value());
    assert!(searched.method().is_proved() && !fitted.method().is_proved());
}
