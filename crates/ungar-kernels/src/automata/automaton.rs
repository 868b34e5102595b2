//! The words on which the game is played.

use ungar_limits::LimitError;

use super::bits::CAPACITY;

/// The most edges that may leave a state.
pub(super) const MAX_EDGES: usize = 32;

/// A state stands for the words that can be read from it, all of one length.
pub type StateId = u32;

/// The state whose one word is empty.
pub const END: StateId = 0;

/// Is shown the digits of a run and those that a move turns them into.
///
/// Both must lead from one state to one state, and the second must begin with a smaller digit.
/// A move rewrites any disjoint runs of a word in this way.
pub type VisitRun<'a> = dyn FnMut(&[u32], &[u32]) -> Result<(), LimitError> + 'a;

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
        self.size <= CAPACITY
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
}
