//! The tables of the weak orders of types A to D.

use std::collections::HashSet;

use ungar_families::CoxeterWeakOrder;
use ungar_game::{
    Error, LimitError, Limits, Method, Player, Solver, Statistic, Table, TableFileError, census,
    solve,
};
use ungar_lattice::{Finite, Interval, MeetSemilattice};

fn weak(name: &str) -> CoxeterWeakOrder {
    CoxeterWeakOrder::new(name.parse().unwrap()).unwrap()
}

fn table(name: &str) -> Table<CoxeterWeakOrder> {
    Table::new(weak(name), &Limits::new()).unwrap()
}

fn check_splits(name: &str) {
    let search = Solver::for_lattice(weak(name)).without_shortcuts();
    for by in [Statistic::Rank, Statistic::Descents] {
        let (split, listed) = (
            table(name).census_by(by).unwrap(),
            search.census_by(by).unwrap(),
        );
        assert_eq!(split.elements(), listed.elements(), "{name} {by:?}");
        assert_eq!(split.eeta(), listed.eeta(), "{name} {by:?}");
    }
}

#[test]
fn small_tables_agree_with_search() {
    for name in ["A1", "A4", "B2", "C3", "B4", "B5", "D3", "D4", "D5"] {
        let search = Solver::for_lattice(weak(name)).without_shortcuts();
        let wins: HashSet<_> = search.eeta_wins().unwrap().into_iter().collect();
        assert_eq!(table(name).eeta_wins().collect::<HashSet<_>>(), wins);
        check_splits(name);
    }
}

#[test]
#[ignore = "visits ten million elements"]
fn the_splits_agree_with_search_up_to_rank_8() {
    ["B6", "B7", "B8", "D6", "D7", "D8"]
        .into_iter()
        .for_each(check_splits);
}

/// The counts are from the sieve of release 0.1.0, which visits every element.
#[test]
fn the_counts_agree_with_the_sieve_up_to_rank_8() {
    for (name, eeta) in [
        ("B6", 5036u32),
        ("B7", 51_073),
        ("B8", 593_043),
        ("D6", 1818),
        ("D7", 22_296),
        ("D8", 227_390),
    ] {
        let count = table(name).census();
        assert_eq!(
            (count.eeta(), count.method()),
            (&eeta.into(), &Method::Diagram)
        );
        assert_eq!(count.elements(), &weak(name).size_at_least().into());
        assert_eq!(census(&weak(name)).unwrap().eeta(), count.eeta());
        table(name).verify(200, 1).unwrap();
    }
}

#[test]
fn a_saved_table_opens_for_its_own_type_alone() {
    let path = format!("{}/signed.table", env!("CARGO_TARGET_TMPDIR"));
    let (saved, limits) = (table("D6"), Limits::new());
    saved.save(&path).unwrap();
    let loaded = Table::load(weak("D6"), &path, &limits).unwrap();
    assert!(loaded.eeta_wins().eq(saved.eeta_wins()));
    let other = Table::load(weak("B6"), &path, &limits);
    assert!(matches!(other, Err(TableFileError::OtherLattice { .. })));
}

#[test]
fn a_hard_position_is_solved_as_the_table_solves_it() {
    for name in ["A8", "B7", "D7"] {
        let (lattice, table) = (weak(name), table(name));
        let mut wins = table.sample(5).unwrap().take(3);
        assert!(wins.all(|w| solve(&lattice, &w).unwrap().winner() == Player::Eeta));
        let top = lattice.top().unwrap();
        let w = lattice.element(&top.word()[4..]).unwrap();
        let expected = table.solve(&w).unwrap().into_winning_move();
        assert_eq!(solve(&lattice, &w).unwrap().into_winning_move(), expected);
    }
}

#[test]
fn a_principal_ideal_has_a_table() {
    for name in ["A6", "B5", "D5"] {
        let lattice = weak(name);
        let w = lattice
            .element(&lattice.top().unwrap().word()[5..])
            .unwrap();
        let interval = Interval::below(&lattice, w.clone()).unwrap();
        let search = Solver::for_lattice(&interval).without_shortcuts();
        let wins: HashSet<_> = search.eeta_wins().unwrap().into_iter().collect();
        let table = Table::new(Interval::below(&lattice, w).unwrap(), &Limits::new()).unwrap();
        assert_eq!(table.eeta_wins().collect::<HashSet<_>>(), wins);
        assert_eq!(census(&interval).unwrap().eeta(), &wins.len().into());
        table.verify(50, 1).unwrap();
        assert!(table.winner(&lattice.top().unwrap()).is_err());
        assert_eq!(table.winner(&lattice.bottom()), Ok(Player::Eeta));
    }
}

#[test]
fn what_has_no_table_or_cannot_fit_is_refused() {
    let limits = Limits::new().with_progress(|_| panic!("it started"));
    assert!(matches!(
        Table::new(weak("E6"), &limits),
        Err(Error::NoTable)
    ));
    for name in ["B14", "D16"] {
        let refusal = Table::new(weak(name), &limits.clone().with_memory(1 << 32));
        assert!(matches!(
            refusal,
            Err(Error::Limit(LimitError::Memory { .. }))
        ));
    }
}
