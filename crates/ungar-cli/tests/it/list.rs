//! `ungar list`.

use std::collections::HashSet;

use crate::run::{failure, json, text};

#[test]
fn the_twelve_counterexamples_in_s_10_are_listed() {
    let listed = text(&["list", "weak:10", "--descents", "5"]);
    assert_eq!(listed.lines().count(), 12);
    assert_eq!(listed.lines().next(), Some("3,10,9,8,4,7,2,5,1,6"));
    assert_eq!(json(&["list", "weak:1"])["position"], "1");
}

#[test]
fn samples_are_seeded_and_reach_every_eeta_win_asked_for() {
    for lattice in [
        &["weak:5"][..],
        &["tamari:5"],
        &["weak:5", "--descents", "2"],
        &["tamari:6", "--descents", "2"],
    ] {
        let list = |options: &[&str]| text(&[&["list"], lattice, options].concat());
        let sample = list(&["--sample", "600", "--seed", "1"]);
        assert_eq!(sample.lines().count(), 600);
        assert_eq!(
            sample.lines().collect::<HashSet<_>>(),
            list(&[]).lines().collect()
        );
        assert_eq!(
            sample,
            list(&["--sample", "600", "--seed", "1", "--threads", "1"])
        );
        assert_ne!(sample, list(&["--sample", "600", "--seed", "2"]));
    }
    assert!(
        failure(&["list", "weak:5", "--descents", "4", "--sample", "1"], 2).contains("no Eeta win")
    );
}

#[test]
fn a_filter_applies_to_samples_of_a_set_too_large_to_list() {
    let sample = text(&[
        "list",
        "rectangle:30x30",
        "--descents",
        "9",
        "--sample",
        "20",
    ]);
    let corners = |shape: &str| shape.split(',').collect::<HashSet<_>>().len();
    assert_eq!(sample.lines().map(corners).collect::<Vec<_>>(), [9; 20]);
}
