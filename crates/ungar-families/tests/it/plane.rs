//! Plane partitions in a box.

use ungar_families::{PlanePartition, PlanePartitionBox};
use ungar_game::{Limits, census, solve};
use ungar_lattice::{Distributive, Finite};

use crate::distributive::{
    assert_too_large, check_against_listed_poset, check_count, check_distributive, refusal, sides,
};
use crate::expected::counts;
use crate::laws::{check_theory, property};

fn in_box(sides: &[u32]) -> PlanePartitionBox {
    PlanePartitionBox::new(sides[0] as usize, sides[1] as usize, sides[2] as usize).unwrap()
}

#[test]
fn small_boxes_obey_the_laws() {
    for name in [
        "0x2x2", "2x0x2", "2x2x0", "1x2x3", "3x2x2", "2x3x2", "2x2x4",
    ] {
        check_distributive(&in_box(&sides(name)));
    }
}

#[test]
fn every_plane_partition_in_a_box_agrees_with_search() {
    let lattice = in_box(&[3, 4, 3]);
    check_theory(&lattice, &lattice.elements(&Limits::new()).unwrap());
}

#[test]
fn large_plane_partitions_agree_with_their_listed_cubes() {
    fn agrees(corners: Vec<(u8, u8)>) {
        // Corners near one antidiagonal plane, so that many are maximal and their ranks differ.
        let mut rows = [[0; 8]; 8];
        for (place, lift) in corners {
            let (i, j) = (usize::from(place % 8), usize::from(place / 8 % 8));
            let top = (14 - i - j) as u32 + u32::from(lift % 3);
            let below = rows[..=i].iter_mut().flat_map(|row| &mut row[..=j]);
            below.for_each(|entry| *entry = top.max(*entry));
        }
        check_against_listed_poset(&in_box(&[8, 8, 16]), &PlanePartition::new(rows).unwrap());
    }
    property(300, 40, agrees as fn(_));
}

#[test]
fn expected_counts_are_reproduced() {
    for count in counts("box") {
        check_count(&in_box(&sides(count.parameter)), &count);
    }
}

#[test]
fn the_long_axis_is_numbered_slowest() {
    for sides in [[9, 2, 3], [2, 9, 3], [2, 3, 9]] {
        let cubes = in_box(&sides).irreducibles(&Limits::new()).unwrap();
        assert_eq!(
            cubes.covers().map(|(lower, upper)| upper - lower).max(),
            Some(6)
        );
    }
}

#[test]
fn a_huge_box_is_played_but_not_counted() {
    let lattice = in_box(&[4096, 4096, u32::MAX]);
    let solution = solve(&lattice, &"4294967295,2;2".parse().unwrap()).unwrap();
    assert_eq!(
        solution.to_string(),
        "Atniss wins by moving to 4294967294,2;2"
    );
    assert_too_large(census(&lattice));
    assert!(PlanePartitionBox::new(u32::MAX as usize, u32::MAX as usize, 1).is_err());
    assert!(PlanePartitionBox::new(1, 1, 1 << 32).is_err());
}

#[test]
fn bad_input_is_refused() {
    assert_eq!(
        refusal::<PlanePartition>("3;2,1"),
        "the entry 1 in row 2, column 2 exceeds the 0 to its left or above it"
    );
    for text in ["1,2", "1;0;1", "1;", ""] {
        assert!(text.parse::<PlanePartition>().is_err(), "{text}");
    }
    for text in ["3", "1,1,1", "1;1;1"] {
        assert!(
            solve(&in_box(&[2, 2, 2]), &text.parse().unwrap()).is_err(),
            "{text}"
        );
    }
}
