//! The forms of positions in the rulesets of `ungar-game`.

use ungar_game::{Solver, UngarGame};
use ungar_lattice::ExplicitLattice;
use ungar_misere::{Error, Outcome, Store};
use ungar_rulesets::Octal;

use crate::heap_quotients::quotient;
use crate::support::Checked;

#[test]
fn the_form_of_an_ungar_game_has_the_solvers_outcomes() -> Checked {
    let divisors: Vec<u32> = (1..=720).filter(|d| 720 % d == 0).collect();
    let lattice = ExplicitLattice::from_order(divisors.iter().copied(), |a, b| b % a == 0)?;
    let (game, mut solver) = (UngarGame::new(&lattice), Solver::for_lattice(&lattice));
    let mut store = Store::new();
    for divisor in &divisors {
        let form = store.impartial(&game, divisor)?;
        assert_eq!(store.conjugate(form)?, form);
        assert_eq!(
            store.outcome(form)?.to_string(),
            solver.misere(divisor)?.value().to_string()
        );
        let heap = store.nimber(solver.grundy(divisor)?.value())?;
        let sum = store.sum(form, heap)?;
        assert_eq!(store.normal_outcome(sum)?, Outcome::P);
    }
    assert!(matches!(store.impartial(&game, &7), Err(Error::Game(_))));
    Ok(())
}

#[test]
fn a_closure_of_impartial_forms_has_the_same_quotient() -> Checked {
    let (mut store, kayles) = (Store::new(), "0.77".parse::<Octal>().unwrap());
    let row = store.impartial(&kayles, &[14].into())?;
    let closure = store.closure(&[row])?;
    let order = quotient("0.77", 14)?.order();
    assert_eq!(
        store.quotient(&closure, order)?.map(|found| found.order()),
        Some(order)
    );
    assert!(store.quotient(&closure, order - 1)?.is_none());
    Ok(())
}

#[test]
fn a_row_of_kayles_has_its_genus() -> Checked {
    let mut store = Store::new();
    let row = store.impartial(&"0.77".parse::<Octal>().unwrap(), &[5].into())?;
    assert_eq!(store.genus(row)?.to_string(), "4^146");
    Ok(())
}
