//! Octal games.

use ungar_rulesets::{Error, Heaps, InputError, LimitError, Limits, Octal, Ruleset, Solver};

use crate::laws::{agrees, by_theorem, heaps, wins_by_theorem};

fn octal(code: &str) -> Octal {
    code.parse().unwrap()
}

/// The values of the heaps below `count`, from the digits of the code and the mex rule alone.
fn by_definition(code: &str, count: usize) -> Vec<usize> {
    let digits: Vec<u32> = code.chars().filter_map(|digit| digit.to_digit(8)).collect();
    let mut values: Vec<usize> = Vec::new();
    for heap in 0..count {
        let mut seen = [false; 1024];
        for (digit, rest) in digits.iter().zip((0..=heap).rev()) {
            seen[0] |= digit & 1 != 0 && rest == 0;
            if digit & 2 != 0 && rest > 0 {
                seen[values[rest]] = true;
            }
            for part in (1..=rest / 2).filter(|_| digit & 4 != 0) {
                seen[values[part] ^ values[rest - part]] = true;
            }
        }
        values.push(seen.iter().take_while(|&&seen| seen).count());
    }
    values
}

fn codes(digits: usize) -> impl Iterator<Item = String> {
    let after_point = (0..1 << (3 * digits)).map(move |code| format!("{code:0digits$o}"));
    after_point.flat_map(|digits| ["0", "4"].map(|first| format!("{first}.{digits}")))
}

/// These were found by an independent brute-force program.
#[test]
fn independent_values() {
    for (code, heap, value) in [
        ("0.007", 1200, 16),
        ("0.07", 52, 2),
        ("0.77", 70, 6),
        ("0.123", 77, 0),
    ] {
        assert_eq!(
            Solver::new(octal(code))
                .grundy(&[heap].into())
                .unwrap()
                .value(),
            value
        );
    }
}

#[test]
fn tables_and_periods_agree_with_the_definition() {
    let long = ["0.16", "0.007", "0.156", "0.6", "0.644"].map(|code| (code.to_owned(), 4000));
    let mut beyond_a_period = 0;
    for (code, count) in codes(3).map(|code| (code, 300)).chain(long) {
        let mut solver = Solver::new(octal(&code));
        for (heap, value) in (0..).zip(by_definition(&code, count)) {
            let answer = solver.grundy(&[heap].into()).unwrap();
            assert_eq!(answer.value(), value as u64, "{code} at {heap}");
            beyond_a_period += usize::from(answer.method().to_string().contains("Guy"));
        }
    }
    assert!(beyond_a_period > 50_000);
}

#[test]
fn sums_agree_with_search() {
    for code in codes(2) {
        agrees(octal(&code), heaps(3, 5));
    }
}

#[test]
fn the_classical_periods_are_proved() {
    for (code, start, length) in [
        ("0.77", 71, 12),
        ("0.07", 53, 34),
        ("0.137", 52, 34),
        ("0.156", 3479, 349),
    ] {
        let period = octal(code)
            .period(1 << 14, &Limits::new())
            .unwrap()
            .unwrap();
        assert_eq!(
            (period.start(), period.length(), period.is_proved()),
            (start, length, true)
        );
    }
}

/// All values are 0 below the heap 40, which shows a period that the criterion must not accept.
#[test]
fn a_late_move_delays_the_proof() {
    let game = octal(&format!("0.{}3", "0".repeat(39)));
    assert_eq!(game.period(63, &Limits::new()), Ok(None));
    assert_eq!(
        game.period(1000, &Limits::new()).unwrap().unwrap().length(),
        80
    );
}

#[test]
fn a_period_answers_for_any_heap() {
    let (kayles, far) = (octal("0.77"), 10u64.pow(15));
    assert_eq!(
        by_theorem(&kayles, &[far].into()),
        by_definition("0.77", 200)[(120 + far % 12) as usize] as u64
    );
    for code in ["0.77", "0.07", "4.7", "0.4"] {
        for heap in far..far + 40 {
            if let Some(target) = wins_by_theorem(octal(code), &[5, heap, u64::MAX].into()) {
                assert!(target.sizes().len() <= 4);
            }
        }
    }
    // A heap beyond the table has the same options as without it.
    for heap in 256..290 {
        let target = wins_by_theorem(&kayles, &[heap].into()).unwrap();
        assert!(kayles.options(&[heap].into()).contains(&target));
    }
}

#[test]
fn a_far_heap_without_a_period_is_refused() {
    let answer = Solver::new(octal("0.007")).grundy(&Heaps::from([10u64.pow(15)]));
    assert!(matches!(
        answer,
        Err(Error::Limit(LimitError::Memory { .. }))
    ));
}

#[test]
fn codes_are_read_as_people_write_them() {
    for text in ["0.77", ".77", " 0·77\r\n", "\u{feff}0.7700"] {
        assert_eq!(octal(text).to_string(), "0.77");
    }
    assert_eq!(octal("4.").to_string(), "4.0");
    for (text, place) in [
        ("", 1),
        ("77", 1),
        ("0.78", 4),
        ("0,77", 2),
        ("1.7", 1),
        (".", 2),
        ("0.7 7", 4),
        ("04.7", 2),
    ] {
        let error = text.parse::<Octal>().unwrap_err();
        assert!(
            matches!(error, InputError::NotAnOctalCode { column, .. } if column == place),
            "{text}: {error}"
        );
    }
}
