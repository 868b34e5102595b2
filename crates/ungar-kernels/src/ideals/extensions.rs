//! Heuristics for linear extensions with small frontiers. They look at covers only, not at labels.

use std::cmp::Reverse;
use std::collections::VecDeque;

use ungar_lattice::Hasse;

use super::components::connected;
use crate::hash::GOLDEN;

/// How the next element is picked among those whose predecessors are all placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rule {
    /// Go on from the element just placed, keeping alongside the oldest neighbours.
    /// A product of chains comes out row by row and slice by slice.
    Depth,
    /// Take the element that adds least to the frontier. Quadratic, so for small posets only.
    Greedy,
}

impl Rule {
    /// Returns the number of seeds worth trying.
    pub(super) fn tries(self, poset: &Hasse) -> u64 {
        match self {
            Self::Depth => 12,
            Self::Greedy if poset.len() <= 1024 => 6,
            Self::Greedy => 0,
        }
    }
}

/// From which end of the poset the extension grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    Down,
    Up,
}

/// Returns the elements of a nonempty connected poset, upper ones first. `seed` breaks ties.
pub(super) fn extension(poset: &Hasse, rule: Rule, direction: Direction, seed: u64) -> Vec<u32> {
    let mut growth = Growth::new(poset, direction, seed);
    // Starting in the middle of a long poset would open two frontiers, so start at a far end.
    let anywhere = (growth.tie_break(0) % poset.len() as u64) as usize;
    let by_distance = connected(poset, anywhere, &mut vec![false; poset.len()]);
    let start = growth.ready_ancestor(by_distance[by_distance.len() - 1]);
    match rule {
        Rule::Depth => growth.by_depth(start),
        Rule::Greedy => growth.greedily(start),
    }
    if direction == Direction::Up {
        growth.order.reverse();
    }
    growth.order
}

const NEVER: u32 = u32::MAX;

/// An extension being grown. The predecessors of an element are its covers on the starting side.
struct Growth<'a> {
    poset: &'a Hasse,
    direction: Direction,
    seed: u64,
    order: Vec<u32>,
    placed: Vec<bool>,
    /// For each element, the number of its predecessors that are still to be placed.
    waiting: Vec<u32>,
    /// When each element joined the frontier, by the placing of its first predecessor.
    joined: Vec<u32>,
    /// For each element, how many of its first predecessors are known to be placed.
    skipped: Vec<u32>,
    /// The frontier, oldest first, among elements that have since left it.
    frontier: VecDeque<usize>,
}

impl<'a> Growth<'a> {
    fn new(poset: &'a Hasse, direction: Direction, seed: u64) -> Self {
        let len = poset.len();
        let predecessors = |x| covers(poset, x, direction == Direction::Up).count() as u32;
        Self {
            poset,
            direction,
            seed,
            order: Vec::with_capacity(len),
            placed: vec![false; len],
            waiting: (0..len).map(predecessors).collect(),
            joined: vec![NEVER; len],
            skipped: vec![0; len],
            frontier: VecDeque::new(),
        }
    }

    fn successors(&self, x: usize) -> impl Iterator<Item = usize> + use<'a> {
        covers(self.poset, x, self.direction == Direction::Down)
    }

    /// Returns a number that looks random, to break ties (the SplitMix64 finalizer).
    fn tie_break(&self, x: usize) -> u64 {
        let bits = (self.seed << 32 | x as u64)
            .wrapping_add(1)
            .wrapping_mul(GOLDEN);
        let bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        bits ^ bits >> 31
    }

    /// Places `x`, and adds to `ready` the elements that were waiting only for it.
    fn place(&mut self, x: usize, ready: &mut Vec<usize>) {
        for y in self.successors(x) {
            if self.joined[y] == NEVER {
                self.joined[y] = self.order.len() as u32;
                self.frontier.push_back(y);
            }
            self.waiting[y] -= 1;
            if self.waiting[y] == 0 {
                ready.push(y);
            }
        }
        self.placed[x] = true;
        self.order.push(x as u32);
    }

    /// Returns an element that can be placed now, and must be no later than the unplaced `x`.
    fn ready_ancestor(&mut self, mut x: usize) -> usize {
        while self.waiting[x] > 0 {
            let mut predecessors = covers(self.poset, x, self.direction == Direction::Up);
            match predecessors.nth(self.skipped[x] as usize) {
                Some(y) if !self.placed[y] => x = y,
                _ => self.skipped[x] += 1,
            }
        }
        x
    }

    /// Returns the oldest element of the frontier or, for odd seeds, the newest.
    fn target(&mut self) -> Option<usize> {
        loop {
            let end = if self.seed.is_multiple_of(2) {
                0
            } else {
                self.frontier.len().checked_sub(1)?
            };
            match *self.frontier.get(end)? {
                x if self.placed[x] => self.frontier.remove(end),
                x => return Some(x),
            };
        }
    }

    fn by_depth(&mut self, start: usize) {
        let mut stack = vec![start];
        while let Some(x) = stack
            .pop()
            .or_else(|| self.target().map(|x| self.ready_ancestor(x)))
        {
            let older = stack.len();
            self.place(x, &mut stack);
            stack[older..].sort_unstable_by_key(|&y| (Reverse(self.joined[y]), self.tie_break(y)));
        }
    }

    fn greedily(&mut self, start: usize) {
        let sources = (0..self.poset.len()).filter(|&x| x != start && self.waiting[x] == 0);
        let mut ready: Vec<usize> = sources.collect();
        self.place(start, &mut ready);
        while let Some(best) = (0..ready.len()).min_by_key(|&index| self.burden(ready[index])) {
            self.place(ready.swap_remove(best), &mut ready);
        }
    }

    /// Ranks `x` by what it would add to the frontier, then by how much of the frontier it meets.
    fn burden(&self, x: usize) -> impl Ord + use<> {
        let fresh = self
            .successors(x)
            .filter(|&y| self.joined[y] == NEVER)
            .count();
        let freed = self.successors(x).filter(|&y| self.waiting[y] == 1).count();
        let oldest = self.successors(x).chain([x]).map(|y| self.joined[y]).min();
        let growth = fresh + usize::from(self.joined[x] == NEVER);
        (
            oldest == Some(NEVER),
            growth,
            Reverse(freed),
            oldest,
            self.tie_break(x),
        )
    }
}

/// Returns the lower or the upper covers of `x`.
fn covers(poset: &Hasse, x: usize, lower: bool) -> impl Iterator<Item = usize> {
    let (down, up) = (lower.then(|| poset.down(x)), (!lower).then(|| poset.up(x)));
    down.into_iter().flatten().chain(up.into_iter().flatten())
}
