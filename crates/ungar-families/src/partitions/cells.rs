//! What the families of the form J(P) share. An element is a set of cells, a cover adds or removes
//! one, and an Ungar move removes any set of corners.

use std::ops::ControlFlow;

use ungar_game::{Answer, Limits, Method, Outcome, Solution};
use ungar_lattice::{Error, Hasse, Ideal};

/// The rule of [`ungar_game::solve_ranked`], however the cells are stored.
pub(crate) const RANKED: Method = Method::theorem("ranked posets");

/// An order ideal that changes one cell at a time.
pub(crate) trait Cells: Clone {
    /// A stack of cells, such as a row, that grows and shrinks at its end.
    type Site: Copy;

    /// Adds a cell. The result must be an ideal.
    fn add(&mut self, site: Self::Site);

    /// Removes a cell, which must be a corner.
    fn remove(&mut self, site: Self::Site);

    /// Returns the ideal without all of `corners`.
    fn without(&self, corners: impl Iterator<Item = Self::Site>) -> Self {
        let mut rest = self.clone();
        corners.for_each(|corner| rest.remove(corner));
        rest
    }

    /// Visits the ideal with a cell added at each one of `sites`.
    fn add_each<B>(
        &self,
        sites: impl Iterator<Item = Self::Site>,
        mut visit: impl FnMut(&Self) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut cover = self.clone();
        for site in sites {
            cover.add(site);
            visit(&cover)?;
            cover.remove(site);
        }
        ControlFlow::Continue(())
    }

    /// Visits the ideal without each one of `corners`.
    fn remove_each<B>(
        &self,
        corners: impl Iterator<Item = Self::Site>,
        mut visit: impl FnMut(&Self) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut cover = self.clone();
        for corner in corners {
            cover.remove(corner);
            visit(&cover)?;
            cover.add(corner);
        }
        ControlFlow::Continue(())
    }

    /// Visits the ideal without each nonempty set of `corners`, of which there may be any number.
    fn remove_subsets<B>(
        &self,
        corners: impl Iterator<Item = Self::Site>,
        mut visit: impl FnMut(&Self) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        // The flags say which corners are gone, and count upwards in binary.
        let mut corners: smallvec::SmallVec<[_; 8]> = corners.map(|site| (site, false)).collect();
        let mut rest = self.clone();
        while let Some(carry) = corners.iter().position(|&(_, gone)| !gone) {
            for (corner, gone) in &mut corners[..carry] {
                rest.add(*corner);
                *gone = false;
            }
            rest.remove(corners[carry].0);
            corners[carry].1 = true;
            visit(&rest)?;
        }
        ControlFlow::Continue(())
    }
}

/// Writes the methods of `MeetSemilattice` that remove corners, given the corners of an element.
macro_rules! moves_remove_corners {
    (|$lattice:ident, $x:ident| $corners:expr) => {
        fn for_each_ungar_move<B>(
            &$lattice,
            $x: &Self::Element,
            visit: impl FnMut(&Self::Element) -> ControlFlow<B>,
        ) -> ControlFlow<B> {
            $x.remove_subsets($corners, visit)
        }

        fn pop(&$lattice, $x: &Self::Element) -> Self::Element {
            $x.without($corners)
        }
    };
}
pub(super) use moves_remove_corners;

/// Writes the numbering of a lattice that is some J(P).
macro_rules! numbered_as_ideals {
    () => {
        fn known_numbering(
            &self,
            top: Option<&Self::Element>,
            limits: &Limits,
        ) -> Known<Box<dyn ungar_game::Numbering<Element = Self::Element>>> {
            ungar_game::extend::number_ideals(self, top, limits)
        }
    };
}
pub(super) use numbered_as_ideals;

/// Refuses at once a Hasse diagram that cannot fit, given the most lower covers of a cell.
pub(crate) fn admit_hasse(cells: u64, covers: u64, limits: &Limits) -> Result<usize, Error> {
    // At the peak of `Hasse::new`, as an element and for each of its covers.
    limits.check(cells.saturating_mul(24 + 16 * covers))?;
    let fits = |&len: &usize| len <= Hasse::MAX_LEN;
    usize::try_from(cells)
        .ok()
        .filter(fits)
        .ok_or(Error::TooLarge)
}

/// Returns the poset of a shape in the plane, numbered line by line. Each line is a half-open
/// range, and a cell covers the one before it and the one beside it in the line before.
pub(crate) fn plane_hasse(
    cells: u64,
    lines: impl Iterator<Item = (u64, u64)>,
    limits: &Limits,
) -> Result<Hasse, Error> {
    let len = admit_hasse(cells, 2, limits)?;
    let (mut previous, mut offset) = (0..0, 0);
    let pairs = lines.flat_map(|(start, end)| {
        let (before, first) = (std::mem::replace(&mut previous, start..end), offset);
        offset += end - start;
        (start..end).flat_map(move |place| {
            let cell = first + (place - start);
            let along = (place > start).then(|| cell - 1);
            let across = (before.contains(&place)).then(|| first - (before.end - place));
            let lower = along.into_iter().chain(across);
            lower.map(move |lower| (lower as usize, cell as usize))
        })
    });
    Hasse::new(len, pairs)
}

/// Returns the numbers of the cells in an ideal, from the length of each line of the whole shape
/// and how much of it the ideal fills.
pub(crate) fn filled_cells(lines: impl Iterator<Item = (u64, u64)>) -> Ideal {
    const MOST: u64 = Hasse::MAX_LEN as u64;
    let mut offset = 0;
    let numbers = lines.flat_map(|(length, filled)| {
        let first = offset;
        offset = MOST.min(first + length);
        first as usize..offset.min(first + filled) as usize
    });
    numbers.collect()
}

/// The inverse of [`filled_cells`]: returns how much of each line `ideal` fills.
pub(crate) fn line_fills(
    ideal: &Ideal,
    lengths: impl Iterator<Item = u64>,
) -> impl Iterator<Item = u64> {
    let (mut numbers, mut end) = (ideal.iter().peekable(), 0u64);
    lengths.map(move |length| {
        end = end.saturating_add(length);
        std::iter::from_fn(|| numbers.next_if(|&x| (x as u64) < end)).count() as u64
    })
}

/// Forgets the move of a solution.
pub(crate) fn outcome_of<P>(solution: Solution<P>) -> Answer<Outcome> {
    Answer::new(solution.outcome(), solution.method().clone())
}

/// Returns a number at most, and near, the product of a few thousand `(numerator, denominator)`
/// fractions.
pub(crate) fn product_at_least(fractions: impl Iterator<Item = (u64, u64)>) -> u64 {
    let product: f64 = fractions.map(|(a, b)| a as f64 / b as f64).product();
    (product * (1.0 - 1e-9)) as u64
}
