//! Quotients of heap games, their presentations and their moves.

use ungar_misere::{Error, Evidence, Inverses, Limits, Monomial, Outcome, Player, Quotient, Store};
use ungar_rulesets::{Heaps, Octal, Ruleset, Solver};

use crate::support::Checked;

pub fn quotient(code: &str, largest: u64) -> Checked<Quotient<u64>> {
    let game: Octal = code.parse().unwrap();
    Quotient::of_heaps(largest, |heap| game.heap_options(heap), 700, &Limits::new())
}

/// Returns the sums of heaps up to `largest` that have at most so many `tokens`.
fn sums(largest: u64, tokens: u64) -> Vec<Vec<u64>> {
    let mut sums = vec![Vec::new()];
    for heap in 1..=largest {
        let mut next = 0;
        while let Some(sum) = sums.get(next) {
            if sum.iter().sum::<u64>() + heap <= tokens {
                sums.push([&sum[..], &[heap]].concat());
            }
            next += 1;
        }
    }
    sums
}

fn agrees_with_search(code: &str, largest: u64, tokens: u64) -> Checked {
    let (game, quotient) = (code.parse::<Octal>().unwrap(), quotient(code, largest)?);
    let mut search = Solver::new(&game).without_shortcuts();
    let mut is_p =
        |heaps: &Heaps| search.misere(heaps).unwrap().value() == ungar_rulesets::Outcome::P;
    for sum in sums(largest, tokens) {
        let heaps = Heaps::from(&sum[..]);
        let outcome = quotient.outcome(quotient.class_of(&sum)?);
        assert_eq!(outcome == Some(Outcome::P), is_p(&heaps), "{code}: {heaps}");
        match quotient
            .winning_move(&sum, Player::Right)?
            .map(Heaps::from_iter)
        {
            Some(after) => assert!(is_p(&after) && game.options(&heaps).contains(&after)),
            None => assert!(is_p(&heaps) || game.options(&heaps).is_empty()),
        }
    }
    Ok(())
}

/// These are the orders attributed to Plambeck and Siegel. The first three were also found by playing
/// sums out.
#[test]
fn the_classical_orders() -> Checked {
    for (code, order) in [("0.75", 8), ("0.34", 12), ("0.123", 20), ("0.77", 40)] {
        let quotient = quotient(code, 40)?;
        assert_eq!(
            (quotient.order(), quotient.inverses()),
            (order, &Inverses::Conjugate)
        );
        assert!(!quotient.is_dense());
    }
    Ok(())
}

/// The last generator of the Kayles quotient is the heap of 27.
#[test]
fn the_classics_agree_with_search() -> Checked {
    agrees_with_search("0.77", 32, 32)?;
    ["0.75", "0.34", "0.123", "0.07"]
        .into_iter()
        .try_for_each(|code| agrees_with_search(code, 24, 26))
}

#[test]
fn every_short_code_agrees_with_search() -> Checked {
    let mut unfinished = 0;
    for code in (0..128).map(|digits| format!("{}.{:02o}", digits / 64 * 4, digits % 64)) {
        match agrees_with_search(&code, 7, 16) {
            Err(Error::QuotientNotFound { heap, .. }) => {
                unfinished += 1;
                agrees_with_search(&code, heap - 1, 16)?;
            }
            result => result?,
        }
    }
    assert!(unfinished < 10, "{unfinished}");
    Ok(())
}

/// The heap 7 of this game has order 4, so its inverse is not itself.
#[test]
fn an_impartial_inverse_need_not_be_the_conjugate() -> Checked {
    let options: [&[u64]; 8] = [
        &[],
        &[0],
        &[0, 1],
        &[2],
        &[2, 3],
        &[0, 3],
        &[2, 3, 4, 5],
        &[1, 2, 3, 5, 6],
    ];
    let of_heap = |heap: u64| options[heap as usize].iter().map(|&left| vec![left]);
    let quotient = Quotient::of_heaps(7, of_heap, 200, &Limits::new())?;
    assert_eq!(
        quotient.inverses(),
        &Inverses::NotConjugate {
            game: 7,
            inverse: vec![7; 3]
        }
    );
    assert_eq!(
        quotient.inverse(quotient.class_of(&[7])?),
        Some(quotient.class_of(&[7; 3])?)
    );

    let mut store = Store::new();
    let forms =
        (0..8).map(|heap| store.unfold(heap, |&heap, _| options[heap as usize].iter().copied()));
    let forms = forms.collect::<Checked<Vec<_>>>()?;
    let (closure, twice) = (store.closure(&forms)?, store.sum(forms[7], forms[7])?);
    let (zero, four_times) = (store.zero(), store.sum(twice, twice)?);
    assert!(matches!(
        store.test_equivalent(twice, zero, &closure, 4)?,
        Evidence::Refuted { .. }
    ));
    assert_eq!(
        store.test_equivalent(four_times, zero, &closure, 2)?,
        Evidence::NotRefuted { up_to: 2 }
    );
    let of_forms = store.quotient(&closure, 200)?.unwrap();
    assert!(
        matches!(of_forms.inverses(), Inverses::NotConjugate { game, .. } if *game == forms[7])
    );

    let end = store.parse("{-1|}")?;
    let partizan = store.quotient(&store.closure(&[end])?, 10)?.unwrap();
    assert_eq!(partizan.inverses(), &Inverses::Undecided { game: end });
    Ok(())
}

#[test]
fn classes_are_distinct_and_the_presentation_gives_them() -> Checked {
    for code in ["0.75", "0.34", "0.123", "0.77", "0.15", "0.0"] {
        let quotient = quotient(code, 30)?;
        let presentation = quotient.presentation(&Limits::new())?;
        let classes = 0..quotient.order();
        let rewritten = |mut exponents: Vec<usize>| loop {
            let divides = |[left, _]: &&[Monomial; 2]| {
                left.exponents().iter().zip(&exponents).all(|(a, b)| a <= b)
            };
            let Some([left, right]) = presentation.relations().iter().find(divides) else {
                return exponents;
            };
            for (place, exponent) in exponents.iter_mut().enumerate() {
                *exponent = *exponent + right.exponents()[place] - left.exponents()[place];
            }
        };
        let exponents = |class| presentation.monomial(class).unwrap().exponents();
        for a in classes.clone() {
            let powers = presentation.generators().iter().zip(exponents(a));
            let heaps: Vec<u64> = powers
                .flat_map(|(&heap, &count)| vec![heap; count])
                .collect();
            assert_eq!(quotient.class_of(&heaps)?, a);
            let is_listed = presentation
                .p_portion()
                .contains(presentation.monomial(a).unwrap());
            assert_eq!(is_listed, quotient.outcome(a) == Some(Outcome::P));
            for b in classes.clone() {
                let product = exponents(a)
                    .iter()
                    .zip(exponents(b))
                    .map(|(a, b)| a + b)
                    .collect();
                assert_eq!(rewritten(product), exponents(quotient.sum(a, b).unwrap()));
                assert_eq!(quotient.at_least(a, b), Some(a == b));
            }
        }
    }
    Ok(())
}

#[test]
fn moves_in_a_partizan_closure_win() -> Checked {
    let mut store = Store::new();
    let game = store.parse("{*|0}")?;
    let quotient = store.quotient(&store.closure(&[game])?, 100)?.unwrap();
    for class in 0..quotient.order() {
        let sum = [quotient.representative(class).unwrap(), vec![game]].concat();
        for player in Player::BOTH {
            let after = quotient.winning_move(&sum, player)?;
            assert_eq!(
                after.is_some(),
                store.outcome_of_sum(&sum)?.wins_starting(player)
            );
            if let Some(after) = after {
                assert!(
                    !store
                        .outcome_of_sum(&after)?
                        .wins_starting(player.opponent())
                );
            }
        }
    }
    Ok(())
}

#[test]
fn a_search_that_cannot_finish_claims_only_what_it_proved() -> Checked {
    let (limits, wild) = (Limits::new(), "0.54".parse::<Octal>().unwrap());
    let error = Quotient::of_heaps(40, |heap| wild.heap_options(heap), 200, &limits).unwrap_err();
    let Error::QuotientNotFound {
        heap, order_before, ..
    } = error
    else {
        panic!("{error}");
    };
    assert_eq!(quotient("0.54", heap - 1)?.order(), order_before);

    let nim = |heap| (0..heap).map(|left| vec![left]);
    let error = Quotient::of_heaps(100, nim, 10, &limits).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the quotient has more than 10 classes: heaps up to 8 already give 18"
    );
    assert!(matches!(
        Quotient::of_heaps(u64::MAX, nim, 10, &limits),
        Err(Error::Limit(_))
    ));
    let endless = Quotient::of_heaps(3, |heap| [vec![heap]], 10, &limits);
    assert!(matches!(
        endless,
        Err(Error::HeapNotSmaller { heap: 0, .. })
    ));
    assert!(matches!(
        quotient("0.77", 5)?.class_of(&[0, 6]),
        Err(Error::OutsideClosure { index: 1, .. })
    ));
    Ok(())
}
