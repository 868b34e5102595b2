//! A lattice of your own: give its order, covers and meet, and the moves and the solver follow.

use std::ops::ControlFlow;

use ungar_game::{Solver, Theory};
use ungar_lattice::{MeetSemilattice, Poset};

/// The positive integers under divisibility. It is infinite, and is never listed.
struct Divisibility;

impl Poset for Divisibility {
    type Element = u32;

    fn contains(&self, &n: &u32) -> bool {
        n > 0
    }

    fn leq(&self, &d: &u32, n: &u32) -> bool {
        n.is_multiple_of(d)
    }

    fn for_each_lower_cover<B>(
        &self,
        &n: &u32,
        mut visit: impl FnMut(&u32) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut primes = (2..=n).filter(|&p| n % p == 0 && (2..p).all(|d| p % d != 0));
        primes.try_for_each(|p| visit(&(n / p)))
    }
}

impl MeetSemilattice for Divisibility {
    fn bottom(&self) -> u32 {
        1
    }

    fn meet(&self, &a: &u32, &b: &u32) -> u32 {
        if b == 0 { a } else { self.meet(&b, &(a % b)) }
    }
}

impl Theory for Divisibility {}

#[cfg_attr(test, test)]
fn main() -> Result<(), ungar_game::Error> {
    let mut solver = Solver::for_lattice(Divisibility);
    println!("From 360, {}.", solver.solve(&360)?);
    println!("Best play runs {:?}.", solver.best_play(&360)?);

    // Below n lies a product of chains, so by Lemma 2.2 the Eeta wins are the squares.
    for n in 1..=1000u32 {
        let is_square = n.isqrt().pow(2) == n;
        assert_eq!(solver.solve(&n)?.winning_move().is_none(), is_square);
    }
    Ok(())
}
