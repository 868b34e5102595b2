//! The words on which the game is played.

use ungar_limits::LimitError;

use super::bits::LEAF_WORDS;

/// The most edges that may leave a state.
pub(super) const MAX_EDGES: usize = 32;

/// A state stands for the words that can be read from it, all of one length.
pub type StateId = u32;

/// The state whose one word is empty.
pub const END: StateId = 0;

/// Is shown the digits of a run and those that a move turns them into.
///
/// Both must lead from one state to one state. Each prefix of the second, the whole included, must
/// have a smaller sum than that of the first. A move rewrites any disjoint runs of a word in this way.
pub type VisitRun<'a> = dyn FnMut(&[u32], &[u32]) -> Result<(), LimitError> + 'a;

/// Shows a visitor every nontrivial run that can be read from a state.
pub type ListRuns<'a> = &'a dyn Fn(&Dfa, StateId, &mut VisitRun) -> Result<(), LimitError>;

/// A transition of an automaton.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    /// The digit that it reads.
    pub digit: u32,
    /// The state that it leads to.
    pub next: StateId,
    /// How many words begin with a smaller digit.
    pub(super) offset: u32,
}

#[derive(Debug)]
pub(super) struct State {
    /// By rising digit.
    pub(super) edges: Vec<Edge>,
    /// The number of words. Like an offset, it stops at `u32::MAX`.
    pub(super) size: u32,
}

impl State {
    /// Returns whether a set of these words is held as bits.
    #[inline]
    pub(super) fn is_small(&self) -> bool {
        self.size <= LEAF_WORDS
    }

    /// Returns the index of the edge that reads `digit`.
    pub(super) fn find(&self, digit: u32) -> Option<usize> {
        self.edges.iter().position(|edge| edge.digit == digit)
    }
}

/// An acyclic deterministic finite automaton. Edges lead to earlier states, and words are read from
/// the last.
#[derive(Debug)]
pub struct Dfa {
    pub(super) states: Vec<State>,
}

impl Default for Dfa {
    fn default() -> Self {
        Self::new()
    }
}

impl Dfa {
    /// Returns the automaton whose only state is [`END`].
    pub fn new() -> Self {
        let edges = Vec::new();
        let states = vec![State { edges, size: 1 }];
        Self { states }
    }

    /// Adds a state with these `(digit, next state)` pairs, given by rising digit.
    pub fn add(&mut self, edges: impl IntoIterator<Item = (u32, StateId)>) -> StateId {
        let mut size = 0u32;
        let edge = |(digit, next): (u32, StateId)| {
            let offset = size;
            size = size.saturating_add(self.states[next as usize].size);
            Edge {
                digit,
                next,
                offset,
            }
        };
        let edges = edges.into_iter().map(edge).collect();
        self.states.push(State { edges, size });
        self.start()
    }

    /// Returns the state that was added last, from which words are read.
    pub fn start(&self) -> StateId {
        self.states.len() as StateId - 1
    }

    /// Returns the edges that leave `state`, by rising digit.
    pub fn edges(&self, state: StateId) -> &[Edge] {
        &self.states[state as usize].edges
    }

    /// Returns the state that `digit` leads to.
    pub fn step(&self, state: StateId, digit: u32) -> Option<StateId> {
        let state = &self.states[state as usize];
        state.find(digit).map(|index| state.edges[index].next)
    }

    /// Returns whether a set of the words of `state` is held as bits.
    #[inline]
    pub(super) fn is_small(&self, state: StateId) -> bool {
        self.states[state as usize].is_small()
    }

    /// Visits each single digit as a run that is left alone, and then the nontrivial runs.
    pub(super) fn for_each_run(
        &self,
        state: StateId,
        runs: ListRuns,
        visit: &mut VisitRun,
    ) -> Result<(), LimitError> {
        for edge in self.edges(state) {
            visit(&[edge.digit], &[edge.digit])?;
        }
        runs(self, state, visit)
    }

    pub(super) fn path<'a>(&'a self, state: StateId, digits: &'a [u32]) -> Path<'a> {
        Path {
            dfa: self,
            state,
            digits,
        }
    }

    /// Returns how many words of a small `state` come before those that begin with `digits`, and the
    /// state that those digits lead to.
    pub(super) fn skip(&self, state: StateId, digits: &[u32]) -> (u32, StateId) {
        let mut path = self.path(state, digits);
        let before = digits.iter().map(|_| path.leave().1.offset).sum();
        (before, path.state)
    }
}

/// Some digits that are being read.
pub(super) struct Path<'a> {
    dfa: &'a Dfa,
    pub(super) state: StateId,
    pub(super) digits: &'a [u32],
}

impl Path<'_> {
    /// Returns whether a digit is left, and is read from a large state.
    pub(super) fn is_at_a_node(&self) -> bool {
        !self.digits.is_empty() && !self.dfa.is_small(self.state)
    }

    /// Reads a digit, and returns its edge with that edge's index.
    pub(super) fn leave(&mut self) -> (usize, Edge) {
        let state = &self.dfa.states[self.state as usize];
        let index = state.find(self.digits[0]).expect("a run is a path");
        (self.state, self.digits) = (state.edges[index].next, &self.digits[1..]);
        (index, state.edges[index])
    }
}
