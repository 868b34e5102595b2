//! The traits for meets, joins and Ungar moves.

use std::hash::Hash;
use std::ops::ControlFlow;

use hashbrown::HashSet;

use crate::forward::forward;
use crate::poset::push_to;
use crate::{Error, Poset};

/// A poset in which any two elements have a meet. It may be infinite, and may lack a top.
///
/// Give the bottom and the meet; the Ungar moves follow from Definition 1.1.
///
/// # Examples
/// ```
/// use std::ops::ControlFlow;
/// use ungar_lattice::{MeetSemilattice, Poset};
///
/// /// Pairs of natural numbers, compared coordinate by coordinate.
/// struct Grid;
///
/// impl Poset for Grid {
///     type Element = (u32, u32);
///     fn contains(&self, _: &(u32, u32)) -> bool { true }
///     fn leq(&self, x: &(u32, u32), y: &(u32, u32)) -> bool { x.0 <= y.0 && x.1 <= y.1 }
///     fn for_each_lower_cover<B>(
///         &self,
///         &(a, b): &(u32, u32),
///         mut visit: impl FnMut(&(u32, u32)) -> ControlFlow<B>,
///     ) -> ControlFlow<B> {
///         if a > 0 { visit(&(a - 1, b))?; }
///         if b > 0 { visit(&(a, b - 1))?; }
///         ControlFlow::Continue(())
///     }
/// }
///
/// impl MeetSemilattice for Grid {
///     fn bottom(&self) -> (u32, u32) { (0, 0) }
///     fn meet(&self, x: &(u32, u32), y: &(u32, u32)) -> (u32, u32) { (x.0.min(y.0), x.1.min(y.1)) }
/// }
///
/// assert_eq!(Grid.ungar_moves(&(5, 3)), [(4, 3), (5, 2), (4, 2)]);
/// assert_eq!(Grid.pop_iterations(&(5, 3)), 5);
/// ```
pub trait MeetSemilattice: Poset {
    /// Returns the least element.
    fn bottom(&self) -> Self::Element;

    /// Returns x ∧ y, the greatest lower bound of `x` and `y`.
    fn meet(&self, x: &Self::Element, y: &Self::Element) -> Self::Element;

    /// Visits each element of Ung(x) ∖ {x} once, until `visit` breaks (Definition 1.1).
    ///
    /// The default closes the lower covers under meets, with one meet for each cover and move.
    /// An override must visit the same set, in a repeatable order.
    fn for_each_ungar_move<B>(
        &self,
        x: &Self::Element,
        visit: impl FnMut(&Self::Element) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        close_under_meets(self, x, visit)
    }

    /// Returns Ung(x) ∖ {x}, the results of the nontrivial Ungar moves from `x`.
    /// With k lower covers there may be 2ᵏ − 1 of them.
    fn ungar_moves(&self, x: &Self::Element) -> Vec<Self::Element> {
        let mut moves = Vec::new();
        let _ = self.for_each_ungar_move(x, push_to(&mut moves));
        moves
    }

    /// Returns Ung(x): first `x` itself, then its [`ungar_moves`](Self::ungar_moves).
    fn ung(&self, x: &Self::Element) -> Vec<Self::Element> {
        let mut moves = vec![x.clone()];
        let _ = self.for_each_ungar_move(x, push_to(&mut moves));
        moves
    }

    /// Returns the meet of `x` and the chosen `covers`: one Ungar move (Definition 1.1).
    ///
    /// # Errors
    /// [`Error::NotAnElement`] for a foreign `x`, and [`Error::NotACover`] if `x` does not
    /// cover one of `covers`.
    #[doc(alias = "Definition 1.1")]
    fn ungar_move(
        &self,
        x: &Self::Element,
        covers: &[Self::Element],
    ) -> Result<Self::Element, Error> {
        self.check(x)?;
        let mut unseen: HashSet<_> = covers.iter().collect();
        let _ = self.for_each_lower_cover(x, |cover| {
            unseen.remove(cover);
            ControlFlow::<()>::Continue(())
        });
        if let Some(other) = covers.iter().find(|cover| unseen.contains(cover)) {
            let (lower, upper) = (self.label(other), self.label(x));
            return Err(Error::NotACover { lower, upper });
        }
        Ok(covers
            .iter()
            .fold(x.clone(), |y, cover| self.meet(&y, cover)))
    }

    /// Returns Pop(x), the meet of `x` and all that it covers: the maximal Ungar move.
    #[doc(alias = "pop-stack")]
    fn pop(&self, x: &Self::Element) -> Self::Element {
        let mut y = x.clone();
        let _ = self.for_each_lower_cover(x, |cover| {
            y = self.meet(&y, cover);
            ControlFlow::<()>::Continue(())
        });
        y
    }

    /// Returns how many times [`pop`](Self::pop) must be applied to bring `x` to the bottom.
    fn pop_iterations(&self, x: &Self::Element) -> u64 {
        let falling = |y: &Self::Element| Some(self.pop(y)).filter(|next| next != y);
        std::iter::successors(falling(x), falling).count() as u64
    }
}

/// A meet-semilattice that can also be climbed, as its [`Dual`](crate::Dual) needs.
pub trait Joins: MeetSemilattice {
    /// Returns x ∨ y, or `None` if `x` and `y` have no common upper bound.
    fn join(&self, x: &Self::Element, y: &Self::Element) -> Option<Self::Element>;

    /// Visits each element that covers `x` once, in a repeatable order, until `visit` breaks.
    fn for_each_upper_cover<B>(
        &self,
        x: &Self::Element,
        visit: impl FnMut(&Self::Element) -> ControlFlow<B>,
    ) -> ControlFlow<B>;

    /// Returns the elements that cover `x`.
    fn upper_covers(&self, x: &Self::Element) -> Vec<Self::Element> {
        let mut covers = Vec::new();
        let _ = self.for_each_upper_cover(x, push_to(&mut covers));
        covers
    }
}

impl<L: MeetSemilattice + ?Sized> MeetSemilattice for &L {
    forward!(|self| **self; bottom, meet, for_each_ungar_move, pop);

    fn ungar_move(
        &self,
        x: &Self::Element,
        covers: &[Self::Element],
    ) -> Result<Self::Element, Error> {
        L::ungar_move(self, x, covers)
    }

    fn pop_iterations(&self, x: &Self::Element) -> u64 {
        L::pop_iterations(self, x)
    }
}

impl<L: Joins + ?Sized> Joins for &L {
    forward!(|self| **self; join, for_each_upper_cover);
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
    // The set is made at the second cover, which many calls never reach.
    let (mut first, mut moves) = (None, None);
    lattice.for_each_lower_cover(x, |cover| {
        visit(cover)?;
        if let Some(first) = first.take() {
            moves = Some(OrderedSet::of(first));
        }
        let Some(moves) = &mut moves else {
            first = Some(cover.clone());
            return ControlFlow::Continue(());
        };
        let earlier = moves.list.len();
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
struct OrderedSet<T> {
    list: Vec<T>,
    overflow: HashSet<T>,
}

impl<T: Clone + Eq + Hash> OrderedSet<T> {
    const SCANNED: usize = 16;

    fn of(first: T) -> Self {
        let (mut list, overflow) = (Vec::with_capacity(Self::SCANNED), HashSet::new());
        list.push(first);
        Self { list, overflow }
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
