//! Test a conjecture by search, and then guess a recurrence for its counts.

use std::error::Error;

use ungar_enum::{Sequence, guess_recurrence};
use ungar_families::YoungFibonacci;
use ungar_game::{BigUint, Limits, Solver, Statistic};

#[cfg_attr(test, test)]
fn main() -> Result<(), Box<dyn Error>> {
    // No theorem is allowed here: the counts come from the definition of the game.
    let search = Solver::for_lattice(YoungFibonacci.up_to_rank(16)).without_shortcuts();
    let by_rank = search.census_by(Statistic::Rank)?;
    let (fibonacci, eeta) = (by_rank.elements(), by_rank.eeta());
    println!("Eeta wins by rank in the Young–Fibonacci lattice: {eeta:?}");

    // Conjecture 6.1: there are f(n − 2) + (−1)ⁿ of rank n.
    for n in 2..eeta.len() {
        let predicted: BigUint = match n % 2 {
            0 => &fibonacci[n - 2] + 1u32,
            _ => &fibonacci[n - 2] - 1u32,
        };
        assert_eq!(eeta[n], predicted);
    }
    println!("Conjecture 6.1 holds for the ranks 2 to {}", eeta.len() - 1);

    // Had we no formula, the terms would suggest one: a(n) = 2a(n − 2) + a(n − 3).
    let guess = guess_recurrence(0, eeta)?;
    println!("{guess}");
    assert_eq!((guess.order(), guess.degree()), (3, 0));

    // A guess is not a proof, but this one agrees with the theorem far beyond the search.
    let limits = Limits::new();
    let proved = Sequence::YoungFibonacci.term(200, &limits)?;
    assert_eq!(guess.predict(200, &limits)?, proved.into());
    Ok(())
}
