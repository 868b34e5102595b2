//! The tables and checkpoints in `stored/`, which the program of release 0.1.1 wrote.

use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use crate::pages::{Page, root};
use crate::shell;

const STORED: &str = "crates/ungar-cli/tests/manual/stored";

fn stored() -> PathBuf {
    root().join(STORED)
}

#[test]
fn released_tables_give_the_answers_that_they_gave() {
    let page = Page::read(&format!("{STORED}/README.md"));
    let transcript = page.lines_of("console");
    assert!(!transcript.is_empty());
    shell::replay(&transcript, &stored());
}

#[test]
fn released_tables_hold_every_win_of_their_lattices() {
    let wins = |source: &str| {
        let printed = shell::run(&format!("ungar list {source} 2>/dev/null"), &stored());
        let mut wins: Vec<String> = printed.lines().map(str::to_owned).collect();
        wins.sort();
        wins
    };
    for (table, lattice) in [
        ("weak-7.table", "weak:7"),
        ("weak-B4.table", "weak:B4"),
        ("weak-D4.table", "weak:D4"),
        ("rectangle.table", "rectangle:4x5"),
        ("asm-4.table", "asm:4"),
        ("odd-labels.table", "odd-labels.json --ideals"),
    ] {
        assert_eq!(wins(table), wins(lattice), "{table}");
    }
}

#[test]
fn released_checkpoints_are_resumed_with_their_work() {
    /// The signature, and the length with its checksum, which each update rewrites.
    const HEAD: usize = 20;
    for (name, lattice) in [
        ("weak-D7.checkpoint", "weak:D7"),
        (
            "interval.checkpoint",
            "weak:11 --below 9,11,7,10,8,5,6,3,4,1,2",
        ),
    ] {
        let directory = tempfile::tempdir().unwrap();
        let count = |options: &str| -> Value {
            let command = format!("ungar count {lattice} --by rank --json {options}");
            serde_json::from_str(&shell::run(&command, directory.path())).unwrap()
        };
        let (work, before) = (
            directory.path().join("work"),
            fs::read(stored().join(name)).unwrap(),
        );
        fs::write(&work, &before).unwrap();
        let (resumed, fresh) = (count("--checkpoint work"), count(""));
        assert!(fresh["by"].is_array());
        assert_eq!(resumed["by"], fresh["by"], "{name}");
        let after = fs::read(work).unwrap();
        assert!(after.len() > before.len(), "{name} was finished already");
        assert!(after[HEAD..].starts_with(&before[HEAD..]), "{name}");
    }
}
