//! A poset read from the top down, one element for each layer.

use ungar_lattice::Hasse;

use super::bitsets::Bitsets;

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

    /// Returns a lower bound on the nodes in the diagram of all ideals, in linear time.
    ///
    /// Take the elements of one height that are each the only upper cover so far of some frontier
    /// element of the next height down. Every subset of them forces a different set.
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
                } else if !std::mem::replace(&mut covered[y], true) && height(y) + 1 == height(x) {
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

    /// Returns the principal ideal of each element.
    pub(super) fn down_sets(&self) -> Bitsets {
        let mut down_sets = Bitsets::new(self.len(), self.len());
        for x in (0..self.len()).rev() {
            down_sets.insert(x, x);
            for y in self.lower_covers(x) {
                let below = down_sets.get(y).to_vec();
                down_sets.extend(x, &below);
            }
        }
        down_sets
    }
}
