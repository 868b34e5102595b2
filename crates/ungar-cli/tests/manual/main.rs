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
use std::path::Path;

use pages::{Page, pages, root};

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
fn the_pictures_are_what_the_program_draws() {
    let directory = tempfile::tempdir().unwrap();
    for (name, command) in [
        ("weak-4.svg", "draw weak:4"),
        ("nibble.svg", "draw young 7,5,3,1"),
        ("nibble-rule.svg", "rule young"),
    ] {
        shell::run(
            &format!("ungar {command} --output {name}"),
            directory.path(),
        );
        let paths = [directory.path(), &root().join("docs/img")].map(|folder| folder.join(name));
        let [drawn, shown] = paths.map(|path| fs::read_to_string(path).unwrap());
        assert!(
            drawn == shown,
            "redraw it with `ungar {command} --output docs/img/{name}`"
        );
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
            let link = link.split(')').next().unwrap();
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let name = match file {
                "" => page.name.clone(),
                _ => Path::new(&page.name)
                    .with_file_name(file)
                    .display()
                    .to_string(),
            };
            let is_there = root().join(&name).is_file()
                && (anchor.is_empty() || Page::read(&name).anchors().any(|own| own == anchor));
            assert!(is_there && !link.is_empty(), "{}: {link}", page.name);
        }
        let is_listed = pages[0].text.contains(&format!("]({})", page.name));
        assert!(
            is_listed || !page.name.starts_with("docs/"),
            "{}",
            page.name
        );
    }
}
