//! `ungar misere`.

use serde_json::json;

use crate::run::{failure, json, text};

/// Splits a command at spaces, which none of its arguments contains.
fn misere(command: &str) -> Vec<&str> {
    ["misere"].into_iter().chain(command.split(' ')).collect()
}

#[test]
fn each_kind_gives_its_result() {
    for (command, result) in [
        ("outcome -- -1+{*|{*|}}", "R"),
        ("outcome -1", "L"),
        ("classes *", "dicot,deadending,alternating"),
        ("classes {-2|}", "none"),
        ("form -- {-1,0|}+-1", "{-1,-2|{-1,0|}}"),
        ("form 1/2", "{0|1}"),
        ("conjugate {*|{*,0|*},{1|*}}", "{{*|*,0},{*|-1}|*}"),
        ("adjoint 1", "{0|*}"),
        ("strong {{*|0}|0}", "P"),
        ("strong --modulo dicot {*|*}", "N"),
        ("compare {0,*|*} 0", "||"),
        ("compare --modulo dicot -- {0,*|*} 0", ">"),
        ("compare --modulo dead-ending -- 1+-1 0", "="),
        ("canonical --modulo dead-ending {2|4}", "3"),
        ("canonical --modulo dicot *2+*2", "{*2,*3|*2,*3}"),
        ("invertible --modulo dicot *", "yes"),
        ("invertible --modulo all *", "no"),
        ("quotient *2 2", "6"),
        ("quotient {*|0}", "9"),
        ("kayles 1 2 3 5 9", "P"),
        ("penny H1,T2", "L"),
        ("sprigs GRB GRB", "R"),
    ] {
        assert_eq!(json(&misere(command))["result"], result, "{command}");
        assert_eq!(
            text(&misere(command)).lines().next(),
            Some(result),
            "{command}"
        );
    }
}

#[test]
fn a_position_comes_with_its_winning_moves() {
    let expected = json!({ "result": "R", "left_move": null, "right_move": "1 4" });
    assert_eq!(json(&["misere", "kayles", "1 6"]), expected);
    assert_eq!(
        text(&misere("sprigs G GB")),
        "N\nleft move: GB\nright move: G\n"
    );
}

#[test]
fn a_distinguishing_game_can_be_played_out() {
    let (a, b) = ("{0,{0,1|0}|0}", "{*,0|*}");
    let report = json(&["misere", "distinguish", "--modulo", "dead-ending", a, b]);
    let witness = report["result"].as_str().unwrap();
    assert_ne!(report["outcome_with_a"], report["outcome_with_b"]);
    for (game, key) in [(a, "outcome_with_a"), (b, "outcome_with_b")] {
        assert_eq!(
            json(&misere(&format!("outcome {game}+{witness}")))["result"],
            report[key]
        );
    }
    assert_eq!(text(&misere("distinguish --modulo dicot *+* 0")), "none\n");
}

#[test]
fn the_classes_of_a_day_are_listed() {
    assert_eq!(text(&misere("born 1")), "0\n*\n-1\n1\n");
    assert_eq!(
        text(&misere("born 3 --modulo dicot --json"))
            .lines()
            .count(),
        1268
    );
}

#[test]
fn a_deep_game_is_read_from_a_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let game = format!("{}*{}\n", "{".repeat(100_000), "|0}".repeat(100_000));
    std::fs::write(&file, &game).unwrap();
    assert!(text(&["misere", "form", &format!("@{}", file.path().display())]) == game);
}

#[test]
fn bad_input_and_limits_are_named() {
    for (command, status, cause) in [
        (
            "compare 0 {0|",
            2,
            "game B: line 1, column 4: expected a game",
        ),
        ("compare 0", 2, "the second game, B, is missing"),
        ("outcome 0 1", 2, "too many arguments: 2 instead of 1"),
        ("outcome 1000000000", 2, "limited to 1000000"),
        (
            "canonical --modulo dead-ending {*|{|1}}",
            2,
            "its follower {|1} is an end",
        ),
        (
            "compare --modulo alternating 0 0",
            2,
            "expected all, blocking, dead-ending or dicot",
        ),
        ("quotient --modulo dicot *", 2, "--modulo applies only to"),
        ("quotient * many", 2, "the test size must be a whole number"),
        ("born 3", 2, "limited to 2, and 3 is more"),
        ("penny H1 Q2", 2, "column 4"),
        ("quotient --max-order 20 1-1", 1, "more than 20 classes"),
        (
            "form --memory 1M 999-999",
            1,
            "memory limit of 1 MiB (see --memory)",
        ),
        ("born 3 --modulo dicot --timeout 0", 1, "(see --timeout)"),
    ] {
        let message = failure(&misere(command), status);
        assert!(message.contains(cause), "{command}: {message}");
    }
}
