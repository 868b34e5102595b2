//! `ungar rule`, and the commands that rules serve.

use serde_json::json;

use crate::run::{failure, json, text};

#[test]
fn a_family_and_its_rewrites_give_one_rule() {
    let named = json(&["rule", "shifted", "--misere", "--terms", "5"]);
    assert_eq!(
        (&named["proved"], &named["states"]),
        (&json!(true), &json!(10))
    );
    assert_eq!(named["terms"], json!(["0", "1", "2", "4", "6"]));
    assert_eq!(
        named,
        json(&[
            "rule",
            "--rewrite",
            "EN>NE",
            "--rewrite",
            "E$>N$",
            "--misere",
            "--terms",
            "5"
        ])
    );
    assert_eq!(
        json(&["rule", "nu-tamari", "--terms", "0"])["terms"],
        json!([])
    );
    assert_eq!(
        json(&["rule", "--rewrite", "b>a"])["forbidden_factors"],
        json!(["b"])
    );
}

#[test]
fn a_position_is_solved_and_one_is_drawn() {
    let found = json(&[
        "rule",
        "tamari",
        "--solve",
        "node(leaf,node(leaf,leaf))",
        "--sample",
        "2",
    ]);
    assert_eq!(found["winner"], "Atniss");
    assert!(found["move"] == "node(node(leaf, leaf), leaf)" && found["sample"] == found["move"]);
    assert!(failure(&["rule", "young", "--solve", "EXN"], 2).contains("no `X`"));
}

#[test]
fn a_certificate_is_saved_and_checked() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("nu.txt");
    let name = path.to_str().unwrap();
    assert_eq!(
        text(&["rule", "nu-tamari", "--save", name]),
        text(&["rule", "--check", name])
    );
    assert!(failure(&["rule", "--check", name, "--save", name], 2).contains("is an input"));

    let certificate = std::fs::read_to_string(&path).unwrap();
    std::fs::write(&path, certificate.replace("accept 0 1 2 5", "accept 0 1 2")).unwrap();
    assert!(failure(&["rule", "--check", name], 2).contains("the table is wrong"));

    let moves = certificate
        .lines()
        .skip(2)
        .take_while(|line| !line.starts_with("states"));
    std::fs::write(&path, Vec::from_iter(moves).join("\n")).unwrap();
    assert_eq!(json(&["rule", "--trees", name])["certificate"], certificate);
    std::fs::write(&path, "symbols a/0 b/0\rf(a) = a\rf(b) = b\rf(b) > a").unwrap();
    assert_eq!(json(&["rule", "--trees", name])["hypothesis"], "play ends");
    assert!(failure(&["rule", "young", "--save", name], 2).contains("--force"));
    text(&["rule", "young", "--save", name, "--force"]);
}

#[test]
fn bad_games_and_games_with_no_rule_are_told_apart() {
    assert!(failure(&["rule", "--rewrite", "EN>N"], 2).contains("`EN>N` changes the length"));
    assert!(failure(&["rule", "--rewrite", "ab>ba", "--rewrite", "ba>ab"], 2).contains("`ba>ab`"));
    assert!(failure(&["rule", "weak"], 2).contains("nu-tamari"));
    failure(&["rule"], 2);
    let hard = ["ba>ab", "cb>bc", "ca>ac", "cba>abc"]
        .map(|rewrite| ["--rewrite", rewrite])
        .concat();
    let message = failure(&[&["rule", "--memory", "3M"], &hard[..]].concat(), 1);
    assert!(
        message.contains("no rule was found within these limits: the states were 1 up to size"),
        "{message}"
    );
}

#[test]
fn the_families_use_their_rules_unasked() {
    let series = json(&["series", "m-tamari:2", "--terms", "60"]);
    assert_eq!(
        (&series["first_n"], &series["terms"][10]),
        (&json!(1), &json!("252200"))
    );
    assert_eq!(
        series["terms"],
        json(&["series", "nu-tamari:NEE", "--terms", "60"])["terms"]
    );
    assert_eq!(
        series["terms"][59],
        json(&["count", "m-tamari:60,2"])["eeta"]
    );
    for bad in [
        "m-tamari",
        "m-tamari:0",
        "m-tamari:x",
        "nu-tamari",
        "nu-tamari:NX",
    ] {
        failure(&["series", bad], 2);
    }
    assert_eq!(
        json(&["solve", "m-tamari:1000,2"])["method"],
        "theorem: rule for nu-Tamari lattices"
    );
    assert_eq!(
        text(&[
            "list",
            "m-tamari:100,3",
            "--sample",
            "2",
            "--descents",
            "40"
        ])
        .len(),
        2 * 401
    );
    assert_eq!(
        json(&["count", "tamari:40", "--by", "descents"])["eeta"],
        "7600996473163108"
    );
    assert_eq!(
        json(&["count", "tamari:40", "--misere"])["misere_p"],
        "7600996473163108"
    );
    assert_eq!(
        json(&["count", "shifted:30", "--misere"])["misere_p"],
        "15929856"
    );
}
