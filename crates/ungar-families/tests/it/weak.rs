//! The weak order against its definition.

use std::ops::ControlFlow::{Break, Continue};

use ungar_families::{Permutation, WeakOrder};
use ungar_lattice::{Finite, Joins, MeetSemilattice, Poset};

use crate::expected::check_positions;
use crate::laws::{check_elements, check_lattice, property};
use crate::permutation::{ordered_as, perm, symmetric_group};

/// Returns whether every inversion of `u` is one of `v`.
fn inversions_nest(u: &Permutation, v: &Permutation) -> bool {
    let (u, v) = (u.inverse(), v.inverse());
    (0..u.len()).all(|b| (0..b).all(|a| u.get(a) < u.get(b) || v.get(a) > v.get(b)))
}

/// Returns a permutation with at most `runs` − 1 descents: `keys` sorted piece by piece.
fn with_few_descents(keys: &[u16], runs: usize) -> Permutation {
    let mut keys = keys.to_vec();
    let piece = keys.len() / runs + 1;
    keys.chunks_mut(piece).for_each(<[u16]>::sort);
    ordered_as(&keys)
}

#[test]
fn small_weak_orders_are_the_lattices_that_their_covers_generate() {
    (0..=5).for_each(|n| check_lattice(&WeakOrder::new(n)));
}

#[test]
fn positions_have_their_expected_values() {
    check_positions("weak", |text| {
        (WeakOrder::new(perm(text).len()), perm(text))
    });
}

#[test]
fn the_laws_hold_on_both_sides_of_a_machine_word() {
    fn law(keys: Vec<(u16, u16, u16)>) {
        let lattice = WeakOrder::new(keys.len());
        let column = |pick: fn(&(u16, u16, u16)) -> u16| keys.iter().map(pick).collect::<Vec<_>>();
        let x = with_few_descents(&column(|key| key.0), 7);
        let (y, z) = (
            ordered_as(&column(|key| key.1)),
            ordered_as(&column(|key| key.2)),
        );
        check_elements(&lattice, [&x, &y, &z]);
        let meet = lattice.meet(&y, &z);
        let is_lower_bound = |w: &Permutation| inversions_nest(w, &y) && inversions_nest(w, &z);
        assert!(is_lower_bound(&meet) && !lattice.upper_covers(&meet).iter().any(is_lower_bound));
        assert_eq!(lattice.leq(&x, &y), inversions_nest(&x, &y));
    }
    property(200, 40, law as fn(_));
}

#[test]
fn long_decreasing_runs_move_as_the_definition_says() {
    for text in [
        "1,2,3,4,5,6,7,8,16,15,14,13,12,11,10,9",
        "16,9,8,7,1,2,3,4,5,6,10,11,15,14,13,12",
        "17,9,8,7,1,2,3,4,5,6,10,11,16,15,14,13,12",
    ] {
        let x = perm(text);
        check_elements(&WeakOrder::new(x.len()), [&x; 3]);
    }
}

#[test]
fn moves_are_not_capped_at_64_descents() {
    let lattice = WeakOrder::new(200);
    let (top, mut seen) = (lattice.top().unwrap(), std::collections::HashSet::new());
    let flow = lattice.for_each_ungar_move(&top, |y| {
        assert!(seen.insert(y.clone()));
        if seen.len() == 1000 {
            Break(())
        } else {
            Continue(())
        }
    });
    assert!(flow.is_break());
    assert_eq!(lattice.lower_covers(&top).len(), 199);
}

#[test]
fn pop_sorts_in_at_most_n_minus_1_steps() {
    for n in 1..=7 {
        let steps = |w: &Permutation| WeakOrder::new(n).pop_iterations(w);
        assert_eq!(
            symmetric_group(n).iter().map(steps).max(),
            Some(n as u64 - 1)
        );
    }
}

#[test]
fn a_million_letters_are_compared_and_popped() {
    let n = 1_000_000;
    let lattice = WeakOrder::new(n);
    let cycle = Permutation::new((2..=n).chain([1])).unwrap();
    assert_eq!(lattice.meet(&cycle, &cycle.inverse()), lattice.bottom());
    assert_eq!(lattice.pop_iterations(&cycle), n as u64 - 1);
}

#[test]
fn foreign_elements_cause_no_panic() {
    let (lattice, short, long) = (WeakOrder::new(4), perm("21"), perm("35142"));
    assert!(!lattice.contains(&short) && !lattice.leq(&short, &long));
    assert_eq!(lattice.join(&long, &short), None);
    assert!(!lattice.contains(&lattice.meet(&long, &short)));
    assert!(ungar_game::solve(&lattice, &long).is_err());
    let vast = WeakOrder::new(usize::MAX);
    assert_eq!(vast.size_at_least(), u64::MAX);
    assert!(ungar_game::solve(&vast, &vast.top().unwrap()).is_err());
}
