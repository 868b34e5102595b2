//! Young's lattice and its intervals.

use ungar_families::{Error, Partition, SkewShape, Young, YoungInterval};
use ungar_game::{Limits, Method, Player, Solver, census, solve};
use ungar_lattice::{ByDefinition, Distributive, Finite, MeetSemilattice};

use crate::distributive::{
    assert_too_large, check_against_listed_poset, check_count, check_counts_by_rank,
    check_distributive, refusal, sides,
};
use crate::expected::{check_positions, counts};
use crate::laws::{check_elements, check_lattice, check_theory, property};

/// Returns the partition whose rows, from the bottom, grow by these amounts modulo 4.
fn partition(steps: &[u8]) -> Partition {
    let grow = |part: &mut u32, step: &u8| {
        *part += u32::from(step % 4);
        Some(*part)
    };
    let parts: Vec<u32> = steps.iter().scan(0, grow).collect();
    Partition::new(parts.into_iter().rev()).unwrap()
}

fn in_rectangle(rows: usize, columns: usize) -> Vec<Partition> {
    let rectangle = YoungInterval::rectangle(rows, columns).unwrap();
    rectangle.elements(&Limits::new()).unwrap()
}

fn interval(outer: &Partition, inner: &Partition) -> Option<YoungInterval> {
    SkewShape::new(outer.clone(), inner.clone())
        .ok()
        .map(YoungInterval::new)
}

#[test]
fn small_lattices_obey_the_laws() {
    (0..=7).for_each(|rank| check_lattice(&Young.up_to_rank(rank)));
    let shapes = in_rectangle(3, 4);
    for (outer, inner) in shapes
        .iter()
        .flat_map(|a| shapes.iter().map(move |b| (a, b)))
    {
        interval(outer, inner).inspect(check_distributive);
    }
}

#[test]
fn random_partitions_obey_the_laws() {
    fn laws(x: Vec<u8>, y: Vec<u8>, z: Vec<u8>) {
        check_elements(&Young, [&partition(&x), &partition(&y), &partition(&z)]);
    }
    property(100, 10, laws as fn(_, _, _));
}

#[test]
fn every_skew_shape_in_a_square_agrees_with_search() {
    let shapes = in_rectangle(5, 5);
    let staircase = |n: u32| Partition::new((1..=n).rev()).unwrap();
    check_theory(&Young, &shapes);
    for inner in &shapes {
        let lattice = interval(shapes.last().unwrap(), inner).unwrap();
        let outers = || shapes.iter().filter(|outer| outer.contains(inner));
        check_theory(&lattice, outers());
        let n = (0..).find(|&n| staircase(n).contains(inner)).unwrap();
        let mut plain = Solver::for_lattice(ByDefinition(&lattice));
        for outer in outers() {
            let found = SkewShape::new(outer.clone(), inner.clone())
                .unwrap()
                .winner_by_blocks();
            let is_deep = n == 0 || outer.contains(&staircase(n + 1));
            let expected = is_deep.then(|| plain.solve(outer).unwrap().winner());
            assert_eq!(found.ok(), expected, "{outer}/{inner}");
        }
    }
}

#[test]
fn large_skew_shapes_agree_with_their_listed_cells() {
    fn agrees(outer: Vec<u8>, inner: Vec<u8>) {
        let outer = partition(&outer);
        let inner = Young.meet(&Young.pop(&outer), &partition(&inner));
        let lattice = interval(&outer, &inner).unwrap();
        check_against_listed_poset(&lattice, &outer);
        let pops = ByDefinition(&lattice).pop_iterations(&outer);
        assert_eq!(lattice.pop_iterations(&outer), pops);
    }
    property(300, 40, agrees as fn(_, _));
}

#[test]
fn expected_values_are_reproduced() {
    check_positions("young", |text| (Young, text.parse().unwrap()));
    check_positions("skew", |text| {
        let shape: SkewShape = text.parse().unwrap();
        (YoungInterval::new(shape.clone()), shape.outer().clone())
    });
    check_counts_by_rank("young", |rank| Young.up_to_rank(rank));
    for count in counts("rectangle") {
        let sides = sides(count.parameter);
        check_count(
            &YoungInterval::rectangle(sides[0] as usize, sides[1] as usize).unwrap(),
            &count,
        );
    }
    for count in counts("skew") {
        check_count(
            &YoungInterval::new(count.parameter.parse().unwrap()),
            &count,
        );
    }
}

#[test]
fn the_method_is_theorem_1_5_exactly_where_that_applies() {
    for (text, name) in [("5,4,2,2/3,1", "Theorem 1.5"), ("2/1", "ranked posets")] {
        let lattice = YoungInterval::new(text.parse().unwrap());
        let solution = solve(&lattice, &lattice.top().unwrap()).unwrap();
        assert_eq!(solution.method(), &Method::theorem(name));
    }
}

#[test]
fn huge_shapes_are_solved_and_huge_lattices_refused() {
    let shape: SkewShape = "4294967295,4294967295,7/4294967293,7".parse().unwrap();
    let lattice = YoungInterval::new(shape.clone());
    let target = solve(&lattice, shape.outer())
        .unwrap()
        .into_winning_move()
        .unwrap();
    assert_eq!(target.parts(), [u32::MAX, u32::MAX, 6]);
    assert_eq!(
        lattice.pop_iterations(shape.outer()),
        u64::from(u32::MAX) - 7
    );
    assert!(matches!(
        shape.winner_by_blocks(),
        Err(Error::NotDeep { row: 3, .. })
    ));
    assert_too_large(census(&lattice));

    let staircase = Partition::new((1..=200_000).rev()).unwrap();
    let target = solve(&Young, &staircase)
        .unwrap()
        .into_winning_move()
        .unwrap();
    assert_eq!(target.winner_by_blocks(), Player::Eeta);

    assert_too_large(
        Solver::for_lattice(Young.up_to_rank(1000))
            .without_shortcuts()
            .census(),
    );
    assert_too_large(census(&Young.up_to_rank(u32::MAX)));
    assert_eq!(Young.up_to_rank(1000).top(), None);
    let rectangle = YoungInterval::rectangle(1 << 24, u32::MAX as usize).unwrap();
    assert!(rectangle.irreducibles(&Limits::new()).is_err());
    assert_too_large(census(&rectangle));
    assert!(YoungInterval::rectangle(u32::MAX as usize, 1).is_err());
    assert!(YoungInterval::rectangle(1, 1 << 32).is_err());
}

#[test]
fn bad_shapes_name_the_culprit() {
    assert_eq!(
        refusal::<Partition>("3,0,1"),
        "row 3 has length 1, more than the 0 before it; list parts largest first"
    );
    assert_eq!(
        refusal::<SkewShape>("3,1/2,1,1"),
        "the inner partition sticks out in row 3: its length there is 1, and that of the outer one 0"
    );
    assert!(refusal::<SkewShape>("3,3/1,2").starts_with("in the inner partition, row 2"));
    assert_eq!(
        refusal::<SkewShape>("3/"),
        "expected a number at column 3, but found nothing"
    );
    assert_eq!(
        refusal::<Partition>("4294967296"),
        "the number at column 1 is too large"
    );
    let rectangle = YoungInterval::rectangle(2, 2).unwrap();
    assert!(solve(&rectangle, &"1,1,1".parse().unwrap()).is_err());
    assert!(solve(&Young.up_to_rank(2), &"3".parse().unwrap()).is_err());
}
