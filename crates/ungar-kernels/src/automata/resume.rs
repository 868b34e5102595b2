//! What a checkpoint of an automaton holds: the sets of Eeta wins in the order in which they were
//! made, and the [`Trail`]. The threats are worked out again, as they are needed.

use std::collections::VecDeque;

use ungar_limits::Meter;

use super::automaton::{Dfa, StateId};
use super::bits::Bits;
use super::store::{Extent, Set, WordStore};
use crate::error::Error;
use crate::journal::{Checkpoint, Journal, NONSENSE};

/// The kinds of entry.
const LEAVES: u32 = 1;
const NODES: u32 = 2;
const TRAIL: u32 = 3;

/// In a trail, the start of a call. No set has this number.
const CALL: Set = Set::MAX;

/// Where the recursion is: for each call under way, the children that it has solved.
#[derive(Default)]
pub(super) struct Trail {
    steps: Vec<Set>,
    /// The steps of an earlier job that have yet to be retraced.
    ahead: VecDeque<Set>,
}

impl Trail {
    /// Begins a call, and returns what [`leave`](Self::leave) needs.
    #[inline]
    pub(super) fn enter(&mut self) -> usize {
        self.ahead.pop_front();
        self.steps.push(CALL);
        self.steps.len() - 1
    }

    /// Returns the next child, if an earlier job has solved it.
    #[inline]
    pub(super) fn known_child(&mut self) -> Option<Set> {
        self.ahead.pop_front_if(|step| *step != CALL)
    }

    #[inline]
    pub(super) fn add_child(&mut self, child: Set) {
        self.steps.push(child);
    }

    #[inline]
    pub(super) fn leave(&mut self, entered: usize) {
        self.steps.truncate(entered);
    }

    /// Returns whether the steps ahead are those of some recursion on `automaton`.
    fn fits(&self, automaton: &Dfa, wins: &WordStore) -> bool {
        let mut states = VecDeque::from([automaton.start()]);
        self.ahead.iter().all(|&step| {
            let Some(state) = states.pop_front() else {
                return false;
            };
            if step == CALL {
                states = automaton
                    .edges(state)
                    .iter()
                    .map(|edge| edge.next)
                    .collect();
                return !automaton.states[state as usize].is_small();
            }
            is_set(step, state, automaton, wins)
        })
    }
}

fn is_set(set: Set, state: StateId, automaton: &Dfa, wins: &WordStore) -> bool {
    match automaton.states[state as usize].is_small() {
        true => (set as usize) < wins.extent().leaves,
        false => wins.is_node(set, state),
    }
}

/// Keeps a checkpoint up to date.
pub(super) struct Recorder<'a> {
    pub(super) journal: Journal<'a>,
    /// The sets that it has.
    extent: Extent,
}

impl<'a> Recorder<'a> {
    /// Opens `checkpoint`, and puts what it holds into new `wins` and a new `trail`.
    pub(super) fn resume(
        checkpoint: &Checkpoint<'a>,
        automaton: &Dfa,
        (wins, trail): (&mut WordStore, &mut Trail),
        meter: &mut Meter,
    ) -> Result<Self, Error> {
        let nonsense = || NONSENSE.at(checkpoint.path);
        let journal = checkpoint.open(&mut |kind, mut numbers| {
            while let Some(&first) = numbers.first() {
                meter.work(16)?;
                if kind == LEAVES {
                    let (bits, rest) = numbers.split_first_chunk().ok_or_else(nonsense)?;
                    wins.leaf(&Bits::from_numbers(bits), meter)?;
                    numbers = rest;
                } else if kind == NODES && first != 0 && first <= automaton.start() {
                    let edges = automaton.edges(first);
                    let split = numbers[1..].split_at_checked(edges.len());
                    let (children, rest) = split.ok_or_else(nonsense)?;
                    let mut pairs = children.iter().zip(edges);
                    if !pairs.all(|(&child, edge)| is_set(child, edge.next, automaton, wins)) {
                        return Err(nonsense());
                    }
                    wins.node(first, children, meter)?;
                    numbers = rest;
                } else if kind == TRAIL {
                    trail.ahead = std::mem::take(&mut numbers).iter().copied().collect();
                } else {
                    return Err(nonsense());
                }
            }
            Ok(())
        })?;
        let extent = wins.extent();
        (trail
            .fits(automaton, wins)
            .then_some(Self { journal, extent }))
        .ok_or_else(nonsense)
    }

    pub(super) fn update(
        &mut self,
        automaton: &Dfa,
        wins: &WordStore,
        trail: &Trail,
    ) -> Result<(), Error> {
        let (old, new) = (self.extent, wins.extent());
        for leaf in old.leaves..new.leaves {
            (self.journal).record(LEAVES, &wins.bits(leaf as Set).numbers());
        }
        for (state, children) in wins.nodes_since(old, automaton) {
            self.journal.record(NODES, &[&[state], children].concat());
        }
        let steps = Vec::from_iter(trail.steps.iter().chain(&trail.ahead).copied());
        self.journal.record(TRAIL, &steps);
        self.extent = new;
        self.journal.update()
    }
}
