//! The poset behind alternating sign matrices.

use std::ops::ControlFlow;

use ungar_lattice::{Finite, Poset};

use crate::InputError;
use crate::position::text::Joined;

/// Striker's poset Aₙ, whose order ideals correspond to the n × n alternating sign matrices.
///
/// Its elements are the triples `[x, y, z]` with x + y + z ≤ n − 2, labelled `x.y.z`. A triple is below
/// another if its x, its y and its sum are no smaller, and its z is no larger.
///
/// # Examples
/// ```
/// use ungar_lattice::{ExplicitPoset, Finite, Ideals};
/// use ungar_rulesets::{AsmPoset, Limits};
///
/// let poset = ExplicitPoset::from_poset(&AsmPoset::new(5)?, &Limits::new())?;
/// assert_eq!(Ideals::new(poset).elements(&Limits::new())?.len(), 429);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AsmPoset {
    n: u16,
}

impl AsmPoset {
    /// Returns Aₙ.
    ///
    /// # Errors
    /// [`InputError::TooSmall`] if `n` is below 2; [`InputError::TooLarge`] above 65,535.
    pub fn new(n: usize) -> Result<Self, InputError> {
        InputError::at_least(2, "n", n as u64)?;
        InputError::at_most(u16::MAX.into(), "n", n as u64)?;
        Ok(Self { n: n as u16 })
    }
}

fn sum(element: &[u16; 3]) -> u32 {
    element.iter().copied().map(u32::from).sum()
}

impl Poset for AsmPoset {
    type Element = [u16; 3];

    fn contains(&self, element: &[u16; 3]) -> bool {
        sum(element) + 2 <= self.n.into()
    }

    fn leq(&self, a: &[u16; 3], b: &[u16; 3]) -> bool {
        a[0] >= b[0] && a[1] >= b[1] && a[2] <= b[2] && sum(a) >= sum(b)
    }

    fn for_each_lower_cover<B>(
        &self,
        &[x, y, z]: &[u16; 3],
        mut visit: impl FnMut(&[u16; 3]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        (z.saturating_sub(1)..=z)
            .flat_map(|z| [[x.saturating_add(1), y, z], [x, y.saturating_add(1), z]])
            .filter(|cover| self.contains(cover))
            .try_for_each(|cover| visit(&cover))
    }

    fn label(&self, element: &[u16; 3]) -> String {
        Joined(element, ".").to_string()
    }
}

impl Finite for AsmPoset {
    fn maximal_elements(&self) -> Vec<[u16; 3]> {
        (0..self.n - 1).map(|z| [0, 0, z]).collect()
    }

    fn size_at_least(&self) -> u64 {
        let n = u64::from(self.n);
        (n + 1) * n * (n - 1) / 6
    }
}
