//! Root posets, and Dyck paths in type A.

use ungar_families::{CoxeterType, DyckPath, Partition, RootIdeal, RootIdeals};
use ungar_game::{Limits, Player, Solver, census, solve};
use ungar_lattice::{Distributive, Finite, Ideal, Joins, MeetSemilattice, Poset};

use crate::distributive::{
    assert_too_large, check_against_listed_poset, check_count, check_distributive, refusal,
};
use crate::expected::counts;
use crate::laws::{check_elements, check_theory, property};

fn roots(name: &str) -> RootIdeals {
    RootIdeals::new(name.parse().unwrap()).unwrap()
}

#[test]
fn small_types_obey_the_laws() {
    for name in ["A1", "A4", "B2", "B4", "C4", "D3", "D4", "F4", "G2"] {
        check_distributive(&roots(name));
    }
}

#[test]
fn every_ideal_agrees_with_search() {
    for lattice in ["A6", "B5", "C5", "D6", "E6"].map(roots) {
        check_theory(&lattice, &lattice.elements(&Limits::new()).unwrap());
    }
}

#[test]
fn the_roots_are_bourbakis() {
    let highest = [
        "11111", "12222", "22221", "12211", "122321", "2234321", "23465432", "2342", "32",
    ];
    let names = ["A5", "B5", "C5", "D5", "E6", "E7", "E8", "F4", "G2"];
    for (lattice, highest) in names.map(roots).into_iter().zip(highest) {
        let top = lattice.top().unwrap();
        assert_eq!(top.to_string(), highest);
        assert!(lattice.contains(&top) && lattice.upper_covers(&top).is_empty());
        let poset = lattice.irreducibles(&Limits::new()).unwrap();
        assert_eq!(poset.len() as u64, lattice.coxeter_type().reflections());
    }
    // In type C this vector has the length of a long root, and is none.
    assert!(!roots("C4").contains(&"1010".parse().unwrap()));
}

#[test]
fn large_ideals_agree_with_the_whole_listed_poset() {
    fn agrees(which: u8, picks: Vec<u8>) {
        let lattice = roots(["A20", "B12", "C12", "D12", "E8"][usize::from(which % 5)]);
        let len = lattice.irreducibles(&Limits::new()).unwrap().len();
        let principal =
            |&pick: &u8| lattice.element_of(&Ideal::from_iter([usize::from(pick) % len]));
        let join = |x, y| lattice.join(&x, &y).unwrap();
        let ideal = |picks: &[u8]| picks.iter().map(principal).fold(lattice.bottom(), join);
        let (first, second) = picks.split_at(picks.len() / 2);
        check_against_listed_poset(&lattice, &ideal(&picks));
        check_elements(&lattice, [&ideal(first), &ideal(second), &ideal(&picks)]);
    }
    property(100, 10, agrees as fn(_, _));
}

#[test]
fn expected_counts_are_reproduced() {
    for count in counts("roots") {
        check_count(&roots(count.parameter), &count);
    }
    assert_eq!(census(&roots("E8")).unwrap().elements(), &25080u32.into());
}

#[test]
fn the_weird_run_rule_and_the_pieces_agree_with_search() {
    for n in 1..=7 {
        let lattice = roots(&format!("A{n}"));
        let mut plain = Solver::for_lattice(&lattice).without_shortcuts();
        for ideal in lattice.elements(&Limits::new()).unwrap() {
            let (path, winner) = (
                lattice.dyck_path(&ideal).unwrap(),
                plain.solve(&ideal).unwrap().winner(),
            );
            assert_eq!(path.winner_by_weird_runs(), winner, "{path}");
            let is_eeta = |piece: &Partition| piece.winner_by_blocks() == Player::Eeta;
            assert_eq!(
                path.pieces().iter().all(is_eeta),
                winner == Player::Eeta,
                "{path}"
            );
            assert_eq!(path.to_string().parse().as_ref(), Ok(&path));
            assert_eq!(DyckPath::new(n, path.partition().clone()), Ok(path));
        }
    }
}

#[test]
fn example_4_3() {
    let path: DyckPath = "UDUUDUDDUUUUDDDD".parse().unwrap();
    assert!(path.runs().eq([(1, 1), (2, 1), (1, 2), (4, 4)]));
    assert!(
        path.weird_runs()
            .eq([(false, false), (true, true), (true, true), (true, true)])
    );
}

#[test]
fn high_ranks_are_played_or_refused() {
    let a = roots("A10000");
    assert_eq!(solve(&a, &a.top().unwrap()).unwrap().winner(), Player::Eeta);
    let d = roots("D10000");
    assert_too_large(solve(&d, &d.top().unwrap()));
    assert_too_large(census(&d));
    assert_too_large(Solver::for_lattice(roots("B100")).eeta_wins());
    assert!(RootIdeals::new("A10001".parse().unwrap()).is_err());
}

#[test]
fn bad_input_is_refused() {
    for text in [
        "A0", "B1", "D2", "E9", "F3", "H5", "I2", "I2(2)", "I2(7", "Z3", "8", "A3x", "",
    ] {
        assert!(text.parse::<CoxeterType>().is_err(), "{text}");
    }
    assert_eq!(
        "i_2(7)".parse::<CoxeterType>().unwrap().to_string(),
        "I2(7)"
    );
    assert!(RootIdeals::new("H3".parse().unwrap()).is_err());
    assert_eq!(
        refusal::<RootIdeal>("110,010"),
        "root 2 is at or below root 1; list only the maximal roots, each once"
    );
    for text in ["000", "7", "10,001", "10,10", "20,11,02", "1a"] {
        assert!(text.parse::<RootIdeal>().is_err(), "{text}");
    }
    let a3 = roots("A3");
    for foreign in ["101", "11", "1111", "666"].map(|text| text.parse().unwrap()) {
        assert!(solve(&a3, &foreign).is_err() && a3.dyck_path(&foreign).is_err());
        assert!(a3.contains(&a3.meet(&foreign, &a3.bottom())));
    }
    assert!(roots("B3").dyck_path(&RootIdeal::default()).is_err());
    assert_eq!(
        refusal::<DyckPath>("UDDU"),
        "step 3 takes the path below the axis"
    );
    assert_eq!(
        refusal::<DyckPath>("UUD"),
        "the path ends at height 1, not on the axis"
    );
    for (n, shape) in [
        (3, "2"),
        (3, "4,1"),
        (1, "1,1"),
        (u32::MAX as usize, "-"),
        (usize::MAX, "-"),
    ] {
        assert!(DyckPath::new(n, shape.parse().unwrap()).is_err(), "{shape}");
    }
}
