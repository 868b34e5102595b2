//! What the program says of its input, and the limits that hold for the whole process.

use serde_json::{Value, json};

use crate::run::{failure, success, text, ungar_with_input};

#[test]
fn what_was_read_is_said_once() {
    let table = "My chain\nlower,upper\na,b\nb,c\n";
    let plain = ungar_with_input(&["count", "-"], table);
    assert_eq!(
        String::from_utf8(plain.stderr).unwrap(),
        "standard input: read as table: 3 elements, 2 covers; skipped lines 1, 2\n"
    );
    let expected = json!({"format": "table", "elements": 3, "covers": 2, "skipped_lines": [1, 2]});
    for command in ["count", "solve", "list", "structure"] {
        let output = ungar_with_input(&[command, "-", "--json"], table);
        assert!(output.stderr.is_empty());
        let printed = success(output);
        let first: Value = serde_json::from_str(printed.lines().next().unwrap()).unwrap();
        assert_eq!(first["input"], expected, "{command}");
    }
}

#[test]
fn a_question_of_the_reader_names_the_flags_that_answer_it() {
    let output = ungar_with_input(&["count", "-"], "von,nach\na,b\n");
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(
        message.contains("--format table or --format pairs"),
        "{message}"
    );
}

#[test]
fn memory_that_no_library_counts_is_limited_too() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("long");
    std::fs::File::create(&path)
        .unwrap()
        .set_len(50 << 20)
        .unwrap();
    let argument = format!("@{}", path.display());
    for args in [&["game", "nim", &argument][..], &["solve", "weak:10000000"]] {
        let message = failure(&[args, &["--memory", "10M"]].concat(), 1);
        assert!(message.contains("memory limit of 10 MiB"), "{message}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn limits_of_the_shell_and_failed_writes_end_with_status_1() {
    let directory = tempfile::tempdir().unwrap();
    for (script, words) in [
        ("ulimit -v 400000; $U count weak:18", "limit of 312.5 MiB"),
        (
            "ulimit -v 400000; $U solve weak:130000000 --memory 9G",
            "no more memory",
        ),
        (
            "trap '' XFSZ; ulimit -f 1; $U draw weak:4 -o a.svg",
            "a.svg",
        ),
        (
            "trap '' XFSZ; ulimit -f 1; $U count weak:9 --save t",
            "cannot write",
        ),
        ("$U --help >/dev/full", "cannot write the output"),
    ] {
        let output = std::process::Command::new("sh")
            .args(["-c", script])
            .env("U", env!("CARGO_BIN_EXE_ungar"))
            .current_dir(directory.path())
            .output()
            .unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{script}: {message}");
        assert!(message.contains(words), "{script}: {message}");
    }
    assert_eq!(directory.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_size_beyond_a_fixed_limit_is_refused_by_name() {
    for lattice in ["weak:134217729", "tamari:134217729"] {
        for command in ["play", "solve"] {
            assert!(failure(&[command, lattice], 2).contains("at most 134217728 letters"));
        }
    }
    assert!(failure(&["count", "weak:19", "--memory", "1T"], 1).contains("up to n = 18"));
}

#[test]
fn play_shows_the_first_of_very_many_steps() {
    let args = ["play", "set-partitions:30", "--memory", "20M"];
    assert!(success(ungar_with_input(&args, "quit\n")).contains("and at least 974 more"));
}

/// The expected samples were printed by release 0.1.0.
#[test]
fn samples_are_those_of_the_first_release() {
    for (args, expected) in [
        (
            "rectangle:8x8 --descents 2",
            "7,7,3,3 7,7,4,4 8,8,6,6 6,6,5,5",
        ),
        (
            "weak:8 --descents 3",
            "2,8,4,1,3,7,5,6 2,8,6,7,1,5,3,4 3,5,1,6,7,4,8,2",
        ),
        ("weak:7", "2,5,6,1,4,7,3 5,7,4,6,3,1,2 5,7,1,2,4,6,3"),
        ("tamari:6", "2,3,4,5,1,6 1,3,4,2,5,6 1,3,4,2,5,6"),
        (
            "rectangle:20x20 --descents 9",
            "17,17,16,16,16,14,14,14,14,13,11,11,10,10,8,8,6,6,1,1 \
             19,19,18,12,12,12,12,10,10,9,7,7,3,3,3,3,2,2,1,1",
        ),
    ] {
        let command = format!(
            "list {args} --seed 7 --sample {}",
            expected.split(' ').count()
        );
        let printed = text(&command.split(' ').collect::<Vec<_>>());
        assert_eq!(printed.trim_end().replace('\n', " "), expected, "{args}");
    }
}

#[test]
fn rare_wins_are_sampled_without_waiting_for_one() {
    let printed = text(&[
        "list",
        "rectangle:38x38",
        "--descents",
        "3",
        "--sample",
        "20",
    ]);
    let mut shapes: Vec<&str> = printed.lines().collect();
    for shape in &shapes {
        let mut parts: Vec<&str> = shape.split(',').collect();
        parts.dedup();
        assert_eq!(parts.len(), 3, "{shape}");
        assert_eq!(
            crate::run::json(&["solve", "young", shape])["winner"],
            "Eeta"
        );
    }
    shapes.dedup();
    assert_eq!(shapes.len(), 20);
}
