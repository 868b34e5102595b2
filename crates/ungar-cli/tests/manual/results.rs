//! The counts that `docs/results.md` publishes, recomputed.

use std::ops::RangeBounds;

use serde_json::Value;

use crate::pages::{Page, root};
use crate::shell;

fn digits(cell: &str) -> String {
    cell.replace([',', '*'], "")
}

/// Recomputes each row of the form lattice, elements, Eeta wins, if its number of elements is in
/// `sizes`; and for Sₙ the row of the split by descents. Returns how many lattices there were.
fn recompute(sizes: impl RangeBounds<f64>) -> usize {
    let page = Page::read("docs/results.md");
    let mut done = 0;
    for row in page.rows().filter(|row| row[0].starts_with('`')) {
        if !sizes.contains(&digits(row[1]).parse().unwrap()) {
            continue;
        }
        let lattice = row[0].trim_matches('`');
        let command = format!("ungar count {lattice} --by descents --json");
        let found: Value = serde_json::from_str(&shell::run(&command, &root())).unwrap();
        assert_eq!(found["elements"], digits(row[1]), "{lattice}");
        assert_eq!(found["eeta"], digits(row[2]), "{lattice}");
        if let Some(split) = page
            .rows()
            .find(|row| format!("weak:{}", row[0]) == lattice)
        {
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
fn the_smaller_results_are_recomputed() {
    assert!(recompute(..1e10) >= 30);
}

#[test]
#[ignore = "takes minutes and 3 GB"]
fn the_larger_results_are_recomputed() {
    assert!(recompute(1e10..1e14) >= 5);
}

#[test]
#[ignore = "takes half an hour and 16 GB"]
fn the_records_are_recomputed() {
    assert!(recompute(1e14..) >= 2);
}
