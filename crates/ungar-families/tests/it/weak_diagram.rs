//! The census of the weak order by decision diagram.

use std::ops::RangeBounds;

use ungar_families::WeakOrder;
use ungar_game::{BigUint, Error, LimitError, Limits, Method, Solver, Statistic, Table, census};
use ungar_lattice::ByDefinition;

use crate::expected::{counts, rows};

fn table(n: usize) -> Table<WeakOrder> {
    Table::new(WeakOrder::new(n), &Limits::new()).unwrap()
}

fn check_counts(degrees: impl RangeBounds<usize>) {
    let mut checked = 0;
    for count in counts("weak") {
        if let Some(n) = count.parameter.parse().ok().filter(|n| degrees.contains(n)) {
            let census = census(&WeakOrder::new(n)).unwrap();
            count.assert_matches(&census);
            assert_eq!(census.method(), &Method::Diagram);
            checked += 1;
        }
    }
    assert!(checked > 0);
}

#[test]
fn counts_are_as_expected() {
    check_counts(..=12);
}

#[test]
#[ignore = "slow unless optimised"]
fn large_counts_are_as_expected() {
    check_counts(13..);
}

#[test]
fn counts_by_descents_are_as_expected() {
    let rows: Vec<_> = rows(include_str!("../data/weak-by-descents.tsv")).collect();
    assert_eq!(rows.len(), 4);
    for row in rows {
        let n = row[0].parse().unwrap();
        let mut expected: Vec<BigUint> = row[1].split(',').map(|c| c.parse().unwrap()).collect();
        expected.resize(n, BigUint::ZERO);
        assert_eq!(
            table(n).census_by(Statistic::Descents).unwrap().eeta(),
            expected
        );
    }
}

#[test]
fn distributions_agree_with_search() {
    for n in 0..=6 {
        let weak = WeakOrder::new(n);
        for statistic in [Statistic::Rank, Statistic::Descents] {
            let fast = Solver::for_lattice(&weak).census_by(statistic).unwrap();
            let slow = Solver::for_lattice(ByDefinition(&weak))
                .census_by(statistic)
                .unwrap();
            assert_eq!(
                (fast.method(), slow.method()),
                (&Method::Diagram, &Method::Search)
            );
            assert_eq!(
                (fast.elements(), fast.eeta()),
                (slow.elements(), slow.eeta())
            );
        }
    }
}

#[test]
fn sampled_positions_obey_the_recursion() {
    table(11).verify(2_000, 1).unwrap();
}

#[test]
fn a_census_that_cannot_fit_is_refused() {
    let refusal = |n| census(&WeakOrder::new(n)).unwrap_err();
    assert!(matches!(
        refusal(18),
        Error::Limit(LimitError::Memory { .. })
    ));
    for n in [19, 40, usize::MAX] {
        assert!(matches!(refusal(n), Error::Limit(LimitError::Capacity(_))));
    }
}
