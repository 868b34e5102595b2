//! Lattices and winning moves as SVG.

use ungar::game::{Limits, Solver};
use ungar::lattice::draw::{HassePicture, Style, YoungPicture};
use ungar::{AnyElement, AnyLattice};

use crate::failure::Result;

const GREEN: [u8; 3] = [0, 100, 60];

/// Draws a lattice with its Eeta wins in gold boxes, but for the `target` of a move, which is green.
pub fn hasse(
    lattice: &AnyLattice,
    target: Option<&AnyElement>,
    labels: bool,
    limits: &Limits,
) -> Result<String> {
    let solver = Solver::for_lattice(lattice).with_limits(limits.clone());
    // This refuses a lattice that is too large before it is solved.
    let mut picture = solver.draw()?;
    if let Some(target) = target {
        let wins = solver.eeta_wins()?;
        let style = |x: &AnyElement| match x == target {
            true => Style::new().with_mark(true).with_colour(GREEN),
            false => Style::new().with_mark(wins.contains(x)),
        };
        picture = HassePicture::styled(lattice, style, limits)?;
    }
    if !labels {
        picture = picture.without_labels();
    }
    Ok(picture.to_svg())
}

/// Draws a shape, and marks the cells that the move to `target` takes.
pub fn shape(
    lattice: &AnyLattice,
    x: &AnyElement,
    target: Option<&AnyElement>,
) -> Result<Option<String>> {
    let Some(rows) = lattice.rows_of(x) else {
        return Ok(None);
    };
    let after = lattice.rows_of(target.unwrap_or(x)).unwrap_or_default();
    let cells = |rows: &[(u64, u64)], i: usize| rows.get(i).map_or(0, |(start, end)| end - start);
    let nibbled = (0..rows.len()).filter(|&i| cells(&after, i) < cells(&rows, i));
    let picture = YoungPicture::new(rows.iter().copied())?.with_nibble(nibbled)?;
    Ok(Some(picture.to_svg()))
}
