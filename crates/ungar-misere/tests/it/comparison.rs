//! Theorem 3.1 against play.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use ungar_misere::{Comparison, Form, Limits, Player, Store, Universe};

use crate::support::*;

/// Checks a "no" by playing out its witness, and a "yes" against each of the `tests`.
fn audit(
    store: &mut Store,
    referee: &mut Referee,
    (g, h): (Form, Form),
    universe: Universe,
    tests: &[Form],
) -> Checked {
    let witness = store.counterexample(g, h, universe)?;
    assert_eq!(witness.is_none(), store.at_least(g, h, universe)?);
    let is_sound = match witness {
        Some(x) => store.is_in(x, universe)? && !referee.at_least_beside(store, g, h, x),
        None => tests
            .iter()
            .all(|&x| referee.at_least_beside(store, g, h, x)),
    };
    assert!(
        is_sound,
        "{} ≥ {} modulo {universe}",
        text(store, g),
        text(store, h)
    );
    Ok(())
}

#[test]
fn every_verdict_on_day_two_survives_play() -> Checked {
    for universe in UNIVERSES {
        let (mut store, mut referee) = (Store::new(), Referee::default());
        let forms = day_two(&mut store, Universe::All);
        let tests = day_two(&mut store, universe);
        let mut rows = Vec::new();
        for &g in &forms {
            rows.push(
                tests
                    .iter()
                    .map(|&x| referee.outcome(&store, g, x))
                    .collect::<Vec<_>>(),
            );
        }
        for (&g, above) in forms.iter().zip(&rows) {
            for (&h, below) in forms.iter().zip(&rows) {
                audit(&mut store, &mut referee, (g, h), universe, &[])?;
                if store.at_least(g, h, universe)? {
                    assert!(above.iter().zip(below).all(|(a, b)| a >= b));
                }
            }
        }
    }
    Ok(())
}

#[test]
fn every_verdict_on_random_games_survives_play() {
    fn property(a: Tree, b: Tree, others: Vec<Tree>) -> Checked {
        for universe in UNIVERSES {
            let (mut store, mut referee) = (Store::new(), Referee::default());
            let mut tests: Vec<Form> = others
                .iter()
                .map(|x| x.member(&mut store, universe))
                .collect();
            let (g, h) = (
                a.member(&mut store, universe),
                b.member(&mut store, universe),
            );
            let outsider = b.form(&mut store);
            // Random games are seldom comparable, so near relations of G are tried too.
            let [left, right] = Player::BOTH.map(|player| store.options(g, player).unwrap());
            let richer = store.form(&[&left[..], &[h]].concat(), &right)?;
            let padding = store.parse("*+*+1-1")?;
            let padded = store.sum(g, padding)?;
            // The witnesses of other pairs are the most searching tests.
            for other in [h, outsider, richer, padded] {
                tests.extend(store.counterexample(g, other, universe)?);
                tests.extend(store.counterexample(other, g, universe)?);
            }
            for other in [h, outsider, richer, padded] {
                audit(&mut store, &mut referee, (g, other), universe, &tests)?;
                audit(&mut store, &mut referee, (other, g), universe, &tests)?;
                let is_equivalent = store.compare(g, other, universe)? == Comparison::Equivalent;
                match store.distinguishing_game(g, other, universe)? {
                    None => assert!(is_equivalent),
                    Some(x) => {
                        assert!(store.is_in(x, universe)?);
                        assert_ne!(
                            referee.outcome(&store, g, x),
                            referee.outcome(&store, other, x)
                        );
                    }
                }
            }
        }
        Ok(())
    }
    check(150, property as fn(Tree, Tree, Vec<Tree>) -> Checked);
}

#[test]
fn strong_outcomes_agree_with_play_against_dead_ends() {
    fn property(trees: Vec<Tree>) -> Checked {
        let (mut store, mut referee) = (Store::new(), Referee::default());
        let mut left_ends = store.dead_end_classes(4)?;
        left_ends.push(store.perfect_murder(7)?);
        let right_ends = left_ends
            .iter()
            .map(|&end| store.conjugate(end).unwrap())
            .collect();
        let ends: [Vec<Form>; 2] = [left_ends, right_ends];
        for tree in trees {
            for game in [
                tree.form(&mut store),
                tree.member(&mut store, Universe::DeadEnding),
            ] {
                let played = outcome_from(|player| {
                    ends[player as usize]
                        .iter()
                        .all(|&end| referee.wins(&store, game, end, player))
                });
                assert_eq!(store.strong_outcome(game, Universe::DeadEnding)?, played);
            }
        }
        Ok(())
    }
    check(80, property as fn(Vec<Tree>) -> Checked);
}

#[test]
fn perfect_murders_descend() -> Checked {
    let mut store = Store::new();
    assert_eq!(store.perfect_murder(2)?, store.parse("{|0,-1}")?);
    for rank in 0..8 {
        let (shorter, longer) = (store.perfect_murder(rank)?, store.perfect_murder(rank + 1)?);
        let expected = if rank == 0 {
            Comparison::Incomparable
        } else {
            Comparison::Greater
        };
        assert_eq!(
            store.compare(shorter, longer, Universe::DeadEnding)?,
            expected
        );
    }
    Ok(())
}

#[test]
fn hand_tying_needs_an_option_to_begin_with() -> Checked {
    let mut store = Store::new();
    let extra = store.parse("{*|1}")?;
    for game in day_two(&mut store, Universe::All) {
        let [left, right] = Player::BOTH.map(|player| store.options(game, player).unwrap());
        let richer = store.form(&[&left[..], &[extra]].concat(), &right)?;
        // The failure for a Left end is Lemma 5.1.
        assert_eq!(
            store.at_least(richer, game, Universe::All)?,
            !left.is_empty()
        );
    }
    Ok(())
}

#[test]
fn equivalence_survives_only_summands_from_the_universe() -> Checked {
    let mut store = Store::new();
    let [stars, zero, one] = parse_all(&mut store, ["*+*", "0", "1"]);
    assert_eq!(
        store.compare(stars, zero, Universe::Dicot)?,
        Comparison::Equivalent
    );
    assert_ne!(store.outcome_of_sum(&[stars, one])?, store.outcome(one)?);
    Ok(())
}

/// Counts the steps that the store reports, so this does not depend on the machine.
#[test]
fn the_steps_of_a_comparison_are_within_the_stated_cost() -> Checked {
    for (height, reach) in [(100, 3), (400, 3), (20, 20), (80, 80)] {
        let steps = Arc::new(AtomicU64::new(0));
        let counter = Arc::clone(&steps);
        let watch =
            Limits::new().with_progress(move |p| counter.store(p.done(), Ordering::Relaxed));
        let mut store = Store::new().with_limits(watch);
        // Two equivalent towers that share almost nothing, so the test cannot stop early.
        let [g, h] = parse_all(&mut store, ["0", "*+*"]).map(|base| {
            let mut floors = vec![base];
            for floor in 1..=height {
                let below = &floors[floor - reach.min(floor)..];
                floors.push(store.form(below, below).unwrap());
            }
            floors[height]
        });
        assert_eq!(
            store.compare(g, h, Universe::Dicot)?,
            Comparison::Equivalent
        );
        let (followers, size) = (height + 3, (height + 3) * (2 * reach + 1));
        // A step or two for each option of each pair, in each of two directions.
        let (steps, cost) = (steps.load(Ordering::Relaxed) as usize, 2 * followers * size);
        assert!(
            (cost / 10..2 * cost).contains(&steps),
            "{steps} steps for a cost of {cost}"
        );
    }
    Ok(())
}
