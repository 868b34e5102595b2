//! Growth constants, against published values, the paper's formulas and the exact counts.

use ungar_enum::{BigUint, Limits, Sequence};

#[track_caller]
fn assert_close(found: f64, expected: f64, tolerance: f64) {
    assert!(
        (found - expected).abs() < tolerance,
        "{found} is not {expected}"
    );
}

fn log10(count: &BigUint) -> f64 {
    let digits = count.to_string();
    format!("0.{digits}").parse::<f64>().unwrap().log10() + digits.len() as f64
}

#[test]
fn type_a_constants_match_the_radicals_of_theorem_1_9() {
    let found = Sequence::RootsA.asymptotics().unwrap();
    assert_close(found.rho(), 3.130395434767279, 1e-14);
    assert_close(found.gamma(), 0.795942850787812, 1e-14);

    let root = 57f64.sqrt();
    let cube = (3.0 * root - 1.0).cbrt();
    assert_close(found.rho(), 6.0 / (2.0 - 8.0 / cube + cube), 1e-14);
    let sum = (1726130304.0 - 69393024.0 * root).cbrt() + 12.0 * (998918.0 + 40158.0 * root).cbrt();
    assert_close(
        found.gamma(),
        (576.0 + sum).sqrt() / (4.0 * 291f64.sqrt()),
        1e-14,
    );
}

#[test]
fn tamari_constants_are_roots_of_the_polynomials_of_theorem_1_10() {
    let found = Sequence::Tamari.asymptotics().unwrap();
    assert_close(found.rho(), 2.905106458280586, 1e-14);
    assert_close(found.gamma(), 1.04239818248136, 1e-14);

    let changes_sign = |descending: [i64; 8], x: f64| {
        let at = |x: f64| descending.iter().fold(0.0, |sum, &c| sum * x + c as f64);
        at(x - 1e-13) * at(x + 1e-13) < 0.0
    };
    assert!(changes_sign(
        [32, -32, -155, -20, -148, 60, -8, -4],
        found.rho()
    ));
    let in_gamma_squared = [
        17348952064,
        -11927404544,
        -6678731520,
        -886278144,
        -33824320,
        -516144,
        4048,
        11,
    ];
    assert!(changes_sign(in_gamma_squared, found.gamma().powi(2)));
}

#[test]
fn the_formulas_exceed_the_counts_by_the_documented_amount() {
    for (sequence, excess) in [(Sequence::Tamari, 1.1), (Sequence::RootsA, 2.6)] {
        let exact = log10(&sequence.term(2000, &Limits::new()).unwrap());
        let approximate = sequence.asymptotics().unwrap().approximate(2000).log10();
        assert_close(
            (10f64.powf(approximate - exact) - 1.0) * 2000.0,
            excess,
            0.05,
        );
    }
}

#[test]
fn the_estimates_for_avoiders_match_the_counts() {
    for (sequence, rate, constant) in [
        (Sequence::Avoid1324, 0.9558503135, 1.1510445),
        (Sequence::AvoidB, 0.9438071773, 1.2182450),
    ] {
        let estimate = sequence.growth_estimate().unwrap();
        assert_close(estimate.rate(), rate, 1e-10);
        assert_close(estimate.constant(), constant, 1e-7);
        let terms = sequence.terms_through(150, &Limits::new()).unwrap();
        for n in [60, 99, 100, 150] {
            assert_close(
                estimate.approximate(n as u64).log10(),
                log10(&terms[n]),
                1e-12,
            );
        }
    }
}

#[test]
fn an_approximation_prints_only_the_digits_that_it_has() {
    let tamari = Sequence::Tamari.asymptotics().unwrap();
    let printed =
        [0, 1_000_000, 10u64.pow(12), u64::MAX].map(|n| tamari.approximate(n).to_string());
    assert_eq!(
        printed,
        [
            "1.0000e0",
            "6.6267e463152",
            "7.1e463162051818",
            "10^(8.5438e18)"
        ]
    );
}
