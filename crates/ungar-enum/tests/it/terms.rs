//! Terms as pairs of an index and a value, and their text.

use ungar_enum::guess::{consecutive_terms, guess_any, guess_equation, read_terms};
use ungar_enum::{BigInt, Equation, Error, Limits, Sequence, b_file, guess_recurrence};

use crate::check;

fn big(terms: &[i64]) -> Vec<BigInt> {
    terms.iter().map(|&term| term.into()).collect()
}

#[test]
fn lists_start_at_zero() {
    for list in [
        "1,-2,5,1430",
        " [1, −2, 5, 1430, ...]\n",
        "1 -2 5 1430",
        "1\t-2\t5\t1430",
        "1,\t-2,\u{a0}+5,\t1430, …",
        "\u{feff}1\r\n-2\r\n5\r\n1430\r\n\r\n",
        "1\n\n-2\n\n5\n\n1430",
        "1\n# A comment\n-2\n5\n1430",
        "1, -2,\n5, 1430",
        "{1;-2;5;1430}",
        "(1, -2, 5, 1430)",
        "[\n  \"1\",\n  \"-2\",\n  \"5\",\n  \"1430\",\n]",
        "[[1, -2, 5, 1430]]",
        "[   1.   -2.    5. 1430.]",
        "array([1, -2, 5, 1430])",
        "a <- c(1, -2, 5, 1430)",
        "L := [ 1, -2, 5, 1430 ];",
        "Terms: 1, -2, 5, 1430",
        "A000000 ,1,-2,5,1430,",
        "[1]    1   -2    5\n[4] 1430",
        "count\n1\n-2\n5\n1430",
        "Eeta wins\n-----\n1\n-2\n5\n1430",
        "avoid-1324\n1\n-2\n5\n1430",
        "| a |\n|---|\n| 1 |\n| -2 |\n| 5 |\n| 1430 |",
        "1.000000000000000000e+00\n-2.000000e+00\n5.00\n1.430e+03",
    ] {
        assert_eq!(
            read_terms(list),
            Ok((0, big(&[1, -2, 5, 1430]))),
            "{list:?}"
        );
    }
    for wrapped in ["1 2 4 8\n16 32", "[ 1  2  4  8\n 16 32]", "1,2,4,\n8,16,32"] {
        assert_eq!(
            read_terms(wrapped),
            Ok((0, big(&[1, 2, 4, 8, 16, 32]))),
            "{wrapped:?}"
        );
    }
}

#[test]
fn tables_and_pairs_keep_their_indices() {
    for table in [
        "# A comment, 7\n2 1\n3 -2\n4 5\n5 1430\n\n",
        "#####\n2 1\n3 -2\n4 5\n5 1430",
        "n,a(n)\r2,1\r3,-2\r4,5\r5,1430",
        "Table 3: counts for 2024\n\nn\ta1\n2\t1\n3\t-2\n4\t5\n5\t1430",
        "\"2\";\"1\"\n3;-2\n;\n4\t5\n5  1430 # the last",
        "2,1.0,\n3,-2.0,\n4,5.0,\n5,1430.0,\n",
        ",2,1\n,3,-2\n,4,5\n,5,1430",
        "```text\n2 1\n3 -2\n4 5\n5 1430\n```",
        "5 1430\n4 5\n3 -2\n2 1",
        "a,n\n1,2\n-2,3\n5,4\n1430,5",
        ",0\n2,1\n3,-2\n4,5\n5,1430",
        "n,0\n2,1\n3,-2\n4,5\n5,1430",
        "\t0\n2\t1\n3\t-2\n4\t5\n5\t1430",
        ",n,a\n0,2,1\n1,3,-2\n2,4,5\n3,5,1430",
        ",0,1\n0,2,1\n1,3,-2\n2,4,5\n3,5,1430",
        "\"\",\"n\",\"a\"\n\"1\",2,1\n\"2\",3,-2\n\"3\",4,5\n\"4\",5,1430",
        "  n    a\n0 2    1\n1 3   -2\n2 4    5\n3 5 1430",
        "2    1\n3   -2\n4    5\n5 1430\nName: a, dtype: int64",
        "| n | a |\n|--:|--:|\n| 2 | 1 |\n| 3 | -2 |\n| 4 | 5 |\n| 5 | 1430 |",
        "a(2) = 1\na(3) = -2\na(4) = 5\na(5) = 1430\n",
        "a[2]:=1; a[3]:=-2; a_4=5; n = 5: 1430",
        "2: 1\n3: -2\n4: 5\n5: 1430",
        "{\"2\": 1, \"3\": -2, \"5\": 1430, \"4\": 5}",
        "{2 -> 1, 3 -> -2, 4 -> 5, 5 -> 1430}",
        "[[2,1],[3,-2],[4,5],[5,1430]]",
        "{{2, 1}, {3, -2}, {4, 5}, {5, 1430}, ...}",
        "(2, 1)\n(3, -2)\n(4, 5)\n(5, 1430)",
        "[[ 2 1]\n [ 3 -2]\n [ 4 5]\n [ 5 1430]]",
        "[2 1\n 3 -2\n 4 5\n 5 1430]",
    ] {
        assert_eq!(
            read_terms(table),
            Ok((2, big(&[1, -2, 5, 1430]))),
            "{table:?}"
        );
    }
}

#[test]
fn a_gap_is_refused_by_its_index() {
    for text in [
        "1,2,4,,16",
        "[1, 2, 4, , 16]",
        "1\t2\t4\t\t16",
        "1;2;4;;16",
        "1\n2\n4\n\n16\n32",
        "a\n1\n2\n4\n\"\"\n16",
        "1 1\n2 2\n4 5",
        "1,1\n2,2\n3,\n4,5",
        "1,1,\n2,2,\n4,5,",
        "n,a\n3,\n4,\n5,",
        "3\t\n4\t\n5\t",
        "[[2, 1], [4, 1]]",
        "{2: 1, 3: , 4: 1}",
    ] {
        let fault = read_terms(text);
        assert!(
            matches!(fault, Err(Error::MissingTerm { n: 3, .. })),
            "{text:?}: {fault:?}"
        );
    }
    assert!(matches!(
        read_terms(",1,2,4"),
        Err(Error::MissingTerm { n: 0, .. })
    ));
    let twice = consecutive_terms([(0, 1), (1, 1), (0, 1)]);
    assert!(matches!(twice, Err(Error::RepeatedTerm { n: 0, .. })));
    let far = consecutive_terms([(i128::MIN, 1)]);
    assert!(matches!(far, Err(Error::TooLarge { .. })));
}

#[test]
fn what_fits_no_form_is_refused_with_its_line_and_cause() {
    for (text, bad_line, cause) in [
        ("1,2,x", 1, "an integer"),
        ("one two", 1, "an integer"),
        ("1,2.5", 1, "an integer"),
        ("1\n#N/A\n3", 2, "an integer"),
        ("1\n#####\n3", 2, "an integer"),
        ("NaN\n1\n3", 1, "an integer"),
        ("# A comment\nn,a\n1,#DIV/0!\n2,2", 3, "an integer"),
        ("1, 2, ..., 9", 1, "an integer"),
        ("count\n\n2\n4\n8", 3, "a missing term"),
        ("\"\"\n2\n4\n8", 2, "a missing term"),
        ("1_0, 2", 1, "an integer"),
        ("1,1,7\n2,1,7\n3,2,7", 1, "only two numbers"),
        ("0,1,2,3,4\n1,2,4,8,16", 1, "only two numbers"),
        ("0 1 1 1\n2 4 8 16", 1, "only two numbers"),
        ("[[0,1,2],[1,2,4]]", 1, "only two numbers"),
        ("1 1\n2 2\n3 1 430", 3, "only two numbers"),
        ("1 1\n2 2\n3", 3, "two numbers"),
        ("1,9007199254740992.0", 1, "rounded"),
        ("1 1\n2 1.2E+15", 2, "rounded"),
        ("1, 2, 1,430", 1, "between its digits"),
        ("1, 2, 1 430", 1, "between its digits"),
        ("1 2 1\u{202f}430", 1, "between its digits"),
        ("1\n2\n1,430", 3, "between its digits"),
        ("1;1\n2;1.000", 2, "between its digits"),
        ("1,2,1,000", 1, "leading zeros"),
        ("From n = 1\n1\n2\n4", 1, "a heading without numbers"),
        ("[1] 1 2\n[4] 8", 2, "the place of the next term"),
        ("[1, 2, 4", 1, "brackets that match"),
        ("[1, 2, 4)", 1, "brackets that match"),
        ("[1, 2] 4", 1, "the end"),
        ("0: 1\n1: 2\n2 4", 3, "an index and its term"),
    ] {
        let fault = read_terms(text);
        assert!(
            matches!(&fault, Err(Error::NotATerm { line, expected, .. })
                if *line == bad_line && expected.contains(cause)),
            "{text:?}: {fault:?}"
        );
    }
}

#[test]
fn a_b_file_reads_back_from_any_offset() {
    fn property(first_n: i16, terms: Vec<i64>) -> bool {
        let text = b_file(first_n, &terms).to_string();
        terms.len() < 2 || read_terms(&text) == Ok((first_n.into(), big(&terms)))
    }
    check(property as fn(_, _) -> _);
}

#[test]
fn no_text_makes_up_a_term_or_panics() {
    const TOKENS: [&str; 24] = [
        "7", "8", "9", "-7", ",", ",", " ", " ", "\n", "\n", "\t", ";", "[", "]", "(", ")", ":",
        "\"", "a", "#", "…", "|", "é", "=",
    ];
    fn property(seeds: Vec<u64>) -> bool {
        let text = |seed: u64, length| -> String {
            (0..length)
                .map(|i| TOKENS[(seed / 24u64.pow(i) % 24) as usize])
                .collect()
        };
        let mut texts = seeds
            .iter()
            .flat_map(|&seed| (1..14).map(move |length| text(seed, length)));
        texts.all(|text| {
            let terms = read_terms(&text).unwrap_or_default().1;
            terms.iter().all(|term| text.contains(&term.to_string()))
        })
    }
    check(property as fn(_) -> _);
}

#[test]
fn leading_zeros_do_not_hide_a_formula() {
    let terms: Vec<u32> = [0; 6].into_iter().chain((0..10).map(|k| 1 << k)).collect();
    let relation = "a(n) = 2 a(n-1) for n ≥ 7";
    assert!(
        guess_recurrence(0, &terms)
            .unwrap()
            .to_string()
            .contains(relation)
    );
    let guess = guess_any(0, &terms, &Limits::new()).unwrap().to_string();
    assert!(
        guess.contains(&format!("y = (z^6) / (1 - 2z), so {relation} ")),
        "{guess}"
    );
}

#[test]
fn a_formula_is_found_wherever_its_terms_start() {
    fn property(first_n: i8, zeros: u8, which: u8) -> bool {
        let limits = &Limits::new();
        let solved = |equation: &str| {
            let series = equation.parse::<Equation>().unwrap().solve(1, 30, limits);
            series.unwrap().to_integers().unwrap()
        };
        let tamari = Sequence::Tamari.terms_through(30, limits).unwrap();
        // Each has only as many terms as it needs where it usually starts.
        let (terms, given, is_algebraic) = match which % 4 {
            0 => (solved("y = 1 + zy^2"), 10, true),
            1 => (solved("y = 1 + zy + z^2 y^2"), 13, true),
            2 => (
                tamari.into_iter().skip(1).map(Into::into).collect(),
                19,
                true,
            ),
            _ => ((0..30u32).map(|n| (1..=n).product()).collect(), 8, false),
        };
        let padded = [
            &vec![BigInt::ZERO; usize::from(zeros % 40)],
            &terms[..given],
        ]
        .concat();
        let next = guess_any(first_n, &padded, limits)
            .unwrap()
            .next_terms(5, limits);
        next.unwrap() == terms[given..given + 5]
            && guess_equation(first_n, &padded, limits).is_ok() == is_algebraic
    }
    check(property as fn(_, _, _) -> _);
}

#[test]
fn a_formula_speaks_of_the_indices_given() {
    let limits = &Limits::new();
    let catalan = [1, 1, 2, 5, 14, 42, 132, 429, 1430, 4862];
    let equation = |first_n: i64| guess_equation(first_n, &catalan, limits).unwrap();
    assert_eq!(equation(1).equation().to_string(), "z - y + y^2 = 0");
    assert_eq!(equation(3).equation().to_string(), "z^5 - z^2y + y^2 = 0");
    assert_eq!(equation(-1).equation().to_string(), "1 - zy + z^3y^2 = 0");
    assert_eq!(
        equation(3).terms_through(5, limits),
        Ok(big(&[0, 0, 0, 1, 1, 2]))
    );
    assert_eq!(equation(-3).terms_through(1, limits), Ok(big(&[5, 14])));
    assert_eq!(equation(-30).predict(-20, limits), Ok(16796.into()));
    assert_eq!(equation(-30).checked(), -30..=-21);

    let relation = guess_recurrence(-3, &catalan).unwrap();
    assert!(
        relation
            .to_string()
            .contains("(n + 4) a(n) = (4n + 10) a(n-1) for n ≥ -2")
    );
    assert_eq!(relation.predict(7, limits), Ok(16796.into()));
    let powers: Vec<u32> = (0..10).map(|k| 1 << k).collect();
    let laurent = guess_any(-1, &powers, limits).unwrap().to_string();
    assert!(
        laurent.contains("y = (1) / (z - 2z^2) (checked to n = 8"),
        "{laurent}"
    );
}
