//! The product lemma and its companions, and the theory of intervals.

use ungar_game::{Limits, Method, Player, Solver, Statistic, Theory, census, solve};
use ungar_lattice::{ByDefinition, ExplicitLattice, Finite, Interval, Product};

use crate::random::{Semilattice, property};

/// Checks every shortcut of a lattice against plain search.
fn check<L: Theory + Finite>(lattice: &L) {
    let mut fast = Solver::for_lattice(lattice);
    let mut plain = Solver::for_lattice(ByDefinition(lattice));
    for x in &lattice.elements(&Limits::new()).unwrap() {
        let (solution, wins) = (fast.solve(x).unwrap(), plain.winning_moves(x).unwrap());
        assert!(
            solution
                .winning_move()
                .map_or(wins.is_empty(), |y| wins.contains(y))
        );
        assert_eq!(fast.outcome(x).unwrap().value(), solution.outcome());
        assert_eq!(
            fast.grundy(x).unwrap().value(),
            plain.grundy(x).unwrap().value()
        );
        assert_eq!(
            fast.misere(x).unwrap().value(),
            plain.misere(x).unwrap().value()
        );
        assert_eq!(
            fast.remoteness(x).unwrap().value(),
            plain.remoteness(x).unwrap().value()
        );
    }
    assert_eq!(
        fast.census().unwrap().to_string(),
        plain.census().unwrap().to_string()
    );
    assert_eq!(
        *fast.census().unwrap().eeta(),
        plain.eeta_wins().unwrap().len().into()
    );
    for statistic in [Statistic::Rank, Statistic::Descents] {
        let (fast, plain) = (
            fast.census_by(statistic).unwrap(),
            plain.census_by(statistic).unwrap(),
        );
        assert_eq!(
            (fast.elements(), fast.eeta()),
            (plain.elements(), plain.eeta())
        );
    }
}

#[test]
fn lemma_2_2_and_its_companions_agree_with_search() {
    fn law(a: Semilattice, b: Semilattice, c: Semilattice) {
        check(&Product::new([&a.0, &b.0, &c.0]));
        check(&(&a.0, Product::new([&b.0])));
    }
    property(60, 4, law as fn(_, _, _));
    check(&Product::<ExplicitLattice<u8>>::new([]));
}

#[test]
fn intervals_of_a_product_agree_with_search() {
    fn law(a: Semilattice, b: Semilattice, picks: (usize, usize)) {
        let pair = (&a.0, &b.0);
        let elements = pair.elements(&Limits::new()).unwrap();
        let [low, high] = [picks.0, picks.1].map(|pick| elements[pick % elements.len()]);
        check(&Interval::below(pair, high).unwrap());
        if let Ok(interval) = Interval::new(pair, low, high) {
            check(&interval);
        }
    }
    property(200, 5, law as fn(_, _, _));
}

#[test]
fn a_product_of_many_factors_is_solved_and_counted_without_search() {
    let chain = ExplicitLattice::from_order(0..4, |a, b| a <= b).unwrap();
    let product = Product::new(vec![&chain; 10_000]);
    let solution = solve(&product, &product.top().unwrap()).unwrap();
    assert_eq!(
        (solution.winner(), solution.method()),
        (Player::Atniss, &Method::Product)
    );
    assert_eq!(solution.winning_move(), Some(&vec![2; 10_000]));
    assert_eq!(
        *census(&product).unwrap().eeta(),
        ungar_game::BigUint::from(1u32) << 10_000
    );
}

#[test]
fn grundy_values_of_factors_do_not_xor() {
    let chain = ExplicitLattice::from_order(0..3, |a, b| a <= b).unwrap();
    let mut solver = Solver::for_lattice((&chain, &chain));
    assert_eq!(
        [(1, 0), (1, 1), (1, 2)].map(|x| solver.grundy(&x).unwrap().value()),
        [1, 2, 3]
    );
}
