//! The pages of the manual, and the fenced blocks on them.

use std::path::{Path, PathBuf};
use std::{env, fs};

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The repository, or the directory where `.ci/released` has put the pages of the last release.
fn manual() -> PathBuf {
    env::var_os("UNGAR_MANUAL").map_or_else(root, PathBuf::from)
}

pub struct Page {
    /// The path from the root of the repository.
    pub name: String,
    pub text: String,
}

pub fn pages() -> Vec<Page> {
    let names = |directory: &str| {
        let entries = fs::read_dir(manual().join(directory)).unwrap();
        let name = |entry: fs::DirEntry| format!("{directory}/{}", entry.file_name().display());
        entries.map(Result::unwrap).map(name).collect::<Vec<_>>()
    };
    let mut all = vec!["README.md".to_owned(), "CHANGELOG.md".to_owned()];
    for part in names("docs") {
        let is_folder = manual().join(&part).is_dir();
        all.extend(if is_folder { names(&part) } else { vec![part] });
    }
    all.extend(names("crates").iter().map(|c| format!("{c}/README.md")));
    all.retain(|name| name.ends_with(".md") && manual().join(name).is_file());
    all.iter().map(|name| Page::read(name)).collect()
}

impl Page {
    pub fn read(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            text: fs::read_to_string(manual().join(name)).unwrap(),
        }
    }

    /// Returns the kind and the content of each fenced block.
    pub fn blocks(&self) -> impl Iterator<Item = (&str, &str)> {
        let fenced = self.text.split("```").skip(1).step_by(2);
        fenced.map(|block| block.split_once('\n').unwrap())
    }

    /// Returns the lines of all the blocks of one kind.
    pub fn lines_of(&self, kind: &str) -> Vec<&str> {
        let blocks = self.blocks().filter(|block| block.0 == kind);
        blocks.flat_map(|block| block.1.lines()).collect()
    }

    /// Returns the anchor of each heading, as GitHub makes it.
    pub fn anchors(&self) -> impl Iterator<Item = String> {
        let prose = self.text.split("```").step_by(2).flat_map(str::lines);
        prose.filter(|line| line.starts_with('#')).map(|heading| {
            let words = heading.trim_start_matches(['#', ' ']).to_lowercase();
            let kept = words.replace(|c: char| !(c.is_alphanumeric() || "-_ ".contains(c)), "");
            kept.replace(' ', "-")
        })
    }

    /// Returns the cells of each row of each table.
    pub fn rows(&self) -> impl Iterator<Item = Vec<&str>> {
        let rows = self.text.lines().filter(|line| line.starts_with('|'));
        rows.map(|row| row.trim_matches('|').split('|').map(str::trim).collect())
    }
}
