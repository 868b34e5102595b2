//! The values of a whole lattice, against search from the definition.

use std::ops::{ControlFlow, Range};

use ungar_game::{Error, Known, LimitError, Limits, Numbering, Solver, Statistic, Theory};
use ungar_lattice::{
    ByDefinition, ExplicitLattice, ExplicitPoset, Finite, Ideals, Interval, MeetSemilattice, Poset,
    Product,
};

use crate::random::{Semilattice, property};

/// Holds every value of every element, on one thread and on three, to one-position search.
fn check_values<L: Theory + Finite>(lattice: &L) {
    let mut plain = Solver::for_lattice(ByDefinition(lattice));
    let elements = lattice.elements(&Limits::new()).unwrap();
    for threads in [1, 3] {
        let solver = Solver::for_lattice(lattice).without_shortcuts();
        let solver = solver.with_limits(Limits::new().with_threads(threads));
        let (outcomes, misere) = (
            solver.outcomes().unwrap(),
            solver.misere_outcomes().unwrap(),
        );
        let (grundy, remoteness) = (
            solver.grundy_values().unwrap(),
            solver.remoteness_values().unwrap(),
        );
        assert_eq!(grundy.len(), elements.len());
        for x in &elements {
            assert_eq!(outcomes.get(x), Some(plain.outcome(x).unwrap().value()));
            assert_eq!(misere.get(x), Some(plain.misere(x).unwrap().value()));
            assert_eq!(grundy.get(x), Some(plain.grundy(x).unwrap().value()));
            assert_eq!(
                remoteness.get(x),
                Some(plain.remoteness(x).unwrap().value())
            );
        }
        assert_eq!(remoteness.tally(), remoteness.tally_by(|_, value| value));
        assert_eq!(solver.census(), plain.census());
        assert_eq!(
            plain
                .census_by(ungar_game::ByValue::Grundy)
                .unwrap()
                .total(),
            plain.census().unwrap()
        );
        assert_eq!(
            plain
                .census_by(ungar_game::ByValue::Remoteness)
                .unwrap()
                .total(),
            plain.census().unwrap()
        );
        for statistic in [Statistic::Rank, Statistic::Descents] {
            assert_eq!(solver.census_by(statistic), plain.census_by(statistic));
        }
    }
    let literal = plain.remoteness_values().unwrap();
    assert!(
        literal
            .iter()
            .all(|(x, value)| plain.remoteness(&x).unwrap().value() == value)
    );
}

fn chain(len: u32) -> ExplicitLattice<u32> {
    ExplicitLattice::from_covers(len - 1, |x| x.checked_sub(1)).unwrap()
}

fn grid(rows: u32, columns: u32) -> Ideals<(u32, u32)> {
    let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
    Ideals::new(ExplicitPoset::from_order(cells, |a, b| a.0 <= b.0 && a.1 <= b.1).unwrap())
}

#[test]
fn random_semilattices_agree_with_the_definition() {
    fn law(Semilattice(lattice): Semilattice) {
        check_values(&lattice);
    }
    property(200, 10, law as fn(_));
}

#[test]
fn random_lattices_of_ideals_and_their_intervals_agree_with_the_definition() {
    fn law(pairs: Vec<(u8, u8)>, generators: Vec<u8>) {
        let pairs = pairs
            .into_iter()
            .map(|(a, b)| ((a % 9).min(b % 9), (a % 9).max(b % 9)));
        let ideals = Ideals::new(ExplicitPoset::new(0..9, pairs).unwrap());
        check_values(&ideals);
        let generators: Vec<_> = generators.iter().take(3).map(|x| x % 9).collect();
        let below = Interval::below(&ideals, ideals.generated_by(&generators).unwrap()).unwrap();
        check_values(&below);
        let outcomes = Solver::for_lattice(&below).outcomes().unwrap();
        for x in ideals.elements(&Limits::new()).unwrap() {
            assert_eq!(outcomes.get(&x).is_some(), below.contains(&x));
        }
    }
    property(40, 14, law as fn(_, _));
}

#[test]
fn lattices_large_enough_for_threads_agree_with_the_definition() {
    let diamond = (1..=3).flat_map(|atom| [(0, atom), (atom, 4)]);
    let pentagon = [(0, 1), (0, 2), (2, 3), (1, 4), (3, 4)];
    let [diamond, pentagon] = [diamond.collect(), pentagon.to_vec()]
        .map(|pairs: Vec<_>| ExplicitLattice::from_pairs(pairs).unwrap());
    // The long chain takes a counter in a signature, and its remoteness needs more than a byte.
    check_values(&Product::new([diamond, pentagon, chain(400)]));
    check_values(&grid(4, 20));
}

#[test]
fn elements_with_dozens_of_moves_agree_with_the_definition() {
    // The top of each has 63 moves. Pop is the only one that wins in the cube, and none does in the other.
    for len in [2, 3] {
        check_values(&Product::new(vec![chain(len); 6]));
    }
}

#[test]
fn a_lattice_with_too_many_irreducibles_is_solved_by_its_own_moves() {
    let fan = ExplicitLattice::from_pairs((1..2200).map(|atom| (0, atom))).unwrap();
    assert!(
        fan.poset()
            .hasse()
            .assume_meets(&Limits::new())
            .unwrap()
            .is_none()
    );
    check_values(&fan);
}

#[test]
fn a_long_search_hands_over_and_later_questions_are_still_right() {
    let (listed, numbered) = (Product::new([chain(70), chain(80)]), grid(7, 8));
    fn check<L: Theory + Finite>(lattice: &L) {
        let elements = lattice.elements(&Limits::new()).unwrap();
        let mut plain = Solver::for_lattice(ByDefinition(lattice));
        let mut solver = Solver::for_lattice(lattice).without_shortcuts();
        let middle = &elements[elements.len() * 3 / 4];
        for x in [middle]
            .into_iter()
            .chain(elements.iter().rev().step_by(97))
        {
            assert_eq!(solver.grundy(x), plain.grundy(x));
            assert_eq!(solver.misere(x), plain.misere(x));
            assert_eq!(
                solver.best_play(x).unwrap().len(),
                plain.best_play(x).unwrap().len()
            );
        }
    }
    check(&listed);
    check(&numbered);
}

/// The chain 0 < 1 < … < `len` − 1, with whatever covers and numbered moves it is given.
#[derive(Clone, Copy)]
struct Careless {
    len: u64,
    covers: fn(u64) -> Vec<u64>,
    moves: Option<fn(u64) -> Vec<u64>>,
}

impl Careless {
    fn new(len: u64, covers: fn(u64) -> Vec<u64>) -> Self {
        Self {
            len,
            covers,
            moves: None,
        }
    }
}

impl Poset for Careless {
    type Element = u64;

    fn contains(&self, _: &u64) -> bool {
        true
    }

    fn leq(&self, x: &u64, y: &u64) -> bool {
        x <= y
    }

    fn for_each_lower_cover<B>(
        &self,
        &x: &u64,
        visit: impl FnMut(&u64) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        (self.covers)(x).iter().try_for_each(visit)
    }
}

impl MeetSemilattice for Careless {
    fn bottom(&self) -> u64 {
        0
    }

    fn meet(&self, x: &u64, y: &u64) -> u64 {
        *x.min(y)
    }
}

impl Finite for Careless {
    fn maximal_elements(&self) -> Vec<u64> {
        vec![self.len - 1]
    }
}

impl Theory for Careless {
    fn known_numbering(
        &self,
        _: Option<&u64>,
        _: &Limits,
    ) -> Known<Box<dyn Numbering<Element = u64>>> {
        Ok(self.moves.map(|_| Box::new(*self) as _))
    }
}

impl Numbering for Careless {
    type Element = u64;

    fn count(&self) -> u64 {
        self.len
    }

    fn number(&self, &x: &u64) -> Option<u64> {
        Some(x)
    }

    fn element(&self, number: u64) -> u64 {
        number
    }

    fn moves_from(&self, numbers: Range<u64>, visit: &mut dyn FnMut(u64, &[u64]) -> bool) {
        numbers.for_each(|x| _ = visit(x, &self.moves.unwrap()(x)));
    }
}

fn one_below(x: u64) -> Vec<u64> {
    Vec::from_iter(x.checked_sub(1))
}

#[test]
fn faulty_covers_are_tolerated_or_named() {
    let count = |covers| ungar_game::census(&Careless::new(9, covers));
    assert_eq!(count(|x| one_below(x).repeat(3)), count(one_below));
    let skipping = count(|x| (x.saturating_sub(2)..x).collect()).unwrap_err();
    assert_eq!(
        skipping.to_string(),
        "`0` is given as a lower cover of `2`, but `1` lies between them"
    );
    let cyclic = count(|x| vec![(x + 8) % 9]).unwrap_err();
    assert!(matches!(
        cyclic,
        Error::Lattice(ungar_lattice::Error::Cycle { .. })
    ));

    let endless = Solver::for_lattice(Careless::new(9, |x| vec![x + 1]));
    let endless = endless
        .with_limits(Limits::new().with_memory(1 << 20))
        .grundy_values();
    assert!(matches!(
        endless,
        Err(Error::Limit(LimitError::Memory { .. }))
    ));
}

#[test]
fn a_faulty_numbering_is_named_at_its_first_fault_on_any_number_of_threads() {
    let moves = |x| {
        if x % 5000 == 4999 {
            vec![x]
        } else {
            one_below(x)
        }
    };
    let lattice = Careless {
        moves: Some(moves),
        ..Careless::new(50_000, one_below)
    };
    for threads in [1, 4] {
        let solver = Solver::for_lattice(lattice).with_limits(Limits::new().with_threads(threads));
        assert!(matches!(
            solver.census(),
            Err(Error::BadNumbering { number: 4999, .. })
        ));
    }
}

#[test]
fn values_never_wrap() {
    let deep = Careless {
        moves: Some(one_below),
        ..Careless::new(70_000, one_below)
    };
    assert!(
        Solver::for_lattice(deep)
            .remoteness_values()
            .unwrap()
            .values()
            .eq(0..70_000)
    );
    let nim_heap = Careless {
        moves: Some(|x| (0..x).collect()),
        ..Careless::new(600, one_below)
    };
    assert!(
        Solver::for_lattice(nim_heap)
            .grundy_values()
            .unwrap()
            .values()
            .eq(0..600)
    );
}

#[test]
fn a_panic_in_a_numbering_does_not_hang_the_other_threads() {
    let moves = |x| {
        if x == 20_000 {
            panic!("the caller's own fault")
        } else {
            one_below(x)
        }
    };
    let lattice = Careless {
        moves: Some(moves),
        ..Careless::new(50_000, one_below)
    };
    let count = || {
        Solver::for_lattice(lattice)
            .with_limits(Limits::new().with_threads(3))
            .census()
    };
    assert!(std::panic::catch_unwind(count).is_err());
}

#[test]
fn an_interrupted_hand_over_leaves_a_search_that_advances() {
    let token = ungar_game::CancelToken::new();
    let stop = token.clone();
    let limits = Limits::new()
        .with_cancel(token)
        .with_progress(move |progress| {
            if progress.stage() == "elements listed" {
                stop.cancel();
            }
        });
    let mut solver = Solver::for_lattice(Careless::new(9, one_below)).with_limits(limits);
    assert_eq!(
        solver.grundy(&30_001),
        Err(Error::Limit(LimitError::Cancelled))
    );
    solver.set_limits(Limits::new());
    assert_eq!(solver.grundy(&30_001).unwrap().value(), 1);
}
