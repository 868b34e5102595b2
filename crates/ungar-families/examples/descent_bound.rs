//! Section 6.1: must an Eeta win in Sₙ have at most (n − 1)/2 descents? Not from n = 10 on.

use ungar_families::{Permutation, WeakOrder};
use ungar_game::{Limits, Outcome, Solver, Statistic, Table};

fn counterexamples(n: usize) -> Result<Vec<Permutation>, ungar_game::Error> {
    let table = Table::new(WeakOrder::new(n), &Limits::new())?;
    let mut found = Vec::new();
    for descents in n.div_ceil(2)..n {
        found.extend(table.eeta_wins_with(Statistic::Descents, descents)?);
    }
    Ok(found)
}

#[cfg_attr(test, test)]
fn main() -> Result<(), ungar_game::Error> {
    for n in 1..10 {
        assert_eq!(counterexamples(n)?, []);
    }
    let found = counterexamples(10)?;
    assert_eq!(found.len(), 12);
    assert_eq!(found[0].to_string(), "3,10,9,8,4,7,2,5,1,6"); // the one in the paper

    // Plain search shares nothing with the table.
    let mut search = Solver::for_lattice(WeakOrder::new(10)).without_shortcuts();
    for w in &found {
        assert_eq!(search.outcome(w)?.value(), Outcome::P);
        println!("{w} is an Eeta win with {} descents", w.descents().count());
    }
    Ok(())
}
