//! The exact check passes true tables of every kind, and names the element at which one was altered.

use std::fmt::Debug;

use quickcheck::{Arbitrary, Gen};
use ungar_families::{CoxeterWeakOrder, PlanePartitionBox, WeakOrder};
use ungar_game::{Error, LimitError, Limits, Scope, Table, Tabulate};
use ungar_lattice::{ExplicitPoset, Finite, Ideals, Interval, MeetSemilattice};
use ungar_symbolic::Diagram;

const ELEMENTS: usize = 0;
const EETA: usize = 1;

/// A saved table, taken apart so that it can be loaded again with a fault.
struct Saved<L: Tabulate> {
    scope: Scope<L>,
    lattice: L,
    sections: Vec<u8>,
    places: Vec<usize>,
    diagrams: [Diagram; 2],
}

impl<L: Tabulate + Clone + Sync + Debug> Saved<L> {
    fn new(scope: impl Into<Scope<L>>) -> Self {
        let scope: Scope<L> = scope.into();
        let (limits, directory) = (Limits::new(), tempfile::tempdir().unwrap());
        let table = Table::<L>::new(scope.clone(), &limits).unwrap();
        assert_eq!(table.verify_exactly(), Ok(()), "{scope:?}");
        let path = directory.path().join("true");
        table.save(&path).unwrap();
        let bytes = std::fs::read(path).unwrap();
        let starts =
            Vec::from_iter((0..bytes.len()).filter(|&i| bytes[i..].starts_with(b"UNGARDD")));
        let diagrams = [0, 1].map(|i| Diagram::read(&bytes[starts[i]..], &limits).unwrap());
        let sections = bytes[..starts[0]].to_vec();
        // The last section has the place of each layer, and then a checksum.
        let places = sections.rchunks(4).skip(1).take(diagrams[0].widths().len());
        let place = |bytes: &[u8]| u32::from_le_bytes(bytes.try_into().unwrap()) as usize;
        Self {
            scope,
            lattice: table.lattice().clone(),
            places: places.map(place).rev().collect(),
            sections,
            diagrams,
        }
    }

    /// Adds `word` to one of the diagrams, or removes it, and expects the check to name it.
    fn assert_caught(&self, which: usize, word: &[u32]) {
        let (limits, old) = (Limits::new(), &self.diagrams[which]);
        let step = |layer: usize, &(node, on_word): &(Option<u32>, bool), letter| {
            let child = node.and_then(|node| old.child(layer, node, letter));
            let on_word = on_word && letter == word[layer];
            let goes_on = match layer + 1 == word.len() {
                true => child.is_some() != on_word,
                false => child.is_some() || on_word,
            };
            goes_on.then_some((child, on_word))
        };
        let new = Diagram::from_automaton(old.alphabets(), (Some(0), true), step, &limits).unwrap();
        let mut bytes = self.sections.clone();
        for (index, diagram) in self.diagrams.iter().enumerate() {
            let diagram = if index == which { &new } else { diagram };
            diagram.write(&mut bytes).unwrap();
        }
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("false");
        std::fs::write(&path, bytes).unwrap();
        let table = match Table::<L>::load(self.scope.clone(), &path, &limits) {
            Ok(table) => table,
            Err(_) if new.is_empty() => return,
            Err(error) => panic!("{error}"),
        };
        let Err(Error::WrongTable {
            position, reason, ..
        }) = table.verify_exactly()
        else {
            panic!("{word:?} passed in {:?}", self.lattice);
        };
        let mut by_place = vec![0; word.len()];
        (self.places.iter().zip(word)).for_each(|(&place, &letter)| by_place[place] = letter);
        let x = self.lattice.words().unwrap().encoding().decode(&by_place);
        assert_eq!(position, self.lattice.label(&x), "{:?}", self.lattice);
        let expected = match (self.diagrams[ELEMENTS].contains(word), old.contains(word)) {
            (false, _) => "it is listed, yet it is not an element",
            _ if which == ELEMENTS => "it is an element, yet it is not listed",
            (true, true) => "no move leads to an Eeta win, yet it is not one",
            (true, false) => "it is an Eeta win, yet a move leads to another",
        };
        assert_eq!(reason, expected, "{position} in {:?}", self.lattice);
    }

    /// Adds or removes as an Eeta win some random elements, and some random Eeta wins.
    fn assert_samples_are_caught(&self, count: usize) {
        for diagram in &self.diagrams {
            for word in diagram.sample(5, &Limits::new()).unwrap().take(count) {
                self.assert_caught(EETA, &word);
            }
        }
    }

    /// Adds or removes each word over the alphabets, in each diagram.
    fn assert_all_are_caught(&self) {
        let all = Diagram::full(self.diagrams[0].alphabets(), &Limits::new()).unwrap();
        for word in all.words() {
            self.assert_caught(ELEMENTS, &word);
            self.assert_caught(EETA, &word);
        }
    }
}

fn group(name: &str) -> CoxeterWeakOrder {
    CoxeterWeakOrder::new(name.parse().unwrap()).unwrap()
}

fn ideals(len: usize, covers: impl IntoIterator<Item = (usize, usize)>) -> Ideals<usize> {
    let pairs = (0..len).map(|x| (x, x)).chain(covers);
    Ideals::new(ExplicitPoset::from_pairs(pairs).unwrap())
}

/// The smallest poset on which the rule for ranked posets fails, and one more element.
fn unranked() -> Ideals<usize> {
    ideals(7, [(1, 3), (1, 4), (3, 5), (0, 2), (0, 5), (2, 4)])
}

fn below<L: Tabulate>(lattice: L, top: L::Element) -> Interval<L> {
    Interval::below(lattice, top).unwrap()
}

#[test]
fn every_single_fault_in_a_small_table_is_named() {
    (1..=5).for_each(|n| Saved::new(WeakOrder::new(n)).assert_all_are_caught());
    for name in ["A3", "B2", "B3", "C3", "D4"] {
        Saved::new(group(name)).assert_all_are_caught();
    }
    Saved::new(unranked()).assert_all_are_caught();
    Saved::new(below(WeakOrder::new(5), "35142".parse().unwrap())).assert_all_are_caught();
    let top = unranked().generated_by(&[4, 6]).unwrap();
    Saved::new(below(unranked(), top)).assert_all_are_caught();
}

#[test]
fn faults_in_larger_tables_are_named() {
    Saved::new(WeakOrder::new(9)).assert_samples_are_caught(8);
    for name in ["B6", "D7"] {
        Saved::new(group(name)).assert_samples_are_caught(8);
    }
    for [a, b, c] in [[4, 4, 5], [2, 2, 60]] {
        Saved::new(PlanePartitionBox::new(a, b, c).unwrap()).assert_samples_are_caught(4);
    }
    let top = "6,12,3,9,13,1,8,11,4,10,2,7,5".parse().unwrap();
    Saved::new(below(WeakOrder::new(13), top)).assert_samples_are_caught(8);
    for name in ["A6", "B4", "D5"] {
        let top = group(name).top().unwrap();
        let mut lower = Vec::new();
        let _ = group(name).for_each_ungar_move(&top, |y| {
            lower.push(y.clone());
            std::ops::ControlFlow::<()>::Continue(())
        });
        Saved::new(below(group(name), lower.swap_remove(2))).assert_samples_are_caught(4);
    }
}

#[test]
fn faults_in_the_tables_of_random_posets_are_named() {
    let g = &mut Gen::from_size_and_seed(100, 3);
    for round in 0..60 {
        let (len, density) = (1 + round % 30, *g.choose(&[15, 30, 60]).unwrap());
        let pairs = (0..len).flat_map(|y| (0..y).map(move |x| (x, y)));
        let lattice = ideals(len, pairs.filter(|_| u8::arbitrary(g) < density));
        Saved::new(lattice).assert_samples_are_caught(3);
    }
}

#[test]
fn the_extremes_pass() {
    let limits = &Limits::new();
    let chain = ideals(20_000, (1..20_000).map(|x| (x - 1, x)));
    for lattice in [ideals(0, []), ideals(20_000, []), chain] {
        Table::new(lattice, limits)
            .unwrap()
            .verify_exactly()
            .unwrap();
    }
    let empty = Table::new(WeakOrder::new(0), limits).unwrap();
    empty.verify_exactly().unwrap();
}

#[test]
fn the_check_keeps_its_limits() {
    let table = Table::new(WeakOrder::new(11), &Limits::new()).unwrap();
    let stop = |limits| match table.clone().with_limits(limits).verify_exactly() {
        Err(Error::Limit(limit)) => limit,
        other => panic!("{other:?}"),
    };
    let (small, cancelled) = (Limits::new().with_memory(1 << 20), Limits::new());
    assert!(matches!(stop(small), LimitError::Memory { .. }));
    assert_eq!(
        stop(cancelled.with_interrupt(|| true)),
        LimitError::Cancelled
    );
}
