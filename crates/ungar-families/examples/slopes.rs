//! Ungar's theorem: n points, not all on one line, determine at least 2⌊n/2⌋ slopes.
//!
//! Project the points onto a line, and give the line half a turn. The order of the projections goes
//! from the decreasing permutation to the identity, by one Ungar move for each slope.

use std::cmp::Reverse;

use ungar_families::{Error, Permutation, WeakOrder};
use ungar_lattice::{Finite, MeetSemilattice};

type Vector = (i64, i64);

fn cross(u: Vector, v: Vector) -> i64 {
    u.0 * v.1 - u.1 * v.0
}

/// Returns a vector along each slope, by rising slope, given the points in falling order.
fn directions(points: &[Vector]) -> Vec<Vector> {
    let mut directions = Vec::new();
    for (i, p) in points.iter().enumerate() {
        directions.extend(points[i + 1..].iter().map(|q| (p.0 - q.0, p.1 - q.1)));
    }
    directions.sort_by(|&u, &v| 0.cmp(&cross(u, v)));
    directions.dedup_by(|u, v| cross(*u, *v) == 0);
    directions
}

/// Returns the order of the points when they are projected along a direction just past `along`.
fn projection(points: &[Vector], along: Vector) -> Result<Permutation, Error> {
    let place = |&p: &Vector| (cross(along, p), Reverse(along.0 * p.0 + along.1 * p.1));
    Ok(Permutation::standardize(points.iter().map(place))?.inverse())
}

/// Prints the moves that the points give, and returns how many there are.
fn sweep(mut points: Vec<Vector>) -> Result<usize, Error> {
    points.sort_by_key(|&point| Reverse(point));
    let (lattice, directions) = (WeakOrder::new(points.len()), directions(&points));
    let mut order = lattice.top().expect("the weak order has a top");
    println!("{points:?}\n  {order}");
    for &along in &directions {
        let next = projection(&points, along)?;
        assert!(lattice.ungar_moves(&order).contains(&next));
        println!("  {next}  past the direction {along:?}");
        order = next;
    }
    assert_eq!(order, lattice.bottom());
    Ok(directions.len())
}

#[cfg_attr(test, test)]
fn main() -> Result<(), Error> {
    // A square and its centre attain the bound, as does an affine image of a regular hexagon.
    assert_eq!(sweep(vec![(0, 0), (2, 0), (0, 2), (2, 2), (1, 1)])?, 4);
    assert_eq!(
        sweep(vec![(1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)])?,
        6
    );
    // Points on a parabola have more slopes: 2n − 3.
    assert_eq!(sweep((0..6).map(|x| (x, x * x)).collect())?, 9);
    // Points on one line give the maximal move at once, which the theorem excludes.
    assert_eq!(sweep((0..5).map(|x| (x, 2 * x)).collect())?, 1);
    Ok(())
}
