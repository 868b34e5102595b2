//! J(P), products, intervals and duals, against the lattices that their orders generate.

use std::collections::HashSet;
use std::ops::ControlFlow;

use ungar_lattice::{
    Dual, Error, ExplicitLattice, ExplicitPoset, Finite, Ideal, Ideals, Interval, Joins, Limits,
    MeetSemilattice, Poset, Product,
};

use crate::model::{Model, property};

/// Checks covers, meets, joins and moves against `leq`, and returns the number of elements.
fn check<L: Joins + Finite>(lattice: &L) -> usize {
    let elements = lattice.elements(&Limits::new()).unwrap();
    let model = ExplicitLattice::from_order(elements.clone(), |x, y| lattice.leq(x, y)).unwrap();
    let same = |found: Vec<L::Element>, expected: Vec<L::Element>| {
        assert_eq!(found.len(), expected.len());
        assert_eq!(HashSet::<_>::from_iter(found), HashSet::from_iter(expected));
    };
    assert_eq!(
        (lattice.bottom(), lattice.top()),
        (model.bottom(), model.top())
    );
    assert!(lattice.size_at_least() <= elements.len() as u64);
    for x in &elements {
        assert!(lattice.contains(x));
        same(lattice.lower_covers(x), model.lower_covers(x));
        same(lattice.upper_covers(x), model.upper_covers(x));
        same(lattice.ungar_moves(x), model.ungar_moves(x));
        assert_eq!(lattice.pop(x), model.pop(x));
        for y in &elements {
            assert_eq!(
                (lattice.meet(x, y), lattice.join(x, y)),
                (model.meet(x, y), model.join(x, y))
            );
        }
    }
    elements.len()
}

/// Returns the meet-semilattice on the first `len` elements, or else one point.
fn semilattice(model: &Model, len: usize) -> ExplicitLattice<usize> {
    let first = model.poset().into_labels().into_iter().take(len);
    ExplicitLattice::from_order(first, |&x, &y| model.leq(x, y))
        .unwrap_or_else(|_| ExplicitLattice::from_pairs([(0, 0)]).unwrap())
}

#[test]
fn ideals_are_the_down_closed_sets() {
    fn law(model: Model) {
        if model.len > 7 {
            return;
        }
        let ideals = Ideals::new(model.poset());
        let mut closed = 0;
        for mask in 0..1u32 << model.len {
            let has = |x: usize| mask >> x & 1 == 1;
            let is_ideal = model
                .all_pairs()
                .all(|(x, y)| !(model.leq(x, y) && has(y)) || has(x));
            let numbers = (0..model.len)
                .filter(|&x| has(x))
                .map(|x| ideals.poset().index_of(&x).unwrap());
            assert_eq!(ideals.contains(&numbers.collect::<Ideal>()), is_ideal);
            closed += usize::from(is_ideal);
        }
        assert_eq!(check(&ideals), closed);
    }
    property(150, law as fn(_));
}

#[test]
fn products_and_pairs_are_ordered_by_coordinates() {
    fn law(a: Model, b: Model, c: Model) {
        let factors = [semilattice(&a, 5), semilattice(&b, 4), semilattice(&c, 3)];
        let size: usize = factors.iter().map(|factor| factor.poset().len()).product();
        assert_eq!(check(&Product::new(&factors)), size);
        assert_eq!(check(&(&factors[0], (&factors[1], &factors[2]))), size);
    }
    property(100, law as fn(_, _, _));
    assert_eq!(check(&Product::<ExplicitLattice<u8>>::new([])), 1);
}

#[test]
fn intervals_and_their_duals_are_lattices() {
    fn law(model: Model) {
        let lattice = semilattice(&model, 8);
        let elements = lattice.poset().labels();
        for (&x, &y) in elements
            .iter()
            .flat_map(|x| elements.iter().map(move |y| (x, y)))
        {
            let between = elements
                .iter()
                .filter(|z| lattice.leq(&x, z) && lattice.leq(z, &y))
                .count();
            match Interval::new(&lattice, x, y) {
                Ok(interval) => {
                    assert_eq!(
                        elements.iter().filter(|z| interval.contains(z)).count(),
                        between
                    );
                    assert_eq!(check(&interval), between);
                    assert_eq!(check(&Dual::new(interval).unwrap()), between);
                }
                Err(error) => assert!(between == 0 && matches!(error, Error::NotBelow { .. })),
            }
        }
        assert_eq!(
            Dual::new(&lattice).err(),
            lattice.top().is_none().then_some(Error::NoTop)
        );
    }
    property(200, law as fn(_));
}

#[test]
fn moves_are_not_capped_at_a_machine_word() {
    fn count_to_2000<L: MeetSemilattice + Finite>(lattice: L) -> usize {
        let mut seen = HashSet::new();
        let _ = lattice.for_each_ungar_move(&lattice.top().unwrap(), |x| {
            assert!(seen.insert(x.clone()));
            if seen.len() < 2000 {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        seen.len()
    }
    let link = ExplicitLattice::from_pairs([(false, true)]).unwrap();
    assert_eq!(count_to_2000(Product::new(vec![&link; 5000])), 2000);
    assert_eq!(
        count_to_2000(Ideals::new(ExplicitPoset::new(0..5000, []).unwrap())),
        2000
    );
}

#[test]
fn a_lattice_too_large_to_list_is_refused_at_once() {
    let subsets = Ideals::new(ExplicitPoset::new(0..100, []).unwrap());
    let limits = Limits::new().with_progress(|_| panic!("the listing began"));
    assert!(matches!(subsets.elements(&limits), Err(Error::Limit(_))));
}

#[test]
fn an_ideal_lists_its_numbers_from_either_end() {
    fn law(numbers: Vec<u8>, from_the_top: Vec<bool>) {
        let ideal: Ideal = numbers.iter().map(|&x| x.into()).collect();
        let mut expected = (0..256).filter(|&x| numbers.contains(&(x as u8)));
        let mut found = ideal.iter();
        for is_from_the_top in from_the_top {
            match is_from_the_top {
                true => assert_eq!(found.next_back(), expected.next_back()),
                false => assert_eq!(found.next(), expected.next()),
            }
        }
        assert!(found.eq(expected));
    }
    law(Vec::from_iter(0..=255), [true, false].repeat(130));
    property(300, law as fn(_, _));
}
