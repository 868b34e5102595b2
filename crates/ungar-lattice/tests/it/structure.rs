//! The structure tests against SageMath's verdicts, and their witnesses against the laws.

use ungar_lattice::{
    ExplicitLattice, ExplicitPoset, Finite, Ideals, Joins, Limits, MeetSemilattice, Poset, Witness,
};

use crate::model::{Model, property};

fn confirm_walk(poset: &ExplicitPoset<usize>, walk: &[usize]) {
    let rise = |step: &[usize]| {
        let covers = |x, y| poset.lower_covers(&step[x]).contains(&step[y]);
        assert!(covers(0, 1) || covers(1, 0));
        if covers(1, 0) { 1 } else { -1 }
    };
    assert_eq!(walk.first(), walk.last());
    assert_ne!(walk.windows(2).map(rise).sum::<i32>(), 0);
}

fn confirm(lattice: &ExplicitLattice<usize>, witness: &Witness<usize>) {
    let meet = |x, y| lattice.meet(&x, &y);
    let join = |x, y| lattice.join(&x, &y).unwrap();
    match *witness {
        Witness::NotRanked { ref walk, .. } => confirm_walk(lattice.poset(), walk),
        Witness::NotModular { x, y, z, .. } => {
            assert!(lattice.leq(&x, &z) && join(x, meet(y, z)) != meet(join(x, y), z));
        }
        Witness::NotDistributive { x, y, z, .. } => {
            assert_ne!(meet(x, join(y, z)), join(meet(x, y), meet(x, z)));
        }
        Witness::NotMeetSemidistributive { x, y, z, .. } => {
            assert!(meet(x, y) == meet(x, z) && meet(x, y) != meet(x, join(y, z)));
        }
        Witness::NotJoinSemidistributive { x, y, z, .. } => {
            assert!(join(x, y) == join(x, z) && join(x, y) != join(x, meet(y, z)));
        }
        _ => panic!("{witness}"),
    }
}

#[test]
fn all_lattices_with_up_to_nine_elements_are_classified() {
    let rows: Vec<_> = include_str!("../data/small-lattices.tsv")
        .lines()
        .skip(2)
        .collect();
    assert_eq!(rows.len(), 1378);
    for row in rows {
        let (covers, flags) = row.split_once('\t').unwrap();
        let pairs = covers.split(' ').filter_map(|pair| pair.split_once('<'));
        let pairs = pairs.map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap()));
        let lattice = ExplicitLattice::from_pairs(pairs.chain([(0, 0)])).unwrap();
        let verdicts = [
            lattice.check_distributive(),
            lattice.check_modular(),
            lattice.check_semidistributive(),
            lattice.poset().ranks().map(drop),
        ];
        let found = verdicts
            .each_ref()
            .map(|verdict| if verdict.is_ok() { "1" } else { "0" });
        assert_eq!(found.join("\t"), flags, "{covers}");
        verdicts
            .iter()
            .filter_map(|verdict| verdict.as_ref().err())
            .for_each(|w| confirm(&lattice, w));
    }
}

#[test]
fn the_pentagon_is_not_ranked() {
    let pentagon = ExplicitPoset::from_pairs([(0, 1), (1, 2), (2, 4), (0, 3), (3, 4)]).unwrap();
    assert!(matches!(pentagon.ranks(), Err(Witness::NotRanked { walk, .. }) if walk.len() == 6));
}

#[test]
fn ranks_rise_along_covers_or_a_walk_shows_that_they_cannot() {
    fn law(model: Model) {
        let poset = model.poset();
        match poset.ranks() {
            Ok(ranks) => {
                assert!(
                    poset
                        .hasse()
                        .covers()
                        .all(|(x, y)| ranks[x] + 1 == ranks[y])
                );
                assert!(ranks.contains(&0));
            }
            Err(Witness::NotRanked { walk, .. }) => confirm_walk(&poset, &walk),
            Err(other) => panic!("{other}"),
        }
    }
    property(2000, law as fn(_));
}

#[test]
fn the_poset_of_a_lattice_of_ideals_is_recovered() {
    fn law(model: Model) {
        let (ideals, limits) = (Ideals::new(model.poset()), Limits::new());
        let listed = ExplicitPoset::from_poset(&ideals, &limits).unwrap();
        let lattice = ExplicitLattice::new(listed, &limits).unwrap();
        let principal = |x: &usize| ideals.generated_by(&[*x]).unwrap();
        let covers = ideals
            .poset()
            .covers()
            .map(|(x, y)| (principal(x), principal(y)));
        let expected = ExplicitPoset::new((0..model.len).map(|x| principal(&x)), covers).unwrap();
        assert_eq!(lattice.birkhoff_poset().unwrap(), expected);
        assert_eq!(lattice.meet_irreducibles().len(), model.len);
    }
    property(200, law as fn(_));
}

#[test]
fn a_semilattice_without_a_top_is_no_distributive_lattice() {
    let fork = ExplicitLattice::from_pairs([("a", "b"), ("a", "c")]).unwrap();
    assert_eq!(fork.top(), None);
    for verdict in [
        fork.check_modular(),
        fork.check_distributive(),
        fork.check_semidistributive(),
    ] {
        assert_eq!(verdict.unwrap_err().to_string(), "`b` and `c` have no join");
    }
}
