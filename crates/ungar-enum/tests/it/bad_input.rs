//! Refusals: each names its cause, and none starts the work first.

use std::time::Duration;

use ungar_enum::{
    DyckPathSeries, Equation, Error, LimitError, Limits, PowerSeries, Sequence, binomial,
    even_districted_series, guess_recurrence, rectangle_eeta_wins, rectangle_table,
};

use crate::check;

#[test]
fn absurd_sizes_are_refused() {
    let (huge, limits) = (usize::MAX, &Limits::new());
    let mut errors = vec![
        rectangle_eeta_wins(huge, huge, limits).err(),
        rectangle_table(0, huge, limits).err(),
        binomial(huge, huge / 2, limits).err(),
        PowerSeries::new([1], huge).err(),
        DyckPathSeries::new(huge, limits).err(),
        even_districted_series(huge, limits).err(),
        guess_recurrence(huge, &[1, 1, 1, 1, 1]).err(),
    ];
    for sequence in Sequence::ALL {
        for n in [sequence.max_n() + 1, huge] {
            errors.extend([
                sequence.term(n, limits).err(),
                sequence.total(n, limits).err(),
            ]);
            errors.push(sequence.terms_through(n, limits).err());
            errors.push(sequence.totals_through(n, limits).err());
        }
    }
    for error in errors {
        assert!(matches!(error, Some(Error::TooLarge { .. })), "{error:?}");
    }
}

#[test]
fn a_list_that_cannot_fit_is_refused_before_any_step() {
    let limits = Limits::new().with_progress(|_| panic!("work began"));
    let refusal = Sequence::Tamari.terms_through(1_000_000, &limits);
    assert!(matches!(
        refusal,
        Err(Error::Limit(LimitError::Memory { .. }))
    ));
}

#[test]
fn every_long_job_obeys_a_deadline_and_a_memory_limit() {
    for limits in [
        Limits::new().with_timeout(Duration::ZERO),
        Limits::new().with_memory(500),
    ] {
        let limits = &limits;
        let mut errors = vec![
            rectangle_eeta_wins(500, 500, limits).err(),
            binomial(20_000, 10_000, limits).err(),
            DyckPathSeries::new(500, limits).err(),
            even_districted_series(500, limits).err(),
            Sequence::Tamari
                .equation()
                .unwrap()
                .recurrence(1, limits)
                .err(),
        ];
        errors.extend(Sequence::ALL.iter().map(|s| s.term(3000, limits).err()));
        for error in errors {
            assert!(matches!(error, Some(Error::Limit(_))), "{error:?}");
        }
    }
}

#[test]
fn a_faulty_equation_gets_its_cause() {
    let deep = "(".repeat(50_000);
    for (text, message) in [
        (
            "",
            "expected an integer, y, z or a bracket at column 1 of the equation",
        ),
        (
            "y − x",
            "expected an integer, y, z or a bracket at column 5 of the equation",
        ),
        (
            "(y + 1",
            "expected a closing bracket at column 7 of the equation",
        ),
        (
            "y2 = z",
            "expected y, z, an operator or the end at column 2 of the equation",
        ),
        (
            "y^ -1",
            "expected an exponent from 0 to 1000 at column 4 of the equation",
        ),
        ("y - y = z", "the equation does not involve y"),
        ("y^65", "the degree in y is 65, above the limit of 64"),
        (
            "y = (2^1000)^1000",
            "the number of bits in a coefficient is 5001, above the limit of 4096",
        ),
        (
            &deep,
            "the nesting of brackets is 65, above the limit of 64",
        ),
    ] {
        assert_eq!(text.parse::<Equation>().unwrap_err().to_string(), message);
    }
}

#[test]
fn any_text_is_refused_or_reads_back() {
    fn property(picks: Vec<u8>) -> bool {
        let alphabet: Vec<char> = "yyyzz()+-*^=012 é".chars().collect();
        let text: String = picks
            .iter()
            .map(|&i| alphabet[usize::from(i) % alphabet.len()])
            .collect();
        let parsed = text.parse::<Equation>().ok();
        parsed.is_none_or(|equation| equation.to_string().parse() == Ok(equation))
    }
    check(property as fn(_) -> _);
}

#[test]
fn an_operation_outside_its_hypothesis_says_so() {
    let limits = &Limits::new();
    let solve = |text: &str, root: i32| text.parse::<Equation>()?.solve(root, 5, limits);
    assert_eq!(solve("y = 1 + zy^2", 0), Err(Error::NotARoot));
    assert_eq!(solve("y^2 = z", 0), Err(Error::MultipleRoot));

    let series = |coefficients: &[i32]| PowerSeries::new(coefficients.to_vec(), 5).unwrap();
    for divisor in [series(&[]), series(&[0, 1])] {
        assert_eq!(
            series(&[1]).divide(&divisor, limits),
            Err(Error::NoQuotient)
        );
    }
    for radicand in [series(&[2]), series(&[-1]), series(&[0, 1])] {
        assert!(matches!(
            radicand.sqrt(limits),
            Err(Error::NoSquareRoot { .. })
        ));
    }
    let unknown = "é".repeat(999).parse::<Sequence>().unwrap_err().to_string();
    assert!(unknown.len() < 250 && unknown.ends_with("avoid-1324, avoid-b"));
}
