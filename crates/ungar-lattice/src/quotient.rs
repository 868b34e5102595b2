//! The quotient of a finite lattice by a congruence.
//!
//! A congruence is known from the join-irreducibles j that it contracts, that is, identifies with
//! their one lower cover j₋. Let m be a meet-irreducible, with upper cover m⁺, and j ≰ m. If j₋ ≤ m,
//! contracting j forces contracting m; if j ≤ m⁺, contracting m forces contracting j. Nothing else is
//! forced. Two elements are congruent when they lie above the same uncontracted join-irreducibles.

use std::ops::ControlFlow;

use bitvec::prelude::*;
use ungar_limits::Meter;

use crate::forward::forward;
use crate::{Error, ExplicitPoset, Finite, Hasse, Joins, Limits, MeetSemilattice, Poset};

/// The quotient of a finite lattice by the least congruence that identifies the ends of some covers.
///
/// Each class is an interval, and is named by its least element. These are ordered as they are in
/// the lattice, and have the same joins.
///
/// ```
/// use ungar_lattice::{ExplicitLattice, Finite, Limits, MeetSemilattice, Quotient};
///
/// // Identifying 1 with 3 identifies 2 with 6 as well, and 4 with 12.
/// let divisors = ExplicitLattice::from_order([1, 2, 3, 4, 6, 12], |a, b| b % a == 0)?;
/// let quotient = Quotient::new(&divisors, [(1, 3)], &Limits::new())?;
/// assert_eq!(quotient.elements(&Limits::new())?, [1, 2, 4]);
/// assert_eq!(quotient.class_of(&6), Some((&2, &6)));
/// assert_eq!(quotient.ungar_moves(&4), [2]);
/// # Ok::<(), ungar_lattice::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Quotient<L: Poset> {
    lattice: L,
    listed: ExplicitPoset<L::Element>,
    /// For each element of `listed`, the numbers of the least and the greatest in its class.
    ends: Vec<[u32; 2]>,
}

impl<L: MeetSemilattice + Finite> Quotient<L> {
    /// Contracts the `covers`, each given as (lower, upper), and all that they force.
    ///
    /// This lists the lattice, and then takes one bit for each element and join-irreducible, and
    /// time for each pair of a join-irreducible and a meet-irreducible.
    ///
    /// # Errors
    /// [`Error::NotAnElement`] or [`Error::NotACover`] for a pair that is not a cover;
    /// [`Error::NoTop`]; as for [`ExplicitPoset::from_poset`].
    pub fn new(
        lattice: L,
        covers: impl IntoIterator<Item = (L::Element, L::Element)>,
        limits: &Limits,
    ) -> Result<Self, Error> {
        lattice.top().ok_or(Error::NoTop)?;
        let listed = ExplicitPoset::from_poset(&lattice, limits)?;
        let number = |x: &L::Element| {
            let element = || lattice.label(x);
            listed
                .index_of(x)
                .ok_or_else(|| Error::NotAnElement { element: element() })
        };
        let numbered = |(lower, upper): (L::Element, L::Element)| {
            let (x, y) = (number(&lower)?, number(&upper)?);
            if listed.hasse().down(y).any(|cover| cover == x) {
                return Ok((x, y));
            }
            let (lower, upper) = (lattice.label(&lower), lattice.label(&upper));
            Err(Error::NotACover { lower, upper })
        };
        let covers: Vec<_> = covers.into_iter().map(numbered).collect::<Result<_, _>>()?;
        let ends = classes(listed.hasse(), &covers, limits)?;
        Ok(Self {
            lattice,
            listed,
            ends,
        })
    }

    /// Returns the lattice that this is a quotient of.
    pub fn lattice(&self) -> &L {
        &self.lattice
    }

    /// Returns the least and the greatest element congruent to `x`, if `x` is in the
    /// [`lattice`](Self::lattice). The first is its image in the quotient.
    pub fn class_of(&self, x: &L::Element) -> Option<(&L::Element, &L::Element)> {
        let [least, greatest] = self.ends[self.listed.index_of(x)?];
        let element = |number| &self.listed.labels()[number as usize];
        Some((element(least), element(greatest)))
    }

    fn image(&self, number: usize) -> &L::Element {
        &self.listed.labels()[self.ends[number][0] as usize]
    }
}

/// Returns the least and the greatest element of each element's class.
#[inline]
fn classes(
    hasse: &Hasse,
    covers: &[(usize, usize)],
    limits: &Limits,
) -> Result<Vec<[u32; 2]>, Error> {
    let len = hasse.len();
    let joins: Vec<usize> = (0..len).filter(|&x| hasse.down(x).len() == 1).collect();
    let mut meets: Vec<usize> = (0..len).filter(|&x| hasse.up(x).len() == 1).collect();
    let mut meter = Meter::new(limits);
    const BITS: usize = usize::BITS as usize;
    let words = joins.len().div_ceil(BITS).max(1);
    meter.hold(len as u64 * (words as u64 + 3) * 8)?;

    // Row x has bit i set if `joins[i]` ≤ x.
    let mut rows = vec![0usize; len * words];
    for (i, &j) in joins.iter().enumerate() {
        rows[j * words + i / BITS] = 1 << (i % BITS);
    }
    for (x, y) in (0..len).flat_map(|y| hasse.down(y).map(move |x| (x, y))) {
        meter.work(words as u64)?;
        (0..words).for_each(|word| rows[y * words + word] |= rows[x * words + word]);
    }
    let row = |x: usize| &rows[x * words..][..words];
    let gained = |x: usize, y: usize| {
        let difference = row(y)
            .iter()
            .zip(row(x))
            .map(|(above, below)| above & !below);
        BitVec::<usize>::from_vec(difference.collect())
    };
    let is_below = |x, y| row(x).iter().zip(row(y)).all(|(a, b)| a & !b == 0);

    // Contracting x ⋖ y contracts just the join-irreducibles below y and not x, and what they force.
    let mut contracted = bitvec![0; BITS * words];
    let mut pending = covers.to_vec();
    while let Some((x, y)) = pending.pop() {
        for i in gained(x, y).iter_ones() {
            if contracted.replace(i, true) {
                continue;
            }
            meter.work((meets.len() * words) as u64)?;
            let is_forced = |&mut m: &mut usize| {
                !row(m).view_bits::<Lsb0>()[i] && hasse.down(joins[i]).all(|j| is_below(j, m))
            };
            let forced = meets.extract_if(.., is_forced);
            pending.extend(forced.flat_map(|m| hasse.up(m).map(move |above| (m, above))));
        }
    }

    let kept = (!contracted).into_vec();
    let is_contracted =
        |x, y| (row(x).iter().zip(row(y)).zip(&kept)).all(|((a, b), k)| (a ^ b) & k == 0);
    let mut ends: Vec<[u32; 2]> = Vec::with_capacity(len);
    for y in 0..len {
        meter.work(words as u64)?;
        let congruent = hasse.down(y).find(|&x| is_contracted(x, y));
        let least = congruent.map_or(y as u32, |x| ends[x][0]);
        ends.push([least, 0]);
        // The numbers rise along the order, so the last of a class is its greatest.
        ends[least as usize][1] = y as u32;
    }
    Ok(ends
        .iter()
        .map(|&[least, _]| ends[least as usize])
        .collect())
}

impl<L: MeetSemilattice + Finite> Poset for Quotient<L> {
    type Element = L::Element;

    fn contains(&self, x: &L::Element) -> bool {
        self.class_of(x).is_some_and(|(least, _)| least == x)
    }

    forward!(|self| self.lattice; leq, label);

    // The lower covers of the least element of a class lie in different classes, which are those
    // that it covers.
    fn for_each_lower_cover<B>(
        &self,
        x: &L::Element,
        mut visit: impl FnMut(&L::Element) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let least = self.listed.index_of(x).map(|x| self.ends[x][0] as usize);
        let mut covers = least.into_iter().flat_map(|x| self.listed.hasse().down(x));
        covers.try_for_each(|y| visit(self.image(y)))
    }
}

impl<L: MeetSemilattice + Finite> MeetSemilattice for Quotient<L> {
    fn bottom(&self) -> L::Element {
        self.lattice.bottom()
    }

    fn meet(&self, x: &L::Element, y: &L::Element) -> L::Element {
        let meet = self.listed.index_of(&self.lattice.meet(x, y));
        self.image(meet.unwrap_or(0)).clone()
    }
}

impl<L: Joins + Finite> Joins for Quotient<L> {
    forward!(|self| self.lattice; join);

    fn for_each_upper_cover<B>(
        &self,
        x: &L::Element,
        mut visit: impl FnMut(&L::Element) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let greatest = self.listed.index_of(x).map(|x| self.ends[x][1] as usize);
        let mut covers = greatest.into_iter().flat_map(|x| self.listed.hasse().up(x));
        covers.try_for_each(|y| visit(self.image(y)))
    }
}

impl<L: MeetSemilattice + Finite> Finite for Quotient<L> {
    fn maximal_elements(&self) -> Vec<L::Element> {
        vec![self.image(self.listed.len() - 1).clone()]
    }
}
