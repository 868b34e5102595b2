//! The Young–Fibonacci lattice.

use ungar_families::{FibonacciWord, YoungFibonacci};
use ungar_game::{Limits, Solver};
use ungar_lattice::{Finite, Joins, MeetSemilattice, Poset};

use crate::distributive::{assert_too_large, check_counts_by_rank, refusal};
use crate::expected::check_positions;
use crate::laws::{check_elements, check_lattice, check_theory, property};

#[test]
fn the_first_ranks_obey_the_laws() {
    for rank in [0, 1, 2, 9] {
        check_lattice(&YoungFibonacci.up_to_rank(rank));
    }
}

#[test]
fn covers_and_winners_follow_the_definition() {
    let words = YoungFibonacci
        .up_to_rank(14)
        .elements(&Limits::new())
        .unwrap();
    check_theory(&YoungFibonacci, &words);
    for word in words.iter().map(FibonacciWord::to_string) {
        let first_one = word.find('1');
        let turned = word
            .match_indices('2')
            .filter(|&(i, _)| first_one.is_none_or(|one| i < one));
        let turned = turned.map(|(i, _)| format!("{}1{}", &word[..i], &word[i + 1..]));
        let deleted = first_one.map(|_| word.replacen('1', "", 1));
        let covers = YoungFibonacci.lower_covers(&word.parse().unwrap());
        let found = covers
            .iter()
            .map(|cover| cover.to_string().replace('-', ""));
        assert!(found.eq(turned.chain(deleted)), "{word}");
    }
}

#[test]
fn long_words_form_a_modular_lattice() {
    fn laws(x: Vec<bool>, y: Vec<bool>, z: Vec<bool>) {
        let word = |twos: Vec<bool>| FibonacciWord::new(twos.iter().map(|&two| 1 + u8::from(two)));
        let [x, y, z] = [x, y, z].map(|twos| word(twos).unwrap());
        check_elements(&YoungFibonacci, [&x, &y, &z]);
        let (meet, join) = (
            YoungFibonacci.meet(&x, &y),
            YoungFibonacci.join(&x, &y).unwrap(),
        );
        assert_eq!(meet.rank() + join.rank(), x.rank() + y.rank());
    }
    property(300, 100, laws as fn(_, _, _));
}

#[test]
fn expected_values_are_reproduced() {
    check_positions("young-fibonacci", |text| {
        (YoungFibonacci, text.parse().unwrap())
    });
    check_counts_by_rank("young-fibonacci", |rank| YoungFibonacci.up_to_rank(rank));
}

#[test]
fn bad_input_is_refused() {
    assert_eq!(
        refusal::<FibonacciWord>("2132"),
        "expected 1 or 2 at column 3, but found '3'"
    );
    assert!("".parse::<FibonacciWord>().is_err() && "-1".parse::<FibonacciWord>().is_err());
    assert!(FibonacciWord::new([1, 0]).is_err());
    assert_too_large(Solver::for_lattice(YoungFibonacci.up_to_rank(100)).eeta_wins());
}
