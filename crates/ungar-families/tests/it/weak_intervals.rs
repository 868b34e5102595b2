//! The diagram of an interval [e, w], and its race with search.

use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use ungar_families::{Permutation, Tamari, WeakOrder};
use ungar_game::{
    Error, LimitError, Limits, Method, Outcome, Player, Solver, Statistic, Table, Theory, census,
    solve,
};
use ungar_lattice::{Finite, Interval, MeetSemilattice};

use crate::laws::property;
use crate::permutation::{ordered_as, perm, symmetric_group};

fn table_below(w: &Permutation) -> Table<WeakOrder> {
    let ideal = Interval::below(WeakOrder::new(w.len()), w.clone()).unwrap();
    Table::new(ideal, &Limits::new()).unwrap()
}

/// Returns a permutation with many inversions and no throwaway run.
fn hard(n: usize) -> Permutation {
    Permutation::standardize((0..n).map(|i| 2 * (n - i) + 5 * (i % 2))).unwrap()
}

/// Returns the inversions of a permutation of at most 11 letters, as bits.
fn inversion_set(w: &Permutation) -> u128 {
    let word: Vec<usize> = w.letters().collect();
    let pairs = (0..word.len()).flat_map(|j| (0..j).map(move |i| (i, j)));
    let inverted = pairs.filter(|&(i, j)| word[i] > word[j]);
    inverted.fold(0, |set, (i, j)| set | 1 << (11 * word[j] + word[i] - 12))
}

#[test]
fn every_interval_of_up_to_7_letters_agrees_with_search() {
    for n in 0..=7 {
        let search = Solver::for_lattice(WeakOrder::new(n)).without_shortcuts();
        let mut wins = search.eeta_wins().unwrap();
        wins.sort();
        let sets: Vec<u128> = wins.iter().map(inversion_set).collect();
        for w in symmetric_group(n) {
            let top = inversion_set(&w);
            let below = wins.iter().zip(&sets).filter(|(_, set)| *set & !top == 0);
            let expected = below.map(|(win, _)| win.clone());
            assert!(table_below(&w).eeta_wins().eq(expected), "{w}");
        }
    }
}

#[test]
fn longer_intervals_agree_with_search() {
    fn law(shifts: Vec<u16>) {
        // The longer the permutation, the nearer to home its letters stay.
        let reach = if shifts.len() <= 9 { 100 } else { 7 };
        let keys: Vec<u16> = (0..).zip(shifts).map(|(i, d)| i + d % reach).collect();
        let w = ordered_as(&keys);
        let interval = Interval::below(WeakOrder::new(w.len()), w.clone()).unwrap();
        let search = Solver::for_lattice(&interval).without_shortcuts();
        let mut wins = search.eeta_wins().unwrap();
        wins.sort();
        assert!(table_below(&w).eeta_wins().eq(wins), "{w}");
        for by in [Statistic::Rank, Statistic::Descents] {
            let split = Solver::for_lattice(&interval).census_by(by).unwrap();
            let listed = search.census_by(by).unwrap();
            assert_eq!(split.method(), &Method::Diagram);
            assert_eq!(split.elements(), listed.elements(), "{w}");
            assert_eq!(split.eeta(), listed.eeta(), "{w}");
        }
    }
    property(60, 19, law as fn(_));
}

#[test]
fn a_large_interval_agrees_with_the_whole_group() {
    let whole = Table::new(WeakOrder::new(10), &Limits::new()).unwrap();
    let w = perm("10,9,8,7,5,6,4,3,2,1");
    let is_below = |x: &Permutation| inversion_set(x) & !inversion_set(&w) == 0;
    assert!((table_below(&w).eeta_wins()).eq(whole.eeta_wins().filter(is_below)));
}

#[test]
fn long_permutations_match_the_independent_values() {
    let rows = include_str!("../data/long-permutations.tsv")
        .lines()
        .skip(2);
    for row in rows.map(|row| row.split('\t').collect::<Vec<_>>()) {
        let (w, mut wins) = (perm(row[0]), Vec::from_iter(row[3].split(';').map(perm)));
        let table = table_below(&w);
        assert_eq!(table.census().elements().to_string(), row[1]);
        assert_eq!(table.census().eeta().to_string(), row[2]);
        let mut moves = table.winning_moves(&w).unwrap();
        moves.sort();
        wins.sort();
        assert_eq!(moves, wins, "{w}");
        if row[1].len() < 10 {
            let solution = solve(&WeakOrder::new(w.len()), &w).unwrap();
            assert!(wins.contains(solution.winning_move().unwrap()), "{w}");
        }
    }
}

#[test]
fn principal_ideals_match_the_independent_values() {
    let weak = Interval::below(WeakOrder::new(10), perm("3,10,9,8,4,7,2,5,1,6")).unwrap();
    let tamari = Interval::below(Tamari::new(9), "326875941".parse().unwrap()).unwrap();
    let counts = [census(&weak), census(&tamari)].map(|count| count.unwrap().to_string());
    let expected = [
        "2291 Eeta wins among 23940 elements",
        "27 Eeta wins among 316 elements",
    ];
    assert_eq!(counts, expected);
}

#[test]
fn the_diagram_offers_the_first_winning_move() {
    fn law(shifts: Vec<u16>) {
        let keys: Vec<u16> = (0..24)
            .zip(shifts.iter().cycle())
            .map(|(i, d)| i + d % 11)
            .collect();
        let (w, limits) = (ordered_as(&keys), Limits::new());
        let lattice = WeakOrder::new(w.len());
        let Some(job) = lattice.diagram_job(&w) else {
            return assert!(shifts.is_empty());
        };
        let solved = job(&limits).unwrap();
        let first = lattice.for_each_ungar_move(&w, |y| match solved.lookup(y).unwrap() {
            Outcome::P => Break(y.clone()),
            Outcome::N => Continue(()),
        });
        assert_eq!(solved.lookup(&w), Some(Outcome::p_if(first.is_continue())));
        if let Break(first) = first {
            assert_eq!(solved.first_winning_move(&w, &limits), Ok(Some(first)));
        }
        assert_eq!(solved.lookup(&lattice.top().unwrap()), None);
    }
    property(60, 60, law as fn(_));
}

#[test]
fn the_move_does_not_depend_on_the_threads_and_the_method_names_the_work() {
    // The second has a throwaway run, which gives the winner but not the move.
    for w in [
        perm("13,9,5,12,4,16,6,11,3,15,8,1,2,14,10,7"),
        perm("9,17,7,4,18,13,1,2,5,11,3,15,10,12,16,6,14,8")
            .direct_sum(&perm("21"))
            .unwrap(),
    ] {
        let with = |threads| {
            let solver = Solver::for_lattice(WeakOrder::new(w.len()));
            let mut solver = solver.with_limits(Limits::new().with_threads(threads));
            solver.solve(&w).unwrap()
        };
        let (alone, together) = (with(1), with(4));
        assert_eq!(alone, together);
        assert!(matches!(alone.method(), Method::Race | Method::Search));
    }
}

#[test]
fn a_limit_keeps_the_winner_if_it_is_known() {
    let unknown = hard(201);
    // By Lemma 3.1, and by a short component.
    let known = ["21", "2341"].map(|part| unknown.direct_sum(&perm(part)).unwrap());
    for limits in [
        Limits::new().with_memory(1 << 20),
        Limits::new().with_timeout(Duration::from_millis(200)),
    ] {
        let ask = |w: &Permutation| {
            let solver = Solver::for_lattice(WeakOrder::new(w.len()));
            let error = solver.with_limits(limits.clone()).solve(w).unwrap_err();
            assert!(matches!(error, Error::Limit(_)));
            error.known_winner()
        };
        if limits.memory() == 1 << 20 {
            assert_eq!(ask(&known[1]), Some(Player::Atniss));
        }
        assert_eq!(ask(&known[0]), Some(Player::Atniss));
        assert_eq!(ask(&unknown), None);
    }
}

#[test]
fn a_race_that_was_stopped_changes_no_later_answer() {
    let w = perm("13,9,5,12,4,16,6,11,3,15,8,1,2,14,10,7");
    let expected = solve(&WeakOrder::new(16), &w).unwrap().into_winning_move();
    let mut solver = Solver::for_lattice(WeakOrder::new(16));
    for kib in [16, 64, 256] {
        solver.set_limits(Limits::new().with_memory(kib << 10));
        let stopped = solver.solve(&w);
        assert!(matches!(
            stopped,
            Err(Error::Limit(LimitError::Memory { .. }))
        ));
    }
    solver.set_limits(Limits::new());
    assert_eq!(solver.solve(&w).unwrap().into_winning_move(), expected);
    assert_eq!(solver.winning_moves(&w).unwrap().len(), 16);
}

#[test]
fn short_permutations_agree_however_the_lattice_has_learnt_them() {
    let lattice = WeakOrder::new(12);
    let table = Table::new(&lattice, &Limits::new()).unwrap();
    for w in table.sample(3).unwrap().take(12) {
        assert_eq!(solve(&lattice, &w).unwrap().winner(), Player::Eeta, "{w}");
    }
}

#[test]
fn an_interval_of_500_letters_needs_no_deep_stack() {
    let cycle = Permutation::new((2..=500).chain([1])).unwrap();
    let w = perm("3412").direct_sum(&perm("4321")).unwrap();
    let w = w.direct_sum(&Permutation::new((2..=492).chain([1])).unwrap());
    assert_eq!(table_below(&cycle).census().eeta(), &250u8.into());
    // The counts of the three components multiply.
    let eeta = 4 * 7 * 246u32;
    assert_eq!(table_below(&w.unwrap()).census().eeta(), &eeta.into());
}
