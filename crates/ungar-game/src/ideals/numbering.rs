//! The kernel's numbering of ideals, as a [`Numbering`] of any distributive lattice.

use std::ops::Range;

use ungar_kernels::ideals::NumberedIdeals;
use ungar_lattice::{Distributive, Ideal};

use crate::{Known, Limits, Numbering};

/// Returns a [`Numbering`] of a lattice of ideals, or of its elements ≤ `top`, for
/// [`Theory::known_numbering`](crate::Theory::known_numbering). It declines if there are 2⁶⁴ or more.
///
/// Its tables are those of the diagram of all ideals, which is far smaller than the lattice.
///
/// # Errors
/// [`Error::Limit`](crate::Error::Limit).
pub fn number_ideals<L: Distributive + Clone + Send + Sync + 'static>(
    lattice: &L,
    top: Option<&L::Element>,
    limits: &Limits,
) -> Known<Box<dyn Numbering<Element = L::Element>>> {
    let poset = lattice.irreducibles(limits)?;
    let ideals = NumberedIdeals::new(&poset, top.map(|x| lattice.ideal_of(x)).as_ref(), limits)?;
    Ok(ideals.map(|ideals| Box::new(Translated(lattice.clone(), ideals)) as _))
}

/// The same numbers, for the elements that stand for the ideals.
struct Translated<L>(L, NumberedIdeals);

impl<L: Distributive + Send + Sync> Numbering for Translated<L> {
    type Element = L::Element;

    fn count(&self) -> u64 {
        self.1.count()
    }

    fn number(&self, x: &L::Element) -> Option<u64> {
        (self.0.contains(x)).then(|| self.1.number(&self.0.ideal_of(x)))?
    }

    fn element(&self, number: u64) -> L::Element {
        self.0.element_of(&self.1.element(number))
    }

    fn moves_from(&self, numbers: Range<u64>, visit: &mut dyn FnMut(u64, &[u64]) -> bool) {
        self.1.moves_from(numbers, visit);
    }

    fn moves_to(&self, number: u64, visit: &mut dyn FnMut(&[u64]) -> bool) -> bool {
        Numbering::moves_to(&self.1, number, visit)
    }

    fn moves_by_covers(&self) -> bool {
        self.1.moves_by_covers()
    }
}

impl Numbering for NumberedIdeals {
    type Element = Ideal;

    fn count(&self) -> u64 {
        Self::count(self)
    }

    fn number(&self, ideal: &Ideal) -> Option<u64> {
        Self::number(self, ideal)
    }

    fn element(&self, number: u64) -> Ideal {
        Self::element(self, number)
    }

    fn moves_from(&self, numbers: Range<u64>, visit: &mut dyn FnMut(u64, &[u64]) -> bool) {
        Self::moves_from(self, numbers, visit);
    }

    fn moves_to(&self, number: u64, visit: &mut dyn FnMut(&[u64]) -> bool) -> bool {
        Self::moves_to(self, number, visit);
        true
    }

    /// Each maximal element is first left out, and then kept.
    fn moves_by_covers(&self) -> bool {
        true
    }
}
