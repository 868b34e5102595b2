//! Formulas as they are printed, their growth rates, and guesses from fractions.

use quickcheck::{Gen, QuickCheck};
use ungar_enum::guess::{AnyGuess, guess_equation, guess_fractions, read_fractions, read_terms};
use ungar_enum::{BigInt, Equation, Error, Limits, Rational, Sequence};

fn equation(text: &str) -> Equation {
    text.parse().unwrap()
}

fn fraction(above: i64, below: i64) -> Rational {
    Rational::new(above.into(), below.into())
}

#[test]
fn cyclotomic_factors_are_taken_out() {
    for (given, printed) in [
        (
            "y (1 - z)^17 (1 + z)^16 = 1",
            "y = (1) / ((1 - z)(1 - z^2)^16)",
        ),
        (
            "y (1 + z + z^2)^2 (1 - 3z) = -2z^3 (1 + z)",
            "y = -2z^3(1 + z) / ((1 + z + z^2)^2(1 - 3z))",
        ),
        (
            "y (1 - z^6)(1 - z^4)(1 + z^2) = 0",
            "y = (0) / ((1 - z^4)(1 + z^2)(1 - z^6))",
        ),
        ("y (z - 1)^2 = z^2 - 1", "y = -(1 - z^2) / (1 - z)^2"),
        ("2y z (1 - z^210) = 3 - z", "y = (3 - z) / (2z(1 - z^210))"),
    ] {
        assert_eq!(equation(given).solved(), printed);
    }
}

#[test]
fn a_printed_quotient_and_equation_read_back() {
    fn law(above: Vec<i8>, below: Vec<i8>, orders: Vec<u8>) -> bool {
        let polynomial = |p: &[i8], last: &str| {
            p.iter().take(4).fold(last.to_owned(), |rest, c| {
                format!("(({}) + z {rest})", c % 3)
            })
        };
        let binomials = String::from_iter(orders.iter().take(4).map(|d| {
            format!(
                "(1 {} z^{})",
                if d & 16 == 0 { '-' } else { '+' },
                1 + d % 12
            )
        }));
        let given = equation(&format!(
            "y {binomials}{} = {}",
            polynomial(&below, "(2)"),
            polynomial(&above, "(1 - z^2)")
        ));
        let times_z = equation(&given.to_string().replace('y', "(zy^2 + y)"));
        let undone = |text: String| {
            text.split_once(" / ")
                .map(|(above, below)| equation(&format!("y ({below}) = {above}")))
                .unwrap()
        };
        let negated = equation(&format!("0 = {}", given.to_string().replace(" = 0", "")));
        [given.solved()[4..].to_owned(), given.sage()]
            .map(undone)
            .iter()
            .all(|read| [&given, &negated].contains(&read))
            && [times_z.to_string(), times_z.sage()]
                .iter()
                .all(|text| equation(text) == times_z)
    }
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(6, 2302))
        .tests(200)
        .quickcheck(law as fn(_, _, _) -> _);
}

#[test]
fn an_equation_gives_its_coefficients_and_its_latex() {
    let motzkin = equation("1 + zy + z^2 y^2 = y");
    assert_eq!(
        motzkin.coefficients(),
        [vec![1], vec![-1, 1], vec![0, 0, 1]]
            .map(|row| Vec::from_iter(row.into_iter().map(BigInt::from)))
    );
    assert_eq!(motzkin.latex(), "1 - (1 - z)y + z^{2}y^{2} = 0");
    assert_eq!(motzkin.sage(), "1 - (1 - z)*y + z**2*y**2");
}

#[test]
fn growth_rates_match_those_known() {
    let tamari = Sequence::Tamari.asymptotics().unwrap().rho();
    let roots = Sequence::RootsA.asymptotics().unwrap().rho();
    for (equation, rate) in [
        (Sequence::Tamari.equation().unwrap(), tamari),
        (Sequence::RootsA.equation().unwrap(), roots),
        (equation("y = 1 + zy^3"), 6.75),
        (equation("y = 1 - z^2 y^2"), 2.0),
        (equation("y^2 (1 + 5z) = 1"), 5.0),
        (equation("y (1 - 2z)^5 (1 - z)^9 = 1"), 2.0),
        (equation("y (1 - z + 3z^2) = 1"), 3f64.sqrt()),
        (equation("y (1 - z)^17 = 1"), 1.0),
        (equation("y = 1 + z^5"), 0.0),
    ] {
        let found = equation.growth_rate(1, &Limits::new()).unwrap();
        assert!(
            found.is_some_and(|found| (found - rate).abs() < 1e-9),
            "{equation}: {found:?}"
        );
    }
    // This root has none of the singularities of the equation's others.
    assert_eq!(
        equation("(y - 1)(y^2 - 2 + 9z)").growth_rate(1, &Limits::new()),
        Ok(None)
    );
}

#[test]
fn a_quasi_polynomial_gives_the_terms_from_its_start_on() {
    let limits = Limits::new();
    let term = |n: i64| {
        if n == -3 {
            99
        } else {
            (n + 9) * (n + 9) / 12 + i64::from(n % 2 == 0) * n
        }
    };
    let guess = guess_equation(-4, &Vec::from_iter((-4..50).map(term)), &limits).unwrap();
    let formula = guess.quasi_polynomial(&limits).unwrap().unwrap();
    assert_eq!(
        (formula.holds_from(), formula.coefficients().len()),
        (-2, 6)
    );
    for n in -2..500i64 {
        let p = &formula.coefficients()[n.rem_euclid(6) as usize];
        assert_eq!(
            p.iter()
                .rev()
                .fold(fraction(0, 1), |sum, c| sum * fraction(n, 1) + c),
            fraction(term(n), 1)
        );
    }
    assert!(
        [formula.to_string(), formula.latex(), guess.latex()]
            .iter()
            .all(|text| text.contains("guess, not proved"))
    );
    let doubling = guess_equation(0, &Vec::from_iter((0..12).map(|n| 1 << n)), &limits).unwrap();
    assert_eq!(doubling.quasi_polynomial(&limits), Ok(None));
}

#[test]
fn fractions_give_each_form_of_guess() {
    let limits = Limits::new();
    let harmonic = |n: i64| (1..=n).map(|k| fraction(1, k)).sum();
    let root = |n: i64| {
        (0..n)
            .map(|k| fraction(2 * k + 1, 6 * k + 6))
            .product::<Rational>()
            * fraction(2, 5)
    };
    let late = |n: i64| if n < 2 { fraction(1, 7) } else { root(n) };
    let cases: [(&dyn Fn(i64) -> Rational, &str); 4] = [
        (&|n| fraction(3 * n + 1, 2), "rational"),
        (&root, "algebraic"),
        (&late, "algebraic"),
        (&harmonic, "recurrence"),
    ];
    for (term, form) in cases {
        let guess = guess_fractions(0, &Vec::from_iter((0..30).map(term)), &limits).unwrap();
        assert_eq!(
            (guess.form(), guess.next_fractions(9, &limits)),
            (form, Ok(Vec::from_iter((30..39).map(term))))
        );
        assert!(matches!(
            guess.next_terms(2, &limits),
            Err(Error::NotInteger { n: 30, .. })
        ));
        if let AnyGuess::Recurrence(guess) = guess {
            assert_eq!(guess.predict(1, &limits), Ok(1.into()));
            assert!([2, 40].iter().all(|&n| guess.predict(n, &limits).is_err()));
        }
    }
}

#[test]
fn fractions_and_sweeps_are_read() {
    assert_eq!(
        read_fractions("3 -1/2\n4 6/3"),
        Ok((3, vec![fraction(-1, 2), fraction(2, 1)]))
    );
    for bad in [
        "1, 1/0", "1, 1/-2", "1, 1/2/3", "1, 1.5/2", "1, /2", "1, #N/A",
    ] {
        assert!(
            matches!(read_fractions(bad), Err(Error::NotATerm { .. })),
            "{bad}"
        );
    }
    assert!(matches!(read_terms("1, 1/2"), Err(Error::NotATerm { .. })));
    for sweep in [
        "n,elements,eeta\r\n2,9,4\r\n3,9,5\r\n",
        "Eeta;Elements;N;seconds\n4;9;2;0\n5;9;3;0\n",
        "\"n\";\"elements\";\"eeta\"\n3;9;5\n\n2;9;4",
        "{\"n\":2,\"eeta\":\"4\"}\n{\"eeta\": 5, \"n\": 3}",
    ] {
        assert_eq!(read_terms(sweep), Ok((2, vec![4.into(), 5.into()])));
    }
    for bad in [
        "n,elements,eeta\n2,9,4\n3,9",
        "n,elements,eeta\n2,9,4\n3,1,040,5",
        "n,eeta,eeta\n2,9,4\n3,9,5",
        "n,elements,eeta\n2,9,4\n4,9,5",
        "{\"n\":2,\"eeta\":\"4\"}\n{\"n\":3,\"eeta\":\"5",
    ] {
        assert!(read_terms(bad).is_err(), "{bad}");
    }
}

#[test]
fn only_among_integers_does_a_fraction_refute_a_guess() {
    let limits = Limits::new();
    let next = |text| {
        let (first_n, given) = read_fractions(text).unwrap();
        let guess = guess_fractions(first_n, &given, &limits).unwrap();
        let next = guess.next_like(&given, 1, &limits);
        next.map(|next| next[0].to_string())
    };
    assert_eq!(next("1024,512,256,128,64,32,16,8,4,2").unwrap(), "1");
    assert_eq!(next("256,128,64,32,16,8,4,2,1,1/2").unwrap(), "1/4");
    assert!(matches!(
        next("512,256,128,64,32,16,8,4,2,1"),
        Err(Error::NotInteger { n: 10, .. })
    ));
}
