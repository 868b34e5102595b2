//! The positive roots of a crystallographic root system, recognised without listing them.

use std::collections::BTreeSet;

use crate::coxeter_type::CoxeterType;

/// The coefficients of a root in the simple roots. Lexicographic order extends the root order.
pub(super) type Root = Vec<u8>;

/// A direction in the root poset.
#[derive(Clone, Copy)]
pub(super) enum Step {
    Down = -1,
    Up = 1,
}

/// A root system of type A to G.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct RootSystem(pub CoxeterType);

impl RootSystem {
    pub fn rank(self) -> usize {
        self.0.rank()
    }

    /// Returns the squared length of a long root, where a short one has 1.
    fn long(self) -> i64 {
        match self.0.letter() {
            'B' | 'C' | 'F' => 2,
            'G' => 3,
            _ => 1,
        }
    }

    /// Returns the squared length of the simple root αᵢ.
    fn norm(self, i: usize) -> i64 {
        let is_long = match self.0.letter() {
            'B' => i + 1 < self.rank(),
            'F' => i < 2,
            _ => i + 1 == self.rank(),
        };
        if is_long { self.long() } else { 1 }
    }

    /// Returns 2(v, αᵢ) for each i, and (v, v).
    fn products(self, v: &[u8]) -> (Vec<i64>, i64) {
        let coefficient = |i: usize| i64::from(v[i]);
        let mut products: Vec<_> = (0..v.len())
            .map(|i| 2 * self.norm(i) * coefficient(i))
            .collect();
        for (i, j, _) in self.0.edges() {
            let weight = self.norm(i).max(self.norm(j));
            products[i] -= weight * coefficient(j);
            products[j] -= weight * coefficient(i);
        }
        let twice: i64 = (0..v.len()).map(|i| products[i] * coefficient(i)).sum();
        (products, twice / 2)
    }

    /// Returns whether this coefficient of αᵢ keeps a vector from being a long root.
    fn is_obstacle(self, i: usize, coefficient: u8) -> bool {
        i64::from(coefficient) * self.norm(i) % self.long() != 0
    }

    fn obstacles(self, v: &[u8]) -> usize {
        (0..v.len()).filter(|&i| self.is_obstacle(i, v[i])).count()
    }

    /// The criterion of Kac, *Infinite Dimensional Lie Algebras*, Proposition 5.10.
    fn is_root_with(self, norm: i64, obstacles: usize) -> bool {
        norm == 1 || (norm == self.long() && obstacles == 0)
    }

    pub fn is_root(self, v: &[u8]) -> bool {
        v.len() == self.rank() && self.is_root_with(self.products(v).1, self.obstacles(v))
    }

    /// Returns the positive roots that `root` covers, or those that cover it.
    pub fn covers(self, root: &[u8], step: Step) -> Vec<Root> {
        if root.len() != self.rank() {
            return Vec::new();
        }
        let ((products, norm), obstacles) = (self.products(root), self.obstacles(root));
        let cover = |i: usize| {
            let coefficient = root[i].checked_add_signed(step as i8)?;
            let norm = norm + step as i64 * products[i] + self.norm(i);
            let obstacles = obstacles + usize::from(self.is_obstacle(i, coefficient))
                - usize::from(self.is_obstacle(i, root[i]));
            (self.is_root_with(norm, obstacles))
                .then(|| [&root[..i], &[coefficient], &root[i + 1..]].concat())
        };
        (0..root.len()).filter_map(cover).collect()
    }

    pub fn simple_roots(self) -> Vec<Root> {
        self.covers(&vec![0; self.rank()], Step::Up)
    }

    pub fn highest_root(self) -> Root {
        let n = self.rank();
        let listed = |digits: &str, i: usize| digits.as_bytes()[i] - b'0';
        let coefficient = |i| match (self.0.letter(), n) {
            ('A', _) => 1,
            ('B', _) => 1 + u8::from(0 < i),
            ('C', _) => 1 + u8::from(i + 1 < n),
            ('D', _) => 1 + u8::from(0 < i && i + 2 < n),
            ('E', 6) => listed("122321", i),
            ('E', 7) => listed("2234321", i),
            ('E', _) => listed("23465432", i),
            ('F', _) => listed("2342", i),
            _ => listed("32", i),
        };
        (0..n).map(coefficient).collect()
    }

    /// Walks along covers from `starts`, and returns the roots at which `stops` ends the walk.
    /// Each root is met once, and only the frontier is kept.
    pub fn walk(self, starts: Vec<Root>, step: Step, stops: &dyn Fn(&Root) -> bool) -> Vec<Root> {
        let mut frontier = BTreeSet::new();
        frontier.extend(starts);
        let mut ends = Vec::new();
        while let Some(root) = match step {
            Step::Down => frontier.pop_last(),
            Step::Up => frontier.pop_first(),
        } {
            if stops(&root) {
                ends.push(root);
            } else {
                frontier.extend(self.covers(&root, step));
            }
        }
        ends
    }
}
