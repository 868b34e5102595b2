//! Saved tables: round trips, and files that are not what they should be.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::{TempDir, tempdir};
use ungar_game::{Limits, Table, TableFile, TableFileError};
use ungar_lattice::Ideals;

use crate::posets::{RandomIdeals, box_ideals, ideals};
use crate::random::property;

fn load(path: &Path) -> Result<Table<Ideals<usize>>, TableFileError> {
    Table::load(box_ideals(&[2, 3]), path, &Limits::new())
}

fn small_table() -> Table<Ideals<usize>> {
    Table::new(box_ideals(&[2, 3]), &Limits::new())
        .unwrap()
        .with_description("2×3")
}

/// Saves the table that [`load`] expects, and returns where, and its bytes.
fn saved() -> (TempDir, PathBuf, Vec<u8>) {
    let directory = tempdir().unwrap();
    let path = directory.path().join("saved.table");
    small_table().save(&path).unwrap();
    let bytes = fs::read(&path).unwrap();
    (directory, path, bytes)
}

fn load_bytes(path: &Path, bytes: &[u8]) -> TableFileError {
    fs::write(path, bytes).unwrap();
    load(path).unwrap_err()
}

#[test]
fn a_loaded_table_is_the_one_saved() {
    fn law(RandomIdeals(lattice): RandomIdeals, description: String) {
        let (directory, limits) = (tempdir().unwrap(), Limits::new());
        let path = directory.path().join("t");
        let table = Table::new(&lattice, &limits)
            .unwrap()
            .with_description(&description);
        table.save(&path).unwrap();
        let loaded = Table::load(&lattice, &path, &limits).unwrap();
        assert_eq!(TableFile::open(&path).unwrap().description(), description);
        assert_eq!(
            (loaded.description(), loaded.census()),
            (&*description, table.census())
        );
        assert!(loaded.eeta_wins().eq(table.eeta_wins()));
        assert!(
            loaded
                .sample(3)
                .unwrap()
                .take(5)
                .eq(table.sample(3).unwrap().take(5))
        );
    }
    property(30, 14, law as fn(_, _));
}

#[test]
fn a_table_that_rests_on_a_theorem_says_so_when_loaded() {
    let (_directory, path, _) = saved();
    let (lattice, limits) = (box_ideals(&[4, 5, 5]), Limits::new());
    let table = Table::new(&lattice, &limits).unwrap();
    table.save(&path).unwrap();
    assert_eq!(
        Table::load(&lattice, &path, &limits).unwrap().census(),
        table.census()
    );
    let error = Table::load(&lattice, &path, &limits.with_memory(1 << 16)).unwrap_err();
    assert!(matches!(error, TableFileError::Limit(_)));
}

#[test]
fn the_table_of_another_lattice_is_refused() {
    let (_directory, path, _) = saved();
    for other in [box_ideals(&[6]), box_ideals(&[2, 2]), ideals(6, [])] {
        let error = Table::load(other, &path, &Limits::new()).unwrap_err();
        assert!(matches!(error, TableFileError::OtherLattice { .. }));
    }
}

#[test]
fn every_truncation_and_damaged_byte_is_named() {
    let (_directory, path, bytes) = saved();
    for index in 0..bytes.len() {
        match (index, load_bytes(&path, &bytes[..index])) {
            (0, TableFileError::NotATable { .. }) | (1.., TableFileError::Truncated { .. }) => {}
            (_, error) => panic!("{index} bytes: {error}"),
        }
        let mut damaged = bytes.clone();
        damaged[index] ^= 0x82;
        match (index, load_bytes(&path, &damaged)) {
            (0..8, TableFileError::NotATable { .. })
            | (8..12, TableFileError::Newer { .. })
            | (12.., TableFileError::Damaged { .. }) => {}
            (_, error) => panic!("byte {index}: {error}"),
        }
    }
    let longer = load_bytes(&path, &[&bytes[..], &[0]].concat());
    assert!(
        longer
            .to_string()
            .ends_with("is damaged: it goes on past its end")
    );
}

#[test]
fn a_claimed_length_is_not_allocated() {
    let (_directory, path, bytes) = saved();
    let length = (1u64 << 60).to_le_bytes();
    let claim = [
        &bytes[..12],
        &length,
        &crc32fast::hash(&length).to_le_bytes(),
        b"2x3",
    ]
    .concat();
    fs::write(&path, claim).unwrap();
    assert!(matches!(load(&path), Err(TableFileError::Truncated { .. })));
}

#[test]
fn layers_that_do_not_fit_the_lattice_are_refused() {
    let (_directory, path, mut bytes) = saved();
    // The six places, with their checksum, come just before the first diagram.
    let end = bytes
        .windows(7)
        .position(|window| window == b"UNGARDD")
        .unwrap()
        - 4;
    bytes.copy_within(end - 8..end - 4, end - 4);
    let checksum = crc32fast::hash(&bytes[end - 24..end]);
    bytes[end..end + 4].copy_from_slice(&checksum.to_le_bytes());
    assert!(
        load_bytes(&path, &bytes)
            .to_string()
            .ends_with("do not match the lattice's words")
    );
}

#[test]
fn bad_destinations_are_found_beforehand_and_left_alone() {
    let (directory, path, bytes) = saved();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    let long = "x".repeat(300);
    for name in [
        "saved.table",
        "saved.table/below",
        "missing/t",
        "missing/",
        "new/.",
        ".",
        &long,
    ] {
        let path = directory.path().join(name);
        for outcome in [TableFile::check_writable(&path), small_table().save(&path)] {
            assert!(
                matches!(outcome, Err(TableFileError::Write { .. })),
                "{name}"
            );
        }
    }
    assert!(TableFile::check_writable("").is_err());
    TableFile::check_writable(directory.path().join("new")).unwrap();
    assert_eq!(fs::read_dir(&directory).unwrap().count(), 1);
    assert_eq!(fs::read(&path).unwrap(), bytes);
    assert!(matches!(
        load(&directory.path().join("new")),
        Err(TableFileError::Read { .. })
    ));
}

#[test]
#[cfg(unix)]
fn saving_replaces_a_file_in_one_step_and_keeps_links_and_permissions() {
    use std::io::Read;
    use std::os::unix::fs::{PermissionsExt, symlink};

    let (directory, path, bytes) = saved();
    let link = directory.path().join("link");
    symlink(&path, &link).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
    let mut early_reader = fs::File::open(&path).unwrap();
    small_table()
        .with_description("second")
        .save(&link)
        .unwrap();

    assert_eq!(load(&path).unwrap().description(), "second");
    assert_eq!(
        fs::metadata(&path).unwrap().permissions().mode() & 0o777,
        0o600
    );
    let mut seen = Vec::new();
    early_reader.read_to_end(&mut seen).unwrap();
    assert_eq!(seen, bytes);
}
