//! Propositions 5.2 and 5.3, and the winning move that their proof constructs.

use smallvec::smallvec;

use super::element::TamariElement;
use super::forest::Forest;
use crate::permutations::permutation::Buffer;

impl TamariElement {
    /// Returns whether this is even-districted: it is 1, or it is w′ ⊖ 1 where w′ has an even
    /// number of components and all letters but the last two standardise to an Eeta win.
    ///
    /// These are the indecomposable Eeta wins (Proposition 5.3).
    ///
    /// # Examples
    /// ```
    /// use ungar_families::TamariElement;
    ///
    /// assert!(TamariElement::new([3, 4, 2, 5, 6, 8, 9, 10, 7, 1])?.is_even_districted());
    /// assert!(!TamariElement::new([2, 1])?.is_even_districted());
    /// # Ok::<(), ungar_families::Error>(())
    /// ```
    #[doc(alias = "Proposition 5.3", alias = "Lemma 5.6")]
    pub fn is_even_districted(&self) -> bool {
        self.0.letters().next_back() == Some(1) && self.is_eeta_win()
    }

    /// Returns whether every component is [even-districted](Self::is_even_districted), which is
    /// when Eeta wins in the Tamari lattice (Propositions 5.2 and 5.3).
    #[doc(alias = "Proposition 5.2")]
    pub fn is_eeta_win(&self) -> bool {
        let forest = self.forest();
        let mut districted: Buffer<bool> = smallvec![true; forest.len()];
        for node in (0..forest.len()).rev() {
            if let Some(last) = forest.children(node).last() {
                // Deleting the last two letters leaves the trees of these nodes.
                let earlier = forest.children(node).filter(|&child| child != last);
                districted[node] = forest.children(node).count().is_multiple_of(2)
                    && earlier.chain(forest.children(last)).all(|v| districted[v]);
            }
        }
        forest.roots().all(|root| districted[root])
    }

    /// Returns the Eeta win to which the proof of Proposition 5.3 moves, with the help of
    /// Lemma 5.4, or `None` if this is an Eeta win itself.
    #[doc(alias = "Lemma 5.4")]
    pub fn winning_move(&self) -> Option<Self> {
        let forest = self.forest();
        let sheds = &*sheds(&forest);
        let goals = &mut *Buffer::from_elem(Goal::Win, forest.len());
        let (mut target, mut moved) = (forest.clone(), false);
        for node in 0..forest.len() {
            let last_two = |(_, last), child| (last, Some(child));
            let (next_to_last, Some(last)) = forest.children(node).fold((None, None), last_two)
            else {
                continue;
            };
            match (goals[node], sheds[node]) {
                (Goal::Hold, _) | (Goal::HoldLastPiece, false) => {}
                (Goal::Win, false) => goals[last] = Goal::Hold,
                (goal, true) => {
                    target.release(node, last);
                    moved = true;
                    goals[last] = goal;
                    if let Some(new_last) = next_to_last {
                        goals[new_last] = Goal::HoldLastPiece;
                    }
                }
            }
        }
        moved.then(|| target.into())
    }
}

/// What the move must make of one tree. The proof's recursion hands these down from the roots.
#[derive(Clone, Copy)]
enum Goal {
    /// An Eeta win, of any number of components.
    Win,
    /// z′ ⊖ 1 for an Eeta win z′, as the last child of an even-districted tree must be.
    Hold,
    /// As for `Win`, but with the last component held instead (Lemma 5.4).
    HoldLastPiece,
}

/// Returns which nodes release their last child when the goal is [`Goal::Win`].
///
/// Let the other children move to an Eeta win. If that has an odd number of components, the last
/// child makes it even, and stays. If not, it must go, and Lemma 5.4 repairs what remains.
fn sheds(forest: &Forest) -> Buffer<bool> {
    let mut sheds: Buffer<bool> = smallvec![false; forest.len()];
    // Whether each tree falls into an odd number of components.
    let odd = &mut *Buffer::from_elem(true, forest.len());
    for (node, shed) in sheds.iter_mut().enumerate().rev() {
        let tally = |(all, _), child: usize| (all ^ odd[child], Some(odd[child]));
        if let (all, Some(last)) = forest.children(node).fold((false, None), tally)
            && all == last
        {
            (*shed, odd[node]) = (true, !last);
        }
    }
    sheds
}
