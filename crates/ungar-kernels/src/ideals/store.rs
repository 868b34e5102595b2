//! The working sets of the general method: hash-consed binary trees, with their union.

use hashbrown::HashTable;

use super::cache::{ComputedCache, hash};

/// A set of endings of ideals, as a tree with a level for each element that is not forced.
///
/// Which element a node decides follows from the path to it, so a set means something only
/// together with the state of the ideals' automaton at which it starts.
pub(super) type Set = u32;

/// No ending, and every ending, from any state. Each is its own two children.
pub(super) const NONE: Set = 0;
pub(super) const ALL: Set = 1;

/// Stands for a result that is still being worked out.
pub(super) const PENDING: Set = u32::MAX;

/// The most nodes that may be kept, with room to spare for those made between two checks.
pub(super) const MAX_NODES: usize = 0xF000_0000;

/// A union whose result on letter 0 is `low`, or is awaited.
struct Frame {
    operands: [Set; 2],
    low: Set,
}

pub(super) struct IdealStore {
    /// The endings after letter 0 and after letter 1. Children come before their parents.
    nodes: Vec<[Set; 2]>,
    /// For each node, its *first parent*: the first node to have it as its newer child, or [`NONE`].
    /// Most nodes are made just after that child, so they are found here without a cache miss.
    first_parents: Vec<Set>,
    /// The unique table of the nodes that are not first parents, by their children.
    unique: HashTable<Set>,
    pub(super) unions: ComputedCache<2>,
    stack: Vec<Frame>,
}

impl IdealStore {
    pub(super) fn new() -> Self {
        Self {
            nodes: vec![[NONE; 2], [ALL; 2]],
            first_parents: vec![NONE; 2],
            unique: HashTable::new(),
            unions: ComputedCache::new(),
            stack: Vec::new(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn bytes(&self) -> u64 {
        let nodes = size_of_val(&self.nodes[..]) + size_of_val(&self.first_parents[..]);
        (nodes + self.unique.allocation_size()) as u64 + self.unions.bytes()
    }

    pub(super) fn into_nodes(self) -> Vec<[Set; 2]> {
        self.nodes
    }

    #[inline]
    pub(super) fn children(&self, set: Set) -> [Set; 2] {
        self.nodes[set as usize]
    }

    #[inline]
    pub(super) fn node(&mut self, children: [Set; 2]) -> Set {
        if children == [NONE; 2] || children == [ALL; 2] {
            return children[0];
        }
        let new = self.nodes.len() as Set;
        match self.first_parents[newer(children)] {
            NONE => self.first_parents[newer(children)] = new,
            parent if self.children(parent) == children => return parent,
            _ => {
                let code = hash(children);
                if let Some(&set) = self
                    .unique
                    .find(code, |&set| self.children(set) == children)
                {
                    return set;
                }
                if self.unique.len() == self.unique.capacity() {
                    self.rebuild_unique(self.unique.len() + 16);
                }
                self.unique
                    .insert_unique(code, new, |&set| hash(self.nodes[set as usize]));
            }
        }
        self.nodes.push(children);
        self.first_parents.push(NONE);
        new
    }

    /// Unlike the table's own growth, this frees the old table first and reads the nodes in order.
    #[cold]
    fn rebuild_unique(&mut self, capacity: usize) {
        self.unique = HashTable::new();
        self.unique = HashTable::with_capacity(capacity);
        let hash_of = |&set: &Set| hash(self.nodes[set as usize]);
        for set in 2..self.nodes.len() as Set {
            if self.first_parents[newer(self.nodes[set as usize])] != set {
                self.unique.insert_unique(hash_of(&set), set, hash_of);
            }
        }
    }

    /// Returns the union of two sets of one state. `tick` is called for each step that is not
    /// remembered, and may stop the work.
    pub(super) fn union<E>(
        &mut self,
        mut operands: [Set; 2],
        mut tick: impl FnMut(&mut Self) -> Result<(), E>,
    ) -> Result<Set, E> {
        loop {
            let [x, y] = [operands[0].min(operands[1]), operands[0].max(operands[1])];
            let known = match x {
                NONE => Some(y),
                _ if x == ALL || x == y => Some(x),
                _ => self.unions.get([x, y]),
            };
            let Some(mut result) = known else {
                tick(self)?;
                self.stack.push(Frame {
                    operands: [x, y],
                    low: PENDING,
                });
                operands = [self.children(x)[0], self.children(y)[0]];
                continue;
            };
            loop {
                let Some(frame) = self.stack.last_mut() else {
                    return Ok(result);
                };
                let [x, y] = frame.operands;
                if frame.low == PENDING {
                    frame.low = result;
                    operands = [self.children(x)[1], self.children(y)[1]];
                    break;
                }
                let children = [frame.low, result];
                let unchanged = [x, y]
                    .into_iter()
                    .find(|&set| self.children(set) == children);
                result = unchanged.unwrap_or_else(|| self.node(children));
                self.unions.insert([x, y], result);
                self.stack.pop();
            }
        }
    }

    /// Drops the nodes that no root reaches, and returns the new name of each that stays.
    pub(super) fn collect_garbage(&mut self, roots: impl Iterator<Item = Set>) -> Vec<Set> {
        self.unique = HashTable::new();
        self.unions.clear();
        let mut names = std::mem::take(&mut self.first_parents);
        names.fill(PENDING);
        roots
            .chain([NONE, ALL])
            .for_each(|set| names[set as usize] = set);
        for set in (2..self.nodes.len()).rev() {
            if names[set] != PENDING {
                self.nodes[set]
                    .into_iter()
                    .for_each(|child| names[child as usize] = child);
            }
        }
        let mut kept = 2;
        for set in 2..self.nodes.len() {
            if names[set] != PENDING {
                names[set] = kept as Set;
                self.nodes[kept] = self.nodes[set].map(|child| names[child as usize]);
                kept += 1;
            }
        }
        self.nodes.truncate(kept);
        self.nodes.shrink_to_fit();
        self.first_parents = vec![NONE; kept];
        for set in (2..kept).rev() {
            self.first_parents[newer(self.nodes[set])] = set as Set;
        }
        // Each first parent fills one place, so the empty places count the other nodes.
        let others = self
            .first_parents
            .iter()
            .filter(|&&parent| parent == NONE)
            .count();
        self.rebuild_unique(others + others / 8);
        names
    }
}

/// Returns the child that was made later.
#[inline]
fn newer([low, high]: [Set; 2]) -> usize {
    low.max(high) as usize
}
