//! Lists the pages of the manual, so that a new one cannot go untested.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn entries(directory: &Path) -> io::Result<Vec<PathBuf>> {
    println!("cargo::rerun-if-changed={}", directory.display());
    (fs::read_dir(directory)?.map(|entry| Ok(entry?.path()))).collect()
}

fn main() -> io::Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut pages = Vec::new();
    for part in entries(&root.join("docs"))? {
        pages.extend(if part.is_dir() {
            entries(&part)?
        } else {
            vec![part]
        });
    }
    pages.extend(
        entries(&root.join("crates"))?
            .iter()
            .map(|c| c.join("README.md")),
    );
    pages.push(root.join("README.md"));
    pages.retain(|page| page.is_file() && page.extension().is_some_and(|end| end == "md"));

    let module = |page: &PathBuf| {
        let name = page.strip_prefix(&root).unwrap_or(page).to_string_lossy();
        let name = name
            .to_lowercase()
            .replace(|c: char| !c.is_alphanumeric(), "_");
        format!("#[doc = include_str!({page:?})] mod {name} {{}}\n")
    };
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(
        out.join("pages.rs"),
        pages.iter().map(module).collect::<String>(),
    )
}
