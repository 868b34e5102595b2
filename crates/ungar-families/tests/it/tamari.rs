//! Tamari lattices against the weak order, and section 5 against search.

use std::collections::BTreeSet;

use ungar_families::{Error, Permutation, Tamari, TamariElement, WeakOrder};
use ungar_game::{Limits, Method, Outcome, Solver, census, solve};
use ungar_lattice::{Finite, Joins, MeetSemilattice, Poset};

use crate::expected::{check_positions, counts};
use crate::laws::{check_elements, check_lattice, check_theory, property};
use crate::permutation::{perm, symmetric_group};

fn element(text: &str) -> TamariElement {
    text.parse().unwrap()
}

/// Passes 1, …, n through a stack, which is popped when `pops` says so.
fn through_a_stack(n: usize, pops: impl IntoIterator<Item = bool>) -> TamariElement {
    let (mut pops, mut stack, mut word) = (pops.into_iter(), Vec::new(), Vec::new());
    for letter in 1..=n {
        stack.push(letter);
        while let Some(top) = stack.pop_if(|_| pops.next() == Some(true)) {
            word.push(top);
        }
    }
    TamariElement::new(word.into_iter().chain(stack.into_iter().rev())).unwrap()
}

/// Makes allowable swaps while there are any, as the paper defines π↓.
fn swapped_down(w: &Permutation) -> Permutation {
    let mut w: Vec<usize> = w.letters().collect();
    let allowable = |w: &[usize], i: usize| w[i + 1..].iter().any(|&b| w[i] < b && b < w[i - 1]);
    while let Some(i) = (1..w.len()).find(|&i| allowable(&w, i)) {
        w.swap(i - 1, i);
    }
    Permutation::new(w).unwrap()
}

/// Returns whether `y` is one Ungar move from `x`: each letter is preceded by as many larger
/// letters as in `x` or as in Pop(x), which is the meet of all covers.
fn is_move(x: &TamariElement, y: &TamariElement) -> bool {
    let popped = Tamari::new(x.permutation().len()).pop(x);
    let [from, to, popped] = [x, y, &popped].map(|w| w.permutation().inverse().lehmer_code());
    x != y && (0..from.len()).all(|a| to[a] == from[a] || to[a] == popped[a])
}

#[test]
fn small_tamari_lattices_are_those_that_their_covers_generate() {
    (0..=6).for_each(|n| check_lattice(&Tamari::new(n)));
}

#[test]
fn positions_have_their_expected_values() {
    check_positions("tamari", |text| {
        (Tamari::new(perm(text).len()), element(text))
    });
}

#[test]
fn the_census_comes_from_the_series() {
    for count in counts("tamari") {
        let lattice = Tamari::new(count.parameter.parse().unwrap());
        let found = census(&lattice).unwrap();
        count.assert_matches(&found);
        assert!(matches!(found.method(), Method::Series(_)));
        let size = u64::try_from(count.elements).unwrap_or(u64::MAX);
        assert_eq!(lattice.size_at_least(), size);
    }
    assert!(census(&Tamari::new(usize::MAX)).is_err());
}

#[test]
fn a_312_is_refused_and_shown() {
    for w in symmetric_group(6) {
        match TamariElement::try_from(w.clone()) {
            Ok(_) => assert_eq!(swapped_down(&w), w),
            Err(Error::Contains312 { letters, .. }) => {
                let index = |letter| w.letters().position(|other| other == letter);
                assert!(letters.map(index).is_sorted(), "{w}");
                assert_eq!(Permutation::standardize(letters), Ok(perm("312")), "{w}");
            }
            Err(error) => panic!("{w}: {error}"),
        }
    }
    assert!(element("1").skew_sum(&element("12")).is_err());
}

#[test]
fn pi_down_is_where_allowable_swaps_end() {
    for w in symmetric_group(7) {
        assert_eq!(*w.pi_down().permutation(), swapped_down(&w));
    }
}

#[test]
fn the_lattice_and_its_moves_are_inherited_from_the_weak_order() {
    fn law(pops: Vec<(bool, bool, bool)>) {
        let n = pops.len() / 2;
        let (tamari, weak) = (Tamari::new(n), WeakOrder::new(n));
        let x = through_a_stack(n, pops.iter().map(|pop| pop.0));
        let y = through_a_stack(n, pops.iter().map(|pop| pop.1));
        let z = through_a_stack(n, pops.iter().map(|pop| pop.2));
        let (u, v) = (y.permutation(), z.permutation());
        assert_eq!(*tamari.meet(&y, &z).permutation(), weak.meet(u, v));
        assert_eq!(tamari.join(&y, &z).map(Permutation::from), weak.join(u, v));
        if x.permutation().descents().count() <= 9 {
            check_elements(&tamari, [&x, &y, &z]);
            let moves = weak.ungar_moves(x.permutation());
            let projected: BTreeSet<_> = moves.iter().map(Permutation::pi_down).collect();
            assert_eq!(projected, tamari.ungar_moves(&x).into_iter().collect());
        }
    }
    property(200, 44, law as fn(_));
}

#[test]
fn propositions_5_2_and_5_3_agree_with_search() {
    for n in 1..=11 {
        let lattice = Tamari::new(n);
        let mut search = Solver::for_lattice(lattice).without_shortcuts();
        let mut eeta_wins = |w: &TamariElement| search.outcome(w).unwrap().value() == Outcome::P;
        for w in lattice.elements(&Limits::new()).unwrap() {
            let eeta = eeta_wins(&w);
            assert_eq!(w.is_eeta_win(), eeta, "{w}");
            assert_eq!(w.is_even_districted(), eeta && w.components().len() == 1);
            match w.winning_move() {
                Some(target) => assert!(is_move(&w, &target) && eeta_wins(&target), "{w}"),
                None => assert!(eeta, "{w}"),
            }
        }
    }
}

#[test]
fn every_shortcut_agrees_with_the_definition_in_tam_8() {
    let lattice = Tamari::new(8);
    let elements = lattice.elements(&Limits::new()).unwrap();
    check_theory(&lattice, &elements);
    for x in elements.iter().step_by(50) {
        let moves = lattice.ungar_moves(x);
        assert!(elements.iter().all(|y| is_move(x, y) == moves.contains(y)));
    }
}

#[test]
fn the_winning_move_of_lemma_5_4_is_legal_and_wins() {
    fn law(pops: Vec<u8>, bias: u8) -> bool {
        let w = through_a_stack(pops.len() / 2, pops.iter().map(|&pop| pop < 64 + bias / 2));
        match w.winning_move() {
            Some(target) => is_move(&w, &target) && target.is_eeta_win() && !w.is_eeta_win(),
            None => w.is_eeta_win(),
        }
    }
    property(1000, 600, law as fn(_, _) -> _);
}

#[test]
fn lemma_5_6_holds() {
    let lattice = Tamari::new(9);
    let elements = lattice.elements(&Limits::new()).unwrap();
    for z in elements.iter().filter(|z| z.is_even_districted()) {
        for components in lattice.ungar_moves(z).iter().map(TamariElement::components) {
            assert!(!components[0].is_even_districted(), "{z}");
        }
    }
}

#[test]
fn deep_elements_are_solved_without_recursion() {
    let path = |n| through_a_stack(n, []);
    let comb = |n| through_a_stack(n, [false, true, false].into_iter().cycle());
    // A comb is an Eeta win when it has an even number of teeth.
    assert!(comb(8).is_eeta_win() && comb(300_000).is_eeta_win());
    for w in [path(300_000), comb(300_002)] {
        let solution = solve(&Tamari::new(w.permutation().len()), &w).unwrap();
        let target = solution.winning_move().unwrap();
        assert!(target.is_eeta_win() && is_move(&w, target));
    }
}

#[test]
fn foreign_elements_cause_no_panic() {
    let (lattice, short, long) = (Tamari::new(4), element("21"), element("23451"));
    assert!(!lattice.leq(&short, &long) && lattice.join(&long, &short).is_none());
    assert!(!lattice.contains(&lattice.meet(&long, &short)));
    assert!(solve(&lattice, &long).is_err());
}
