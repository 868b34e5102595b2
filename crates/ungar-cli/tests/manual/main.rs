//! The commands, figures and links in the READMEs and in docs/. `ungar-manual` runs their Rust.
//!
//! | Block | Is |
//! |---|---|
//! | `console` | A transcript, replayed in an empty directory that its page shares |
//! | `console slow` | One that needs minutes or other programs, replayed by an ignored test |
//! | `console bench` | The same, in the repository |
//! | `sh` | A command that `.ci/run` runs |
//! | `toml` | Dependencies on these crates |
//! | `pycon`, `python` | A session or a script, which the tests of `ungar-python` run |
//!
//! `.ci/released` replays the transcripts of the last release here too.

#![cfg(unix)]

mod pages;
mod results;
mod shell;
mod stored;

use std::fs;

use pages::{pages, root};

fn replay_in_empty_directories(kind: &str) {
    for page in pages() {
        let directory = tempfile::tempdir().unwrap();
        shell::replay(&page.lines_of(kind), directory.path());
    }
}

#[test]
fn commands_print_what_the_manual_shows() {
    replay_in_empty_directories("console");
}

#[test]
#[ignore = "needs nauty and GNU parallel"]
fn slow_commands_print_what_the_manual_shows() {
    replay_in_empty_directories("console slow");
}

#[test]
#[ignore = "runs every benchmark, and needs SageMath"]
fn benchmark_commands_run() {
    for page in pages() {
        shell::replay(&page.lines_of("console bench"), &root());
    }
}

#[test]
fn every_block_is_of_a_kind_that_is_checked() {
    let ci = fs::read_to_string(root().join(".ci/run")).unwrap();
    let version = env!("CARGO_PKG_VERSION").rsplit_once('.').unwrap().0;
    for page in pages() {
        for (kind, _) in page.blocks() {
            let is_known = matches!(kind, "rust" | "sh" | "toml" | "text" | "pycon" | "python")
                || matches!(kind, "console" | "console slow" | "console bench");
            assert!(is_known, "{}: {kind}", page.name);
        }
        for command in page.lines_of("sh") {
            assert!(ci.lines().any(|line| line == command), "{command}");
        }
        for line in page
            .lines_of("toml")
            .into_iter()
            .filter(|line| line.starts_with("ungar"))
        {
            let name = line.split(' ').next().unwrap();
            let source = format!(r#"version = "{version}", path = "../ungar/crates/{name}""#);
            assert_eq!(line, format!("{name} = {{ {source} }}"));
            assert!(root().join("crates").join(name).is_dir(), "{name}");
        }
    }
}

#[test]
fn links_lead_somewhere_and_the_readme_lists_every_page() {
    let pages = pages();
    for page in &pages {
        let prose: String = page.text.split('`').step_by(2).collect();
        for link in prose.split("](").skip(1) {
            let file = link.split([')', '#']).next().unwrap();
            let directory = root().join(&page.name).with_file_name("");
            assert!(directory.join(file).exists(), "{}: {file}", page.name);
        }
        let is_listed = pages[0].text.contains(&format!("]({})", page.name));
        assert!(
            is_listed || !page.name.starts_with("docs/"),
            "{}",
            page.name
        );
    }
}
