//! Long permutations, principal ideals, and tables of types B and D.

use crate::run::{failure, json, success, text, ungar_with_input};

#[test]
fn count_below_counts_a_principal_ideal() {
    for (lattice, top, elements, eeta) in [
        ("tamari:9", "3,2,6,8,7,5,9,4,1", "316", "27"),
        ("weak:10", "3,10,9,8,4,7,2,5,1,6", "23940", "2291"),
        ("weak", "3,10,9,8,4,7,2,5,1,6", "23940", "2291"),
        ("rectangle:9x9", "7,7,7,7,7,7,7", "3432", "566"),
        ("young", "7,7,7,7,7,7,7", "3432", "566"),
    ] {
        for flags in [&[][..], &["--search"], &["--by", "rank"]] {
            let count = json(&[&["count", lattice, "--below", top], flags].concat());
            assert_eq!([&count["elements"], &count["eeta"]], [elements, eeta]);
        }
    }
    let checked = json(&["count", "weak:5", "--below", "45312", "--verify", "20"]);
    assert_eq!(checked["verified"], 20);
    assert!(failure(&["count", "weak:4", "--below", "321"], 2).contains("3,2,1"));
}

#[test]
fn solve_prints_the_winner_when_the_move_is_out_of_reach() {
    let scrambled = (1..=100).map(|i| i * 37 % 101);
    let letters = Vec::from_iter(scrambled.chain([102, 101]).map(|a| a.to_string()));
    let output = ungar_with_input(
        &[
            "solve",
            "weak",
            &letters.join(","),
            "--memory",
            "2M",
            "--json",
        ],
        "",
    );
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(output.stdout, b"{\"winner\":\"Atniss\"}\n");
    assert!(String::from_utf8_lossy(&output.stderr).contains("memory limit of 2 MiB"));
}

#[test]
fn a_table_of_type_d_is_saved_and_then_played() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("d5.table");
    let path = path.to_str().unwrap();
    text(&["count", "weak:D5", "--save", path, "--verify", "50"]);
    assert_eq!(json(&["count", path])["eeta"], "279");
    let hint = format!(
        "Move to {}",
        json(&["solve", path])["move"].as_str().unwrap()
    );
    assert!(success(ungar_with_input(&["play", path], "hint\n")).contains(&hint));

    // The table is read, not merely its name.
    let bytes = std::fs::read(path).unwrap();
    std::fs::write(path, &bytes[..bytes.len() - 9]).unwrap();
    assert!(failure(&["play", path], 2).contains("truncated"));
    assert!(failure(&["count", "weak:H3", "--verify", "5"], 2).contains("need a table"));
}

#[test]
fn the_output_does_not_tell_who_won_the_race() {
    let args = [
        "solve",
        "weak",
        "6,12,1,10,13,2,16,5,15,3,11,9,4,8,14,7",
        "--threads",
    ];
    let runs =
        ["1", "2", "3", "1", "2", "3"].map(|threads| json(&[&args[..], &[threads]].concat()));
    assert!(runs.iter().all(|run| *run == runs[0]), "{runs:?}");
    assert_eq!(runs[0]["method"], "search or diagram");
}
