//! `count --checkpoint`.

use std::fs;

use tempfile::TempDir;

use crate::run::{failure, json};

fn paths<const N: usize>(directory: &TempDir, names: [&str; N]) -> [String; N] {
    names.map(|name| directory.path().join(name).display().to_string())
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_a_checkpoint_that_opens() {
    use std::process::{Command, Stdio};
    use std::time::Duration;

    for (signal, status) in [("KILL", None), ("TERM", Some(130)), ("INT", Some(130))] {
        let directory = tempfile::tempdir().unwrap();
        let [work] = paths(&directory, ["work"]);
        // This job is far too long to end by itself.
        let args = ["count", "weak:16", "--checkpoint", &work, "--memory", "2G"];
        let mut job = Command::new(env!("CARGO_BIN_EXE_ungar"))
            .args(args)
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        while fs::metadata(&work).map_or(0, |file| file.len()) < 1000 {
            assert_eq!(job.try_wait().unwrap(), None);
            std::thread::sleep(Duration::from_millis(10));
        }
        let kill = format!("kill -{signal} {}", job.id());
        assert!((Command::new("sh").args(["-c", &kill]).status().unwrap()).success());
        assert_eq!(job.wait().unwrap().code(), status, "{signal}");
        let message = failure(&[&args[..], &["--timeout", "0.5"]].concat(), 1);
        assert!(message.contains("time limit"), "{signal}: {message}");
    }
}

#[test]
fn a_checkpoint_changes_no_result_and_serves_one_lattice() {
    let directory = tempfile::tempdir().unwrap();
    let [work, whole, resumed] = paths(&directory, ["work", "whole", "resumed"]);
    let expected = json(&["count", "weak:11", "--save", &whole]);
    for _ in 0..2 {
        let args = [
            "count",
            "weak:11",
            "--checkpoint",
            &work,
            "--save",
            &resumed,
        ];
        assert_eq!(json(&args), expected);
        assert!(fs::read(&resumed).unwrap() == fs::read(&whole).unwrap());
    }
    let message = failure(&["count", "weak:B4", "--checkpoint", &work], 2);
    assert!(
        message.contains("another lattice, \"weak:11\""),
        "{message}"
    );
}

#[test]
fn what_cannot_be_a_checkpoint_is_refused() {
    let directory = tempfile::tempdir().unwrap();
    let [notes, table, missing] = paths(&directory, ["notes", "table", "missing/work"]);
    fs::write(&notes, "notes").unwrap();
    json(&["count", "weak:5", "--save", &table]);
    for (lattice, path, cause) in [
        ("weak:5", &notes, "is some other kind of file"),
        ("tamari:5", &notes, "cannot use a checkpoint"),
        ("box:2x2x2", &notes, "cannot use a checkpoint"),
        (&table, &notes, "solved already"),
    ] {
        let message = failure(&["count", lattice, "--checkpoint", path], 2);
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(fs::read_to_string(notes).unwrap(), "notes");
    let message = failure(&["count", "weak:5", "--checkpoint", &missing], 1);
    assert!(message.contains("cannot be written"), "{message}");
}
