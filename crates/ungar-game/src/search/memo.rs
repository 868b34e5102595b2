//! What a search knows of the positions that it has met.

use std::hash::Hash;

use hashbrown::HashSet;
use ungar_limits::heap_bytes;

use super::Context;
use super::numbering::Numbering;
use crate::Error;

/// What is known of a position.
#[derive(Clone, Copy)]
pub(super) enum State<T> {
    /// It is on the stack, so a move to it closes a cycle.
    Open,
    /// Its search was given up.
    Abandoned,
    Solved(T),
}

#[derive(Clone)]
pub(super) struct Memo<P, T> {
    pub numbering: Numbering<P>,
    /// The state of each position, by its number.
    pub states: Vec<State<T>>,
    /// The few positions that decide any other with a move to them, kept a second time in a set
    /// small enough to stay in the cache.
    pub decisive: HashSet<P>,
}

impl<P: Clone + Eq + Hash, T: Copy> Memo<P, T> {
    pub fn new() -> Self {
        Self {
            numbering: Numbering::new(),
            states: Vec::new(),
            decisive: HashSet::new(),
        }
    }

    /// Returns the number and the state of `position`, if it has been met.
    #[inline]
    pub fn find(&self, position: &P) -> Option<(u32, State<T>)> {
        let number = self.numbering.find(position)?;
        Some((number, self.states[number as usize]))
    }

    /// Adds a position that has not been met, with nothing known.
    pub fn insert(&mut self, position: &P, context: &Context<P>) -> Result<u32, Error> {
        let number = self.numbering.insert(position, context)?;
        context.charge(size_of::<State<T>>() as u64);
        self.states.push(State::Abandoned);
        Ok(number)
    }

    pub fn mark_decisive(&mut self, number: u32, context: &Context<P>) {
        let before = self.decisive.allocation_size();
        let position = self.numbering.position(number);
        self.decisive.insert(position.clone());
        context.charge(heap_bytes(position) + (self.decisive.allocation_size() - before) as u64);
    }
}
