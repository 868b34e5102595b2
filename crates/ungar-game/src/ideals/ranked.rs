//! The winner and a winning move for any ideal that has a rank function, in linear time.
//! The page `ungar::theory::ranked_posets` has the proof.

use ungar_lattice::{Hasse, Ideal};

/// A cover that no rank function can rise along by one, given the covers before it.
pub(crate) struct Unranked {
    pub lower: usize,
    pub upper: usize,
}

/// Returns the maximal elements of `ideal` that a winning move removes: none at an Eeta win.
pub(crate) fn winning_removal(hasse: &Hasse, ideal: &Ideal) -> Result<Vec<usize>, Unranked> {
    // How many upper covers each element has in what is left of the ideal.
    let mut covers = upper_cover_counts(hasse, ideal);
    let ranks = ranks(hasse, ideal, covers.len())?;
    let order = sorted_by_key(ideal, |x| 2 * ranks[x] + u32::from(covers[x] > 0));

    let mut good = vec![false; covers.len()];
    let mut removed = Vec::new();
    for y in order.into_iter().map(|y| y as usize) {
        good[y] = hasse.down(y).any(|x| covers[x] == 1 && !good[x]);
        // No upper cover of y has had its turn, so this asks whether y was maximal at the start.
        if !good[y] && covers[y] == 0 {
            removed.push(y);
            hasse.down(y).for_each(|x| covers[x] -= 1);
        }
    }
    Ok(removed)
}

/// Returns how many upper covers each number up to the last of `ideal` has within it.
pub(crate) fn upper_cover_counts(hasse: &Hasse, ideal: &Ideal) -> Vec<u32> {
    let mut covers = vec![0; ideal.iter().next_back().map_or(0, |last| last + 1)];
    for x in ideal.iter().flat_map(|y| hasse.down(y)) {
        covers[x] += 1;
    }
    covers
}

/// Returns a rank for each element of `ideal`, whose numbers are below `len`.
/// The least rank in each connected component is 0.
fn ranks(hasse: &Hasse, ideal: &Ideal, len: usize) -> Result<Vec<u32>, Unranked> {
    const UNSEEN: u32 = u32::MAX;
    let mut ranks = vec![UNSEEN; len];
    let mut component = Vec::new();
    for root in ideal.iter() {
        if ranks[root] != UNSEEN {
            continue;
        }
        // Starting this high, no rank can fall below zero.
        ranks[root] = len as u32;
        let mut least = ranks[root];
        component.clear();
        component.push(root as u32);
        let mut visited = 0;
        while let Some(x) = component.get(visited).map(|&x| x as usize) {
            visited += 1;
            let rank = ranks[x];
            least = least.min(rank);
            let below = hasse.down(x).map(|y| (y, rank - 1));
            let above = hasse.up(x).filter(|&y| ideal.contains(y));
            for (y, expected) in below.chain(above.map(|y| (y, rank + 1))) {
                if ranks[y] == UNSEEN {
                    ranks[y] = expected;
                    component.push(y as u32);
                } else if ranks[y] != expected {
                    let (lower, upper) = (x.min(y), x.max(y));
                    return Err(Unranked { lower, upper });
                }
            }
        }
        component.iter().for_each(|&x| ranks[x as usize] -= least);
    }
    Ok(ranks)
}

/// Sorts the elements of `ideal` by counting. The keys must be small.
fn sorted_by_key(ideal: &Ideal, key: impl Fn(usize) -> u32) -> Vec<u32> {
    let mut next = Vec::new();
    for key in ideal.iter().map(|x| key(x) as usize) {
        if next.len() <= key {
            next.resize(key + 1, 0);
        }
        next[key] += 1;
    }
    let mut total = 0u32;
    for slot in &mut next {
        total += std::mem::replace(slot, total);
    }
    let mut sorted = vec![0; total as usize];
    for x in ideal.iter() {
        let slot = &mut next[key(x) as usize];
        sorted[*slot as usize] = x as u32;
        *slot += 1;
    }
    sorted
}
