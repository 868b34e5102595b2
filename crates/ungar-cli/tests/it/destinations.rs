//! No command loses a file of the user's, or a finished result.

use std::fs;

use crate::run::{failure, json, text};

/// Returns a new folder, and the paths of these names in it.
fn folder<const N: usize>(names: [&str; N]) -> (tempfile::TempDir, [String; N]) {
    let folder = tempfile::tempdir().unwrap();
    let paths = names.map(|name| folder.path().join(name).display().to_string());
    (folder, paths)
}

#[test]
fn an_input_is_never_replaced() {
    let (_folder, [pairs, dot, table, position, work]) =
        folder(["p.txt", "g.dot", "t", "x.txt", "work"]);
    fs::write(&pairs, "a < b").unwrap();
    fs::write(&position, "2,1").unwrap();
    text(&["draw", "weak:3", "-o", &dot]);
    text(&["count", "weak:5", "--save", &table]);
    let contents = || [&pairs, &dot, &table, &position].map(|path| fs::read(path).unwrap());
    let (before, again) = (contents(), pairs.replace("p.txt", "./p.txt"));
    for args in [
        &["count", &pairs, "--ideals", "--save", &again][..],
        &["draw", &dot, "-o", &dot],
        &["count", &table, "--save", &table],
        &["draw", "young", &format!("@{position}"), "-o", &position],
        &["count", "weak:5", "--checkpoint", &work, "--save", &work],
    ] {
        for force in [&[][..], &["--force"]] {
            assert!(
                failure(&[args, force].concat(), 2).contains("is an input"),
                "{args:?}"
            );
        }
    }
    assert_eq!(contents(), before);
}

#[test]
fn another_file_is_replaced_only_by_force() {
    let (_folder, [thesis, work, figure]) = folder(["thesis.tex", "work", "figure.tex"]);
    text(&["count", "weak:5", "--checkpoint", &work]);
    text(&["draw", "weak:3", "-o", &figure]);
    let with_a_picture = fs::read_to_string(&figure).unwrap() + "\\caption{Mine}\n";
    for content in [
        b"\\documentclass{book}".to_vec(),
        with_a_picture.into(),
        fs::read(&work).unwrap(),
    ] {
        // The first two would fail at a limit, were they not refused before they start.
        for (lattice, [command, option]) in [
            ("weak:19", ["count", "--save"]),
            ("weak:12", ["draw", "-o"]),
        ] {
            fs::write(&thesis, &content).unwrap();
            assert!(failure(&[command, lattice, option, &thesis], 2).contains("--force"));
            assert_eq!(fs::read(&thesis).unwrap(), content);
            text(&[command, "weak:3", option, &thesis, "--force"]);
            assert_ne!(fs::read(&thesis).unwrap(), content);
        }
    }
    assert!(failure(&["count", "weak:3", "--save", &figure], 2).contains("--force"));
}

#[test]
fn a_missing_folder_is_a_failed_write() {
    let (_folder, [path]) = folder(["missing/a.svg"]);
    for [command, option] in [["count", "--save"], ["draw", "-o"]] {
        assert!(failure(&[command, "weak:3", option, &path], 1).contains("a.svg"));
    }
}

#[test]
fn our_own_files_and_empty_ones_are_replaced() {
    let (_folder, [table, svg, tex, dot, txt]) = folder(["t", "a.svg", "a.tex", "a.dot", "a.txt"]);
    let (hasse, shape) = (
        &["draw", "weak:3", "-o"][..],
        &["draw", "skew", "3,2/1", "-o"][..],
    );
    let (plain, nothing) = (
        &["draw", "chain:1", "--no-labels", "-o"][..],
        &["draw", "young", "-", "-o"][..],
    );
    for (path, commands) in [
        (&table, &[&["count", "weak:4", "--save"][..]][..]),
        (&svg, &[hasse, shape, plain, nothing]),
        (&tex, &[hasse, shape, plain, nothing]),
        (&dot, &[hasse, plain]),
        (&txt, &[shape, nothing]),
    ] {
        fs::write(path, "").unwrap();
        for command in commands.iter().chain(commands) {
            text(&[command, &[path.as_str()][..]].concat());
        }
    }
    assert_eq!(json(&["count", &table])["eeta"], "7");
}

#[cfg(unix)]
#[test]
fn a_count_is_printed_though_it_cannot_be_saved() {
    for options in ["", "--json", "--json --verify 10", "--by descents"] {
        let folder = tempfile::tempdir().unwrap();
        let script = format!("ulimit -f 2; exec \"$0\" count weak:10 --save k.table {options}");
        let output = std::process::Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_ungar")])
            .current_dir(&folder)
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(1), "{options}");
        assert_eq!(
            String::from_utf8(output.stdout)
                .unwrap()
                .matches("166431")
                .count(),
            1
        );
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    }
}

#[test]
fn a_count_is_printed_and_saved_though_its_check_reaches_a_limit() {
    let (_folder, [table]) = folder(["t"]);
    let args = [
        "count",
        "weak:13",
        "--save",
        &table,
        "--verify-exactly",
        "--memory",
        "24M",
        "--json",
    ];
    let output = crate::run::ungar_with_input(&args, "");
    let printed: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        (output.status.code(), printed),
        (Some(1), json(&["count", &table]))
    );
}
