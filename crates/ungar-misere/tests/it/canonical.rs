//! Canonical forms are equivalent to their games, and unique.

use ungar_misere::{Comparison, Form, Player, Store, Universe};

use crate::support::*;

fn audit(store: &mut Store, game: Form, universe: Universe) -> Checked<Form> {
    let canonical = store.canonical(game, universe)?;
    let context = format!("{} modulo {universe}", text(store, game));
    assert_eq!(
        store.compare(game, canonical, universe)?,
        Comparison::Equivalent,
        "{context}"
    );
    assert_eq!(
        store.canonical(canonical, universe)?,
        canonical,
        "{context}"
    );
    assert!(store.rank(canonical)? <= store.rank(game)?, "{context}");
    let conjugate = store.conjugate(game)?;
    assert_eq!(
        store.canonical(conjugate, universe)?,
        store.conjugate(canonical)?,
        "{context}"
    );
    Ok(canonical)
}

/// Audits each game, and checks that equivalence is identity of canonical forms.
fn audit_all(store: &mut Store, games: &[Form], universe: Universe) -> Checked {
    let forms = games.iter().map(|&game| audit(store, game, universe));
    let forms = forms.collect::<Checked<Vec<Form>>>()?;
    for (i, j) in (0..games.len()).flat_map(|i| (0..i).map(move |j| (i, j))) {
        let is_equivalent = store.compare(games[i], games[j], universe)? == Comparison::Equivalent;
        assert_eq!(
            forms[i] == forms[j],
            is_equivalent,
            "{}",
            text(store, games[i])
        );
    }
    Ok(())
}

#[test]
fn canonical_forms_are_unique_on_day_two() -> Checked {
    let mut store = Store::new();
    for universe in UNIVERSES {
        let games = day_two(&mut store, universe);
        audit_all(&mut store, &games, universe)?;
    }
    Ok(())
}

#[test]
fn random_games_and_their_disguises_have_unique_canonical_forms() {
    fn property(tree: Tree, extras: Vec<Tree>) -> Checked {
        for universe in UNIVERSES {
            let (mut store, mut referee) = (Store::new(), Referee::default());
            let game = tree.member(&mut store, universe);
            let canonical = store.canonical(game, universe)?;
            let [left, right] = Player::BOTH.map(|player| store.options(game, player).unwrap());
            let mut games = vec![game];
            for extra in &extras {
                let extra = extra.member(&mut store, universe);
                assert!(referee.at_least_beside(&store, game, canonical, extra));
                assert!(referee.at_least_beside(&store, canonical, game, extra));
                // New options, of which the second can be reversed through the game itself.
                for option in [extra, store.form(&[extra], &[canonical])?] {
                    games.push(store.form(&[&left[..], &[option]].concat(), &right)?);
                }
            }
            for zero in parse_all(&mut store, ["*+*", "1-1", "{|0,-1}-{|0,-1}"]) {
                games.push(store.sum(game, zero)?);
            }
            games.retain(|&game| store.is_in(game, universe).unwrap());
            audit_all(&mut store, &games, universe)?;
        }
        Ok(())
    }
    check(300, property as fn(Tree, Vec<Tree>) -> Checked);
}

#[test]
fn options_that_reverse_through_ends_are_replaced() -> Checked {
    let mut store = Store::new();
    for (universe, game, expected) in [
        (Universe::Dicot, "{0,{*|0}|*}", "{*,0|*}"),
        (Universe::Dicot, "{*|*}", "0"),
        (Universe::DeadEnding, "{0,*|*}", "{-1,0|*}"),
        (Universe::DeadEnding, "{{0,*|*},{*|0,-1}|0}", "{-2,0|0}"),
        (Universe::All, "{0,*|*}", "{*,0|*}"),
    ] {
        let game = store.parse(game)?;
        let canonical = audit(&mut store, game, universe)?;
        assert_eq!(text(&store, canonical), expected);
    }
    Ok(())
}
