//! `ungar series`.

use serde_json::json;

use crate::run::{failure, json, text};

#[test]
fn every_sequence_starts_at_n_equal_to_1() {
    for (name, terms) in [
        ("tamari", [1, 1, 2, 4, 9, 20]),
        ("roots-a", [1, 2, 4, 10, 24, 62]),
        ("shifted", [1, 2, 3, 6, 10, 18]),
        ("young", [0, 2, 0, 3, 1, 6]),
        ("young-fibonacci", [0, 2, 0, 3, 2, 6]),
        ("avoid-1324", [1, 2, 6, 23, 110, 632]),
        ("avoid-b", [1, 2, 6, 23, 109, 619]),
    ] {
        let terms = terms.map(|term| term.to_string());
        assert_eq!(
            json(&["series", name, "--terms", "6"]),
            json!({"sequence": name, "first_n": 1, "terms": terms})
        );
    }
    assert_eq!(
        json(&["series", "young", "--terms", "0"])["terms"],
        json!([])
    );
}

#[test]
fn text_and_b_files_show_each_index() {
    assert_eq!(
        text(&["series", "roots-a", "--terms", "2"]),
        "a(1) = 1\na(2) = 2\n"
    );
    let b_file = text(&["series", "roots-a", "--terms", "40", "--b-file"]);
    assert!(b_file.starts_with("1 1\n2 2\n3 4\n"));
    assert!(b_file.ends_with("\n40 347640019767297510\n"));
}

#[test]
fn bad_requests_and_limits_name_their_cause() {
    for (args, status, cause) in [
        (&["catalan"][..], 2, "young-fibonacci"),
        (&["tamari", "--terms", "-3"], 2, "--terms"),
        (
            &["avoid-b", "--terms", "5001"],
            2,
            "above the limit of 5000",
        ),
        (&["tamari", "--b-file", "--json"], 2, "different formats"),
        (
            &["tamari", "--terms", "1000000", "--memory", "1G"],
            1,
            "memory limit of 1 GiB",
        ),
        (
            &["young", "--terms", "50000", "--timeout", "0.05"],
            1,
            "time limit",
        ),
    ] {
        let message = failure(&[&["series"], args].concat(), status);
        assert!(message.contains(cause), "{message}");
    }
}
