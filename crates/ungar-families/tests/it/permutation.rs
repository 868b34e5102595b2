//! Permutations as words: notation, codes, sums and patterns.

use ungar_families::{Error, Permutation, WeakOrder};
use ungar_game::Limits;
use ungar_lattice::Finite;

use crate::laws::property;

pub fn perm(text: &str) -> Permutation {
    text.parse().unwrap()
}

/// Returns the permutation that orders its letters as `keys`, with ties in order.
pub fn ordered_as(keys: &[u16]) -> Permutation {
    Permutation::standardize(keys.iter().zip(0..)).unwrap()
}

pub fn symmetric_group(n: usize) -> Vec<Permutation> {
    WeakOrder::new(n).elements(&Limits::new()).unwrap()
}

#[test]
fn every_notation_is_read() {
    for text in ["3,1,2", "312", " 312\n", "[3, 1, 2]", "3 1 2"] {
        assert_eq!(perm(text).letters().collect::<Vec<_>>(), [3, 1, 2]);
    }
    assert_eq!(perm("-").len(), 0);
    assert_ne!(perm("-"), perm("1"));
    fn law(keys: Vec<u16>) -> bool {
        let w = ordered_as(&keys);
        perm(&w.to_string()) == w && w.inverse().inverse() == w
    }
    property(200, 40, law as fn(_) -> _);
}

#[test]
fn round_brackets_are_read_only_if_the_cycle_is_the_same_permutation() {
    for (text, cycle, one_line) in [
        ("(1,2)", "[2,1]", "[1,2]"),
        (" (3 1 2)", "[2,3,1]", "[3,1,2]"),
    ] {
        let message = text.parse::<Permutation>().unwrap_err().to_string();
        let advice = format!("write {cycle} for the cycle, or {one_line} for the one-line");
        assert!(message.contains(&advice), "{message}");
    }
    for text in ["(1,3)", "(12)", "(1,2)(3,4)", "(1)(2)"] {
        assert_eq!(text.parse::<Permutation>(), Err(Error::Cycles));
    }
    for (text, one_line) in [("(2,3,1)", "231"), ("(2, 1)", "21"), ("(1)", "1")] {
        assert_eq!(perm(text), perm(one_line));
    }
}

#[test]
fn a_non_permutation_is_refused_with_its_culprit() {
    for (text, message) in [
        ("3,1,3", "the letter 3 occurs twice"),
        ("1,5,2", "the letter 5 is out of range"),
        ("021", "the letter 0 is out of range"),
        ("1,4294967298", "the letter 4294967298 is out of range"),
        ("1,x", "expected a number at column 3"),
        ("", "expected a number at column 1"),
    ] {
        let error = text.parse::<Permutation>().unwrap_err().to_string();
        assert!(error.starts_with(message), "{text}: {error}");
    }
    assert_eq!(Permutation::new(1..), Err(Error::TooManyLetters));
    assert!(matches!(
        Permutation::standardize([7, 2, 7]),
        Err(Error::Tie {
            first: 0,
            second: 2,
            ..
        })
    ));
    assert!(matches!(
        Permutation::from_lehmer_code([1, 2, 0]),
        Err(Error::LehmerDigit {
            digit: 2,
            index: 1,
            most: 1,
            ..
        })
    ));
}

#[test]
fn lehmer_codes_count_later_smaller_letters() {
    fn law(keys: Vec<u16>) {
        let w = ordered_as(&keys);
        let smaller_after = |i: usize| keys[i..].iter().filter(|&&key| key < keys[i]).count();
        let code: Vec<usize> = (0..keys.len()).map(smaller_after).collect();
        assert_eq!(w.lehmer_code(), code);
        assert_eq!(w.inversions(), code.iter().sum::<usize>() as u64);
        assert_eq!(Permutation::from_lehmer_code(code), Ok(w));
    }
    property(200, 70, law as fn(_));
}

#[test]
fn components_undo_direct_sums() {
    fn law(summands: Vec<Vec<u16>>) -> bool {
        let one = perm("1");
        let indecomposable = |keys: &Vec<u16>| ordered_as(keys).skew_sum(&one).unwrap();
        let parts: Vec<Permutation> = summands.iter().map(indecomposable).collect();
        let sum = (parts.iter()).fold(perm("-"), |sum, part| sum.direct_sum(part).unwrap());
        sum.components() == parts && sum.is_decomposable() == (parts.len() > 1)
    }
    property(200, 12, law as fn(_) -> _);
}

#[test]
fn consecutive_patterns_are_found_as_by_standardising_each_window() {
    let check = |w: &Permutation, pattern: &Permutation| {
        let letters: Vec<usize> = w.letters().collect();
        let matches = |window| Permutation::standardize(window).unwrap() == *pattern;
        let expected = letters.windows(pattern.len()).position(matches);
        assert_eq!(w.find_consecutive(pattern), expected, "{pattern} in {w}");
    };
    let patterns: Vec<Permutation> = (1..=5).flat_map(symmetric_group).collect();
    for w in symmetric_group(6) {
        patterns.iter().for_each(|pattern| check(&w, pattern));
    }
    // Few distinct keys make for long partial matches.
    fn law(keys: Vec<u16>, len: usize) -> bool {
        let keys: Vec<u16> = keys.iter().map(|key| key % 2).collect();
        let (w, start) = (ordered_as(&keys), keys.len().saturating_sub(len % 9 + 1));
        let pattern = ordered_as(&keys[start..]);
        let same = |&i: &usize| ordered_as(&keys[i..i + pattern.len()]) == pattern;
        w.find_consecutive(&pattern) == (0..=start).find(same)
    }
    property(500, 60, law as fn(_, _) -> _);
}
