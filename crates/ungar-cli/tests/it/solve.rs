//! `ungar solve` and `ungar formula`.

use serde_json::json;

use crate::run::{failure, json, text};

#[test]
fn the_keys_are_those_that_scripts_rely_on() {
    assert_eq!(
        json(&["solve", "weak:4", "1,3,2,4", "--values", "--search"]),
        json!({"winner": "Atniss", "move": "1,2,3,4", "method": "search", "grundy": 1, "remoteness": 1, "misere": "P"})
    );
    assert_eq!(json(&["solve", "weak:3", "312"])["move"], json!(null));
    assert_eq!(
        text(&["solve", "weak:3", "312", "--search"]),
        "winner: Eeta\nmethod: search\n"
    );
}

#[test]
fn a_move_is_written_as_the_position_was() {
    for (lattice, position, target) in [
        ("weak", "1324", "1234"),
        ("weak", "[1, 3, 2, 4]", "[1, 2, 3, 4]"),
        ("tamari", "2,1", "1,2"),
        ("young", "1", "-"),
        ("skew", "2/1", "1/1"),
        ("skew:2/1", "2", "1"),
        ("shifted", "3", "2"),
        ("young-fibonacci", "12", "2"),
        ("rectangle", "3", "2"),
        ("box", "3", "2"),
        ("chain", "7", "6"),
        ("divisors", "24", "4"),
    ] {
        assert_eq!(
            json(&["solve", lattice, position])["move"],
            target,
            "{lattice} {position}"
        );
    }
}

/// Each move must read back as a position, and be an Eeta win.
#[test]
fn every_family_can_be_played_from_its_top() {
    let mut atniss_wins = 0;
    for lattice in [
        "weak:5",
        "tamari:5",
        "rectangle:3x5",
        "skew:5,4,2,2/3,1",
        "shifted:5",
        "box:3x3x3",
        "roots:A5",
        "roots:G2",
        "weak:B3",
        "weak:H3",
        "weak:I2(7)",
        "chain:6",
        "boolean:4",
        "divisors:360",
        "set-partitions:4",
        "noncrossing:5",
        "dominance:7",
        "m-tamari:4,2",
    ] {
        let solution = json(&["solve", lattice]);
        assert_eq!(
            solution["winner"],
            json(&["solve", lattice, "--search"])["winner"],
            "{lattice}"
        );
        if let Some(target) = solution["move"].as_str() {
            assert_eq!(
                json(&["solve", lattice, target, "--search"])["winner"],
                "Eeta",
                "{lattice}"
            );
            atniss_wins += 1;
        }
    }
    assert!(atniss_wins > 10);
}

#[test]
fn a_long_position_is_read_from_a_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let letters: Vec<String> = (2..=100_000).chain([1]).map(|x| x.to_string()).collect();
    std::fs::write(&file, letters.join(",") + "\r\n").unwrap();
    let solution = json(&["solve", "tamari", &format!("@{}", file.path().display())]);
    assert_eq!(solution["winner"], "Atniss");
    assert_eq!(
        solution["move"].as_str().unwrap().split(',').count(),
        100_000
    );
}

#[test]
fn bad_input_gets_one_line_that_names_the_cause() {
    for (args, cause) in [
        (&["weak", "1,2,2"][..], "2"),
        (&["tamari", "3,1,2"], "312"),
        (&["weak:4", "3,1,2"], "weak:4"),
        (&["skew", "3,1/2,2"], "row"),
        (&["skew:3,2/1", "3,2/2"], "inner partition should be 1"),
        (&["young:5"], "give a position"),
        (&["weak"], "needs a size"),
        (&["box:2x2"], "AxBxC"),
        (&["weak:-1"], "whole number"),
        (&["box:1x1x99999999999"], "from 0 to 4294967295"),
        (&["wek:3"], "neither a file nor a lattice"),
        (&["weak:3", "--ideals"], "poset files"),
        (&["weak", "@no-such-file"], "no-such-file"),
    ] {
        let message = failure(&[&["solve"], args].concat(), 2);
        assert!(
            message.contains(cause) && message.lines().count() == 1,
            "{args:?}: {message}"
        );
    }
}

#[test]
fn a_true_formula_is_an_eeta_win() {
    assert_eq!(
        json(&["formula", "(1|0)&!0"]),
        json!({"winner": "Eeta", "elements": 15})
    );
    assert_eq!(
        json(&["formula", "x & !y", "--with", "x=1,y=1"])["winner"],
        "Atniss"
    );
    assert!(failure(&["formula", "1 & | 0"], 2).contains("column 5"));
    assert!(failure(&["formula", "x"], 2).contains('x'));
}

#[test]
fn a_printed_label_can_be_given_back() {
    for label in ["@a", "-a", "-1", "a\nb", " a"] {
        let nodes = ["bottom", "atom", label, "top"].map(|id| serde_json::json!({ "id": id }));
        let edge =
            |i: usize| serde_json::json!({"source": nodes[i]["id"], "target": nodes[i + 1]["id"]});
        let graph = serde_json::json!({"directed": true, "nodes": nodes, "edges": [edge(0), edge(1), edge(2)]});
        let run = |args: &[&str]| {
            crate::run::success(crate::run::ungar_with_input(args, graph.to_string()))
        };
        let printed = run(&["solve", "-"]);
        let target = printed
            .lines()
            .find_map(|line| line.strip_prefix("move: "))
            .unwrap();
        assert!(run(&["solve", "-", target]).contains("Eeta"), "{target}");
    }
}
