//! The tables in `tests/data`.

use ungar_game::{Census, Solver, Theory};
use ungar_lattice::ByDefinition;

/// Splits a table into rows of fields, dropping its comments and its header.
pub fn rows(table: &'static str) -> impl Iterator<Item = Vec<&'static str>> {
    let lines = table.lines().filter(|line| !line.starts_with('#'));
    lines.skip(1).map(|line| line.split('\t').collect())
}

/// A row of `counts.tsv`.
pub struct Count {
    /// What follows the colon in the lattice's name, as `5x5x5`.
    pub parameter: &'static str,
    pub elements: u128,
    pub eeta: u128,
}

impl Count {
    #[track_caller]
    pub fn assert_matches(&self, census: &Census) {
        let expected = (&self.elements.into(), &self.eeta.into());
        assert_eq!(
            (census.elements(), census.eeta()),
            expected,
            "{}",
            self.parameter
        );
    }
}

/// Returns the rows of `counts.tsv` for one family.
pub fn counts(family: &str) -> Vec<Count> {
    let counts: Vec<Count> = rows(include_str!("../data/counts.tsv"))
        .filter_map(|row| {
            Some(Count {
                parameter: row[0].strip_prefix(family)?.strip_prefix(':')?,
                elements: row[1].parse().unwrap(),
                eeta: row[2].parse().unwrap(),
            })
        })
        .collect();
    assert!(!counts.is_empty(), "no counts for {family}");
    counts
}

/// Checks every row of `positions.tsv` for one family, with shortcuts and without.
pub fn check_positions<L: Theory>(family: &str, parse: impl Fn(&str) -> (L, L::Element)) {
    fn values<L: Theory>(lattice: L, x: &L::Element) -> [String; 6] {
        let moves = lattice.ungar_moves(x).len();
        let mut solver = Solver::for_lattice(lattice);
        [
            solver.solve(x).unwrap().winner().to_string(),
            solver.grundy(x).unwrap().to_string(),
            solver.misere(x).unwrap().to_string(),
            solver.remoteness(x).unwrap().to_string(),
            moves.to_string(),
            solver.winning_moves(x).unwrap().len().to_string(),
        ]
    }
    let all = rows(include_str!("../data/positions.tsv"));
    let rows: Vec<_> = all.filter(|row| row[0] == family).collect();
    assert!(!rows.is_empty(), "no positions for {family}");
    for row in rows {
        let (lattice, x) = parse(row[1]);
        assert_eq!(values(&lattice, &x), row[2..], "{family} {}", row[1]);
        assert_eq!(
            values(ByDefinition(&lattice), &x),
            row[2..],
            "{family} {}",
            row[1]
        );
    }
}
