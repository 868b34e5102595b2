//! Statistics on tables, against a visit to every element.

use std::collections::BTreeSet;

use ungar_game::{BigUint, Limits, Solver, Table, Weights};
use ungar_lattice::{ByDefinition, ExplicitPoset, Ideal, Ideals};

use crate::random::property;

#[test]
fn weights_split_select_and_sample_as_a_visit_to_every_element_does() {
    fn law(len: u8, pairs: Vec<(u8, u8)>, seed: u8) {
        let (len, limits) = (len % 9, Limits::new());
        let pairs = pairs.into_iter().map(|(a, b)| (a.min(b) % 8, a.max(b) % 8));
        let poset = ExplicitPoset::new(0..len, pairs.filter(|&(a, b)| a < b && b < len)).unwrap();
        let ideals = Ideals::new(poset);
        let weight = |x: &u8| u32::from(x ^ seed) % 4;
        let value = |x: &Ideal| {
            x.iter()
                .map(|x| weight(&ideals.poset().labels()[x]))
                .sum::<u32>()
        };
        let weights = Weights::of_members(&ideals, weight);
        let size = Weights::of_irreducibles(&ideals, |_| 1, &limits).unwrap();
        let by_top =
            Weights::of_irreducibles(&ideals, |x| weight(ideals.generators(x)[0]), &limits);

        let table = Table::new(&ideals, &limits).unwrap();
        let split = table.census_by(&weights).unwrap();
        assert_eq!(table.census_by(&by_top.unwrap()).unwrap(), split);
        let plain = Solver::for_lattice(ByDefinition(&ideals));
        assert_eq!(split.total().elements(), plain.census().unwrap().elements());
        let key = ungar_game::ByKey(|x: &_| value(x) as usize);
        let visited = plain.census_by(key).unwrap();
        assert_eq!(
            (split.elements(), split.eeta()),
            (visited.elements(), visited.eeta())
        );
        assert_eq!(table.census_by(key).unwrap(), visited);
        for (least, end) in [(0, 0), (0, 1), (1, 4), (3, 99)] {
            let selected = table.select(&weights, least..end).unwrap();
            let expected: Vec<_> = table
                .eeta_wins()
                .filter(|x| (least..end).contains(&value(x)))
                .collect();
            assert_eq!(selected.iter().collect::<Vec<_>>(), expected);
            assert_eq!(
                selected.count_by(&size).unwrap().iter().sum::<BigUint>(),
                selected.count()
            );
            let draws: Vec<_> = selected.sample(1).unwrap().take(5).collect();
            assert!(
                draws.iter().all(|x| expected.contains(x))
                    && draws.is_empty() == expected.is_empty()
            );
            let large = selected.and(&size, 2..).unwrap();
            assert!(
                large
                    .iter()
                    .eq(expected.into_iter().filter(|x| x.len() >= 2))
            );
        }
    }
    property(150, 12, law as fn(_, _, _));
}

#[test]
fn a_fold_sees_the_eeta_wins_in_order_on_any_number_of_threads() {
    for (rows, columns) in [(0, 0), (1, 700), (8, 8)] {
        let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        let ideals =
            Ideals::new(ExplicitPoset::from_order(cells, |a, b| a.0 <= b.0 && a.1 <= b.1).unwrap());
        for threads in [1, 3] {
            let table = Table::new(&ideals, &Limits::new().with_threads(threads)).unwrap();
            let push = |mut all: Vec<Ideal>, x| {
                all.push(x);
                all
            };
            let all = table.fold(Vec::new, push, |a, b| [a, b].concat()).unwrap();
            assert!(all.into_iter().eq(table.eeta_wins()));
        }
    }
}

#[test]
fn the_factors_of_a_chain_are_those_of_its_even_ideals() {
    let chain = Ideals::new(ExplicitPoset::from_order(0..4, |a, b| a <= b).unwrap());
    let table = Table::new(&chain, &Limits::new()).unwrap();
    let factors = |len| {
        let mut all = BTreeSet::new();
        table
            .for_each_factor(len, |factor| _ = all.insert(factor.to_vec()))
            .unwrap();
        Vec::from_iter(all)
    };
    assert_eq!(factors(4), [[0, 0, 0, 0], [0, 0, 1, 1], [1, 1, 1, 1]]);
    assert_eq!(factors(2), [[0, 0], [0, 1], [1, 1]]);
    assert!(factors(5).is_empty());
}
