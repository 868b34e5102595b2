//! Ungar moves straight from Definition 1.1.

use std::hash::Hash;
use std::ops::ControlFlow;

use hashbrown::HashSet;

use crate::{Finite, MeetSemilattice, Poset};

/// A lattice stripped of its shortcuts: only its covers and meets are used.
///
/// Moves are then made from Definition 1.1, and `ungar-game` solves by plain search with no
/// theorem. This is how to check a fast move generator or a theorem.
///
/// ```
/// use ungar_lattice::{ByDefinition, ExplicitPoset, Finite, Ideals, MeetSemilattice};
///
/// let cube = Ideals::new(ExplicitPoset::new(0..3, [])?);
/// let top = cube.top().unwrap();
/// assert_eq!(ByDefinition(&cube).ungar_moves(&top).len(), cube.ungar_moves(&top).len());
/// # Ok::<(), ungar_lattice::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ByDefinition<L>(pub L);

impl<L: Poset> Poset for ByDefinition<L> {
    type Element = L::Element;

    fn contains(&self, x: &Self::Element) -> bool {
        self.0.contains(x)
    }

    fn leq(&self, x: &Self::Element, y: &Self::Element) -> bool {
        self.0.leq(x, y)
    }

    fn for_each_lower_cover<B>(
        &self,
        x: &Self::Element,
        visit: impl FnMut(&Self::Element) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.0.for_each_lower_cover(x, visit)
    }

    fn label(&self, x: &Self::Element) -> String {
        self.0.label(x)
    }
}

impl<L: MeetSemilattice> MeetSemilattice for ByDefinition<L> {
    fn bottom(&self) -> Self::Element {
        self.0.bottom()
    }

    fn meet(&self, x: &Self::Element, y: &Self::Element) -> Self::Element {
        self.0.meet(x, y)
    }
}

impl<L: Finite> Finite for ByDefinition<L> {
    fn maximal_elements(&self) -> Vec<Self::Element> {
        self.0.maximal_elements()
    }

    fn top(&self) -> Option<Self::Element> {
        self.0.top()
    }

    fn size_at_least(&self) -> u64 {
        self.0.size_at_least()
    }
}

/// Visits the meets of the nonempty sets of lower covers of `x`, each once.
///
/// Each cover in turn is met with every move found before it. Listing subsets instead would take
/// 2³¹ steps for the 202 moves from the top partition of a 6-set.
pub(crate) fn close_under_meets<L: MeetSemilattice + ?Sized, B>(
    lattice: &L,
    x: &L::Element,
    mut visit: impl FnMut(&L::Element) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let mut moves = Found::new();
    lattice.for_each_lower_cover(x, |cover| {
        let earlier = moves.list.len();
        visit(cover)?;
        moves.insert(cover.clone());
        for index in 0..earlier {
            if let Some(new) = moves.insert(lattice.meet(&moves.list[index], cover)) {
                visit(new)?;
            }
        }
        ControlFlow::Continue(())
    })
}

/// A set that keeps its order, and hashes only once it is too long to scan.
struct Found<T> {
    list: Vec<T>,
    overflow: HashSet<T>,
}

impl<T: Clone + Eq + Hash> Found<T> {
    const SCANNED: usize = 16;

    fn new() -> Self {
        Self {
            list: Vec::with_capacity(Self::SCANNED),
            overflow: HashSet::new(),
        }
    }

    /// Adds `x`, and returns it if it is new.
    fn insert(&mut self, x: T) -> Option<&T> {
        if self.list.iter().take(Self::SCANNED).any(|y| *y == x)
            || (self.list.len() >= Self::SCANNED && !self.overflow.insert(x.clone()))
        {
            return None;
        }
        self.list.push(x);
        self.list.last()
    }
}
