//! A poset read from the top down, one element for each layer.

use smallvec::{SmallVec, smallvec};
use ungar_lattice::Hasse;
use ungar_symbolic::{Diagram, Error};

use super::budget::Budget;

/// A poset with a linear extension. Elements are named by their layers, so upper covers come first.
///
/// The *frontier* after a layer is the set of later elements that have an upper cover among those
/// read so far. All that a prefix says about the rest of an ideal is which of them it forces in.
pub(super) struct Sweep<'a> {
    poset: &'a Hasse,
    order: Vec<u32>,
    layer_of: Vec<u32>,
}

impl<'a> Sweep<'a> {
    pub(super) fn new(poset: &'a Hasse, order: Vec<u32>) -> Self {
        let mut layer_of = vec![0; order.len()];
        for (layer, &x) in (0..).zip(&order) {
            layer_of[x as usize] = layer;
        }
        Self {
            poset,
            order,
            layer_of,
        }
    }

    pub(super) fn poset(&self) -> &'a Hasse {
        self.poset
    }

    pub(super) fn order(&self) -> &[u32] {
        &self.order
    }

    pub(super) fn len(&self) -> usize {
        self.order.len()
    }

    pub(super) fn lower_covers(&self, layer: usize) -> impl Iterator<Item = usize> {
        self.poset
            .down(self.order[layer] as usize)
            .map(|x| self.layer_of[x] as usize)
    }

    pub(super) fn upper_covers(&self, layer: usize) -> impl Iterator<Item = usize> {
        self.poset
            .up(self.order[layer] as usize)
            .map(|x| self.layer_of[x] as usize)
    }

    /// Returns, for each cut between layers, the number of elements on its thinner side that have a
    /// cover across it. At most 2 to that power sets can be forced there.
    pub(super) fn cuts(&self) -> Vec<u32> {
        let mut changes = vec![(0i32, 0i32); self.len()];
        for x in 0..self.len() {
            changes[self.upper_covers(x).min().unwrap_or(x)].0 += 1;
            changes[x].0 -= 1;
            changes[x].1 += 1;
            changes[self.lower_covers(x).max().unwrap_or(x)].1 -= 1;
        }
        let (mut lower, mut upper) = (0, 0);
        let cut = |change: &(i32, i32)| {
            (lower, upper) = (lower + change.0, upper + change.1);
            lower.min(upper) as u32
        };
        changes.iter().map(cut).collect()
    }

    /// Returns a lower bound on the states that [`ideals`](Self::ideals) meets, in linear time.
    ///
    /// Take the elements of one height that are each the only upper cover so far of some frontier
    /// element. Every subset of them generates an ideal with a state of its own.
    pub(super) fn states_at_least(&self) -> u64 {
        let heights = self.poset.heights();
        let height = |layer: usize| heights[self.order[layer] as usize];
        // The only upper cover so far of each element, and how many elements each one has to itself.
        let mut owner = vec![None; self.len()];
        let mut covered = vec![false; self.len()];
        let mut owned = vec![0u32; self.len()];
        let mut owners_by_height = vec![0u32; self.len()];
        let (mut widest, mut states) = (0, 0u64);
        for x in 0..self.len() {
            for y in self.lower_covers(x).chain([x]) {
                if let Some(loser) = owner[y].take() {
                    owned[loser] -= 1;
                    owners_by_height[height(loser)] -= u32::from(owned[loser] == 0);
                } else if y != x && !std::mem::replace(&mut covered[y], true) {
                    owner[y] = Some(x);
                    owned[x] += 1;
                }
            }
            owners_by_height[height(x)] += u32::from(owned[x] > 0);
            if owners_by_height[height(x)] > owners_by_height[widest] {
                widest = height(x);
            }
            states = states.saturating_add(2u64.saturating_pow(owners_by_height[widest]));
        }
        states
    }

    /// Returns the diagram of all ideals and the number of states met in building it, or `None` if
    /// there are more than `max_states`. A state is the set of frontier elements that have an upper
    /// cover in the ideal.
    pub(super) fn ideals(
        &self,
        max_states: u64,
        budget: &Budget,
    ) -> Result<Option<(Diagram, u64)>, Error> {
        let (slots, slot_count) = self.slots();
        let bit = |x: usize| slots[x].map(|slot| (slot as usize / 64, 1u64 << (slot % 64)));
        let mut states = 0;
        let mut current = usize::MAX;
        let mut lower_covers = Vec::new();
        let step = |x, marks: &SmallVec<[u64; 2]>, letter| {
            if std::mem::replace(&mut current, x) != x {
                lower_covers.clear();
                lower_covers.extend(self.lower_covers(x).filter_map(bit));
                budget.report("poset elements read", x);
            }
            states += u64::from(letter);
            let forced = bit(x).filter(|&(word, bit)| marks[word] & bit != 0);
            if states > max_states || (forced.is_some() && letter == 0) {
                return None;
            }
            let mut marks = SmallVec::from_slice(marks);
            if letter == 1 {
                forced
                    .into_iter()
                    .for_each(|(word, bit)| marks[word] ^= bit);
                lower_covers
                    .iter()
                    .for_each(|&(word, bit)| marks[word] |= bit);
            }
            Some(marks)
        };
        let (alphabets, start) = (
            self.order.iter().map(|_| 2),
            smallvec![0; slot_count.div_ceil(64)],
        );
        let ideals =
            budget.delegate(|limits| Diagram::from_automaton(alphabets, start, step, limits))?;
        Ok((states <= max_states).then_some((ideals, states)))
    }

    /// Gives each element a bit for its time in the frontier, and returns how many bits that takes.
    fn slots(&self) -> (Vec<Option<u32>>, usize) {
        let mut slots = vec![None; self.len()];
        let (mut free, mut count) = (Vec::new(), 0);
        for x in 0..self.len() {
            free.extend(slots[x]);
            for y in self.lower_covers(x) {
                slots[y] = slots[y].or_else(|| free.pop()).or_else(|| {
                    count += 1;
                    Some(count - 1)
                });
            }
        }
        (slots, count as usize)
    }
}
