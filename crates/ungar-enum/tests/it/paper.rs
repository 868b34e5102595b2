//! The paper's equations, against each other and against their definitions.

use ungar_enum::{
    DyckPathSeries, Equation, Error, Limits, PowerSeries, Sequence, even_districted_series,
};

const PRECISION: usize = 200;

fn polynomial(coefficients: &[i32]) -> PowerSeries {
    PowerSeries::new(coefficients.to_vec(), PRECISION).unwrap()
}

/// Returns the series of `sequence`, which its recurrence produces.
fn counted(sequence: Sequence, precision: usize) -> PowerSeries {
    let terms = sequence.terms_through(precision, &Limits::new()).unwrap();
    PowerSeries::new(terms, precision).unwrap()
}

fn equation(text: &str) -> Equation {
    text.parse().unwrap()
}

#[test]
fn theorem_1_9_needs_its_square_root_divided_by_z() -> Result<(), Error> {
    let limits = &Limits::new();
    let inner = polynomial(&[1, -4, 4, -4]).sqrt(limits)?;
    let root = (polynomial(&[2, -4, 1]) - polynomial(&[2]) * inner).sqrt(limits)?;
    let finish =
        |root: PowerSeries| (polynomial(&[-1, -2]) + root).divide(&polynomial(&[0, 2]), limits);
    assert_eq!(finish(root.clone()), Err(Error::NoQuotient));
    let corrected = finish(root.divide(&polynomial(&[0, 1]), limits)?)?;
    assert_eq!(
        corrected + polynomial(&[1]),
        counted(Sequence::RootsA, PRECISION - 3)
    );
    Ok(())
}

#[test]
fn the_type_a_equation_is_the_closed_form_squared_twice() {
    // With y = 1 + the paper's series, the outer square root is z(1 + 2zy).
    let squared = "((z(1 + 2zy))^2 - z^2 + 4z - 2)^2 = 4(1 - 4z + 4z^2 - 4z^3)";
    let ours = Sequence::RootsA.equation().unwrap().to_string();
    let multiple = format!("16z^3 ({})", ours.trim_end_matches(" = 0"));
    assert_eq!(equation(squared), equation(&multiple));
}

#[test]
fn theorem_1_10_as_printed_gives_the_tamari_counts() {
    let q = equation("z + (-1+3z+z^2)y + (-2+2z+3z^2)y^2 + 3z^2y^3 + z^2y^4");
    let f = q.solve(0, PRECISION, &Limits::new()).unwrap();
    assert_eq!(f + polynomial(&[1]), counted(Sequence::Tamari, PRECISION));
}

#[test]
fn equation_6_counts_the_components_of_tamari_eeta_wins() -> Result<(), Error> {
    let (limits, one) = (&Limits::new(), polynomial(&[1]));
    let g = even_districted_series(PRECISION, limits)?;
    assert_eq!(
        one.divide(&(&one - g), limits)?,
        counted(Sequence::Tamari, PRECISION)
    );
    Ok(())
}

#[test]
fn the_system_holds_as_printed_and_gives_the_type_a_counts() {
    let paths = DyckPathSeries::new(PRECISION, &Limits::new()).unwrap();
    let (one, z) = (&polynomial(&[1]), &polynomial(&[0, 1]));
    let (f, g) = (paths.odd_odd(), paths.odd_strange());
    let (under, over) = (paths.weird_weird(), paths.strange_strange());
    assert_eq!(under - one, z * f * under);
    assert_eq!(f - one, z * (over - one) * f);
    assert_eq!(over - one, z * f + z * g * (g - one));
    assert_eq!(g - one, z * g + z * (over - one) * (g - one));
    assert_eq!(under - one, z * counted(Sequence::RootsA, PRECISION));
}

/// Lists, for each peak of a Dyck path, whether its ascent and its descent are [odd, weird,
/// strange]. Returns `None` if the bits of `word` are not a Dyck path.
fn peaks(word: u32, semilength: usize) -> Option<Vec<[[bool; 3]; 2]>> {
    let steps: Vec<i32> = (0..2 * semilength)
        .map(|i| (word >> i & 1) as i32 * 2 - 1)
        .collect();
    let runs: Vec<i32> = steps
        .chunk_by(|a, b| a == b)
        .map(|run| run.iter().sum())
        .collect();
    let (mut height, mut kinds) = (0, Vec::new());
    for (index, run) in runs.iter().enumerate() {
        let (odd, touches) = (run % 2 != 0, height == 0 || height + run == 0);
        kinds.push([
            odd,
            odd != touches,
            odd != (index == 0 || index + 1 == runs.len()),
        ]);
        height += run;
        if height < 0 {
            return None;
        }
    }
    (height == 0).then(|| kinds.as_chunks().0.to_vec())
}

#[test]
fn the_system_counts_the_dyck_paths_that_it_says() {
    let [odd, weird, strange] = [0, 1, 2];
    let series = DyckPathSeries::new(10, &Limits::new()).unwrap();
    for n in 0..10 {
        let paths: Vec<_> = (0..1 << (2 * n))
            .filter_map(|word| peaks(word, n))
            .collect();
        for (series, up, down) in [
            (series.odd_odd(), odd, odd),
            (series.weird_weird(), weird, weird),
            (series.strange_strange(), strange, strange),
            (series.odd_strange(), odd, strange),
            (series.odd_strange(), strange, odd),
        ] {
            let avoiding = paths
                .iter()
                .filter(|path| !path.iter().any(|p| p[0][up] && p[1][down]));
            assert_eq!(series.to_integers().unwrap()[n], avoiding.count().into());
        }
    }
}

#[test]
fn the_proved_recurrences_have_their_documented_sizes() {
    let size = |sequence: Sequence| sequence.recurrence().map(|r| (r.order(), r.degree()));
    assert_eq!(size(Sequence::RootsA), Some((8, 2)));
    assert_eq!(size(Sequence::Tamari), Some((11, 4)));
    assert_eq!(size(Sequence::Young), None);
}

#[test]
fn conjecture_6_1_is_what_the_young_fibonacci_series_says() {
    let limits = &Limits::new();
    let wins = Sequence::YoungFibonacci.terms_through(300, limits).unwrap();
    let fibonacci = Sequence::YoungFibonacci
        .totals_through(300, limits)
        .unwrap();
    for n in 2..=300 {
        assert_eq!(&wins[n] + n % 2, &fibonacci[n - 2] + (n + 1) % 2);
    }
}
