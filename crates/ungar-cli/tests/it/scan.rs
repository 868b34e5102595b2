//! `ungar scan`.

use serde_json::Value;

use crate::run::{success, ungar_with_input};

const POSETS: &str = include_str!("../data/posets5.d6");

fn records(output: &str) -> Vec<Value> {
    output
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn all_posets_on_five_points_get_their_answers() {
    let lattices = records(&success(ungar_with_input(&["scan", "--json"], POSETS)));
    let ideals = records(&success(ungar_with_input(
        &["scan", "--json", "--ideals"],
        POSETS,
    )));
    let rows: Vec<_> = include_str!("../data/posets5.tsv")
        .lines()
        .skip(2)
        .collect();
    assert_eq!([lattices.len(), ideals.len(), rows.len()], [63; 3]);
    for ((row, lattice), ideals) in rows.iter().zip(lattices).zip(ideals) {
        let field = |value: &Value| value.as_str().unwrap_or("-").to_owned();
        let found = [
            lattice["line"].to_string(),
            u8::from(lattice["error"].is_null()).to_string(),
            field(&lattice["winner"]),
            field(&ideals["elements"]),
            field(&ideals["eeta"]),
            field(&ideals["winner"]),
        ];
        assert_eq!(found.join("\t"), *row);
    }
}

#[test]
fn a_long_stream_keeps_its_order_on_any_number_of_threads() {
    let stream = POSETS.repeat(700);
    let one = success(ungar_with_input(&["scan", "--threads", "1"], &stream));
    assert_eq!(
        one,
        success(ungar_with_input(&["scan", "--threads", "3"], &stream))
    );
    let numbers = one
        .lines()
        .map(|line| line.split('\t').next().unwrap().parse::<usize>().unwrap());
    assert!(numbers.eq(1..=63 * 700));
}

#[test]
fn a_bad_line_is_reported_with_its_number_and_the_rest_go_on() {
    let output = ungar_with_input(&["scan", "--json"], b"&AO\r\n\n&D\xff\n&~~~~~~~~\n&BP?");
    let records = records(std::str::from_utf8(&output.stdout).unwrap());
    let summary: Vec<_> = records
        .iter()
        .map(|r| (r["line"].as_u64(), r["winner"].as_str()))
        .collect();
    assert_eq!(
        summary,
        [
            (Some(1), Some("Atniss")),
            (Some(3), None),
            (Some(4), None),
            (Some(5), Some("Eeta"))
        ]
    );
    assert!(records[1]["error"].is_string());
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stderr).unwrap().contains("line 3"));
}

#[test]
fn a_syntax_error_names_its_own_line_and_no_other() {
    let output = ungar_with_input(&["scan"], "&AO\n&AO\n&DW!OO?\n");
    let stdout = String::from_utf8(output.stdout).unwrap();
    assert!(stdout.contains("3\terror\tcolumn 4: `!`"), "{stdout}");
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert!(stderr.contains("line 3: column 4: `!`"), "{stderr}");
}

#[test]
fn a_stream_from_powershell_is_read() {
    let windows = format!("\u{feff}{}", POSETS.repeat(50).replace('\n', "\r\n"));
    let utf16 = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
    let expected = success(ungar_with_input(&["scan"], POSETS.repeat(50)));
    assert_eq!(success(ungar_with_input(&["scan"], utf16)), expected);
    assert_eq!(success(ungar_with_input(&["scan"], windows)), expected);
}
