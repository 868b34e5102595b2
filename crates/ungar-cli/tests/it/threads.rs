//! A job that is allowed more threads than the system has room for gives its usual answer.
#![cfg(target_os = "linux")]

use std::ffi::OsStr;
use std::process::{Command, Output};

use ungar::game::Table;
use ungar::prelude::*;

use crate::run::{success, text};

/// Limits of the shell under which 128 threads do not fit. The first leaves room for none or one.
const CRAMPED: [&str; 3] = ["-v 400000", "-v 1000000", "-d 200000"];

/// Runs `program` under a `ulimit`.
fn under(limit: &str, program: impl AsRef<OsStr>, args: &[&str]) -> Output {
    Command::new("sh")
        .args(["-c", &format!("ulimit {limit} && exec \"$0\" \"$@\"")])
        .arg(program)
        .args(args)
        .output()
        .unwrap()
}

#[track_caller]
fn assert_unharmed(args: &[&str]) {
    let expected = text(&[args, &["--threads", "1"]].concat());
    let crowded = [args, &["--threads", "128"]].concat();
    for limit in CRAMPED {
        let output = under(limit, env!("CARGO_BIN_EXE_ungar"), &crowded);
        assert_eq!(success(output), expected, "ulimit {limit}");
    }
}

#[test]
fn the_sweep() {
    assert_unharmed(&["count", "weak:9", "--by", "grundy"]);
    assert_unharmed(&["count", "weak:9", "--by", "grundy", "--memory", "16M"]);
}

#[test]
fn the_diagram_of_a_symmetric_group_and_its_check() {
    assert_unharmed(&["count", "weak:12", "--verify", "10000"]);
}

#[test]
fn the_signed_sum() {
    assert_unharmed(&["count", "box:7x7x7"]);
}

#[test]
fn pop() {
    assert_unharmed(&["pop", "weak:9"]);
}

#[test]
fn the_race() {
    let permutation = "11,5,16,2,14,9,18,7,1,13,4,17,10,3,15,8,12,6";
    assert_unharmed(&["solve", "weak", permutation]);
}

#[test]
fn the_check_of_the_meets_in_a_file() {
    // The covers of a product of two chains.
    const SIDE: usize = 400;
    let across = (0..SIDE * SIDE)
        .filter(|x| x % SIDE > 0)
        .map(|x| (x - 1, x));
    let up = (SIDE..SIDE * SIDE).map(|x| (x - SIDE, x));
    let pairs = across.chain(up).map(|(x, y)| format!("{x} < {y}\n"));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("grid.txt");
    std::fs::write(&path, String::from_iter(pairs)).unwrap();
    assert_unharmed(&["count", path.to_str().unwrap()]);
}

/// No command folds a table, so this runs the next test in a process of its own.
#[test]
fn the_fold_of_a_table() {
    let (tests, name) = (
        std::env::current_exe().unwrap(),
        "threads::a_fold_on_128_threads",
    );
    for limit in CRAMPED {
        let output = success(under(limit, &tests, &["--exact", name]));
        assert!(output.contains(" 1 passed"), "ulimit {limit}: {output}");
    }
}

#[test]
fn a_fold_on_128_threads() {
    let table = Table::new(WeakOrder::new(10), &Limits::new().with_threads(128)).unwrap();
    let count = table.fold(|| 0, |count, _| count + 1, |a, b| a + b);
    assert_eq!(count, Ok(166_431));
}
