//! Running a transcript: lines that start with `$ `, each followed by what it prints.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, iter};

use crate::pages::root;

/// Runs `command` in `directory`, with the program under test as `ungar`, and returns its standard
/// output and error. It must fail exactly if it says so.
pub fn run(command: &str, directory: &Path) -> String {
    let program = Path::new(env!("CARGO_BIN_EXE_ungar")).parent().unwrap();
    let path = env::var_os("PATH").unwrap();
    let path = iter::once(program.to_owned()).chain(env::split_paths(&path));
    let output = Command::new("sh")
        .args(["-c", &format!("exec 2>&1; {command}")])
        .env("PATH", env::join_paths(path).unwrap())
        .env("CARGO_INSTALL_ROOT", root().join("target/installed"))
        .current_dir(directory)
        .stdin(Stdio::null())
        .output()
        .unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    // With `--nocapture`, this shows what the benchmarks measured.
    println!("$ {command}\n{printed}");
    let is_refusal = printed.starts_with("error: ");
    assert_eq!(output.status.success(), !is_refusal, "{command}");
    printed
}

/// Runs each command of a transcript, and compares what it prints.
pub fn replay(transcript: &[&str], directory: &Path) {
    for step in transcript.chunk_by(|_, line| !line.starts_with("$ ")) {
        let continued = step.iter().take_while(|line| line.ends_with('\\')).count();
        let (command, expected) = step.split_at(continued + 1);
        let command = command.join("\n");
        let command = command.strip_prefix("$ ").expect("a command comes first");
        // Cargo has built the program already.
        let printed = run(
            &command.replace("cargo run --release --", "ungar"),
            directory,
        );
        let lines: Vec<&str> = printed.lines().map(str::trim_end).collect();
        let shown = expected.join("\n");
        assert!(
            matches(expected, &lines),
            "{command}\nshould print\n{shown}"
        );
    }
}

/// Returns whether `lines` are those `expected`, where `...` stands for any lines.
fn matches(expected: &[&str], lines: &[&str]) -> bool {
    match expected {
        [] => lines.is_empty(),
        ["...", rest @ ..] => (0..=lines.len()).any(|skip| matches(rest, &lines[skip..])),
        [first, rest @ ..] => lines.first() == Some(first) && matches(rest, &lines[1..]),
    }
}

#[test]
fn dots_stand_for_lines_and_nothing_else_does() {
    assert!(matches(&["a", "...", "d"], &["a", "b", "c", "d"]));
    assert!(!matches(&["a", "...", "c"], &["a", "b", "c", "d"]));
    assert!(!matches(&["a"], &["a", "b"]));
}
