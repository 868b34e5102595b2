//! The formulas for i-Mark with one divisor, which are stated and proved with [`IMark`](crate::IMark).

use std::iter::successors;

use super::moves::Moves;

/// Returns the Grundy value of `heap`, if there is a formula for these moves.
pub(super) fn value(moves: &Moves, heap: u64) -> Option<u64> {
    let &[d] = &moves.divisors[..] else {
        return None;
    };
    let t = moves.subtrahends.len() as u64 + 1;
    if moves.window() == t - 1 && t >= 2 && d % t == 1 {
        Some(for_interval(t, d, heap))
    } else {
        (moves.subtrahends == [2] && d % 2 == 1).then(|| for_two(d, heap))
    }
}

/// Returns the marks up to `heap` among `first`, d(`first` + `step`), and so on.
fn marks(first: Option<u64>, d: u64, step: u64, heap: u64) -> impl Iterator<Item = u64> {
    successors(first, move |mark| mark.checked_add(step)?.checked_mul(d))
        .take_while(move |&mark| mark <= heap)
}

/// S = {1, …, t − 1}.
fn for_interval(t: u64, d: u64, heap: u64) -> u64 {
    let count = if t == 2 { 1 } else { usize::MAX };
    let last_a = marks(Some(d), d, 1, heap).take(count).last();
    let last_b = marks(t.checked_mul(d), d, 1, heap).last();
    match last_a.max(last_b) {
        None => heap % t,
        Some(mark) if mark == heap => t,
        Some(mark) => match (heap - mark - 1) % t {
            place if last_b > last_a || place == t - 1 => place,
            place => (place + 1) % (t - 1),
        },
    }
}

/// S = {2}.
fn for_two(d: u64, heap: u64) -> u64 {
    let last = if heap.is_multiple_of(2) {
        let lone = marks(d.checked_mul(2), d, 2, heap).take(1);
        lone.chain(marks(d.checked_mul(4), d, 2, heap)).last()
    } else {
        marks((d % 4 == 1).then_some(d), d, 2, heap).last()
    };
    match last {
        None => heap / 2 % 2,
        Some(mark) if mark == heap => 2,
        Some(mark) => ((heap - mark) / 2 - 1) % 2,
    }
}

#[cfg(test)]
mod tests {
    use crate::{IMark, Solver};

    #[test]
    fn the_formulas_agree_with_search() {
        let intervals = (2..=6).flat_map(|t| (1..=3).map(move |j| IMark::new(1..t, [j * t + 1])));
        let twos = (3..=17).step_by(2).map(|d| IMark::new([2], [d]));
        for game in intervals.chain(twos).map(Result::unwrap) {
            let mut search = Solver::new(&game).without_shortcuts();
            for heap in 0..=20_000 {
                let searched = search.grundy(&heap).unwrap().value();
                assert_eq!(
                    super::value(&game.moves, heap),
                    Some(searched),
                    "{game:?} at {heap}"
                );
            }
        }
    }
}
