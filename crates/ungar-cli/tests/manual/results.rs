//! The counts that `docs/reference/results.md` publishes, recomputed.

use serde_json::Value;

use crate::pages::{Page, root};
use crate::shell;

fn digits(cell: &str) -> String {
    cell.replace([',', '*'], "")
}

/// The lattices that take longer than all the others together. The second takes hours and 18 GiB, so
/// no test recomputes it.
const RECORDS: [&str; 2] = ["weak:17", "weak:18"];

/// Recomputes each row of the form lattice, elements, Eeta wins, if its first two are `wanted`; and
/// for Sₙ the row of the split by descents. Returns how many lattices there were.
fn recompute(wanted: impl Fn(&str, f64) -> bool) -> usize {
    let page = Page::read("docs/reference/results.md");
    let mut done = 0;
    for row in page.rows().filter(|row| row[0].starts_with('`')) {
        let lattice = row[0].trim_matches('`');
        if !wanted(lattice, digits(row[1]).parse().unwrap()) {
            continue;
        }
        let split = (page.rows()).find(|row| format!("weak:{}", row[0]) == lattice);
        let by = split.as_ref().map_or("", |_| "--by descents");
        let command = format!("ungar count {lattice} {by} --json");
        let found: Value = serde_json::from_str(&shell::run(&command, &root())).unwrap();
        assert_eq!(found["elements"], digits(row[1]), "{lattice}");
        assert_eq!(found["eeta"], digits(row[2]), "{lattice}");
        if let Some(split) = split {
            let counts = found["by"].as_array().unwrap().iter().filter(|&n| n != "0");
            let published = split[1..].iter().filter(|cell| !cell.is_empty());
            let published: Vec<Value> = published.map(|cell| digits(cell).into()).collect();
            assert!(counts.eq(&published), "{lattice}: {found}");
        }
        done += 1;
    }
    done
}

#[test]
fn each_split_by_descents_adds_up_to_its_count() {
    let page = Page::read("docs/reference/results.md");
    let row = |name: String| page.rows().find(|row| row[0] == name).unwrap();
    let number = |cell: &&str| digits(cell).parse::<u64>().unwrap();
    for n in 9..=18 {
        let split = row(n.to_string());
        let cells = split[1..].iter().filter(|cell| !cell.is_empty());
        let count = number(&row(format!("`weak:{n}`"))[2]);
        assert_eq!(cells.map(number).sum::<u64>(), count, "n = {n}");
    }
}

#[test]
fn the_smaller_results_are_recomputed() {
    assert!(recompute(|_, size| size < 1e10) >= 30);
}

#[test]
#[ignore = "takes ten minutes and 4 GiB"]
fn the_larger_results_are_recomputed() {
    assert!(recompute(|name, size| size >= 1e10 && !RECORDS.contains(&name)) >= 5);
}

#[test]
#[ignore = "takes a quarter of an hour and 4 GiB"]
fn the_records_are_recomputed() {
    assert_eq!(recompute(|name, _| name == RECORDS[0]), 1);
}

/// Recomputes the table of Cambrian lattices at these ranks, and returns how many counts there were.
fn recompute_cambrian(ranks: std::ops::RangeInclusive<u32>) -> usize {
    let (page, mut done) = (Page::read("docs/reference/results.md"), 0);
    for n in ranks {
        let row = page
            .rows()
            .find(|row| row[0] == format!("n = {n}"))
            .unwrap();
        let lattices = ["A", "B", "D"]
            .map(|letter| ["linear", "bipartite"].map(|c| format!("cambrian:{letter}{n}:{c}")));
        for (lattice, cell) in lattices
            .iter()
            .flatten()
            .zip(&row[1..])
            .filter(|(_, cell)| !cell.is_empty())
        {
            let printed = shell::run(&format!("ungar count {lattice} --search --json"), &root());
            let found: Value = serde_json::from_str(&printed).unwrap();
            assert_eq!(found["eeta"], digits(cell), "{lattice}");
            done += 1;
        }
    }
    done
}

#[test]
fn the_smaller_cambrian_counts_are_recomputed() {
    assert_eq!(recompute_cambrian(4..=12), 54);
}

#[test]
#[ignore = "takes ten minutes"]
fn the_larger_cambrian_counts_are_recomputed() {
    assert_eq!(recompute_cambrian(13..=18), 32);
}
