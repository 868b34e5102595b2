//! Modular and distributive lattices, recognised from their covers.

use crate::{ExplicitLattice, Finite, Hasse, Joins, Witness};

impl<T: Clone> ExplicitLattice<T> {
    /// Confirms that this is a modular lattice. Takes one meet for every two covers at an element.
    ///
    /// # Errors
    /// [`Witness::NotModular`], or [`Witness::NoJoin`] if there is no top.
    #[doc(alias = "is_modular")]
    pub fn check_modular(&self) -> Result<(), Witness<T>> {
        let poset = self.poset();
        modular(&self.numbered(), poset.hasse()).map_err(|witness| poset.labelled(witness))
    }

    /// Confirms that this is a distributive lattice, at the cost of
    /// [`check_modular`](Self::check_modular).
    ///
    /// # Errors
    /// [`Witness::NotDistributive`], or [`Witness::NoJoin`] if there is no top.
    ///
    /// # Examples
    /// ```
    /// use ungar_lattice::ExplicitLattice;
    ///
    /// let diamond = ExplicitLattice::from_order([1, 2, 3, 5, 30], |a, b| b % a == 0)?;
    /// assert_eq!(diamond.check_modular(), Ok(()));
    /// assert_eq!(
    ///     diamond.check_distributive().unwrap_err().to_string(),
    ///     "x ∧ (y ∨ z) ≠ (x ∧ y) ∨ (x ∧ z) for x = `2`, y = `3`, z = `5`"
    /// );
    /// # Ok::<(), ungar_lattice::Error>(())
    /// ```
    #[doc(alias = "is_distributive")]
    pub fn check_distributive(&self) -> Result<(), Witness<T>> {
        let poset = self.poset();
        distributive(&self.numbered(), poset.hasse()).map_err(|witness| poset.labelled(witness))
    }
}

pub(super) fn has_top(hasse: &Hasse) -> Result<(), Witness<usize>> {
    match hasse.maximal_elements()[..] {
        [x, y, ..] => Err(Witness::NoJoin { x, y }),
        _ => Ok(()),
    }
}

/// Returns each item with each other one, both ways round.
fn ordered_pairs(
    items: impl Iterator<Item = usize> + Clone,
) -> impl Iterator<Item = (usize, usize)> {
    (items.clone()).flat_map(move |a| items.clone().filter(move |&b| b != a).map(move |b| (a, b)))
}

/// A finite lattice is modular when two elements are covered by their join exactly if they cover
/// their meet. Where that fails, the element in between is the long side of a pentagon.
fn modular(lattice: &impl Joins<Element = usize>, hasse: &Hasse) -> Result<(), Witness<usize>> {
    has_top(hasse)?;
    for w in 0..hasse.len() {
        for (z, y) in ordered_pairs(hasse.down(w)) {
            let meet = lattice.meet(&y, &z);
            if let Some(x) = hasse.down(z).find(|x| *x != meet && lattice.leq(&meet, x)) {
                return Err(Witness::NotModular { x, y, z });
            }
        }
        for (x, y) in ordered_pairs(hasse.up(w)) {
            if !hasse.up(x).any(|z| lattice.leq(&y, &z))
                && let Some(join) = lattice.join(&x, &y)
                && let Some(z) = hasse.up(x).find(|z| lattice.leq(z, &join))
            {
                return Err(Witness::NotModular { x, y, z });
            }
        }
    }
    Ok(())
}

/// A finite modular lattice is distributive unless it has a diamond made of covers.
fn distributive(
    lattice: &impl Joins<Element = usize>,
    hasse: &Hasse,
) -> Result<(), Witness<usize>> {
    modular(lattice, hasse).map_err(|witness| match witness {
        Witness::NotModular { x, y, z } => Witness::NotDistributive { x: z, y: x, z: y },
        other => other,
    })?;
    let mut by_meet = hashbrown::HashMap::new();
    for w in 0..hasse.len() {
        for x in hasse.down(w) {
            by_meet.clear();
            for z in hasse.down(w).filter(|&z| z > x) {
                if let Some(y) = by_meet.insert(lattice.meet(&x, &z), z) {
                    return Err(Witness::NotDistributive { x, y, z });
                }
            }
        }
    }
    Ok(())
}
