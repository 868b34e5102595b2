//! The shortcuts of the weak order against search, and Ungar's own theorems.

use std::collections::BTreeSet;
use std::time::Duration;

use ungar_families::{Permutation, WeakOrder};
use ungar_game::{Error, LimitError, Limits, Method, Outcome, Player, Solver, Table, solve};
use ungar_lattice::{Finite, MeetSemilattice};

use crate::laws::{check_theory, property};
use crate::permutation::{ordered_as, perm, symmetric_group};

/// Returns whether `y` comes from `x` by reversing disjoint decreasing factors, at least one.
fn is_move(x: &Permutation, y: &Permutation) -> bool {
    let (from, to): (Vec<_>, Vec<_>) = (x.letters().collect(), y.letters().collect());
    let mut start = 0;
    while start < from.len() {
        let Some(last) = (start..from.len()).find(|&i| from[i] == to[start]) else {
            return false;
        };
        let (before, after) = (&from[start..=last], &to[start..=last]);
        if !after.is_sorted() || !before.iter().eq(after.iter().rev()) {
            return false;
        }
        start = last + 1;
    }
    x != y
}

/// Checks the winner and the move at each of `elements` against a judge of Eeta wins.
fn check_solutions(
    lattice: &WeakOrder,
    elements: impl IntoIterator<Item = Permutation>,
    mut eeta_wins: impl FnMut(&Permutation) -> bool,
) {
    let mut solver = Solver::for_lattice(lattice);
    for w in elements {
        let outcome = Outcome::p_if(eeta_wins(&w));
        assert_eq!(solver.outcome(&w).unwrap().value(), outcome, "{w}");
        match solver.solve(&w).unwrap().winning_move() {
            Some(target) => assert!(is_move(&w, target) && eeta_wins(target), "{w}"),
            None => assert_eq!(outcome, Outcome::P, "{w}"),
        }
    }
}

fn by_search(n: usize) -> impl FnMut(&Permutation) -> bool {
    let mut search = Solver::for_lattice(WeakOrder::new(n)).without_shortcuts();
    move |w| search.outcome(w).unwrap().value() == Outcome::P
}

/// Returns a permutation with one descent: the chosen letters, then the others.
fn grassmannian(n: usize, chosen: impl Fn(usize) -> bool) -> Permutation {
    let (first, second): (Vec<_>, Vec<_>) = (1..=n).partition(|&letter| chosen(letter));
    Permutation::new(first.into_iter().chain(second)).unwrap()
}

/// Returns a permutation with many inversions and no throwaway run.
fn hard(n: usize) -> Permutation {
    Permutation::standardize((0..n).map(|i| 2 * (n - i) + 5 * (i % 2))).unwrap()
}

#[test]
fn every_shortcut_agrees_with_the_definition_in_s6() {
    check_theory(&WeakOrder::new(6), &symmetric_group(6));
}

#[test]
fn every_solution_in_s8_agrees_with_search() {
    check_solutions(&WeakOrder::new(8), symmetric_group(8), by_search(8));
}

#[test]
fn lemma_3_1_finds_exactly_the_patterns_of_b_and_they_are_atniss_wins() {
    let pattern = |m: usize| Permutation::new([1].into_iter().chain((2..m).rev()).chain([m]));
    let b: Vec<Permutation> = (4..=8).map(|m| pattern(m).unwrap()).collect();
    let (mut eeta_wins, mut avoiders) = (by_search(8), 0);
    for w in symmetric_group(8) {
        let inside = |p: &Permutation| w.find_consecutive(p).map(|i| (i + 1, i + p.len() - 1));
        let first = b.iter().filter_map(inside).min();
        assert_eq!(
            w.throwaway_run(),
            first.map(|(start, end)| start..end),
            "{w}"
        );
        assert!(first.is_none() || !eeta_wins(&w), "{w}");
        avoiders += usize::from(first.is_none());
    }
    assert_eq!(avoiders, 30_920);
}

#[test]
fn long_permutations_with_short_moves_agree_with_search() {
    /// Each letter is within a few places of home, so search is quick and components vary.
    fn law(shifts: Vec<u16>) {
        let keys: Vec<u16> = (0..).zip(shifts).map(|(i, shift)| i + shift % 7).collect();
        let n = keys.len();
        check_solutions(&WeakOrder::new(n), [ordered_as(&keys)], by_search(n));
    }
    property(150, 21, law as fn(_));
}

#[test]
fn permutations_that_avoid_321_agree_with_search() {
    fn law(choices: Vec<(bool, bool)>) {
        let n = choices.len();
        let letters = grassmannian(n, |letter| choices[letter - 1].0);
        let mut places: Vec<bool> = choices.iter().map(|choice| choice.0).collect();
        (1..n)
            .filter(|&i| choices[i].1)
            .for_each(|i| places.swap(i, i / 2));
        // Two rising sequences, shuffled.
        let sources = grassmannian(n, |place| places[place - 1]).inverse();
        let w = Permutation::new(sources.letters().map(|i| letters.get(i - 1).unwrap()));
        check_solutions(&WeakOrder::new(n), [w.unwrap()], by_search(n));
    }
    property(150, 20, law as fn(_));
}

#[test]
fn search_gives_way_to_one_table_that_serves_every_length() {
    let (lattice, w) = (WeakOrder::new(11), hard(11));
    let table = Table::new(lattice.clone(), &Limits::new()).unwrap();
    let eeta_wins = |w: &Permutation| table.winner(w).unwrap() == Player::Eeta;
    let easy = perm("4,5,3,6,7,8,9,10,11,1,2");
    assert_eq!(solve(&lattice, &easy).unwrap().method(), &Method::Search);
    assert!((0..100).any(|_| solve(&lattice, &w).unwrap().method() == &Method::Diagram));
    assert_eq!(
        solve(&lattice.clone(), &easy).unwrap().method(),
        &Method::Diagram
    );

    let padded = |w: Permutation| w.direct_sum(&perm("2341")).unwrap();
    let sums = symmetric_group(7).into_iter().step_by(7).map(padded);
    let samples = table.sample(1).unwrap().take(300);
    check_solutions(&lattice, sums.chain(samples).chain([w, easy]), eeta_wins);
}

#[test]
fn search_goes_on_where_the_table_does_not_fit() {
    let w = hard(10);
    let ask = |limits: Limits| {
        let lattice = WeakOrder::new(10);
        let solver = || Solver::for_lattice(&lattice).with_limits(limits.clone());
        (0..50).try_for_each(|_| solver().outcome(&w).map(drop))?;
        solver().outcome(&w)
    };
    let roomy = ask(Limits::new()).unwrap();
    assert_eq!(roomy.method(), &Method::Diagram);
    let mut rising = (1..100).map(|step| Limits::new().with_memory(step << 14));
    let tightest = rising.find_map(|limits| ask(limits).ok()).unwrap();
    assert_eq!(
        (tightest.value(), tightest.method()),
        (roomy.value(), &Method::Search)
    );
}

#[test]
fn a_long_hard_permutation_stops_at_the_limits() {
    let (lattice, w) = (WeakOrder::new(201), hard(201));
    let ask = |limits: Limits| Solver::for_lattice(&lattice).with_limits(limits).solve(&w);
    let memory = ask(Limits::new().with_memory(1 << 20));
    assert!(matches!(
        memory,
        Err(Error::Limit(LimitError::Memory { .. }))
    ));
    let time = ask(Limits::new().with_timeout(Duration::ZERO));
    assert!(matches!(
        time,
        Err(Error::Limit(LimitError::Timeout { .. }))
    ));

    // One short Atniss win among the components settles the winner.
    let sum = w.direct_sum(&perm("2341")).unwrap();
    let mut solver = Solver::for_lattice(WeakOrder::new(205));
    assert_eq!(solver.outcome(&sum).unwrap().value(), Outcome::N);
}

#[test]
fn long_permutations_of_good_shape_are_solved_with_a_move() {
    let n = 100_000;
    let blocks = Permutation::new((0..n).map(|i| i / 5 * 5 + [4, 2, 5, 3, 1][i % 5])).unwrap();
    let staircase = grassmannian(n, |letter| letter % 2 == 0).inverse();
    let lattice = WeakOrder::new(n);
    for w in [lattice.top().unwrap(), blocks, staircase] {
        let target = solve(&lattice, &w).unwrap().into_winning_move();
        let target = target.expect("Atniss wins");
        assert!(is_move(&w, &target));
        assert_eq!(solve(&lattice, &target).unwrap().winner(), Player::Eeta);
    }
}

#[test]
fn ungars_bound_on_slopes_is_the_least_number_of_moves() {
    for n in 4..=7 {
        let lattice = WeakOrder::new(n);
        let (top, bottom) = (lattice.top().unwrap(), lattice.bottom());
        let mut reached: BTreeSet<_> = lattice.ungar_moves(&top).into_iter().collect();
        reached.remove(&bottom);
        let mut moves = 1;
        while !reached.contains(&bottom) {
            reached = reached
                .iter()
                .flat_map(|w| lattice.ungar_moves(w))
                .collect();
            moves += 1;
        }
        assert_eq!(moves, 2 * (n / 2));
    }
}
