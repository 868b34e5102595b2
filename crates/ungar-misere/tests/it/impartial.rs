//! Simplest forms and genus symbols of impartial games.

use ungar_misere::{Error, Form, Outcome, Store, Universe};

use crate::support::{Checked, check};

/// Returns some forms, each of which has as options the earlier ones that a mask picks.
fn forms(store: &mut Store, masks: &[u8]) -> Checked<Vec<Form>> {
    let mut forms = vec![store.zero()];
    for mask in masks.iter().take(8) {
        let picked = (0..forms.len()).filter(|place| mask >> place & 1 == 1);
        let options: Vec<Form> = picked.map(|place| forms[place]).collect();
        forms.push(store.form(&options, &options)?);
    }
    Ok(forms)
}

#[test]
fn the_simplest_form_is_the_canonical_form_modulo_dicots() {
    fn property(masks: Vec<u8>) -> Checked {
        let mut store = Store::new();
        for form in forms(&mut store, &masks)? {
            assert_eq!(
                store.impartial_canonical(form)?,
                store.canonical(form, Universe::Dicot)?
            );
        }
        Ok(())
    }
    check(2000, property as fn(_) -> _);
}

/// A misère Grundy value is the size of the Nim heap that makes the sum a P-position.
#[test]
fn the_genus_agrees_with_play() {
    fn property(masks: Vec<u8>) -> Checked {
        let mut store = Store::new();
        let two = store.nimber(2)?;
        for form in forms(&mut store, &masks)? {
            let genus = store.genus(form)?;
            let heap = store.nimber(genus.grundy().into())?;
            let normal = store.sum(form, heap)?;
            assert_eq!(store.normal_outcome(normal)?, Outcome::P);
            for copies in 0..9 {
                let heap = store.nimber(genus.misere_grundy(copies).into())?;
                let sum = [vec![form, heap], vec![two; copies]].concat();
                assert_eq!(
                    store.outcome_of_sum(&sum)?,
                    Outcome::P,
                    "{genus} with {copies}"
                );
            }
        }
        Ok(())
    }
    check(200, property as fn(_) -> _);
}

#[test]
fn symbols_are_printed_as_is_the_custom() -> Checked {
    let mut store = Store::new();
    for (game, symbol) in [
        ("0", "0^120"),
        ("*", "1^031"),
        ("*2", "2^20"),
        ("*2+*2", "0^02"),
        ("*12", "12^12,14"),
    ] {
        let game = store.parse(game)?;
        assert_eq!(store.genus(game)?.to_string(), symbol);
    }
    Ok(())
}

#[test]
fn partizan_games_are_refused() -> Checked {
    let mut store = Store::new();
    let game = store.parse("{1|1}")?;
    assert!(matches!(
        store.impartial_canonical(game),
        Err(Error::NotImpartial { .. })
    ));
    assert!(
        store
            .genus(game)
            .unwrap_err()
            .to_string()
            .ends_with("its follower 1")
    );
    Ok(())
}
