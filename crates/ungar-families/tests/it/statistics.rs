//! Statistics on a table of the weak order, against a look at every permutation.

use ungar_families::permutations::{ByLetter, Occurrences, absent_patterns};
use ungar_families::{Permutation, WeakOrder};
use ungar_game::{Automaton, Limits, Solver, Table};
use ungar_lattice::{ByDefinition, Finite};

fn all(n: usize) -> Vec<Permutation> {
    let mut all = WeakOrder::new(n).elements(&Limits::new()).unwrap();
    all.sort();
    all
}

fn check(n: usize, statistic: &impl Automaton<Permutation>, value: impl Fn(&[usize]) -> usize) {
    let lattice = WeakOrder::new(n);
    let split = Table::new(&lattice, &Limits::new())
        .unwrap()
        .census_by(statistic)
        .unwrap();
    let plain = Solver::for_lattice(ByDefinition(&lattice));
    assert_eq!(split.total().elements(), plain.census().unwrap().elements());
    let key = ungar_game::ByKey(|w: &Permutation| value(&Vec::from_iter(w.letters())));
    let visited = plain.census_by(key).unwrap();
    assert_eq!(
        (split.elements(), split.eeta()),
        (visited.elements(), visited.eeta())
    );
    assert_eq!(
        Solver::for_lattice(&lattice).census_by(statistic).unwrap(),
        split
    );
}

#[test]
fn patterns_are_counted_alone_and_together() {
    let patterns: Vec<_> = (1..=4).flat_map(all).collect();
    for set in patterns.chunks(1).chain(patterns.chunks(5)) {
        let occurrences = Occurrences::of(set.to_vec());
        check(6, &occurrences, |word| {
            let count = |pattern: &Permutation| {
                let is_match =
                    |factor: &&[usize]| Permutation::standardize(*factor).unwrap() == *pattern;
                word.windows(pattern.len()).filter(is_match).count()
            };
            let total = set.iter().map(count).sum();
            assert_eq!(
                occurrences.count_in(&Permutation::new(word.to_vec()).unwrap()),
                total
            );
            total
        });
    }
}

#[test]
fn peaks_and_statistics_by_letter_are_counted() {
    for n in 0..=7 {
        check(n, &Occurrences::peaks(), |w| {
            w.windows(3).filter(|w| w[0] < w[1] && w[1] > w[2]).count()
        });
        let major = ByLetter::new(0, |&last, index, a| {
            (a, if last > a { index as u32 } else { 0 })
        });
        check(n, &major, |w| {
            (1..w.len()).filter(|&i| w[i - 1] > w[i]).sum()
        });
        let excedances = ByLetter::new((), |_, index, a| ((), u32::from(a > index + 1)));
        check(n, &excedances, |w| {
            (0..w.len()).filter(|&i| w[i] > i + 1).count()
        });
    }
}

#[test]
fn absent_patterns_are_those_that_no_listed_win_has() {
    let table = Table::new(WeakOrder::new(7), &Limits::new()).unwrap();
    let wins: Vec<_> = table.eeta_wins().collect();
    for len in 1..=6 {
        let mut expected = all(len);
        expected.retain(|pattern| wins.iter().all(|w| w.find_consecutive(pattern).is_none()));
        assert_eq!(absent_patterns(&table, len).unwrap(), expected);
    }
    assert_eq!(absent_patterns(&table, 8).unwrap().len(), 40320);
    assert!(absent_patterns(&table, 30).is_err());
}
