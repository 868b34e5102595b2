//! Listed posets and the lattice check.

use ungar_lattice::{
    Error, ExplicitLattice, ExplicitPoset, Finite, Hasse, Joins, LimitError, Limits,
    MeetSemilattice, Poset,
};

use crate::model::{Model, property, sorted};

#[test]
fn the_order_and_its_covers_are_those_of_the_definition() {
    fn law(model: Model) {
        let poset = model.poset();
        let dual = poset.dual();
        for (x, y) in model.all_pairs() {
            assert_eq!(poset.leq(&x, &y), model.leq(x, y));
            assert_eq!(dual.leq(&y, &x), model.leq(x, y));
            assert!(!model.leq(x, y) || poset.index_of(&x) <= poset.index_of(&y));
        }
        for x in 0..model.len {
            assert_eq!(sorted(poset.lower_covers(&x)), model.lower_covers(x));
        }
        assert_eq!(sorted(poset.maximal_elements()), model.maximal(|_| true));
        assert_eq!(dual.dual(), poset);
        assert_eq!(ExplicitPoset::from_graph(&poset.to_graph()).unwrap(), poset);
        assert_eq!(
            ExplicitPoset::from_poset(&poset, &Limits::new()).unwrap(),
            poset
        );
        let ordered = ExplicitPoset::from_order(0..model.len, |&x, &y| model.leq(x, y));
        assert_eq!(ordered.unwrap(), poset);
    }
    property(1500, law as fn(_));
}

fn check_meets(model: &Model) {
    match ExplicitLattice::new(model.poset(), &Limits::new()) {
        Ok(lattice) => {
            for (x, y) in model.all_pairs() {
                assert_eq!([lattice.meet(&x, &y)], model.lower_bounds(x, y)[..]);
                assert_eq!(lattice.leq(&x, &y), model.leq(x, y));
                let upper: Vec<_> = (0..model.len)
                    .filter(|&z| model.leq(x, z) && model.leq(y, z))
                    .collect();
                let least = upper
                    .iter()
                    .find(|&&z| upper.iter().all(|&w| model.leq(z, w)));
                assert_eq!(lattice.join(&x, &y).as_ref(), least);
            }
        }
        Err(Error::NoMeet {
            x, y, lower_bounds, ..
        }) => {
            let number = |label: &String| label.parse::<usize>().unwrap();
            let bounds = model.lower_bounds(number(&x), number(&y));
            assert_ne!(bounds.len(), 1);
            assert_eq!(sorted(lower_bounds.iter().map(number).collect()), bounds);
        }
        Err(other) => panic!("{other}"),
    }
}

#[test]
fn the_lattice_check_gives_true_meets_or_a_true_witness() {
    property(6000, (|model| check_meets(&model)) as fn(Model));
}

/// Stretching two elements into chains of 70 makes the signatures use counters beside bits.
#[test]
fn long_chains_of_irreducibles_do_not_change_the_verdict() {
    fn law(model: Model, stretched: (usize, usize)) {
        let (mut len, mut pairs) = (model.len, model.pairs);
        for x in [stretched.0 % len, stretched.1 % len] {
            let chain: Vec<usize> = [x].into_iter().chain(len..len + 70).collect();
            len += 70;
            pairs
                .iter_mut()
                .filter(|(a, b)| *a == x && *b != x)
                .for_each(|pair| pair.0 = len - 1);
            pairs.extend(chain.windows(2).map(|link| (link[0], link[1])));
        }
        check_meets(&Model::new(len, pairs));
    }
    property(12, law as fn(_, _));
}

#[test]
fn moves_are_the_meets_of_all_sets_of_covers() {
    fn law(model: Model) {
        let Ok(lattice) = ExplicitLattice::new(model.poset(), &Limits::new()) else {
            return;
        };
        for x in 0..model.len {
            let covers = model.lower_covers(x);
            let mut meets = Vec::new();
            for mask in 0..1u32 << covers.len() {
                let chosen = (0..covers.len())
                    .filter(|i| mask >> i & 1 == 1)
                    .map(|i| covers[i]);
                let chosen: Vec<usize> = chosen.collect();
                let meet = chosen.iter().fold(x, |y, &z| model.lower_bounds(y, z)[0]);
                assert_eq!(lattice.ungar_move(&x, &chosen), Ok(meet));
                meets.push(meet);
            }
            assert_eq!(Some(&lattice.pop(&x)), meets.last());
            meets = sorted(meets);
            meets.dedup();
            assert_eq!(sorted(lattice.ung(&x)), meets);
        }
    }
    property(1500, law as fn(_));
}

#[test]
fn many_covers_with_few_meets_are_not_listed_by_subsets() {
    let pairs = (1..=200).flat_map(|atom| [(0, atom), (atom, 201)]);
    assert_eq!(
        ExplicitLattice::from_pairs(pairs)
            .unwrap()
            .ungar_moves(&201)
            .len(),
        201
    );
}

#[test]
fn an_implied_pair_is_not_a_cover() {
    let poset = ExplicitPoset::from_pairs([(0, 1), (1, 2), (2, 3), (0, 3)]).unwrap();
    assert_eq!(
        poset.covers().collect::<Vec<_>>(),
        [(&0, &1), (&1, &2), (&2, &3)]
    );
}

#[test]
fn a_relation_means_the_same_with_and_without_its_diagonal() {
    let strict = ExplicitPoset::from_order(0..5, |x, y| x < y).unwrap();
    assert_eq!(
        ExplicitPoset::from_order(0..5, |x, y| x <= y).unwrap(),
        strict
    );
    let pairs = (0..5).flat_map(|x| (x..5).map(move |y| (x, y)));
    assert_eq!(ExplicitPoset::from_pairs(pairs).unwrap(), strict);
}

#[test]
fn a_lone_element_is_kept() {
    for poset in [
        ExplicitPoset::new(["c"], [("a", "b")]).unwrap(),
        ExplicitPoset::from_pairs([("a", "b"), ("c", "c")]).unwrap(),
    ] {
        assert_eq!(sorted(poset.maximal_elements()), ["b", "c"]);
        assert_eq!(poset.dual().len(), 3);
    }
}

#[test]
fn a_dual_keeps_nothing_of_the_original_order() {
    let pairs = [(0, 1), (0, 2), (1, 3), (2, 3), (3, 4)];
    let poset = ExplicitPoset::from_pairs(pairs).unwrap();
    assert_eq!(
        (poset.top(), poset.ranks()),
        (Some(4), Ok(vec![0, 1, 1, 2, 3]))
    );
    let dual = poset.dual();
    assert_eq!(
        dual,
        ExplicitPoset::from_pairs(pairs.map(|(x, y)| (y, x))).unwrap()
    );
    assert_ne!(dual, poset);
    assert_eq!(
        (dual.top(), dual.ranks()),
        (Some(0), Ok(vec![0, 1, 2, 2, 3]))
    );
    let lattice = ExplicitLattice::new(dual, &Limits::new()).unwrap();
    assert_eq!((lattice.bottom(), lattice.meet(&1, &2)), (4, 3));
}

#[test]
fn a_cycle_is_reported_as_a_cycle_of_the_given_pairs() {
    fn law(model: Model) {
        let Some((x, y)) = model
            .all_pairs()
            .filter(|&(x, y)| x != y && model.leq(x, y))
            .last()
        else {
            return;
        };
        let pairs = [&model.pairs[..], &[(y, x)]].concat();
        let Err(Error::Cycle { cycle, .. }) = ExplicitPoset::from_pairs(pairs.clone()) else {
            panic!("no cycle found");
        };
        let cycle: Vec<usize> = cycle.iter().map(|label| label.parse().unwrap()).collect();
        assert!(cycle.len() > 2 && cycle.first() == cycle.last());
        assert!(
            cycle
                .windows(2)
                .all(|step| pairs.contains(&(step[0], step[1])))
        );
    }
    property(500, law as fn(_));
}

#[test]
fn bad_input_is_named() {
    let chain = ExplicitLattice::from_pairs([("a", "b"), ("b", "c")]).unwrap();
    let message = |result: Result<_, Error>| result.unwrap_err().to_string();
    assert_eq!(
        message(chain.ungar_move(&"c", &["a"])),
        "`c` does not cover `a`"
    );
    assert_eq!(
        message(chain.ungar_move(&"z\n", &[])),
        "`z\\n` is not an element"
    );
    assert_eq!(ExplicitLattice::<u8>::from_pairs([]), Err(Error::Empty));
    assert_eq!(
        ExplicitLattice::from_pairs([("a", "c"), ("b", "c")])
            .unwrap_err()
            .to_string(),
        "`a` and `b` have no meet: they have no common lower bound"
    );
    assert!(matches!(
        Hasse::new(2, [(1, 0)]),
        Err(Error::BadPair { .. })
    ));
    assert!(matches!(
        Hasse::new(2, [(1, 2)]),
        Err(Error::BadPair { .. })
    ));
    assert_eq!(Hasse::new(usize::MAX, []), Err(Error::TooLarge));
    let mut graph = petgraph::graph::DiGraph::<_, ()>::new();
    let _ = [graph.add_node("a"), graph.add_node("a")];
    assert!(matches!(
        ExplicitPoset::from_graph(&graph),
        Err(Error::RepeatedLabel { .. })
    ));
}

#[test]
fn an_endless_rule_for_covers_stops_at_the_memory_limit() {
    let limits = Limits::new().with_memory(1 << 20);
    let endless = ExplicitPoset::from_covers([0u64], |x| [x + 1], &limits);
    assert!(matches!(
        endless,
        Err(Error::Limit(LimitError::Memory { limit: 1048576, .. }))
    ));
}

#[test]
fn a_long_chain_needs_no_deep_stack_and_no_table() {
    let pairs = (1..300_000).rev().flat_map(|x| [(x - 1, x), (0, x)]);
    let poset = ExplicitPoset::from_pairs(pairs).unwrap();
    let chain = ExplicitLattice::new(poset, &Limits::new().with_memory(16 << 20)).unwrap();
    assert_eq!(chain.poset().covers().count(), 299_999);
    assert_eq!(chain.meet(&123_456, &200_000), 123_456);
}
