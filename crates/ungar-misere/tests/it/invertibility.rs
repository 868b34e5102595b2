//! The exact test against the published criteria.

use ungar_misere::{Comparison, Evidence, Form, KnownInverse, Outcome, Store, Universe};

use crate::support::*;

fn cancels_its_conjugate(store: &mut Store, game: Form, universe: Universe) -> Checked<bool> {
    let conjugate = store.conjugate(game)?;
    let difference = store.sum(game, conjugate)?;
    Ok(store.compare(difference, store.zero(), universe)? == Comparison::Equivalent)
}

fn audit(store: &mut Store, game: Form, universe: Universe) -> Checked<bool> {
    let is_invertible = store.is_invertible(game, universe)?;
    assert_eq!(cancels_its_conjugate(store, game, universe)?, is_invertible);
    assert!(is_invertible || store.invertibility_obstacle(game, universe)?.is_some());
    let canonical = store.canonical(game, universe)?;
    assert_eq!(
        store.invertibility_obstacle(canonical, universe)?.is_none(),
        is_invertible
    );

    let mut meets_criterion = true;
    for follower in store.followers(canonical)? {
        let conjugate = store.conjugate(follower)?;
        meets_criterion &= match universe {
            Universe::Dicot => store.outcome_of_sum(&[follower, conjugate])? != Outcome::P,
            Universe::DeadEnding => store.outcome(follower)? != Outcome::P,
            _ => follower == store.zero(),
        };
    }
    assert_eq!(meets_criterion, is_invertible);
    for row in store.known_inverses(game)? {
        assert!(is_invertible || row.universe() != Some(universe));
    }
    Ok(is_invertible)
}

#[test]
fn the_invertible_classes_are_counted() -> Checked {
    let mut store = Store::new();
    for (universe, day, expected) in [
        (Universe::All, 2, 1),
        (Universe::DeadEnding, 2, 46),
        (Universe::Dicot, 2, 8),
        (Universe::Dicot, 3, 489),
    ] {
        let mut count = 0;
        for game in store.classes(day, universe)? {
            count += usize::from(audit(&mut store, game, universe)?);
        }
        assert_eq!(count, expected, "{universe}");
    }
    Ok(())
}

#[test]
fn theorems_4_1_and_4_2_agree_with_the_exact_test() {
    fn property(tree: Tree) -> Checked {
        for universe in UNIVERSES {
            let mut store = Store::new();
            let game = tree.member(&mut store, universe);
            audit(&mut store, game, universe)?;
        }
        Ok(())
    }
    check(300, property as fn(Tree) -> Checked);
}

#[test]
fn the_only_inverse_of_a_dicot_is_its_conjugate() -> Checked {
    let mut store = Store::new();
    let dicots = store.classes(2, Universe::Dicot)?;
    for (&g, &h) in dicots
        .iter()
        .flat_map(|g| dicots.iter().map(move |h| (g, h)))
    {
        let sum = store.sum(g, h)?;
        let cancels = store.canonical(sum, Universe::Dicot)? == store.zero();
        assert_eq!(
            cancels,
            store.conjugate(g)? == h && store.is_invertible(g, Universe::Dicot)?
        );
    }
    Ok(())
}

#[test]
fn the_rows_of_table_1_for_dicots_and_dead_ends_hold() -> Checked {
    let mut store = Store::new();
    for eighths in -24..=24 {
        let game = store.parse(&format!("*:{eighths}/8"))?;
        let rows = store.known_inverses(game)?;
        assert!(rows.contains(&KnownInverse::StarColonNumber));
        assert_eq!(rows.contains(&KnownInverse::Star), eighths == 0);
        assert!(cancels_its_conjugate(&mut store, game, Universe::Dicot)?);
    }
    for other in parse_all(&mut store, ["0", "1", "*2", "{0|*}", "*:{0|2}", "*2:1"]) {
        assert!(
            !store
                .known_inverses(other)?
                .contains(&KnownInverse::StarColonNumber)
        );
    }
    for end in store.dead_end_classes(4)? {
        assert!(store.known_inverses(end)?.contains(&KnownInverse::DeadEnd));
        assert!(cancels_its_conjugate(
            &mut store,
            end,
            Universe::DeadEnding
        )?);
    }
    Ok(())
}

#[test]
fn the_rows_of_table_1_for_alternating_games_survive_a_bounded_test() -> Checked {
    let mut store = Store::new();
    let closure = store.alternating_closure()?;
    for &game in closure.generators() {
        let conjugate = store.conjugate(game)?;
        let difference = store.sum(game, conjugate)?;
        let evidence = store.test_equivalent(difference, store.zero(), &closure, 2)?;
        let is_unrefuted = evidence == Evidence::NotRefuted { up_to: 2 };
        let rows = store.known_inverses(game)?;
        assert_eq!(rows.contains(&KnownInverse::AlternatingNotP), is_unrefuted);
        assert!(is_unrefuted || !rows.contains(&KnownInverse::AlternatingEnd));
    }
    let end = store.parse("{|1}")?;
    let rows = [KnownInverse::AlternatingEnd, KnownInverse::AlternatingNotP];
    assert_eq!(store.known_inverses(end)?, rows);
    Ok(())
}
