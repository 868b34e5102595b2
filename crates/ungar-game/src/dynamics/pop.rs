//! Pop, on every element of a lattice.

use std::fmt::{self, Debug};
use std::hash::Hash;
use std::ops::Range;
use std::sync::Arc;

use bitvec::prelude::*;
use ungar_lattice::{ExplicitPoset, Finite, Joins};
use ungar_limits::Meter;

use super::meets::{meet_below, meets};
use crate::values::{Elements, listed_bytes, numbering_of_all};
use crate::{Error, Limits, Progress, Theory};

/// The elements that are handled between two looks at the limits.
const BLOCK: usize = 1 << 12;

/// The pop-stack operator of a finite lattice, which sends x to the meet of x and all that it covers.
///
/// It takes eight bytes for each element. Unless the lattice has a [`Numbering`](crate::Numbering),
/// the elements are listed as well. For one element of a lattice of any size, use
/// [`pop`](ungar_lattice::MeetSemilattice::pop) and
/// [`pop_iterations`](ungar_lattice::MeetSemilattice::pop_iterations).
///
/// ```
/// use ungar_game::{Limits, dynamics::PopMap};
/// use ungar_lattice::ExplicitLattice;
///
/// // Pop divides a number by each of its primes.
/// let divisors = ExplicitLattice::from_order([1, 2, 3, 4, 6, 12], |a, b| b % a == 0)?;
/// let pop = PopMap::new(&divisors, &Limits::new())?;
/// assert!(pop.image().eq([1, 2]));
/// assert!(pop.preimages(&2).eq([4, 12]));
/// assert_eq!(pop.iteration_counts(), [1, 3, 2]);
/// assert_eq!((pop.iterations(&12), pop.count_sortable(1)), (Some(2), 4));
/// # Ok::<(), ungar_game::Error>(())
/// ```
#[derive(Clone)]
pub struct PopMap<X> {
    elements: Elements<X>,
    orbits: Orbits,
}

/// Pop, on the numbers of the elements.
#[derive(Clone)]
struct Orbits {
    /// For each element, its image, and the Pops that take it to the bottom.
    entries: Vec<[u32; 2]>,
    is_image: BitVec,
    iteration_counts: Vec<u64>,
}

/// Appends the images of these numbers to a list.
type Pops<'a> = &'a dyn Fn(Range<u64>, &mut Vec<u64>) -> Result<(), Error>;

impl Orbits {
    fn new(len: u64, pops: Pops, limits: &Limits) -> Result<Self, Error> {
        const BITS: usize = usize::BITS as usize;
        let mut meter = Meter::new(limits);
        meter.hold(len.saturating_mul(8).saturating_add(len / 8))?;
        let len = u32::try_from(len).map_err(|_| ungar_lattice::Error::TooLarge)? as usize;
        let (mut entries, mut is_image) = (vec![[0; 2]; len], vec![0; len.div_ceil(BITS)]);
        let (mut iteration_counts, mut images) = (vec![1], Vec::new());
        is_image[0] = 1;
        for start in (1..len).step_by(BLOCK) {
            meter.check_in(Progress::new(
                "elements popped",
                start as u64,
                Some(len as u64),
            ))?;
            let block = start..len.min(start + BLOCK);
            images.clear();
            pops(block.start as u64..block.end as u64, &mut images)?;
            images.resize(block.len(), u64::MAX);
            for (x, &y) in block.zip(&images) {
                if y >= x as u64 {
                    return Err(Error::BadNumbering { number: x as u64 });
                }
                let iterations = entries[y as usize][1] + 1;
                entries[x] = [y as u32, iterations];
                is_image[y as usize / BITS] |= 1 << (y as usize % BITS);
                match iteration_counts.get_mut(iterations as usize) {
                    Some(count) => *count += 1,
                    None => iteration_counts.push(1),
                }
            }
        }
        let is_image = BitVec::from_vec(is_image);
        Ok(Self {
            entries,
            is_image,
            iteration_counts,
        })
    }
}

impl<X: Clone + Eq + Hash + Debug> PopMap<X> {
    /// Applies Pop to every element of `lattice`.
    ///
    /// # Errors
    /// As for [`Solver::census`](crate::Solver::census); [`Error::Lattice`] from 2³² elements on.
    pub fn new<L>(lattice: &L, limits: &Limits) -> Result<Self, Error>
    where
        L: Theory<Element = X> + Finite,
    {
        limits.check(lattice.size_at_least().saturating_mul(8))?;
        if let Some(numbering) = numbering_of_all(lattice, limits)? {
            let pop = |x| numbering.number(&lattice.pop(&numbering.element(x)));
            let pops = |numbers: Range<u64>, images: &mut Vec<u64>| {
                if !numbering.pops(numbers.clone(), images) {
                    images.extend(numbers.map_while(pop));
                }
                Ok(())
            };
            let orbits = Orbits::new(
                numbering.count(),
                &pops,
                &limits.reserving(numbering.bytes()),
            )?;
            let elements = Elements::Numbered(Arc::from(numbering));
            return Ok(Self { elements, orbits });
        }
        let poset = ExplicitPoset::from_poset(lattice, limits)?;
        let limits = &limits.reserving(listed_bytes(&poset));
        let orbits = {
            let (hasse, meet) = (poset.hasse(), meets(lattice, &poset, limits)?);
            let pops = |numbers: Range<u64>, images: &mut Vec<u64>| {
                for x in numbers.map(|x| x as usize) {
                    let image = hasse
                        .down(x)
                        .try_fold(x, |y, cover| meet_below(&meet, x, y, cover));
                    images.push(image? as u64);
                }
                Ok(())
            };
            Orbits::new(hasse.len() as u64, &pops, limits)?
        };
        let elements = Elements::Listed(poset);
        Ok(Self { elements, orbits })
    }

    /// Returns the number of elements that are Pop of something.
    pub fn image_size(&self) -> u64 {
        self.orbits.is_image.count_ones() as u64
    }

    /// Lists the image, each element after those below it.
    pub fn image(&self) -> impl Iterator<Item = X> {
        self.orbits
            .is_image
            .iter_ones()
            .map(|y| self.elements.element(y))
    }

    /// Returns the coefficients of Pop(L; q), from the constant term: how many elements of the image have
    /// 0, 1, 2, … upper covers in `lattice`, which must be the one that this was made from.
    ///
    /// # Errors
    /// [`Error::Limit`].
    ///
    /// # Examples
    /// ```
    /// use ungar_game::{Limits, dynamics::PopMap};
    ///
    /// let divisors = ungar_lattice::ExplicitLattice::from_order([1, 2, 3, 4, 6, 12], |a, b| b % a == 0)?;
    /// let limits = Limits::new();
    /// assert_eq!(PopMap::new(&divisors, &limits)?.polynomial(&divisors, &limits)?, [0, 0, 2]);
    /// # Ok::<(), ungar_game::Error>(())
    /// ```
    #[doc(alias = "Pop(L; q)", alias = "image_by")]
    pub fn polynomial(
        &self,
        lattice: &impl Joins<Element = X>,
        limits: &Limits,
    ) -> Result<Vec<u64>, Error> {
        let (mut coefficients, mut meter) = (Vec::new(), Meter::new(limits));
        for y in self.orbits.is_image.iter_ones() {
            meter.work(256)?;
            let degree = match self.elements.covers(y) {
                Some([_, upper]) => upper,
                None => lattice.upper_covers(&self.elements.element(y)).len(),
            };
            coefficients.resize(coefficients.len().max(degree + 1), 0);
            coefficients[degree] += 1;
        }
        Ok(coefficients)
    }

    /// Returns whether `y` is in the image.
    pub fn is_in_image(&self, y: &X) -> bool {
        self.number(y).is_some_and(|y| self.orbits.is_image[y])
    }

    /// Lists the elements that Pop sends to `y`, in one pass through the lattice.
    pub fn preimages(&self, y: &X) -> impl Iterator<Item = X> + use<'_, X> {
        let y = self.number(y);
        self.select(move |[image, _]| Some(image as usize) == y)
    }

    /// Returns how many Pops take `x` to the bottom, or `None` if it is not an element. Its orbit
    /// has one element more.
    #[doc(alias = "orbit")]
    pub fn iterations(&self, x: &X) -> Option<u64> {
        Some(self.orbits.entries[self.number(x)?][1].into())
    }

    /// Returns how many elements need 0, 1, 2, … Pops to reach the bottom. The last is not zero.
    pub fn iteration_counts(&self) -> &[u64] {
        &self.orbits.iteration_counts
    }

    /// Lists the t-sortable elements: those that `t` Pops take to the bottom.
    pub fn sortable(&self, t: u64) -> impl Iterator<Item = X> {
        self.select(move |[_, iterations]| u64::from(iterations) <= t)
    }

    /// Returns the number of [`sortable`](Self::sortable) elements.
    pub fn count_sortable(&self, t: u64) -> u64 {
        let counts = self.iteration_counts().iter().zip(0..=t);
        counts.map(|(count, _)| count).sum()
    }

    fn number(&self, x: &X) -> Option<usize> {
        self.elements
            .number(x)
            .filter(|&x| x < self.orbits.entries.len())
    }

    fn select(&self, is_wanted: impl Fn([u32; 2]) -> bool) -> impl Iterator<Item = X> {
        let entries = self.orbits.entries.iter().enumerate();
        let wanted = entries.filter(move |(_, entry)| is_wanted(**entry));
        wanted.map(|(x, _)| self.elements.element(x))
    }
}

impl<X> Debug for PopMap<X> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PopMap")
            .field("iteration_counts", &self.orbits.iteration_counts)
            .finish_non_exhaustive()
    }
}
