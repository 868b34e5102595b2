//! Ordering each layer so that few edges cross.
//!
//! The least number of crossings is NP-hard to find. From several starting orders, we sweep up and
//! down sorting each layer by the mean position of its neighbours, swap adjacent vertices while
//! that helps, and keep the best.

use super::Layers;

/// The number of starts times the number of edges is about this, within the bounds below.
const EFFORT: usize = 20_000;
const MAX_STARTS: usize = 48;
const SWEEPS: usize = 8;
const SWAP_ROUNDS: usize = 6;

impl Layers {
    /// Reorders each layer so that few edges cross.
    pub fn untangled(mut self) -> Self {
        self.rows = best_order(&self);
        self
    }
}

fn best_order(layers: &Layers) -> Vec<Vec<usize>> {
    let edges: usize = layers.above.iter().map(Vec::len).sum();
    let mut best = (usize::MAX, Vec::new());
    for start in 0..(EFFORT / edges.max(1)).clamp(1, MAX_STARTS) {
        let mut order = Order::depth_first(layers, start as u64);
        for sweep in 0..=SWEEPS {
            let crossings = order.crossings();
            if crossings < best.0 {
                best = (crossings, order.rows.clone());
            }
            if crossings == 0 {
                return best.1;
            }
            order.sweep(sweep % 2 == 0);
            order.swap_neighbours();
        }
    }
    best.1
}

struct Order<'a> {
    layers: &'a Layers,
    rows: Vec<Vec<usize>>,
    /// The index of each vertex in its row.
    place: Vec<usize>,
}

impl<'a> Order<'a> {
    /// Places the vertices as a search from below meets them. The seed shuffles its choices.
    fn depth_first(layers: &'a Layers, seed: u64) -> Self {
        let shuffled = |&v: &usize| {
            let mixed = (v as u64 + 1)
                .wrapping_mul(seed)
                .wrapping_mul(0x9e37_79b9_7f4a_7c15);
            (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
        };
        let mut rows = vec![Vec::new(); layers.rows.len()];
        let mut place = vec![usize::MAX; layers.layer.len()];
        let mut stack: Vec<usize> = (0..place.len())
            .filter(|&v| layers.below[v].is_empty())
            .collect();
        stack.reverse();
        stack.sort_by_cached_key(shuffled);
        while let Some(v) = stack.pop() {
            if place[v] == usize::MAX {
                place[v] = rows[layers.layer[v]].len();
                rows[layers.layer[v]].push(v);
                let first = stack.len();
                stack.extend(layers.above[v].iter().rev());
                stack[first..].sort_by_cached_key(shuffled);
            }
        }
        Self {
            layers,
            rows,
            place,
        }
    }

    fn sweep(&mut self, upwards: bool) {
        let (layers, count) = (self.layers, self.rows.len());
        let fixed = if upwards {
            &layers.below
        } else {
            &layers.above
        };
        for step in 0..count {
            let row = &mut self.rows[if upwards { step } else { count - 1 - step }];
            // A vertex with no neighbour on the fixed side stays where it is.
            let slots: Vec<usize> = (0..row.len())
                .filter(|&i| !fixed[row[i]].is_empty())
                .collect();
            // The bits of numbers that are not negative are in the order of the numbers.
            let mean = |&v: &usize| {
                let sum: usize = fixed[v].iter().map(|&w| self.place[w]).sum();
                (sum as f64 / fixed[v].len() as f64).to_bits()
            };
            let mut moving: Vec<usize> = slots.iter().map(|&i| row[i]).collect();
            moving.sort_by_cached_key(mean);
            for (slot, v) in slots.into_iter().zip(moving) {
                (row[slot], self.place[v]) = (v, slot);
            }
        }
    }

    fn swap_neighbours(&mut self) {
        for _ in 0..SWAP_ROUNDS {
            let mut improved = false;
            for layer in 0..self.rows.len() {
                for i in 1..self.rows[layer].len() {
                    let (left, right) = (self.rows[layer][i - 1], self.rows[layer][i]);
                    if self.gain_from_swap(left, right) > 0 {
                        self.rows[layer].swap(i - 1, i);
                        self.place.swap(left, right);
                        improved = true;
                    }
                }
            }
            if !improved {
                return;
            }
        }
    }

    fn gain_from_swap(&self, left: usize, right: usize) -> i64 {
        let mut gain = 0;
        for side in [&self.layers.below, &self.layers.above] {
            for &a in &side[left] {
                let order = |&b: &usize| self.place[a].cmp(&self.place[b]) as i64;
                gain += side[right].iter().map(order).sum::<i64>();
            }
        }
        gain
    }

    /// Counts the inversions among the upper ends of each layer's edges, with a Fenwick tree.
    fn crossings(&self) -> usize {
        let mut crossings = 0;
        for rows in self.rows.windows(2) {
            // The tree is indexed from the right, from 1.
            let mut tree = vec![0; rows[1].len() + 1];
            for &v in &rows[0] {
                let ends = self.layers.above[v]
                    .iter()
                    .map(|&w| rows[1].len() - self.place[w]);
                for mut i in ends.clone().map(|i| i - 1) {
                    while i > 0 {
                        crossings += tree[i];
                        i &= i - 1;
                    }
                }
                for mut i in ends {
                    while i < tree.len() {
                        tree[i] += 1;
                        i += i & i.wrapping_neg();
                    }
                }
            }
        }
        crossings
    }
}
