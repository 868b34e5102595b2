//! The connected components of a poset.

use ungar_lattice::{Hasse, breadth_first};

/// Returns the elements of each connected component, in rising order.
pub(super) fn components(poset: &Hasse) -> impl Iterator<Item = Vec<usize>> {
    let mut seen = vec![false; poset.len()];
    (0..poset.len()).filter_map(move |start| {
        if seen[start] {
            return None;
        }
        let mut members = connected(poset, start, &mut seen);
        members.sort_unstable();
        Some(members)
    })
}

/// Lists and marks the unseen elements that covers connect to `start`, nearest first.
pub(super) fn connected(poset: &Hasse, start: usize, seen: &mut [bool]) -> Vec<usize> {
    let neighbours = |x| poset.down(x).chain(poset.up(x));
    breadth_first(start, neighbours, |x| {
        !std::mem::replace(&mut seen[x], true)
    })
}

/// Returns a component as a poset of its own. `numbers` is scratch space.
pub(super) fn restrict(poset: &Hasse, members: &[usize], numbers: &mut [usize]) -> Hasse {
    for (number, &x) in members.iter().enumerate() {
        numbers[x] = number;
    }
    let numbers = &*numbers;
    let covers = |&x: &usize| poset.down(x).map(move |y| (numbers[y], numbers[x]));
    Hasse::new(members.len(), members.iter().flat_map(covers))
        .expect("part of a Hasse diagram, numbered in the same order, is one")
}
