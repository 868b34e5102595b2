//! Tables saved by the first release, which every later release must open.
//!
//! Never regenerate the files in `data/tables`. Each came from `Table::save`, with its lattice's
//! name as the description. They pin the format, the numbering of each family's poset, and the
//! stream of samples.

use std::path::Path;

use ungar_families::{PlanePartitionBox, RootIdeals, ShiftedStaircase, WeakOrder, YoungInterval};
use ungar_game::{Limits, Solver, Table, TableFile, TableFileError, Tabulate, Theory};

fn path(name: &str) -> impl AsRef<Path> {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/data/tables/{name}.table"))
}

fn assert_opens<L>(name: &str, lattice: L, description: &str, samples: [&str; 3])
where
    L: Tabulate + Theory + Clone,
{
    assert_eq!(
        TableFile::open(path(name)).unwrap().description(),
        description
    );
    let table = Table::load(lattice.clone(), path(name), &Limits::new()).unwrap();
    let searched = Solver::for_lattice(&lattice)
        .without_shortcuts()
        .eeta_wins()
        .unwrap();
    let listed: Vec<_> = table.eeta_wins().collect();
    assert!(listed.len() == searched.len() && searched.iter().all(|x| listed.contains(x)));
    let drawn = table.sample(2302).unwrap().take(3);
    assert_eq!(Vec::from_iter(drawn.map(|x| lattice.label(&x))), samples);
}

#[test]
fn tables_of_the_first_release_open() {
    assert_opens(
        "weak",
        WeakOrder::new(6),
        "weak:6",
        ["4,6,2,3,1,5", "1,5,6,3,4,2", "4,6,3,5,1,2"],
    );
    let plane_partitions = PlanePartitionBox::new(3, 2, 4).unwrap();
    assert_opens(
        "box",
        plane_partitions,
        "box:3x2x4",
        ["4;4;2", "3;1;1", "4,2;4;2"],
    );
    let roots = RootIdeals::new("F4".parse().unwrap()).unwrap();
    assert_opens("roots", roots, "roots:F4", ["1342", "0110,0011", "1342"]);
    let skew = YoungInterval::new("5,4,2,2/3,1".parse().unwrap());
    assert_opens("skew", skew, "skew:5,4,2,2/3,1", ["5,2,2", "3,3", "5,2,2"]);
    assert_opens(
        "shifted",
        ShiftedStaircase::new(5).unwrap(),
        "shifted:5",
        ["3,2", "5,4", "2"],
    );
}

#[test]
fn a_table_is_refused_for_another_family_or_size() {
    for (name, n) in [("weak", 5), ("weak", usize::MAX), ("box", 24)] {
        let refusal = Table::load(WeakOrder::new(n), path(name), &Limits::new());
        assert!(matches!(refusal, Err(TableFileError::OtherLattice { .. })));
    }
}
