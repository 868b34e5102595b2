//! What must hold in the families of the form J(P), and the ways to count a family.

use ungar_game::{
    BigUint, Error, LimitError, Limits, Outcome, Solver, Statistic, Table, Theory, census, solve,
    solve_ranked,
};
use ungar_lattice::{Distributive, ExplicitPoset, Finite, Ideal, Ideals, Joins, MeetSemilattice};

use crate::expected::{Count, rows};
use crate::laws::check_lattice;

fn as_ideals(lattice: &impl Distributive) -> Ideals<usize> {
    let hasse = lattice.irreducibles(&Limits::new()).unwrap();
    let poset = ExplicitPoset::new(0..hasse.len(), hasse.covers()).unwrap();
    Ideals::new(poset)
}

/// Writes `x` as an ideal of `ideals`, which may number the elements of P in its own way.
fn renumbered<L: Distributive>(lattice: &L, ideals: &Ideals<usize>, x: &L::Element) -> Ideal {
    let number = |member| ideals.poset().index_of(&member).unwrap();
    lattice.ideal_of(x).iter().map(number).collect()
}

/// Checks the laws of a small lattice, and that it is J(P) for the P that it gives.
pub fn check_distributive<L: Theory + Joins + Distributive>(lattice: &L) {
    check_lattice(lattice);
    let ideals = as_ideals(lattice);
    let elements = lattice.elements(&Limits::new()).unwrap();
    assert_eq!(
        elements.len(),
        ideals.elements(&Limits::new()).unwrap().len()
    );
    assert!(lattice.size_at_least() + 1 >= elements.len() as u64);
    for x in &elements {
        assert_eq!(lattice.element_of(&lattice.ideal_of(x)), *x);
        let pop = renumbered(lattice, &ideals, &lattice.pop(x));
        assert_eq!(ideals.pop(&renumbered(lattice, &ideals, x)), pop, "{x:?}");
    }
}

/// Checks the winner and the move at `x`, which is beyond search, against the theorem on the
/// listed poset.
pub fn check_against_listed_poset<L: Theory + Distributive>(lattice: &L, x: &L::Element) {
    let ideals = as_ideals(lattice);
    let outcome = |x| {
        solve_ranked(&ideals, &renumbered(lattice, &ideals, x))
            .unwrap()
            .outcome()
    };
    let solution = solve(lattice, x).unwrap();
    assert_eq!(solution.outcome(), outcome(x), "{x:?}");
    assert_eq!(
        Solver::for_lattice(lattice).outcome(x).unwrap().value(),
        outcome(x)
    );
    if let Some(y) = solution.winning_move() {
        assert!(
            lattice.leq(&lattice.pop(x), y) && lattice.leq(y, x),
            "{x:?} to {y:?}"
        );
        assert_eq!(outcome(y), Outcome::P, "{x:?} to {y:?}");
    }
}

/// Checks a row of `counts.tsv` by the fast path, and where it is small by diagram and by search.
pub fn check_count<L: Theory + Distributive>(lattice: &L, count: &Count) {
    count.assert_matches(&census(lattice).unwrap());
    assert!(u128::from(lattice.size_at_least()) <= count.elements);
    if count.elements < 1_000_000 {
        count.assert_matches(&Table::new(lattice, &Limits::new()).unwrap().census());
    }
    if count.elements < 20_000 {
        count.assert_matches(
            &Solver::for_lattice(lattice)
                .without_shortcuts()
                .census()
                .unwrap(),
        );
    }
}

/// Checks the rows of `counts-by-rank.tsv` for one family, by its series and by search.
pub fn check_counts_by_rank<L: Theory + Finite>(family: &str, up_to_rank: impl Fn(u32) -> L) {
    let all = rows(include_str!("../data/counts-by-rank.tsv"));
    let rows: Vec<_> = all.filter(|row| row[0] == family).collect();
    let column = |i: usize| {
        rows.iter()
            .map(|row| row[i].parse().unwrap())
            .collect::<Vec<BigUint>>()
    };
    let lattice = up_to_rank(rows.last().unwrap()[1].parse().unwrap());
    let solver = || Solver::for_lattice(&lattice);
    for solver in [solver(), solver().without_shortcuts()] {
        let found = solver.census_by(Statistic::Rank).unwrap();
        assert_eq!(
            (found.elements(), found.eeta()),
            (&column(2)[..], &column(3)[..])
        );
    }
}

#[track_caller]
pub fn assert_too_large<T: std::fmt::Debug>(result: Result<T, Error>) {
    let is_refused = matches!(result, Err(Error::Limit(LimitError::Memory { .. })));
    assert!(is_refused, "{result:?}");
}

/// Reads the sides in `5x5x5`.
pub fn sides(parameter: &str) -> Vec<u32> {
    parameter
        .split('x')
        .map(|side| side.parse().unwrap())
        .collect()
}

/// Returns the message with which `text` is refused.
pub fn refusal<T: std::str::FromStr<Err: ToString> + std::fmt::Debug>(text: &str) -> String {
    text.parse::<T>()
        .map_err(|error| error.to_string())
        .unwrap_err()
}
