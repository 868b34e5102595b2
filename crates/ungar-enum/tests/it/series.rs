//! Arithmetic of power series, and solving equations.

use ungar_enum::{BigInt, Equation, Error, Limits, PowerSeries, Rational, binomial};

use crate::check;

fn series(coefficients: &[i8]) -> PowerSeries {
    PowerSeries::new(coefficients.to_vec(), 14).unwrap()
}

/// Returns a series with fractional coefficients.
fn fraction(numerator: &[i8], denominator: i8) -> PowerSeries {
    let denominator = series(&[denominator | 1, 3]);
    series(numerator)
        .divide(&denominator, &Limits::new())
        .unwrap()
}

#[test]
fn sums_and_products_follow_their_definitions() {
    fn property(a: Vec<i8>, b: Vec<i8>, p: i8, q: i8) -> bool {
        let (a, b) = (fraction(&a, p), fraction(&b, q));
        let at = |series: &PowerSeries, n| series.coefficient(n).unwrap();
        let (sum, difference, product) = (&a + &b, &a - &b, &a * &b);
        (0..14).all(|n| {
            let convolution: Rational = (0..=n).map(|i| at(&a, i) * at(&b, n - i)).sum();
            at(&sum, n) == at(&a, n) + at(&b, n)
                && at(&difference, n) == at(&a, n) - at(&b, n)
                && at(&product, n) == convolution
        })
    }
    check(property as fn(_, _, _, _) -> _);
}

#[test]
fn division_and_square_roots_undo_products() {
    fn property(a: Vec<i8>, b: Vec<i8>, p: i8, shift: u8) -> bool {
        let (limits, shift) = (&Limits::new(), usize::from(shift % 4));
        let a = fraction(&a, p);
        let b = fraction(&[vec![0; shift], vec![p | 1], b].concat(), p);
        let one = PowerSeries::new([1], 14 - shift).unwrap();
        (&a * &b).divide(&b, limits) == Ok(a * &one) && (&b * &b).sqrt(limits) == Ok(b * one)
    }
    check(property as fn(_, _, _, _) -> _);
}

#[test]
fn a_solution_satisfies_its_equation() {
    fn property(rows: Vec<Vec<i8>>, slope: i8, root: i8) -> bool {
        // slope·(y − root) + z·Σ rows[k](z)·yᵏ has the simple root `root`.
        let rows = &rows[..rows.len().min(5)];
        let slope = slope | 1;
        let mut text = format!("({slope})(y - ({root}))");
        for (k, row) in rows.iter().enumerate() {
            text.extend(
                row.iter()
                    .zip(1..)
                    .map(|(c, j)| format!(" + ({c})*z**{j}*y^{k}")),
            );
        }
        let equation: Equation = text.parse().unwrap();
        let y = equation.solve(root, 14, &Limits::new()).unwrap();
        let sum = rows
            .iter()
            .rev()
            .fold(series(&[]), |sum, row| sum * &y + series(row));
        equation.to_string().parse() == Ok(equation)
            && series(&[0, 1]) * sum == series(&[slope]) * (series(&[root]) - y)
    }
    check(property as fn(_, _, _) -> _);
}

#[test]
fn fractions_are_kept_and_printed() {
    let root = PowerSeries::new([4, -1], 3)
        .unwrap()
        .sqrt(&Limits::new())
        .unwrap();
    assert_eq!(root.to_string(), "2 - (1/4)z - (1/64)z^2 + O(z^3)");
    assert!(matches!(
        root.to_integers(),
        Err(Error::NotInteger { n: 1, .. })
    ));
}

#[test]
fn a_series_may_know_nothing() {
    let (limits, empty) = (&Limits::new(), PowerSeries::new([1], 0).unwrap());
    assert_eq!(empty.to_string(), "O(z^0)");
    assert_eq!(empty.sqrt(limits).as_ref(), Ok(&empty));
    assert_eq!(empty.divide(&series(&[2]), limits).as_ref(), Ok(&empty));
    assert_eq!(series(&[]).sqrt(limits), PowerSeries::new([0], 7));
    let catalan: Equation = "y = 1 + zy^2".parse().unwrap();
    assert_eq!(catalan.solve(1, 0, limits), Ok(empty));
}

#[test]
fn proved_recurrences_give_the_fuss_catalan_numbers() {
    let limits = &Limits::new();
    for m in 1..=7 {
        let equation: Equation = format!("y = 1 + z y^{m}").parse().unwrap();
        let term = equation.recurrence(1, limits).unwrap().term(700, limits);
        let expected = binomial(m * 700, 700, limits).unwrap() / ((m - 1) * 700 + 1);
        assert_eq!(term, Ok(BigInt::from(expected)));
    }
}

#[test]
fn a_pattern_in_the_first_terms_is_not_taken_for_a_proof() {
    // The first fifty coefficients are all 1.
    let limits = &Limits::new();
    let equation: Equation = "(y - z^50)(1 - z) = 1".parse().unwrap();
    let recurrence = equation.recurrence(1, limits).unwrap();
    let expected = equation.solve(1, 600, limits).unwrap().to_integers();
    assert_eq!(recurrence.terms_through(599, limits), expected);
    assert_eq!(recurrence.term(50, limits), Ok(2.into()));
}
