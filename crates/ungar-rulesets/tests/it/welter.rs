//! Welter's game, the saturations, and Star Silver Dollar.

use ungar_rulesets::*;

use crate::laws::{agrees, by_theorem, check, coins, heaps, some_heaps, wins_by_theorem};

const BASES: [&[u64]; 7] = [&[2], &[3], &[4], &[6], &[2, 3], &[3, 2], &[3, 2, 5]];

fn base(radices: &[u64]) -> Base {
    Base::new(radices.iter().copied()).unwrap()
}

fn apart(heaps: &Heaps) -> Heaps {
    let runs = heaps.sizes().chunk_by(u64::eq);
    runs.map(|run| run[0]).collect()
}

/// Returns all positions with these numbers of coins on the strips.
fn strips(counts: &[usize], last: u64) -> impl Iterator<Item = Strips> {
    let lists = counts.iter().fold(vec![Vec::new()], |lists, &count| {
        let extend =
            |list: Vec<Heaps>| coins(count, last).map(move |strip| [&list[..], &[strip]].concat());
        lists.into_iter().flat_map(extend).collect()
    });
    lists.into_iter().map(Strips::from_iter)
}

#[test]
fn welters_game() {
    agrees(
        Welter,
        (0..=5)
            .flat_map(|count| coins(count, 9))
            .chain(coins(2, 20)),
    );
}

#[test]
fn saturated_nim_and_misere_nim() {
    for radices in BASES {
        let positions = heaps(2, 13)
            .skip(1)
            .chain(heaps(3, 6).skip(1))
            .chain(heaps(4, 2).skip(1));
        agrees(SaturatedNim::new(base(radices)), positions.clone());
        agrees(SaturatedMisereNim::new(base(radices)), positions);
    }
}

#[test]
fn saturated_welter_and_its_sums() {
    for radices in &BASES[..5] {
        agrees(
            SaturatedWelter::new(base(radices)),
            coins(2, 12).chain(coins(3, 7)).chain(coins(4, 5)),
        );
        let sums = strips(&[2, 2], 4).chain(strips(&[1, 0, 2, 1], 3));
        agrees(SaturatedWelterSum::new(base(radices)), sums);
    }
}

#[test]
fn values_are_sums_over_hooks_and_detect_degrees_prime_to_p() {
    let limits = Limits::new();
    let shapes: Vec<(Heaps, u64, BigUint)> = (coins(4, 9))
        .map(|coins| {
            let size = Welter::partition(&coins).unwrap().iter().sum();
            let degree = Welter::degree(&coins, &limits).unwrap();
            (coins, size, degree)
        })
        .collect();
    for p in [2u64, 3, 5] {
        let is_prime_to_p = |degree: &BigUint| degree % p != BigUint::ZERO;
        let ones = |hook: &u64| {
            (0..)
                .map(|i| p.pow(i))
                .take_while(|&power| hook.is_multiple_of(power))
                .sum()
        };
        for (coins, size, degree) in &shapes {
            let value = by_theorem(SaturatedWelter::new(base(&[p])), coins);
            let terms: Vec<u64> = Welter::hook_lengths(coins, &limits)
                .unwrap()
                .iter()
                .map(ones)
                .collect();
            assert_eq!(base(&[p]).sum(&terms), Ok(value), "{coins}");
            assert_eq!(value == *size, is_prime_to_p(degree), "{coins}");
            let is_inside =
                |inner: &Heaps| inner.sizes().iter().zip(coins.sizes()).all(|(a, b)| a <= b);
            assert!(shapes.iter().any(|(inner, size, degree)| *size == value
                && is_inside(inner)
                && is_prime_to_p(degree)));
        }
    }
}

#[test]
fn star_silver_dollar() {
    for (counts, last) in [
        (&[4][..], 7),
        (&[1, 1], 12),
        (&[1, 1, 1], 5),
        (&[1, 3], 7),
        (&[3, 4], 5),
        (&[2, 0, 3], 5),
        (&[1, 5], 6),
    ] {
        agrees(
            StarSilverDollar,
            strips(counts, last).filter(|star| StarSilverDollar.check(star).is_ok()),
        );
    }
}

#[test]
fn random_positions_agree_with_search() {
    check(
        20,
        (|seeds: Vec<u64>, radices: (u64, u64)| {
            let (first, rest) = (radices.0 % 4 + 2, radices.1 % 4 + 2);
            let position = some_heaps(&seeds, 2, 24);
            agrees(Welter, [apart(&some_heaps(&seeds, 4, 16))]);
            agrees(SaturatedWelter::new(base(&[first])), [apart(&position)]);
            agrees(SaturatedNim::new(base(&[first, rest])), [position.clone()]);
            if MisereNim.check(&position).is_ok() {
                agrees(SaturatedMisereNim::new(base(&[first, rest])), [position]);
            }
            let strip = |seeds: &[u64]| apart(&seeds.iter().map(|seed| seed % 9 + 1).collect());
            agrees(
                StarSilverDollar,
                [seeds.chunks(3).take(2).map(strip).collect()],
            );
        }) as fn(_, _),
    );
}

#[test]
fn huge_positions_have_winning_moves() {
    check(
        200,
        (|cells: Vec<u64>, radix: u64| {
            let position = apart(&Heaps::from_iter(cells));
            if let Some(target) = wins_by_theorem(Welter, &position) {
                let moved = target
                    .sizes()
                    .iter()
                    .filter(|cell| !position.sizes().contains(cell));
                assert_eq!(moved.count(), 1);
                assert!(
                    target
                        .sizes()
                        .iter()
                        .zip(position.sizes())
                        .all(|(to, from)| to <= from)
                );
            }
            wins_by_theorem(
                SaturatedNim::new(base(&[radix.max(2), radix % 9 + 2])),
                &position,
            );
            wins_by_theorem(StarSilverDollar, &Strips::from_iter([position]));
        }) as fn(_, _),
    );
}
