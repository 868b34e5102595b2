//! Bounded tests, finite quotients and the alternating universe.

use ungar_misere::{Closure, Error, Evidence, Form, Outcome, Player, Quotient, Store, Universe};

use crate::support::*;

fn agree(store: &mut Store, g: Form, h: Form, closure: &Closure, size: usize) -> bool {
    matches!(
        store.test_equivalent(g, h, closure, size).unwrap(),
        Evidence::NotRefuted { .. }
    )
}

/// Returns the sums of at most `size` generators.
fn sums(generators: &[Form], size: usize) -> Vec<Vec<Form>> {
    let Some((&first, rest)) = generators.split_first() else {
        return vec![Vec::new()];
    };
    let with_copies = |copies| {
        sums(rest, size - copies)
            .into_iter()
            .map(move |sum| [vec![first; copies], sum].concat())
    };
    (0..=size).flat_map(with_copies).collect()
}

/// Checks the table against play, and that no two of its classes are equivalent.
fn audit(store: &mut Store, closure: &Closure, quotient: &Quotient) -> Checked {
    for sum in sums(closure.generators(), 7) {
        assert_eq!(
            quotient.outcome(quotient.class_of(&sum)?),
            Some(store.outcome_of_sum(&sum)?)
        );
    }
    let members: Vec<_> = (0..)
        .map_while(|class| quotient.representative(class))
        .collect();
    assert_eq!(members.len(), quotient.order());
    assert!(members.is_sorted_by_key(Vec::len));
    for (first, g) in members.iter().enumerate() {
        assert_eq!(quotient.class_of(g)?, first);
        for (second, h) in members.iter().enumerate() {
            assert_eq!(
                quotient.sum(first, second),
                Some(quotient.class_of(&[&g[..], h].concat())?)
            );
            let both_ways = [
                quotient.at_least(first, second),
                quotient.at_least(second, first),
            ];
            assert_eq!(both_ways == [Some(true); 2], first == second);
        }
    }
    Ok(())
}

#[test]
fn bounded_agreement_proves_nothing() -> Checked {
    let mut store = Store::new();
    let units = parse_all(&mut store, ["1", "-1"]);
    let closure = store.closure(&units)?;
    for n in 0..7 {
        let (g, h) = (store.integer(n as i64 + 1)?, store.integer(n as i64 + 2)?);
        assert_eq!(
            store.test_equivalent(g, h, &closure, n)?,
            Evidence::NotRefuted { up_to: n }
        );
        let summands = vec![units[1]; n + 1];
        assert_eq!(
            store.test_equivalent(g, h, &closure, n + 1)?,
            Evidence::Refuted { summands }
        );
    }
    assert!(store.quotient(&closure, 60)?.is_none());
    Ok(())
}

#[test]
fn the_known_quotients_are_proved() -> Checked {
    let known = [
        ("0", 1),
        ("*", 2),
        ("1", 2),
        ("*2", 6),
        ("*3", 6),
        ("*4", 10),
        ("{0,*|*}", 5),
        ("{*|0}", 9),
    ];
    for (game, order) in known {
        let mut store = Store::new();
        let game = store.parse(game)?;
        let closure = store.closure(&[game])?;
        let quotient = store.quotient(&closure, order)?.unwrap();
        assert_eq!(quotient.order(), order);
        audit(&mut store, &closure, &quotient)?;
        assert!(store.quotient(&closure, order - 1)?.is_none());
    }
    Ok(())
}

#[test]
fn every_small_quotient_of_day_two_agrees_with_play() -> Checked {
    let mut store = Store::new();
    let mut proved = 0;
    for game in day_two(&mut store, Universe::All) {
        let closure = store.closure(&[game])?;
        if let Some(quotient) = store.quotient(&closure, 12)? {
            audit(&mut store, &closure, &quotient)?;
            proved += 1;
        }
    }
    assert!(proved > 10, "only {proved} quotients were audited");
    Ok(())
}

#[test]
fn a_quotient_refuses_what_is_not_its_own() -> Checked {
    let mut store = Store::new();
    let [zero, star, one] = parse_all(&mut store, ["0", "*", "1"]);
    let quotient = store.quotient(&store.closure(&[star])?, 2)?.unwrap();
    assert_eq!(quotient.class_of(&[zero, star])?, 1);
    assert!(matches!(
        quotient.class_of(&[star, one]),
        Err(Error::OutsideClosure { index: 1, .. })
    ));
    assert_eq!(
        (quotient.outcome(2), quotient.sum(2, 0), quotient.sum(0, 2)),
        (None, None, None)
    );
    assert_eq!(
        (quotient.at_least(0, 2), quotient.representative(2)),
        (None, None)
    );
    Ok(())
}

const ENDS: [&str; 7] = [
    "0",
    "1",
    "{0,-1|}",
    "{{|0,1}|}",
    "-1",
    "{|0,1}",
    "{|{0,-1|}}",
];

#[test]
fn the_alternating_generators_fall_into_29_groups() -> Checked {
    let mut store = Store::new();
    let closure = store.alternating_closure()?;
    let mut groups = vec![store.zero()];
    for &game in closure.generators() {
        assert!(store.is_alternating(game)?);
        if !groups
            .iter()
            .any(|&other| agree(&mut store, game, other, &closure, 2))
        {
            groups.push(game);
        }
    }
    assert_eq!((closure.generators().len(), groups.len()), (35, 29));
    Ok(())
}

#[test]
fn alternating_ends_behave_as_seven_ordered_ends() -> Checked {
    let mut store = Store::new();
    let closure = store.alternating_closure()?;
    let ends = parse_all(&mut store, ENDS);
    let [zero, a, b, c, ..] = ends;
    for (g, h) in [zero, a, b, c]
        .into_iter()
        .flat_map(|g| [zero, a, b, c].map(|h| (g, h)))
    {
        let is_unrefuted =
            store.test_at_least(g, h, &closure, 2)? == Evidence::NotRefuted { up_to: 2 };
        assert_eq!(is_unrefuted, g == h || g == b || h == c);
    }
    let left_ends: Vec<Form> = ends
        .into_iter()
        .filter(|&end| store.is_end(end, Player::Left).unwrap())
        .collect();
    for options in subsets(&left_ends) {
        let end = store.form(&options, &[])?;
        let outcomes = |game| (store.outcome(game), store.normal_outcome(game));
        let model = ends
            .into_iter()
            .find(|&model| outcomes(model) == outcomes(end))
            .unwrap();
        assert!(
            agree(&mut store, end, model, &closure, 2),
            "{}",
            text(&store, end)
        );
    }
    let weight =
        |end: &Form| [0, 1, 0, 1, -1, 0, -1][ends.iter().position(|other| other == end).unwrap()];
    for sum in sums(&ends[1..], 5) {
        let balance: i32 = sum.iter().map(weight).sum();
        let expected = [Outcome::L, Outcome::N, Outcome::R][(balance.signum() + 1) as usize];
        assert_eq!(store.outcome_of_sum(&sum)?, expected);
    }
    Ok(())
}
