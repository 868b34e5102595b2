//! Guessing algebraic equations.

use ungar_enum::guess::{AnyGuess, guess_any, guess_equation};
use ungar_enum::{BigInt, Equation, Error, Limits, Sequence};

use crate::check;

const PRIMES: [u8; 20] = [
    2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71,
];
const MOTZKIN: &str = "y = 1 + zy + z^2 y^2";

fn terms_of(equation: &str, count: usize) -> Vec<BigInt> {
    let series = equation
        .parse::<Equation>()
        .unwrap()
        .solve(1, count, &Limits::new());
    series.unwrap().to_integers().unwrap()
}

fn tamari(count: usize) -> Vec<BigInt> {
    let terms = Sequence::Tamari
        .terms_through(count - 1, &Limits::new())
        .unwrap();
    terms.into_iter().map(Into::into).collect()
}

#[test]
fn the_tamari_and_motzkin_equations_come_from_few_terms() {
    let limits = &Limits::new();
    let guess = guess_equation(0, &tamari(26), limits).unwrap();
    let negated = format!("0 = {}", guess.equation()).replace(" = 0", "");
    assert_eq!(negated.parse().ok(), Sequence::Tamari.equation());
    assert_eq!((guess.spare_equations(), guess.checked()), (12, 0..=25));
    assert_eq!(guess.terms_through(1500, limits), Ok(tamari(1501)));
    assert_eq!(
        guess.equation().recurrence(1, limits).ok().as_ref(),
        Sequence::Tamari.recurrence()
    );

    // From n = 1 it is the equation of Theorem 1.10, as printed.
    let printed = "z + (-1 + 3z + z^2) y + (-2 + 2z + 3z^2) y^2 + 3z^2 y^3 + z^2 y^4";
    let guess = guess_equation(1, &tamari(20)[1..], limits).unwrap();
    assert_eq!(guess.equation(), &printed.parse().unwrap());

    let guess = guess_equation(0, &terms_of(MOTZKIN, 18), limits).unwrap();
    assert_eq!(guess.equation(), &"1 + zy + z^2 y^2 = y".parse().unwrap());
}

#[test]
fn primes_and_altered_sequences_give_no_guess() {
    let limits = &Limits::new();
    assert!(matches!(
        guess_equation(0, &PRIMES, limits),
        Err(Error::NoEquation { terms: 20, .. })
    ));
    assert!(matches!(
        guess_any(0, &PRIMES, limits),
        Err(Error::NoGuess { .. })
    ));
    // Zeros between the terms, or before them, are no evidence.
    for spread in 2..5 {
        let spread_out = PRIMES
            .iter()
            .flat_map(|&p| (0..spread).map(move |i| p * u8::from(i == 0)));
        assert!(guess_equation(0, &spread_out.collect::<Vec<_>>(), limits).is_err());
        assert!(guess_equation(15 * spread, &PRIMES, limits).is_err());
    }
    // Changing a(0) adds a constant to y, which keeps the degrees of a true equation.
    for terms in [tamari(26), terms_of(MOTZKIN, 18)] {
        for (n, change) in (1..terms.len()).flat_map(|n| [(n, 1), (n, -10)]) {
            let mut altered = terms.clone();
            altered[n] += change;
            assert!(guess_equation(0, &altered, limits).is_err(), "{n}");
            // A recurrence says where it starts to hold, so it may pass over an early term.
            match guess_any(0, &altered, limits) {
                Ok(AnyGuess::Recurrence(guess)) => {
                    assert!(*guess.checked().start() > n as i64, "{n}: {guess}")
                }
                other => assert!(matches!(other, Err(Error::NoGuess { .. })), "{n}"),
            }
        }
    }
    let mut long = terms_of(MOTZKIN, 400);
    assert_eq!(
        guess_equation(0, &long, limits).unwrap().spare_equations(),
        392
    );
    long[399] += 1;
    assert!(guess_equation(0, &long, limits).is_err());
}

#[test]
fn an_equation_whose_solutions_share_their_constant_term_is_followed() {
    // y = 1 + z·√(1 − 4z) has (y − 1)² = z²(1 − 4z).
    let root = terms_of("y^2 = 1 - 4z", 40);
    let terms: Vec<BigInt> = [1.into()].into_iter().chain(root).collect();
    let guess = guess_equation(0, &terms[..20], &Limits::new()).unwrap();
    assert_eq!(
        guess.equation(),
        &"(y - 1)^2 = z^2 (1 - 4z)".parse().unwrap()
    );
    assert_eq!(guess.terms_through(40, &Limits::new()), Ok(terms));
    assert_eq!(guess.predict(0, &Limits::new()), Ok(1.into()));
}

#[test]
fn random_equations_are_recovered() {
    fn property(coefficients: [i8; 6]) -> bool {
        let [a, b, c, d, e, f] = coefficients.map(|c| format!("({})", c % 5));
        let text =
            format!("y = 1 + z (7 + {a} y + {b} y^2 + {c} y^3) + z^2 ({d} + {e} y + {f} y^2)");
        let terms = terms_of(&text, 40);
        let guess = guess_any(0, &terms[..24], &Limits::new()).unwrap();
        guess.next_terms(16, &Limits::new()).unwrap() == terms[24..]
    }
    check(property as fn(_) -> _);
}

#[test]
fn the_strongest_form_is_chosen() {
    let limits = &Limits::new();
    let form = |terms: &[BigInt]| match guess_any(0, terms, limits).unwrap() {
        AnyGuess::Equation(guess) if guess.is_rational() => "rational",
        AnyGuess::Equation(_) => "algebraic",
        _ => "recurrence",
    };
    let factorials: Vec<BigInt> = (0..20u32).map(|n| (1..=n).product()).collect();
    assert_eq!(form(&terms_of("y (1 - 2z - z^3) = 1 + z", 20)), "rational");
    assert_eq!(form(&terms_of(MOTZKIN, 20)), "algebraic");
    assert_eq!(form(&factorials), "recurrence");
    let next = guess_any(3, &factorials[3..15], limits)
        .unwrap()
        .next_terms(5, limits);
    assert_eq!(next.unwrap(), factorials[15..]);
}

#[test]
fn too_few_terms_and_far_indices_are_typed_errors() {
    let limits = &Limits::new();
    let too_few = guess_equation(0, &[1; 5], limits);
    assert!(matches!(
        too_few,
        Err(Error::TooFewTerms {
            terms: 5,
            needed: 6,
            ..
        })
    ));
    assert!(matches!(
        guess_any::<u8>(0, &[], limits),
        Err(Error::TooFewTerms { .. })
    ));
    assert!(matches!(
        guess_equation(usize::MAX, &[1; 9], limits),
        Err(Error::TooLarge { .. })
    ));
    assert!(matches!(
        guess_any(usize::MAX, &[1; 9], limits),
        Err(Error::TooLarge { .. })
    ));
    assert!(guess_any(500_000, &[1; 9], limits).is_ok());
    let guess = guess_any(0, &[1; 9], limits).unwrap();
    assert!(matches!(
        guess.next_terms(usize::MAX, limits),
        Err(Error::TooLarge { .. })
    ));
}
