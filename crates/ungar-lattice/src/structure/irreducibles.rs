//! Irreducible elements, and Birkhoff's poset of a distributive lattice.

use std::fmt::Debug;
use std::hash::Hash;

use crate::{ExplicitLattice, ExplicitPoset, MeetSemilattice, Witness};

impl<T: Clone + Eq + Hash + Debug> ExplicitLattice<T> {
    /// Returns the elements with exactly one lower cover.
    pub fn join_irreducibles(&self) -> Vec<&T> {
        self.labels_where(|x| self.poset().hasse().down(x).len() == 1)
    }

    /// Returns the elements with exactly one upper cover.
    pub fn meet_irreducibles(&self) -> Vec<&T> {
        self.labels_where(|x| self.poset().hasse().up(x).len() == 1)
    }

    /// Returns the poset P of [join-irreducibles](Self::join_irreducibles) of a distributive
    /// lattice, which is then J(P): an element stands for the irreducibles below it.
    ///
    /// # Errors
    /// As for [`check_distributive`](Self::check_distributive).
    ///
    /// # Examples
    /// ```
    /// use ungar_lattice::{ExplicitLattice, Ideals, MeetSemilattice, Poset};
    ///
    /// let divisors = ExplicitLattice::from_order([1, 2, 3, 4, 6, 12], |a, b| b % a == 0)?;
    /// let ideals = Ideals::new(divisors.birkhoff_poset()?);
    /// assert_eq!(ideals.poset().labels(), [2, 3, 4]);
    /// let twelve = ideals.generated_by(&[3, 4])?;
    /// assert_eq!(ideals.label(&ideals.pop(&twelve)), "{2}");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "J(P)")]
    pub fn birkhoff_poset(&self) -> Result<ExplicitPoset<T>, Witness<T>> {
        self.check_distributive()?;
        let (lattice, hasse) = (self.numbered(), self.poset().hasse());
        // The irreducible that a cover adds. Opposite sides of a square add the same one.
        let added = |mut lower: usize, mut upper: usize| {
            while let Some(other) = hasse.down(upper).find(|&other| other != lower) {
                (lower, upper) = (lattice.meet(&lower, &other), other);
            }
            upper
        };
        let irreducibles = (0..hasse.len()).filter(|&j| hasse.down(j).len() == 1);
        let label = |j: usize| self.poset().labels()[j].clone();
        let mut covers = Vec::new();
        for (j, x) in irreducibles
            .clone()
            .flat_map(|j| hasse.down(j).map(move |x| (j, x)))
        {
            covers.extend(hasse.down(x).map(|y| (label(added(y, x)), label(j))));
        }
        let poset = ExplicitPoset::new(irreducibles.map(label), covers);
        Ok(poset.expect("part of a poset has no cycle, and is no larger"))
    }

    fn labels_where(&self, keep: impl Fn(usize) -> bool) -> Vec<&T> {
        let labels = self.poset().labels().iter().enumerate();
        labels
            .filter_map(|(x, label)| keep(x).then_some(label))
            .collect()
    }
}
