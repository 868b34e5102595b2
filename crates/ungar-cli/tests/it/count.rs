//! `ungar count`, saved tables, and `ungar structure`.

use serde_json::json;

use crate::run::{failure, json, text};

#[test]
fn every_family_is_counted_with_and_without_shortcuts() {
    for (lattice, elements, eeta) in [
        ("weak:7", "5040", "610"),
        ("tamari:8", "1430", "115"),
        ("young:6", "30", "13"),
        ("young-fibonacci:6", "33", "14"),
        ("rectangle:3x5", "56", "19"),
        ("shifted:9", "512", "100"),
        ("box:2x3x4", "490", "127"),
        ("roots:F4", "105", "24"),
        ("weak:H3", "120", "32"),
        ("weak:I2(7)", "14", "7"),
        ("chain:5", "5", "3"),
        ("boolean:5", "32", "1"),
        ("divisors:720", "30", "6"),
        ("set-partitions:5", "52", "1"),
        ("noncrossing:5", "42", "1"),
        ("dominance:10", "42", "17"),
        ("m-tamari:4,3", "140", "28"),
    ] {
        for census in [
            json(&["count", lattice]),
            json(&["count", lattice, "--search"]),
        ] {
            assert_eq!(
                [&census["elements"], &census["eeta"]],
                [elements, eeta],
                "{lattice}"
            );
        }
    }
}

#[test]
fn counts_beyond_a_double_are_exact_strings() {
    let census = json(&["count", "roots:A40"]);
    assert_eq!(census["elements"], "10113918591637898134020");
    assert_eq!(census["eeta"], "347640019767297510");
    assert!(census["method"].as_str().unwrap().starts_with("series"));
}

#[test]
fn a_count_is_split_from_zero() {
    let by = &json(&["count", "weak:9", "--by", "descents"])["by"];
    assert_eq!(
        *by,
        json!(["1", "386", "6835", "14272", "1099", "0", "0", "0", "0"])
    );
    assert_eq!(
        json(&["count", "young:4", "--by", "rank"])["by"],
        json!(["1", "0", "2", "0", "3"])
    );
    let table = text(&["count", "chain:2", "--by", "rank"]);
    assert!(table.ends_with("       0         1         1\n       1         1         0\n"));
}

#[test]
fn a_saved_table_stands_for_its_lattice() {
    let directory = tempfile::tempdir().unwrap();
    let [table, poset] =
        ["table", "poset"].map(|name| directory.path().join(name).display().to_string());
    std::fs::write(&poset, "x<y\nb<y\nb<a\na<c\nx<c\nlone\n").unwrap();
    for lattice in [
        &["weak:7"][..],
        &["box:2x3x3"],
        &["roots:B3"],
        &[&poset, "--ideals"],
    ] {
        let mut census = json(&[&["count", "--save", &table], lattice].concat());
        census.as_object_mut().unwrap().remove("input");
        assert_eq!(json(&["count", &table]), census);
        assert_eq!(json(&["count", &table, "--verify", "100"])["verified"], 100);
        let checked = json(&["count", &table, "--verify-exactly"]);
        assert_eq!(checked["verified_exactly"], true);
        assert_eq!(
            json(&["solve", &table])["winner"],
            json(&[&["solve"], lattice].concat())["winner"]
        );
        assert_eq!(
            text(&["list", &table]),
            text(&[&["list"], lattice].concat())
        );
    }
    let bytes = std::fs::read(&table).unwrap();
    std::fs::write(&table, &bytes[..bytes.len() - 5]).unwrap();
    assert!(failure(&["count", &table], 2).contains("truncated"));
}

#[test]
fn a_bad_destination_is_refused_before_the_work() {
    // This lattice would be refused for its size, had the work begun.
    assert!(
        failure(&["count", "weak:40", "--save", "no/such/folder/t"], 1).contains("no/such/folder")
    );
    assert!(failure(&["count", "tamari:4", "--save", "t"], 2).contains("need a table"));
}

#[test]
fn structure_comes_with_witnesses_in_the_family_notation() {
    let structure = json(&["structure", "tamari:3"]);
    assert_eq!(
        [&structure["ranked"], &structure["semidistributive"]],
        [false, true]
    );
    assert!(
        structure["modular_witness"]
            .as_str()
            .unwrap()
            .contains("`2,3,1`")
    );
    assert_eq!(json(&["structure", "box:2x2x2"])["join_irreducibles"], 8);
}
