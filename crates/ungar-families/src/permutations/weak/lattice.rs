//! The weak order on Sₙ as a lattice.

use std::ops::ControlFlow;
use std::sync::Arc;

use ungar_lattice::{Finite, Joins, MeetSemilattice, Poset};

use super::group_tables::GroupTables;
use super::{meet, moves};
use crate::identity::identified_by;
use crate::permutations::permutation::Permutation;

/// The right weak order on Sₙ: u ≤ v when every inversion of u is an inversion of v.
///
/// An Ungar move reverses some disjoint decreasing factors. Comparisons, meets and joins take time
/// O(n log n). The census comes from a [`Table`](ungar_game::Table).
///
/// ```
/// use ungar_families::{Permutation, WeakOrder};
/// use ungar_game::{Player, census, solve};
///
/// let s10 = WeakOrder::new(10);
/// assert_eq!(solve(&s10, &"3,10,9,8,4,7,2,5,1,6".parse()?)?.winner(), Player::Eeta);
/// assert_eq!(census(&s10)?.to_string(), "166431 Eeta wins among 3628800 elements");
///
/// let decreasing = Permutation::new((1..=100_000).rev())?;
/// let solution = solve(&WeakOrder::new(100_000), &decreasing)?;
/// assert_eq!(solution.into_winning_move(), Some(Permutation::new(1..=100_000)?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # How a permutation is solved
///
/// First each [throwaway run](Permutation::throwaway_run) of 1 ⊕ w ⊕ 1 is reversed. If there is
/// one, Atniss wins (Lemma 3.1), and [`Solver::outcome`](ungar_game::Solver::outcome) says so in
/// linear time. To find her move, or if there is none, what is left is split into its
/// [components](Permutation::components) (Lemma 2.2):
///
/// | Component | Method | Cost |
/// |---|---|---|
/// | Avoids 321 | Its interval is that of a [skew shape](crate::YoungInterval) | Linear time |
/// | At most 14 letters | A short search; then the diagram of its interval, or a table | At most about that of the census |
/// | At most 500 letters | Search, raced against the diagram of its interval | Mostly seconds, for 26 random letters |
/// | Any other | Search, pruned by all of the above | Exponential, within the solver's limits |
///
/// The lattice value and its clones keep the short search and the table, so **use one value for
/// many questions**. What they keep is held to the memory limit apart from a solver's own tables,
/// and where the table does not fit, search goes on.
#[derive(Clone)]
pub struct WeakOrder {
    pub(super) n: usize,
    pub(super) tables: Arc<GroupTables>,
}

impl WeakOrder {
    /// Returns the weak order on Sₙ, in constant time and space.
    ///
    /// Beyond [`Permutation::MAX_LEN`] no element can be written down: the bottom and the top are
    /// then the empty permutation, which the solver refuses as foreign.
    pub fn new(n: usize) -> Self {
        Self {
            n,
            tables: Arc::default(),
        }
    }

    /// Returns n, the number of letters in each element.
    pub fn n(&self) -> usize {
        self.n
    }
}

identified_by!(WeakOrder, n);

/// Returns the letters 0..n in order, or none if they are too many for a permutation.
fn rising(n: usize) -> std::ops::Range<u32> {
    0..if n <= Permutation::MAX_LEN {
        n as u32
    } else {
        0
    }
}

impl Poset for WeakOrder {
    type Element = Permutation;

    #[inline]
    fn contains(&self, x: &Permutation) -> bool {
        x.len() == self.n
    }

    fn leq(&self, x: &Permutation, y: &Permutation) -> bool {
        x.len() == y.len() && self.meet(x, y) == *x
    }

    fn for_each_lower_cover<B>(
        &self,
        x: &Permutation,
        visit: impl FnMut(&Permutation) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        moves::for_each_swap(x, x.descents(), visit)
    }

    fn label(&self, x: &Permutation) -> String {
        x.to_string()
    }
}

impl MeetSemilattice for WeakOrder {
    fn bottom(&self) -> Permutation {
        Permutation::from_word(rising(self.n))
    }

    fn meet(&self, x: &Permutation, y: &Permutation) -> Permutation {
        meet::meet(x, y)
    }

    #[inline]
    fn for_each_ungar_move<B>(
        &self,
        x: &Permutation,
        visit: impl FnMut(&Permutation) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        moves::for_each_reversal(x, visit)
    }

    /// Reverses every maximal decreasing factor, in linear time.
    fn pop(&self, x: &Permutation) -> Permutation {
        x.edited(|word| word.chunk_by_mut(|a, b| a > b).for_each(<[u32]>::reverse))
    }

    /// At most n − 1, by Ungar's theorem. Takes time linear in n and the number of inversions.
    fn pop_iterations(&self, x: &Permutation) -> u64 {
        moves::pop_iterations(x)
    }
}

impl Joins for WeakOrder {
    fn join(&self, x: &Permutation, y: &Permutation) -> Option<Permutation> {
        // Reading words backwards turns the order upside down.
        let mirror = |w: &Permutation| w.edited(<[u32]>::reverse);
        (x.len() == y.len()).then(|| mirror(&self.meet(&mirror(x), &mirror(y))))
    }

    fn for_each_upper_cover<B>(
        &self,
        x: &Permutation,
        visit: impl FnMut(&Permutation) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let ascents = (0..x.len().saturating_sub(1)).filter(|&i| x.get(i) < x.get(i + 1));
        moves::for_each_swap(x, ascents, visit)
    }
}

impl Finite for WeakOrder {
    fn maximal_elements(&self) -> Vec<Permutation> {
        vec![Permutation::from_word(rising(self.n).rev())]
    }

    fn size_at_least(&self) -> u64 {
        (1..=self.n as u64)
            .try_fold(1, u64::checked_mul)
            .unwrap_or(u64::MAX)
    }
}
