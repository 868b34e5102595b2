//! Shifted staircases.

use ungar_families::{ShiftedStaircase, StrictPartition};
use ungar_game::{Limits, Player, Solver, Statistic, solve};
use ungar_lattice::Finite;

use crate::distributive::{
    assert_too_large, check_against_listed_poset, check_count, check_distributive, refusal,
};
use crate::expected::{check_positions, counts};
use crate::laws::{check_theory, property};

fn staircase(n: u32) -> ShiftedStaircase {
    ShiftedStaircase::new(n as usize).unwrap()
}

#[test]
fn small_staircases_obey_the_laws() {
    (0..=6).for_each(|n| check_distributive(&staircase(n)));
}

#[test]
fn the_rule_on_binary_strings_agrees_with_search() {
    let lattice = staircase(12);
    let shapes = lattice.elements(&Limits::new()).unwrap();
    check_theory(&lattice, &shapes);
    for shape in shapes {
        let string = lattice.binary_string(&shape).unwrap();
        assert_eq!(
            StrictPartition::from_binary_string(&string).as_ref(),
            Ok(&shape)
        );
        let blocks: Vec<_> = string.as_bytes()[..11].chunk_by(u8::eq).collect();
        let is_bad = |two: &[&[u8]]| two[0][0] == b'1' && two[0].len() * two[1].len() % 2 == 1;
        let eeta = string.ends_with('0') && !blocks.windows(2).any(is_bad);
        assert_eq!(shape.winner_by_blocks() == Player::Eeta, eeta, "{string}");
    }
}

#[test]
fn large_shapes_agree_with_their_listed_cells() {
    fn agrees(letters: Vec<bool>) {
        let n = letters.len() as u32;
        let parts = (1..=n).rev().filter(|part| letters[*part as usize - 1]);
        check_against_listed_poset(&staircase(n), &StrictPartition::new(parts).unwrap());
    }
    property(200, 70, agrees as fn(_));
}

#[test]
fn expected_values_are_reproduced() {
    check_positions("shifted", |text| (staircase(11), text.parse().unwrap()));
    for count in counts("shifted") {
        check_count(&staircase(count.parameter.parse().unwrap()), &count);
    }
}

#[test]
fn bad_input_is_refused() {
    assert_eq!(
        refusal::<StrictPartition>("4,2,2"),
        "row 3 has length 2, but must be shorter than the 2 before it"
    );
    assert!("2,0,0".parse::<StrictPartition>().is_ok());
    assert!("0,1".parse::<StrictPartition>().is_err());
    assert!(StrictPartition::from_binary_string("102").is_err());
    let foreign = "4".parse().unwrap();
    assert!(solve(&staircase(3), &foreign).is_err());
    assert!(staircase(3).binary_string(&foreign).is_err());
    assert!(ShiftedStaircase::new(u32::MAX as usize).is_err());
    assert_too_large(Solver::for_lattice(staircase(1 << 24)).census_by(Statistic::Rank));
}
