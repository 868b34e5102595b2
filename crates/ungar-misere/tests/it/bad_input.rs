//! Slips, strangers, monsters and limits.

use std::time::Duration;

use ungar_misere::{
    Comparison, Error, Face, LimitError, Limits, PartizanKayles, PennyNim, Player, Sprigs, Store,
    Universe,
};

use crate::support::*;

#[test]
fn a_parse_error_says_where_and_why() {
    for (input, message) in [
        (
            "",
            "line 1, column 1: expected a game, found the end of the text",
        ),
        ("{0,|}", "line 1, column 4: expected a game, found `|`"),
        ("{0}", "line 1, column 3: expected `,` or `|`, found `}`"),
        (
            "{0|1|2}",
            "line 1, column 5: expected `,` or `}`, found `|`",
        ),
        (
            "{·|\n ∗ ↑}",
            "line 2, column 4: expected `,` or `}`, found `↑`",
        ),
        ("{.,0|}", "line 1, column 3: expected `|`, found `,`"),
        (
            "(1",
            "line 1, column 3: expected `)`, found the end of the text",
        ),
        (
            "1*",
            "line 1, column 2: expected an operator or the end of the text, found `*`",
        ),
        (
            "1/",
            "line 1, column 3: expected a denominator, found the end of the text",
        ),
        (
            "1/0",
            "line 1, column 1: 1/0 is not a fraction whose denominator is a power of two",
        ),
        ("a=a;a", "line 1, column 3: `a` is not defined"),
        ("a=1; a=2; a", "line 1, column 6: `a` is defined twice"),
        (
            "a=1",
            "line 1, column 4: expected `;`, found the end of the text",
        ),
        (
            "\u{1b}",
            "line 1, column 1: expected a game, found `\\u{1b}`",
        ),
        (
            "*4097",
            "line 1, column 1: a nimber is limited to 4096, and 4097 is more",
        ),
        (
            "99999999999999999999",
            "line 1, column 1: `99999999999999999999` is too large",
        ),
        (
            "-1000000000",
            "line 1, column 2: the size of a number is limited to 1000000, and 1000000000 is more",
        ),
    ] {
        assert_eq!(Store::new().parse(input).unwrap_err().to_string(), message);
    }
}

#[test]
fn no_text_makes_the_parser_panic() {
    fn property(codes: Vec<u8>) -> bool {
        let symbols: Vec<char> = "{{||}},,01*2/-+:()~.a=; é".chars().collect();
        let input: String = codes
            .iter()
            .map(|&i| symbols[usize::from(i) % symbols.len()])
            .collect();
        let mut store = Store::new().with_limits(Limits::new().with_memory(1 << 20));
        match store.parse(&input) {
            Ok(form) => store.parse(&text(&store, form)) == Ok(form),
            Err(Error::Parse { column, .. }) => column <= input.chars().count() + 1,
            Err(error) => matches!(error, Error::Limit(_)),
        }
    }
    check(20_000, property as fn(Vec<u8>) -> bool);
}

#[test]
fn a_bad_component_of_a_position_is_named() {
    let place = |error: &Error| match *error {
        Error::Parse { line, column, .. } => (line, column),
        _ => panic!("{error}"),
    };
    let error = "3, 4 -5".parse::<PartizanKayles>().unwrap_err();
    assert_eq!(place(&error), (1, 6));
    assert!(error.to_string().ends_with("found `-5`"));
    assert_eq!(place(&"H1 X2".parse::<PennyNim>().unwrap_err()), (1, 4));
    assert_eq!(place(&"T".parse::<PennyNim>().unwrap_err()), (1, 1));
    assert_eq!(place(&"GB\nGBG".parse::<Sprigs>().unwrap_err()), (2, 1));
    assert!(
        "B".repeat(10_000)
            .parse::<Sprigs>()
            .unwrap_err()
            .to_string()
            .len()
            < 200
    );
    assert!("alternating".parse::<Universe>().is_err());
}

#[test]
fn a_game_outside_the_universe_is_refused_with_the_follower_at_fault() -> Checked {
    let mut store = Store::new();
    let [game, one, live_end] = parse_all(&mut store, ["{*|{{|1}|0}}", "1", "{|1}"]);
    for (universe, culprit) in [(Universe::Dicot, one), (Universe::DeadEnding, live_end)] {
        for error in [
            store.canonical(game, universe).unwrap_err(),
            store.is_invertible(game, universe).unwrap_err(),
            store.invertibility_obstacle(game, universe).unwrap_err(),
        ] {
            assert!(
                error
                    .to_string()
                    .contains(&format!("follower {}", text(&store, culprit)))
            );
            assert!(
                matches!(error, Error::OutsideUniverse { follower, .. } if follower == culprit)
            );
        }
        assert_eq!(store.compare(game, game, universe)?, Comparison::Equivalent);
    }
    Ok(())
}

#[test]
fn forms_of_different_stores_do_not_mix() -> Checked {
    let (mut store, mut other) = (Store::new(), Store::new());
    let (own, stranger) = (store.parse("*")?, other.parse("*")?);
    let foreign_closure = other.closure(&[stranger])?;
    assert_ne!(own, stranger);
    let universe = Universe::Dicot;
    for error in [
        store.display(stranger).err(),
        store.outcome(stranger).err(),
        store.followers(stranger).err(),
        store.form(&[own], &[stranger]).err(),
        store.sum(own, stranger).err(),
        store.ordinal_sum(stranger, own).err(),
        store.outcome_of_sum(&[own, stranger]).err(),
        store.compare(own, stranger, universe).err(),
        store.distinguishing_game(stranger, own, universe).err(),
        store.canonical(stranger, universe).err(),
        store.test_equivalent(own, own, &foreign_closure, 1).err(),
        store.quotient(&foreign_closure, 9).err(),
        store.import(&other, own).err(),
    ] {
        assert_eq!(error, Some(Error::ForeignForm));
    }
    Ok(())
}

#[test]
fn sizes_past_the_stated_limits_are_refused() {
    let mut store = Store::new();
    for error in [
        store.integer(1_000_000_000).err(),
        store.integer(i64::MIN).err(),
        store.nimber(u64::MAX).err(),
        store.perfect_murder(u64::MAX).err(),
        store.classes(3, Universe::All).err(),
        store.classes(3, Universe::DeadEnding).err(),
        store.classes(u32::MAX, Universe::Dicot).err(),
        store.impartial_classes(5, Universe::Dicot).err(),
        store.dead_end_classes(6).err(),
        PartizanKayles::new([u64::MAX]).form(&mut store).err(),
        PennyNim::new([(Face::Tails, u64::MAX)])
            .form(&mut store)
            .err(),
        Sprigs::new([vec![Player::Left; 1025]])
            .form(&mut store)
            .err(),
    ] {
        assert!(matches!(error, Some(Error::TooLarge { .. })), "{error:?}");
    }
    let error = store.parse("100000-100000").unwrap_err();
    assert!(matches!(error, Error::Limit(LimitError::Memory { .. })));
}

#[test]
fn a_million_braces_are_read_and_printed() -> Checked {
    let mut store = Store::new();
    let error = store.parse(&"{".repeat(1_000_000)).unwrap_err();
    assert!(matches!(
        error,
        Error::Parse {
            column: 1_000_001,
            ..
        }
    ));
    let input = format!("{}*{}", "{".repeat(1_000_000), "|0}".repeat(1_000_000));
    let form = store.parse(&input)?;
    assert_eq!(store.rank(form)?, 1_000_001);
    assert!(text(&store, form) == input);
    Ok(())
}

#[test]
fn no_operation_recurses_on_a_deep_form() -> Checked {
    let depth = 50_000;
    let mut store = Store::new();
    let nested = |core| format!("{}{core}{}", "{(--".repeat(depth), ")|0}".repeat(depth));
    let (g, h) = (store.parse(&nested("*2"))?, store.parse(&nested("{0|*}"))?);
    let (star, integer) = (store.nimber(1)?, store.integer(depth as i64)?);
    let sum = store.sum(g, star)?;
    assert_eq!(store.outcome_of_sum(&[g, star])?, store.outcome(sum)?);
    let stacked = store.ordinal_sum(star, integer)?;
    assert_eq!(store.known_inverses(stacked)?.len(), 1);
    let adjoint = store.adjoint(g)?;
    assert_eq!(store.rank(adjoint)?, store.rank(g)? + 1);
    for universe in UNIVERSES {
        let canonical = store.canonical(g, universe)?;
        assert_eq!(
            store.compare(g, canonical, universe)?,
            Comparison::Equivalent
        );
        let is_equivalent = store.canonical(h, universe)? == canonical;
        assert_eq!(
            store.distinguishing_game(g, h, universe)?.is_none(),
            is_equivalent
        );
    }
    assert!(store.is_invertible(integer, Universe::DeadEnding)?);
    Ok(())
}

#[test]
fn a_heavily_shared_form_prints_briefly() -> Checked {
    let mut store = Store::new();
    let mut form = store.parse("{1|*}")?;
    for _ in 0..1000 {
        form = store.form(&[form], &[form])?;
    }
    let printed = text(&store, form);
    assert!(printed.starts_with("g1={1|*}; g2={g1|g1}; ") && printed.len() < 20_000);
    assert_eq!(store.parse(&printed)?, form);
    Ok(())
}

#[test]
fn rules_that_loop_or_never_end_are_refused() {
    let mut store = Store::new().with_limits(Limits::new().with_memory(1 << 20));
    let error = store.unfold(0, |n, _| Some((n + 1) % 3)).unwrap_err();
    assert!(matches!(error, Error::Cycle { position, .. } if position == "0"));
    assert!(matches!(
        store.unfold(0_u64, |n, _| Some(n + 1)),
        Err(Error::Limit(_))
    ));
    assert!(matches!(
        store.unfold(0_u64, |_, _| 1..),
        Err(Error::Limit(_))
    ));
}

#[test]
fn a_store_that_reached_a_limit_can_go_on() -> Checked {
    let mut store = Store::new();
    let [g, h, one] = parse_all(&mut store, ["*6+*5+{1|0}", "*7+{0|*}+-2", "1"]);
    let closure = store.closure(&[g, one])?;
    store = store.with_limits(Limits::new().with_timeout(Duration::ZERO));
    for error in [
        store.sum(g, h).err(),
        store.canonical(g, Universe::DeadEnding).err(),
        store.outcome_of_sum(&[g, h]).err(),
        store.classes(3, Universe::Dicot).err(),
        store.test_equivalent(g, g, &closure, usize::MAX).err(),
        store.quotient(&closure, usize::MAX).err(),
    ] {
        assert!(
            matches!(error, Some(Error::Limit(LimitError::Timeout { .. }))),
            "{error:?}"
        );
    }
    store = store.with_limits(Limits::new().with_memory(200_000));
    assert!(matches!(
        store.sum(g, h),
        Err(Error::Limit(LimitError::Memory { .. }))
    ));
    store = store.with_limits(Limits::new());
    let resumed = store.sum(g, h)?;
    store.clear_caches();
    assert_eq!(store.sum(g, h)?, resumed);
    Ok(())
}
