//! Guessing recurrences.

use ungar_enum::{BigInt, Error, Limits, Sequence, binomial, guess_recurrence};

use crate::check;

#[track_caller]
fn relation<T: Clone + Into<BigInt>>(first_n: usize, terms: &[T]) -> String {
    let text = guess_recurrence(first_n, terms).unwrap().to_string();
    let claim = text.strip_prefix("guess, not proved: ").unwrap();
    claim.split(" (checked").next().unwrap().to_owned()
}

fn is_refused<T: Clone + Into<BigInt>>(terms: &[T]) -> bool {
    matches!(guess_recurrence(0, terms), Err(Error::NoRecurrence { .. }))
}

#[test]
fn classical_sequences_get_their_recurrences() {
    let fibonacci = [1u64, 1, 2, 3, 5, 8, 13, 21];
    assert_eq!(relation(0, &fibonacci), "a(n) = a(n-1) + a(n-2) for n ≥ 2");
    assert_eq!(
        relation(1, &[1, -2, 6, -24, 120, -720, 5040]),
        "a(n) = -n a(n-1) for n ≥ 2"
    );
    assert_eq!(relation(0, &[0; 5]), "a(n) = 0 for n ≥ 0");

    let limits = &Limits::new();
    let term =
        |n, k| (binomial(n, k, limits).unwrap() * binomial(n + k, k, limits).unwrap()).pow(2);
    let apery = (0..30).map(|n| (0..=n).map(|k| BigInt::from(term(n, k))).sum());
    assert_eq!(
        relation(0, &apery.collect::<Vec<BigInt>>()),
        "n^3 a(n) = (34n^3 - 51n^2 + 27n - 5) a(n-1) - (n^3 - 3n^2 + 3n - 1) a(n-2) for n ≥ 2"
    );
}

#[test]
fn the_first_terms_may_be_exceptions_but_the_last_may_not() {
    let mut terms: Vec<u64> = (0..20).map(|n| 1 << n).collect();
    terms[1] = 77;
    assert_eq!(relation(0, &terms), "a(n) = 2 a(n-1) for n ≥ 3");
    terms[19] += 1;
    assert!(is_refused(&terms));
}

#[test]
fn big_coefficients_and_unlucky_primes_are_handled() {
    for ratio in [BigInt::from(i32::MAX), BigInt::from(10).pow(400) + 7] {
        let terms: Vec<BigInt> = (0..10).map(|n| ratio.pow(n) + 1).collect();
        let guess = guess_recurrence(0, &terms).unwrap();
        assert_eq!(guess.predict(12, &Limits::new()), Ok(ratio.pow(12) + 1));
    }
}

#[test]
fn sequences_without_evidence_are_refused() {
    let limits = &Limits::new();
    assert!(is_refused::<u64>(&[]));
    assert!(is_refused(&[1, 2, 4, 8]));
    assert!(is_refused(&[
        2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53
    ]));
    assert!(is_refused(&[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 5]));
    assert!(is_refused(
        &Sequence::Young.totals_through(120, limits).unwrap()
    ));
    assert!(is_refused(
        &Sequence::Tamari.terms_through(60, limits).unwrap()
    ));
}

#[test]
fn a_guess_from_counts_predicts_later_counts() {
    let limits = &Limits::new();
    let terms = Sequence::RootsA.terms_through(60, limits).unwrap();
    let guess = guess_recurrence(1, &terms[1..]).unwrap();
    assert_eq!(
        (guess.order(), guess.degree(), *guess.checked().end()),
        (8, 2, 60)
    );
    let exact = Sequence::RootsA.term(500, limits).unwrap();
    assert_eq!(guess.predict(500, limits), Ok(exact.into()));
    assert!(matches!(
        guess.predict(0, limits),
        Err(Error::Undetermined { n: 0, .. })
    ));
}

#[test]
fn a_prediction_that_breaks_down_says_where() {
    // a(n) = (12 − n)! has (13 − n)·a(n) = a(n − 1), which says nothing at n = 13.
    let terms: Vec<u64> = (0..10).map(|n| (1..=12 - n).product()).collect();
    let guess = guess_recurrence(0, &terms).unwrap();
    assert!(matches!(
        guess.predict(20, &Limits::new()),
        Err(Error::Undetermined { n: 13, .. })
    ));
    let halving = guess_recurrence(0, &[64, 32, 16, 8, 4, 2]).unwrap();
    assert!(matches!(
        halving.predict(9, &Limits::new()),
        Err(Error::NotInteger { n: 7, .. })
    ));
}

#[test]
fn random_recurrences_are_recovered() {
    fn property(rule: Vec<(u8, u8, u8)>, first_n: u8) -> bool {
        let (rule, first_n) = (&rule[..rule.len().min(3)], usize::from(first_n));
        let mut terms: Vec<BigInt> = rule.iter().map(|&(_, _, start)| start.into()).collect();
        while terms.len() < 60 {
            let n = first_n + terms.len();
            let earlier = rule.iter().zip(terms.iter().rev());
            let next = earlier.map(|(&(p, q, _), a)| a * (usize::from(p) * n + usize::from(q)));
            terms.push(next.sum());
        }
        let guess = guess_recurrence(first_n, &terms[..30]).unwrap();
        guess.predict(first_n + 59, &Limits::new()).ok() == terms.pop()
    }
    check(property as fn(_, _) -> _);
}
