//! The catalogue, apart from Coxeter groups.

use std::fmt::Debug;

use ungar_families::{
    BallotPath, Boolean, Chain, Divisors, Dominance, MTamari, Noncrossing, SetPartition,
    SetPartitions, Subset,
};
use ungar_game::{Error, LimitError, Limits, Method, Solver, Statistic, Theory, census, solve};
use ungar_lattice::{ByDefinition, Finite, Joins};

use crate::expected::counts;
use crate::laws::{check_elements, check_lattice, property};

/// Checks the laws, that the size is known exactly, and that every label reads back.
pub fn check_whole<L: Theory + Joins + Finite>(
    lattice: Result<L, ungar_families::Error>,
    parse: fn(&L, &str) -> Result<L::Element, ungar_families::Error>,
) {
    let lattice = lattice.unwrap();
    check_lattice(&lattice);
    let elements = lattice.elements(&Limits::new()).unwrap();
    assert_eq!(lattice.size_at_least(), elements.len() as u64);
    for x in elements {
        assert_eq!(parse(&lattice, &lattice.label(&x)), Ok(x));
    }
}

/// Checks a family's rows of the table, with shortcuts and without.
pub fn check_counts<L: Theory + Finite>(
    family: &str,
    build: impl Fn(&str) -> Option<Result<L, ungar_families::Error>>,
) -> usize {
    let rows = counts(family).into_iter();
    let built = rows.filter_map(|row| Some((build(row.parameter)?.unwrap(), row)));
    built
        .inspect(|(lattice, row)| {
            row.assert_matches(&census(lattice).unwrap());
            row.assert_matches(&census(&ByDefinition(lattice)).unwrap());
        })
        .count()
}

/// Checks the laws on three elements that are reached by climbing along the chosen covers.
pub fn check_climbs<L: Joins>(lattice: &L, choices: &[Vec<usize>; 3]) {
    let [x, y, z] = choices.each_ref().map(|choices| {
        choices.iter().fold(lattice.bottom(), |x, choice| {
            let mut covers = lattice.upper_covers(&x);
            choice
                .checked_rem(covers.len())
                .map_or(x, |index| covers.swap_remove(index))
        })
    });
    check_elements(lattice, [&x, &y, &z]);
}

#[track_caller]
pub fn assert_fails<T: Debug>(result: Result<T, ungar_families::Error>, message: &str) {
    assert_eq!(result.unwrap_err().to_string(), message);
}

/// Checks that a census that cannot fit is refused before any work is reported.
#[track_caller]
pub fn assert_too_large<L: Theory + Finite>(
    lattice: Result<L, ungar_families::Error>,
    statistic: Statistic,
) {
    let limits = Limits::new().with_progress(|progress| assert!(progress.done() < 3));
    let result = Solver::for_lattice(lattice.unwrap())
        .with_limits(limits)
        .census_by(statistic);
    assert!(
        matches!(result, Err(Error::Limit(LimitError::Memory { .. }))),
        "{result:?}"
    );
}

#[test]
fn the_counts_are_those_of_sagemath() {
    let checked = [
        check_counts("divisors", |n| n.parse().ok().map(Divisors::new)),
        check_counts("dominance", |n| n.parse().ok().map(Dominance::new)),
        check_counts("noncrossing", |n| n.parse().ok().map(Noncrossing::new)),
        check_counts("set-partitions", |n| n.parse().ok().map(SetPartitions::new)),
        check_counts("m-tamari", |sizes| {
            let (n, m) = sizes.split_once(',')?;
            Some(MTamari::new(n.parse().ok()?, m.parse().ok()?))
        }),
    ];
    assert_eq!(checked, [3, 14, 6, 7, 21]);
}

#[test]
fn products_of_chains_obey_the_laws() {
    for n in 0..=6 {
        check_whole(Chain::new(n as u64 + 1), Chain::parse_element);
        check_whole(Boolean::new(n), Boolean::parse_element);
    }
    for n in (1..=64).chain([5040, 44100, 1 << 63, u64::MAX]) {
        check_whole(Divisors::new(n), Divisors::parse_element);
    }
}

#[test]
fn lattices_of_set_partitions_obey_the_laws() {
    for n in 0..=6 {
        check_whole(SetPartitions::new(n), SetPartitions::parse_element);
        check_whole(Noncrossing::new(n), Noncrossing::parse_element);
    }
}

#[test]
fn dominance_and_m_tamari_obey_the_laws() {
    for n in 0..=13 {
        check_whole(Dominance::new(n), Dominance::parse_element);
    }
    for (n, m) in [(1, 1), (1, 3), (2, 4), (3, 4), (4, 2), (4, 3), (6, 1)] {
        check_whole(MTamari::new(n, m), MTamari::parse_element);
    }
}

#[test]
fn large_elements_obey_the_laws() {
    fn law(x: Vec<usize>, y: Vec<usize>, z: Vec<usize>) {
        let long = [x, y, z];
        let short = long
            .each_ref()
            .map(|choices| choices.iter().copied().take(6).collect());
        check_climbs(&Dominance::new(45).unwrap(), &long);
        check_climbs(&MTamari::new(9, 3).unwrap(), &long);
        check_climbs(&Divisors::new(963_761_198_400).unwrap(), &long);
        check_climbs(&Boolean::new(100).unwrap(), &short);
        check_climbs(&SetPartitions::new(14).unwrap(), &short);
        check_climbs(&Noncrossing::new(14).unwrap(), &short);
    }
    property(60, 100, law as fn(_, _, _));
}

#[test]
fn m_tamari_covers_swap_a_step_with_the_excursion_after_it() {
    let (lattice, m) = (MTamari::new(4, 3).unwrap(), 3);
    for x in lattice.elements(&Limits::new()).unwrap() {
        let word = x.to_string();
        let swap = |(at, _): (usize, &str)| {
            let mut height = 0;
            let closes = |step| {
                height += if step == 'N' { m } else { -1 };
                height == 0
            };
            let end = at + 2 + word[at + 1..].find(closes).unwrap();
            [&word[..at], &word[at + 1..end], "E", &word[end..]].concat()
        };
        let mut swapped: Vec<String> = word.match_indices("EN").map(swap).collect();
        let mut covers: Vec<String> = lattice
            .upper_covers(&x)
            .iter()
            .map(BallotPath::to_string)
            .collect();
        swapped.sort();
        covers.sort();
        assert_eq!(covers, swapped);
    }
}

#[test]
fn a_crossing_is_found_exactly_when_there_is_one() {
    let all = SetPartitions::new(7)
        .unwrap()
        .elements(&Limits::new())
        .unwrap();
    let mut noncrossing = 0;
    for x in all {
        let block_of = |number| x.blocks().iter().position(|block| block.contains(&number));
        match x.crossing() {
            Some(witness) => {
                let [a, b, c, d] = witness.map(block_of);
                assert!(witness.is_sorted() && a == c && b == d && a != b, "{x}");
            }
            None => noncrossing += 1,
        }
    }
    assert_eq!(noncrossing, 429);
}

#[test]
fn huge_lattices_with_rules_need_no_search() {
    fn top_is_won_by_rule<L: Theory + Finite>(lattice: L) {
        let solution = solve(&lattice, &lattice.top().unwrap()).unwrap();
        assert!(solution.winning_move().is_some() && *solution.method() != Method::Search);
    }
    top_is_won_by_rule(Chain::new(1_000_000_000_000).unwrap());
    top_is_won_by_rule(Divisors::new(u64::MAX).unwrap());
    top_is_won_by_rule(Boolean::new(1_000_000).unwrap());
    top_is_won_by_rule(SetPartitions::new(1_000_000).unwrap());
    top_is_won_by_rule(Noncrossing::new(1_000_000).unwrap());

    let chain = census(&Chain::new(u64::MAX).unwrap()).unwrap();
    assert_eq!(chain.eeta(), &(1u64 << 63).into());
    let bell = census(&SetPartitions::new(26).unwrap()).unwrap();
    assert_eq!(bell.elements().to_string(), "49631246523618756274");
}

#[test]
fn a_census_that_cannot_fit_is_refused_at_once() {
    assert_too_large(Chain::new(1 << 50), Statistic::Rank);
    assert_too_large(Boolean::new(10_000_000), Statistic::Rank);
    assert_too_large(SetPartitions::new(1_000_000), Statistic::Rank);
    assert_too_large(SetPartitions::new(30), Statistic::Descents);
    assert_too_large(Noncrossing::new(1_000_000), Statistic::Descents);
    assert_too_large(Dominance::new(1000), Statistic::Rank);
    assert_too_large(MTamari::new(1000, 1000), Statistic::Rank);
}

#[test]
fn bad_sizes_are_named() {
    assert_fails(
        Boolean::new(10_000_001),
        "the rank of a Boolean lattice must be from 0 to 10000000, not 10000001",
    );
    assert_fails(
        MTamari::new(3, 0),
        "m, for an m-Tamari lattice, must be from 1 to 10000000, not 0",
    );
    assert!(Chain::new(0).is_err() && Divisors::new(0).is_err());
    assert!(Dominance::new(usize::MAX).is_err() && MTamari::new(1 << 20, 1 << 20).is_err());
    assert!(SetPartitions::new(1 << 32).is_err() && Noncrossing::new(1 << 32).is_err());
}

#[test]
fn bad_elements_are_named() -> Result<(), ungar_families::Error> {
    assert_fails(
        Chain::new(5)?.parse_element("5"),
        "an element of this chain must be from 0 to 4, not 5",
    );
    assert_fails(
        Divisors::new(60)?.parse_element("0"),
        "0 does not divide 60",
    );
    assert_fails(
        Boolean::new(3)?.parse_element("1,4"),
        "a member of a subset must be from 1 to 3, not 4",
    );
    assert_fails("2,1,2".parse::<Subset>(), "2 occurs more than once");
    assert_fails(
        Dominance::new(5)?.parse_element("3,1"),
        "the sum of the parts is 4, but this lattice needs 5",
    );
    for (text, message) in [
        (
            "13|24",
            "the block with 1 and 3 crosses the block with 2 and 4",
        ),
        ("1,2|2,3", "2 occurs more than once"),
        (
            "1,2|3,9",
            "a member of this set partition must be from 1 to 4, not 9",
        ),
        ("12||34", "a set partition cannot have an empty block"),
        (
            "1|2|3",
            "the number of members is 3, but this lattice needs 4",
        ),
        (
            "{{1,2},{3,4}",
            "expected a comma or the closing bracket at column 13, but found nothing",
        ),
    ] {
        assert_fails(Noncrossing::new(4)?.parse_element(text), message);
    }
    for (text, message) in [
        ("NEEENE", "step 4 takes the path below the diagonal"),
        (
            "NNEEE",
            "a ballot path has n ≥ 1 steps N and mn ≥ 1 steps E, but this has 2 and 3",
        ),
        (
            "EE",
            "a ballot path has n ≥ 1 steps N and mn ≥ 1 steps E, but this has 0 and 2",
        ),
        (
            "NENE",
            "the number of steps E is 2, but this lattice needs 4",
        ),
        ("NUD", "expected N or E at column 2, but found 'U'"),
    ] {
        assert_fails(MTamari::new(2, 2)?.parse_element(text), message);
    }
    Ok(())
}

#[test]
fn set_partitions_are_read_as_people_write_them() {
    for text in [
        "13|2|4",
        "4 | 3 1 | 2",
        "{{1, 3}, {2}, {4}}",
        "[[4],[2],[3,1]]",
        "{1,3}|{2}|{4}",
    ] {
        assert_eq!(
            text.parse(),
            SetPartition::new([vec![1, 3], vec![2], vec![4]]),
            "{text}"
        );
    }
    assert_eq!(
        "1|2|3|4|5|6|7|8|9|10".parse::<SetPartition>().unwrap().n(),
        10
    );
}

#[test]
fn damaged_text_is_refused_or_reads_back() {
    fn reads_back<T: std::str::FromStr + ToString + Eq>(text: &str) -> bool {
        text.parse::<T>()
            .ok()
            .is_none_or(|x| x.to_string().parse().ok() == Some(x))
    }
    fn law(picks: Vec<usize>) -> bool {
        ["1230|,{}[]- é", "1234|", "NEE "].iter().all(|alphabet| {
            let alphabet: Vec<char> = alphabet.chars().collect();
            let text: String = picks.iter().map(|i| alphabet[i % alphabet.len()]).collect();
            reads_back::<Subset>(&text)
                && reads_back::<SetPartition>(&text)
                && reads_back::<BallotPath>(&text)
        })
    }
    property(3000, 9, law as fn(_) -> _);
}

/// Calls everything on the top of another lattice, which must not panic.
pub fn check_foreign<L: Theory + Joins + Finite>(lattice: &L, other: &L) {
    let (own, foreign) = (lattice.top().unwrap(), other.top().unwrap());
    for (x, y) in [(&own, &foreign), (&foreign, &own)] {
        let _ = (
            lattice.leq(x, y),
            lattice.label(&lattice.meet(x, y)),
            lattice.join(x, y),
        );
        let _ = (
            lattice.upper_covers(x),
            lattice.ungar_moves(x),
            lattice.pop(x),
        );
    }
    assert!(matches!(solve(lattice, &foreign), Err(Error::Lattice(_))));
}

#[test]
fn foreign_elements_are_refused() -> Result<(), ungar_families::Error> {
    check_foreign(&Divisors::new(60)?, &Divisors::new(u64::MAX)?);
    check_foreign(&Chain::new(3)?, &Chain::new(u64::MAX)?);
    check_foreign(&Boolean::new(3)?, &Boolean::new(5)?);
    for (n, other) in [(3, 5), (5, 3)] {
        check_foreign(&SetPartitions::new(n)?, &SetPartitions::new(other)?);
        check_foreign(&Noncrossing::new(n)?, &Noncrossing::new(other)?);
        check_foreign(&Dominance::new(n)?, &Dominance::new(other)?);
        check_foreign(&MTamari::new(n, other)?, &MTamari::new(other, n)?);
    }
    Ok(())
}

#[cfg(feature = "serde")]
#[test]
fn elements_are_serialised_as_text_and_validated() {
    type Elements = (Subset, SetPartition, BallotPath);
    let json = r#"["1,3","1,3|2","NENEEE"]"#;
    let elements: Elements = serde_json::from_str(json).unwrap();
    assert_eq!(serde_json::to_string(&elements).unwrap(), json);
    assert!(serde_json::from_str::<BallotPath>(r#""EN""#).is_err());
}
