//! The dominance order on the partitions of an integer.

use std::ops::ControlFlow;

use ungar_enum::Sequence;
use ungar_game::{Limits, Theory};
use ungar_lattice::{Finite, Joins, MeetSemilattice, Poset};

use super::young::partition::Partition;
use crate::Error;
use crate::checks::{MAX_SIZE, in_range, same_size};

/// The partitions of n, with λ ≤ μ when no sum λ₁ + … + λₖ exceeds μ₁ + … + μₖ.
///
/// The bottom is 1ⁿ and the top is (n). No rule is known, so positions are solved by search.
///
/// ```
/// use ungar_families::Dominance;
/// use ungar_lattice::MeetSemilattice;
///
/// let lattice = Dominance::new(6)?;
/// assert_eq!(lattice.meet(&"4,1,1".parse()?, &"3,3".parse()?).to_string(), "3,2,1");
/// assert_eq!(ungar_game::census(&lattice)?.to_string(), "5 Eeta wins among 11 elements");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dominance {
    n: u32,
}

impl Dominance {
    /// Returns the lattice of partitions of `n`.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if `n` exceeds 10⁷.
    pub fn new(n: usize) -> Result<Self, Error> {
        in_range("the number to partition", n as u64, 0..=MAX_SIZE)?;
        Ok(Self { n: n as u32 })
    }

    /// Returns n.
    pub fn n(&self) -> usize {
        self.n as usize
    }

    /// Reads an element: a [`Partition`] of n.
    ///
    /// # Errors
    /// [`Error::Increasing`] or [`Error::WrongSize`].
    pub fn parse_element(&self, text: &str) -> Result<Partition, Error> {
        let x: Partition = text.parse()?;
        same_size("the sum of the parts", x.size(), self.n.into())?;
        Ok(x)
    }

    /// Returns the conjugate of `x`, if that is an element. Conjugation reverses the order.
    fn conjugate(&self, x: &Partition) -> Option<Partition> {
        let height = |column| x.column(column) as u32;
        self.contains(x)
            .then(|| Partition::from_sorted((0..x.part(0)).map(height).collect()))
    }
}

/// Lists the pairs of partial sums of `x` and `y`, until both have reached their totals.
fn partial_sums(x: &Partition, y: &Partition) -> impl Iterator<Item = (u64, u64)> {
    (0..x.parts().len().max(y.parts().len())).scan((0, 0), |(a, b), row| {
        *a += u64::from(x.part(row));
        *b += u64::from(y.part(row));
        Some((*a, *b))
    })
}

impl Poset for Dominance {
    type Element = Partition;

    fn contains(&self, x: &Partition) -> bool {
        x.size() == u64::from(self.n)
    }

    fn leq(&self, x: &Partition, y: &Partition) -> bool {
        partial_sums(x, y).all(|(a, b)| a <= b)
    }

    fn for_each_lower_cover<B>(
        &self,
        x: &Partition,
        mut visit: impl FnMut(&Partition) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        // Brylawski's rule: a corner falls to the next row, or else slides to the next column.
        for (from, &part) in x.parts().iter().enumerate() {
            if part < 2 || part == x.part(from + 1) {
                continue;
            }
            let to = x.parts().partition_point(|&other| other > part - 2);
            if to == from + 1 || x.part(to) == part - 2 {
                let mut parts = [x.parts(), &[0]].concat();
                parts[from] -= 1;
                parts[to] += 1;
                visit(&Partition::from_sorted(parts))?;
            }
        }
        ControlFlow::Continue(())
    }

    fn label(&self, x: &Partition) -> String {
        x.to_string()
    }
}

impl MeetSemilattice for Dominance {
    fn bottom(&self) -> Partition {
        Partition::from_sorted(vec![1; self.n()])
    }

    fn meet(&self, x: &Partition, y: &Partition) -> Partition {
        let least = partial_sums(x, y).map(|(a, b)| a.min(b));
        let parts = least.scan(0, |before, sum| {
            Some((sum - std::mem::replace(before, sum)) as u32)
        });
        Partition::from_sorted(parts.collect())
    }
}

impl Joins for Dominance {
    fn join(&self, x: &Partition, y: &Partition) -> Option<Partition> {
        self.conjugate(&self.meet(&self.conjugate(x)?, &self.conjugate(y)?))
    }

    fn for_each_upper_cover<B>(
        &self,
        x: &Partition,
        mut visit: impl FnMut(&Partition) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.conjugate(x).iter().try_for_each(|x| {
            self.for_each_lower_cover(x, |y| self.conjugate(y).iter().try_for_each(&mut visit))
        })
    }
}

impl Finite for Dominance {
    fn maximal_elements(&self) -> Vec<Partition> {
        vec![Partition::from_sorted(vec![self.n])]
    }

    fn size_at_least(&self) -> u64 {
        // There are more than 2⁶⁴ partitions of 417.
        let count = Sequence::Young.total(self.n().min(417), &Limits::new());
        count.unwrap_or_default().try_into().unwrap_or(u64::MAX)
    }
}

impl Theory for Dominance {}
