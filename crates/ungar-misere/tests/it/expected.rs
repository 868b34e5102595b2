//! The table of independently computed answers.

use ungar_misere::{PartizanKayles, PennyNim, Sprigs, Store, Universe};

use crate::support::Checked;

fn answer(store: &mut Store, kind: &str, universe: &str, a: &str, b: &str) -> Checked<String> {
    match kind {
        "kayles" => return Ok(a.parse::<PartizanKayles>()?.outcome().to_string()),
        "penny" => return Ok(a.parse::<PennyNim>()?.outcome().to_string()),
        "sprigs" => return Ok(a.parse::<Sprigs>()?.outcome().to_string()),
        _ => {}
    }
    let game = store.parse(a)?;
    let form = match kind {
        "outcome" => return Ok(store.outcome(game)?.to_string()),
        "strong" => return Ok(store.strong_outcome(game, universe.parse()?)?.to_string()),
        "compare" => {
            let other = store.parse(b)?;
            return Ok(store.compare(game, other, universe.parse()?)?.to_string());
        }
        "invertible" => {
            let is_invertible = store.is_invertible(game, universe.parse()?)?;
            return Ok(if is_invertible { "yes" } else { "no" }.to_owned());
        }
        "quotient" => {
            let quotient = store.quotient(&store.closure(&[game])?, 50)?;
            return Ok(quotient.unwrap().order().to_string());
        }
        "classes" => {
            let classes = [
                store.is_in(game, Universe::Dicot)?.then_some("dicot"),
                store
                    .is_in(game, Universe::DeadEnding)?
                    .then_some("deadending"),
                store.is_alternating(game)?.then_some("alternating"),
            ];
            let held: Vec<_> = classes.into_iter().flatten().collect();
            return Ok(if held.is_empty() {
                "none".to_owned()
            } else {
                held.join(",")
            });
        }
        "form" => game,
        "conjugate" => store.conjugate(game)?,
        "adjoint" => store.adjoint(game)?,
        "canonical" => store.canonical(game, universe.parse()?)?,
        _ => panic!("unknown kind {kind}"),
    };
    Ok(store.display(form)?.without_fractions().to_string())
}

#[test]
fn every_row_is_reproduced() -> Checked {
    let rows = include_str!("../data/expected.tsv")
        .lines()
        .filter(|row| !row.starts_with('#'));
    let mut store = Store::new();
    let mut count = 0;
    for row in rows {
        let [kind, universe, a, b, expected] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("malformed row {row}");
        };
        assert_eq!(answer(&mut store, kind, universe, a, b)?, expected, "{row}");
        count += 1;
    }
    assert_eq!(count, 153);
    Ok(())
}
