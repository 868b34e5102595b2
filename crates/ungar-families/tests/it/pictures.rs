//! The nibble marked on a shape is a winning move.

use ungar_families::{ShiftedStaircase, SkewShape, YoungInterval};
use ungar_game::{Limits, Solver, Theory};
use ungar_lattice::Finite;
use ungar_lattice::draw::YoungPicture;

/// Compares the crossed cells with the winning moves that plain search finds.
fn check<L: Theory + Finite>(
    lattice: &L,
    parts: impl Fn(&L::Element) -> &[u32],
    draw: impl Fn(&L::Element) -> YoungPicture,
) {
    let mut solver = Solver::for_lattice(lattice).without_shortcuts();
    for shape in lattice.elements(&Limits::new()).unwrap() {
        let text = draw(&shape).to_string();
        let crosses = text
            .lines()
            .skip(1)
            .step_by(2)
            .map(|row| row.matches('×').count() as u32);
        let rows = parts(&shape)
            .iter()
            .zip(crosses.chain(std::iter::repeat(0)));
        let left: Vec<u32> = rows
            .map(|(part, eaten)| part - eaten)
            .filter(|&part| part > 0)
            .collect();
        let wins = solver.winning_moves(&shape).unwrap();
        let is_right = wins.iter().any(|win| parts(win) == left);
        assert!(
            is_right || wins.is_empty() && left == parts(&shape),
            "{text}"
        );
    }
}

#[test]
fn partitions() {
    let lattice = YoungInterval::rectangle(5, 5).unwrap();
    check(
        &lattice,
        |shape| shape.parts(),
        |shape| shape.draw().unwrap(),
    );
}

#[test]
fn skew_shapes() {
    let whole: SkewShape = "5,5,4,4/3,1,1".parse().unwrap();
    let draw = |outer: &_| {
        SkewShape::new(Clone::clone(outer), whole.inner().clone())
            .unwrap()
            .draw()
            .unwrap()
    };
    check(
        &YoungInterval::new(whole.clone()),
        |shape| shape.parts(),
        draw,
    );
}

#[test]
fn shifted_shapes() {
    let lattice = ShiftedStaircase::new(7).unwrap();
    check(
        &lattice,
        |shape| shape.parts(),
        |shape| shape.draw().unwrap(),
    );
}
