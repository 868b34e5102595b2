//! An estimate of growth prints no digit that more terms would change.

use ungar_enum::Limits;
use ungar_enum::patterns::Avoiders;

/// Returns the numbers that the estimate from so many terms prints, as they are printed.
fn printed(patterns: &str, last_n: usize) -> Vec<String> {
    let avoiders: Avoiders = patterns.parse().unwrap();
    let estimate = avoiders.growth_estimate(last_n, &Limits::new()).unwrap();
    let text = estimate
        .map(|estimate| estimate.to_string())
        .unwrap_or_default();
    let numbers = text
        .split([' ', '^'])
        .filter(|word| word.parse::<f64>().is_ok());
    numbers.map(String::from).collect()
}

#[test]
fn every_printed_digit_stands() {
    let mut most_digits = 0;
    for patterns in [
        "123",
        "132",
        "1243",
        "1324",
        "1342",
        "2413",
        "123,321",
        "132,213",
        "1234,2143",
        "13542",
    ] {
        let avoiders: Avoiders = patterns.parse().unwrap();
        let Some(limit) = avoiders.growth_estimate(64, &Limits::new()).unwrap() else {
            assert_eq!(printed(patterns, 30), [""; 0], "{patterns}");
            continue;
        };
        for last_n in 0..28 {
            let numbers = printed(patterns, last_n);
            for (text, truth) in numbers.iter().rev().zip([limit.rate(), limit.constant()]) {
                let decimals = text
                    .split_once('.')
                    .map_or(0, |(_, decimals)| decimals.len());
                assert_eq!(
                    *text,
                    format!("{truth:.decimals$}"),
                    "{patterns} at {last_n}"
                );
                most_digits = most_digits.max(decimals);
            }
        }
    }
    assert_eq!(most_digits, 10);
}

#[test]
fn nothing_is_estimated_before_a_pattern_has_shown() {
    assert_eq!(printed("1243", 3), [""; 0]);
    assert_eq!(printed("1234567", 6), [""; 0]);
    assert!(printed("1243", 40)[1].starts_with("0.95289"));
}
