//! Every lattice with at most nine elements.

use ungar_game::{Solver, census, solve};
use ungar_lattice::{ByDefinition, ExplicitLattice, Finite};

#[test]
fn winners_counts_and_grundy_values_are_reproduced() {
    let rows: Vec<_> = include_str!("../data/small-lattices.tsv")
        .lines()
        .skip(2)
        .collect();
    assert_eq!(rows.len(), 1378);
    for row in rows {
        let (covers, expected) = row.split_once('\t').unwrap();
        let pairs = covers.split(' ').filter_map(|pair| pair.split_once('<'));
        let pairs = pairs.map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap()));
        let lattice = ExplicitLattice::from_pairs(pairs.chain([(0, 0)])).unwrap();
        let top = lattice.top().unwrap();
        let mut solver = Solver::for_lattice(&lattice);
        let mut grundy = |x| solver.grundy(&x).unwrap().to_string();
        let found = [
            solve(&lattice, &top).unwrap().winner().to_string(),
            census(&lattice).unwrap().eeta().to_string(),
            grundy(top),
            (0..lattice.poset().len())
                .map(grundy)
                .collect::<Vec<_>>()
                .join(","),
        ];
        assert_eq!(found.join("\t"), expected, "{covers}");
        assert_eq!(census(&ByDefinition(&lattice)), census(&lattice));
    }
}
