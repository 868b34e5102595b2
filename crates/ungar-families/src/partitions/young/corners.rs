//! The corners of a skew shape, and the rule for ranked posets read off its rows.
//! The page `ungar::theory::ranked_posets` has the proofs.

use std::collections::VecDeque;

use super::partition::Partition;
use crate::partitions::cells::Cells;

/// The inner partition of a straight shape.
pub(crate) static EMPTY: Partition = Partition { parts: Vec::new() };

/// Returns the rows of `outer`/`inner` that end in a corner, from the top.
pub(crate) fn corners(outer: &Partition, inner: &Partition) -> impl Iterator<Item = usize> {
    (0..outer.parts.len())
        .filter(|&row| outer.parts[row] > outer.part(row + 1).max(inner.part(row)))
}

/// Returns the rows to which a cell can be added, if no row may grow past its `bound`.
pub(crate) fn addable(
    shape: &Partition,
    bound: impl Fn(usize) -> u32,
) -> impl Iterator<Item = usize> {
    (0..=shape.parts.len()).filter(move |&row| {
        shape.part(row) < bound(row) && (row == 0 || shape.part(row) < shape.part(row - 1))
    })
}

/// Returns the outer partition after a winning move from `outer`/`inner`, if there is one.
pub(crate) fn winning_move(outer: &Partition, inner: &Partition) -> Option<Partition> {
    let rank = |row| row as u64 + u64::from(outer.part(row));
    // The descendants of a corner form two chains, one in its row and one in its column.
    let is_good = |shape: &Partition, row: usize| {
        let end = shape.part(row);
        let in_row = end - 1 - shape.part(row + 1).max(inner.part(row));
        let above = (0..row).rev();
        let in_column = above.take_while(|&up| shape.part(up) == end && inner.part(up) < end);
        in_row % 2 == 1 || in_column.count() % 2 == 1
    };
    remove_bad_corners(outer, corners(outer, inner), rank, is_good)
}

/// Removes, by rising rank, each corner that is not good in what is left. Returns `None` if all
/// are good.
///
/// Whether a corner is good depends on no other corners than the two next to it, so it is enough
/// to put neighbours in order, and nothing is sorted.
pub(super) fn remove_bad_corners<S: Cells<Site = usize>>(
    shape: &S,
    corners: impl Iterator<Item = usize>,
    rank: impl Fn(usize) -> u64,
    is_good: impl Fn(&S, usize) -> bool,
) -> Option<S> {
    let mut rest: Option<S> = None;
    let mut corners = corners.peekable();
    // Corners of falling rank, each waiting for the next.
    let mut waiting = Vec::new();
    while let Some(row) = corners.next() {
        waiting.push(row);
        if corners.peek().is_some_and(|&next| rank(next) < rank(row)) {
            continue;
        }
        while let Some(row) = waiting.pop() {
            if !is_good(rest.as_ref().unwrap_or(shape), row) {
                rest.get_or_insert_with(|| shape.clone()).remove(row);
            }
        }
    }
    rest
}

/// Returns the most cells in a chain of `outer`/`inner`, which is how often Pop can be applied.
pub(super) fn longest_chain(outer: &Partition, inner: &Partition) -> u64 {
    let rank = |shape: &Partition, row: usize| row as u64 + u64::from(shape.part(row));
    // The rows whose first cell may yet start a longest chain, by rising rank of that cell.
    let mut starts = VecDeque::new();
    let mut longest = 0;
    for (row, &end) in outer.parts.iter().enumerate() {
        while (starts.back()).is_some_and(|&start| rank(inner, start) >= rank(inner, row)) {
            starts.pop_back();
        }
        starts.push_back(row);
        while starts
            .front()
            .is_some_and(|&start| inner.part(start) >= end)
        {
            starts.pop_front();
        }
        if let Some(&start) = starts.front() {
            longest = longest.max(rank(outer, row) - rank(inner, start));
        }
    }
    longest
}
