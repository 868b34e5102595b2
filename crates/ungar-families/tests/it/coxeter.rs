//! The weak order of a finite Coxeter group.

use ungar_families::{CoxeterType, CoxeterWeakOrder, Error};
use ungar_game::{Limits, Solver, Statistic, census, solve};
use ungar_lattice::{Finite, MeetSemilattice, Poset};

use crate::catalogue::{
    assert_fails, assert_too_large, check_climbs, check_counts, check_foreign, check_whole,
};
use crate::expected::counts;
use crate::laws::property;

fn weak(name: &str) -> Result<CoxeterWeakOrder, Error> {
    CoxeterWeakOrder::new(name.parse().unwrap())
}

#[test]
fn the_counts_are_those_of_sagemath() {
    let checked = check_counts("weak", |name| name.parse().ok().map(CoxeterWeakOrder::new));
    assert_eq!(checked, 13);
}

#[test]
fn a_type_is_found_in_its_matrix_under_any_numbering() {
    const NAMES: [&str; 11] = [
        "A4", "B4", "D4", "F4", "H4", "A6", "D6", "E6", "E8", "G2", "I2(7)",
    ];
    fn law(which: usize, keys: Vec<u16>) -> bool {
        let name = NAMES[which % NAMES.len()];
        let group = weak(name).unwrap();
        let mut generators: Vec<u8> = (1..=group.coxeter_type().rank() as u8).collect();
        generators.sort_by_key(|&s| keys.get(usize::from(s)));
        // The order of st is the length of the longest reduced word that alternates the two.
        let order = |s: u8, t: u8| {
            let word = [s, t].repeat(8);
            (1..16)
                .take_while(|&len| group.element(&word[..len]).is_ok())
                .count() as u32
        };
        let row = |&s: &u8| generators.iter().map(|&t| order(s, t)).collect();
        let matrix: Vec<Vec<u32>> = generators.iter().map(row).collect();
        let found = |name: &str| name.parse::<CoxeterType>().unwrap().nodes_in(&matrix);
        let nodes = found(name).unwrap();
        let agrees =
            |(s, &x): (u8, &usize)| (1..).zip(&nodes).all(|(t, &y)| order(s, t) == matrix[x][y]);
        (1..).zip(&nodes).all(agrees)
            && (nodes.is_sorted() || !generators.is_sorted())
            && NAMES
                .iter()
                .all(|&other| other == name || found(other).is_none())
    }
    property(200, 12, law as fn(_, _) -> _);
}

#[test]
fn type_a_has_the_counts_of_the_symmetric_groups() {
    for (rank, row) in (1..=8).zip(&counts("weak")[1..]) {
        row.assert_matches(&census(&weak(&format!("A{rank}")).unwrap()).unwrap());
    }
}

#[test]
fn small_groups_obey_the_laws() {
    for name in [
        "A1", "A2", "A4", "B2", "B3", "C3", "D3", "D4", "G2", "H3", "I2(3)", "I2(8)", "I2(9)",
    ] {
        check_whole(weak(name), CoxeterWeakOrder::parse_element);
    }
}

#[test]
fn large_groups_obey_the_laws() {
    fn law(x: Vec<usize>, y: Vec<usize>, z: Vec<usize>) {
        let choices = [x, y, z];
        for name in ["E8", "H4", "F4", "B9", "D10", "I2(50)"] {
            check_climbs(&weak(name).unwrap(), &choices);
        }
    }
    property(30, 100, law as fn(_, _, _));
}

#[test]
fn every_type_has_its_order_and_its_longest_element() {
    for (name, order) in [
        ("A12", 6_227_020_800),
        ("B10", 3_715_891_200),
        ("D10", 1_857_945_600),
        ("E6", 51_840),
        ("E7", 2_903_040),
        ("E8", 696_729_600),
        ("F4", 1152),
        ("H4", 14_400),
        ("I2(100000)", 200_000),
        ("D100", u64::MAX),
    ] {
        let lattice = weak(name).unwrap();
        let top = lattice.top().unwrap();
        assert_eq!(lattice.size_at_least(), order, "{name}");
        assert_eq!(
            top.word().len() as u64,
            lattice.coxeter_type().reflections(),
            "{name}"
        );
        assert_eq!(
            solve(&lattice, &top).unwrap().winning_move(),
            Some(&lattice.bottom())
        );
    }
}

#[test]
fn braid_relations_hold_after_any_prefix() {
    let e8 = [
        (1, 3, 3),
        (2, 4, 3),
        (3, 4, 3),
        (7, 8, 3),
        (1, 2, 2),
        (2, 3, 2),
    ];
    let h4 = [(1, 2, 5), (2, 3, 3), (3, 4, 3), (1, 4, 2)];
    for (name, bonds) in [
        ("E8", &e8[..]),
        ("H4", &h4),
        ("B6", &[(5, 6, 4)]),
        ("D6", &[(4, 6, 3), (5, 6, 2)]),
    ] {
        let lattice = weak(name).unwrap();
        let top = lattice.top().unwrap();
        for &(s, t, m) in bonds {
            let mut reduced = 0;
            for prefix in (0..top.word().len()).map(|len| &top.word()[..len]) {
                let braid = |pair: [u8; 2]| {
                    let word: Vec<u8> = prefix
                        .iter()
                        .chain(pair.iter().cycle().take(m))
                        .copied()
                        .collect();
                    lattice.element(&word).ok()
                };
                assert_eq!(braid([s, t]), braid([t, s]), "{name} {prefix:?}");
                reduced += usize::from(braid([s, t]).is_some());
            }
            assert!(reduced > 0);
        }
    }
}

#[test]
fn the_chosen_word_is_the_first_or_the_last() {
    for (name, first) in [
        ("A4", true),
        ("H3", true),
        ("F4", true),
        ("G2", true),
        ("B3", false),
        ("D4", false),
    ] {
        let lattice = weak(name).unwrap();
        for x in lattice.elements(&Limits::new()).unwrap() {
            let Some((&letter, rest)) = x.word().split_first() else {
                continue;
            };
            let generators = 1..=lattice.coxeter_type().rank() as u8;
            let starts = generators.filter(|&s| lattice.leq(&lattice.element(&[s]).unwrap(), &x));
            assert_eq!(
                if first { starts.min() } else { starts.max() },
                Some(letter),
                "{name} {x}"
            );
            assert_eq!(lattice.element(rest).unwrap().word(), rest);
        }
    }
}

fn check_sieve_against_listing(names: &[&str]) {
    for name in names {
        let sieve = Solver::for_lattice(weak(name).unwrap());
        let listing = sieve.clone().without_shortcuts();
        for statistic in [Statistic::Rank, Statistic::Descents] {
            assert_eq!(
                sieve.census_by(statistic),
                listing.census_by(statistic),
                "{name}"
            );
        }
        assert_eq!(sieve.census(), listing.census(), "{name}");
    }
}

#[test]
fn the_sieve_agrees_with_listing() {
    check_sieve_against_listing(&["F4", "H4", "B5", "D5", "I2(64)"]);
}

#[test]
#[ignore = "lists three million elements"]
fn the_sieve_agrees_with_listing_in_large_groups() {
    check_sieve_against_listing(&["E6", "B7", "D7", "E7"]);
}

#[test]
fn words_are_read_and_checked() -> Result<(), Error> {
    let b3 = weak("B3")?;
    for text in ["1,2,1", "212", "[2, 1, 2]", "s1*s2*s1", "s2 s1 s2"] {
        assert_eq!(b3.parse_element(text), b3.element(&[2, 1, 2]), "{text}");
    }
    assert_eq!(weak("A12")?.parse_element("12")?.word(), [12]);
    assert_fails(
        b3.parse_element("1212"),
        "the word is not reduced: letter 4, the generator 2, shortens it",
    );
    assert_fails(
        b3.parse_element("1,4"),
        "a generator must be from 1 to 3, not 4",
    );
    assert_fails(
        b3.parse_element("0"),
        "a generator must be from 1 to 3, not 0",
    );
    assert_fails(
        b3.parse_element("s1*"),
        "expected a generator such as s1 at column 4, but found nothing",
    );
    check_foreign(&b3, &weak("E6")?);
    Ok(())
}

#[test]
fn what_cannot_fit_is_refused_at_once() {
    assert_fails(
        weak("B101"),
        "the rank of a Coxeter group must be from 1 to 100, not 101",
    );
    assert_fails(
        weak("I2(4000000000)"),
        "m, in I2(m), must be from 3 to 1000000, not 4000000000",
    );
    assert_too_large(weak("B13"), Statistic::Rank);
    assert_too_large(weak("D16"), Statistic::Descents);
}

#[cfg(feature = "serde")]
#[test]
fn a_deserialised_word_is_checked_by_the_solver() {
    let b3 = weak("B3").unwrap();
    let top = b3.top().unwrap();
    let read = |json: &str| serde_json::from_str(json).unwrap();
    assert_eq!(top, read(&serde_json::to_string(&top).unwrap()));
    assert!(solve(&b3, &read(r#""1,1""#)).is_err() && solve(&b3, &read(r#""0,200""#)).is_err());
}
