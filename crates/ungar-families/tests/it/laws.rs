//! What must hold in every family.

use std::collections::HashSet;
use std::hash::Hash;

use quickcheck::{Gen, QuickCheck, Testable};
use ungar_game::{Limits, Outcome, Solver, Statistic, Theory};
use ungar_lattice::{ByDefinition, ExplicitLattice, ExplicitPoset, Finite, Joins, MeetSemilattice};

/// Runs a property on `cases` seeded inputs of about `size`.
pub fn property(cases: u64, size: usize, law: impl Testable) {
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(size, 2302))
        .tests(cases)
        .quickcheck(law);
}

/// Returns the items as a set, and fails if one is repeated.
#[track_caller]
fn distinct<T: Eq + Hash>(items: Vec<T>) -> HashSet<T> {
    let len = items.len();
    let set: HashSet<T> = items.into_iter().collect();
    assert_eq!(set.len(), len, "an element is visited twice");
    set
}

/// Checks the lattice laws, and the moves against Definition 1.1, on elements of any size.
pub fn check_elements<L: Joins>(lattice: &L, [x, y, z]: [&L::Element; 3]) {
    let meet = lattice.meet(x, y);
    assert!(lattice.contains(x) && lattice.contains(&meet));
    assert!(lattice.leq(&lattice.bottom(), &meet) && lattice.leq(&meet, x));
    assert_eq!(meet, lattice.meet(y, x));
    assert_eq!(lattice.leq(x, y), meet == *x);
    assert_eq!(lattice.meet(&meet, z), lattice.meet(x, &lattice.meet(y, z)));
    assert_eq!(lattice.join(x, &meet).as_ref(), Some(x));
    if let Some(join) = lattice.join(x, y) {
        assert!(lattice.contains(&join) && lattice.leq(y, &join));
        assert_eq!(lattice.meet(x, &join), *x);
    }
    let plain = ByDefinition(lattice);
    assert_eq!(
        distinct(lattice.ungar_moves(x)),
        distinct(plain.ungar_moves(x)),
        "{x:?}"
    );
    assert_eq!(lattice.pop(x), plain.pop(x), "{x:?}");
    assert_eq!(lattice.pop_iterations(x), plain.pop_iterations(x), "{x:?}");
}

/// Checks every shortcut at `x` against plain search: the winner, the move and the three values.
pub fn check_theory<'a, L: Theory>(
    lattice: &'a L,
    elements: impl IntoIterator<Item = &'a L::Element>,
) {
    let mut fast = Solver::for_lattice(lattice);
    let mut plain = Solver::for_lattice(ByDefinition(lattice));
    for x in elements {
        let outcome = plain.outcome(x).unwrap().value();
        assert_eq!(fast.outcome(x).unwrap().value(), outcome, "{x:?}");
        let solution = fast.solve(x).unwrap();
        assert_eq!(solution.outcome(), outcome, "{x:?}");
        if let Some(y) = solution.winning_move() {
            assert!(
                ByDefinition(lattice).ungar_moves(x).contains(y),
                "{x:?} to {y:?}"
            );
            assert_eq!(
                plain.outcome(y).unwrap().value(),
                Outcome::P,
                "{x:?} to {y:?}"
            );
        }
        assert_eq!(
            fast.grundy(x).unwrap().value(),
            plain.grundy(x).unwrap().value(),
            "{x:?}"
        );
        assert_eq!(
            fast.misere(x).unwrap().value(),
            plain.misere(x).unwrap().value(),
            "{x:?}"
        );
        let remoteness = plain.remoteness(x).unwrap().value();
        assert_eq!(fast.remoteness(x).unwrap().value(), remoteness, "{x:?}");
    }
}

/// Checks a whole small lattice against the one that its covers generate, and its theory against
/// plain search. Takes time quadratic in its size.
pub fn check_lattice<L: Theory + Joins + Finite>(lattice: &L) {
    let limits = Limits::new();
    let listed = ExplicitPoset::from_poset(lattice, &limits).unwrap();
    let elements = listed.labels();
    assert!(lattice.size_at_least() <= elements.len() as u64);
    let ordered = ExplicitPoset::from_order(elements.to_vec(), |x, y| lattice.leq(x, y)).unwrap();
    assert!(ordered == listed, "the covers are not those of the order");
    let model = ExplicitLattice::new(ordered, &limits).unwrap();
    assert_eq!(
        (lattice.bottom(), lattice.top()),
        (model.bottom(), model.top())
    );
    for x in elements {
        check_elements(lattice, [x, x, x]);
        assert_eq!(
            distinct(lattice.upper_covers(x)),
            distinct(model.upper_covers(x)),
            "{x:?}"
        );
        for y in elements {
            assert_eq!(lattice.meet(x, y), model.meet(x, y), "{x:?} ∧ {y:?}");
            assert_eq!(lattice.join(x, y), model.join(x, y), "{x:?} ∨ {y:?}");
        }
    }
    check_theory(lattice, elements);
    let (fast, plain) = (Solver::for_lattice(lattice), Solver::for_lattice(&model));
    let (found, expected) = (fast.census().unwrap(), plain.census().unwrap());
    assert_eq!(
        (found.elements(), found.eeta()),
        (expected.elements(), expected.eeta())
    );
    for statistic in [Statistic::Rank, Statistic::Descents] {
        let (found, expected) = (
            fast.census_by(statistic).unwrap(),
            plain.census_by(statistic).unwrap(),
        );
        assert_eq!(
            (found.elements(), found.eeta()),
            (expected.elements(), expected.eeta())
        );
    }
}
