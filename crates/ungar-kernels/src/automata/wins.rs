//! The result of the recursion, to look words up in or to turn into a [`Diagram`].

use std::fmt;

use hashbrown::HashMap;
use ungar_limits::Limits;
use ungar_symbolic::{Builder, Diagram, Node};

use super::automaton::{Dfa, END, StateId};
use super::bits::Bits;
use super::store::{EMPTY, Set, WordStore};
use crate::error::Error;

/// The Eeta wins among the words of an automaton.
pub struct Wins {
    automaton: Dfa,
    store: WordStore,
    root: Set,
}

/// The endings that make some prefix an Eeta win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Endings {
    state: StateId,
    set: Set,
    /// Where they begin, if `set` is a leaf.
    first_bit: u32,
}

impl Endings {
    /// Returns `true` only if there are none.
    pub fn is_known_empty(self) -> bool {
        self.set == EMPTY
    }
}

impl fmt::Debug for Wins {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Wins")
            .field("bytes", &self.bytes())
            .finish_non_exhaustive()
    }
}

impl Wins {
    pub(super) fn new(automaton: Dfa, store: WordStore, root: Set) -> Self {
        Self {
            automaton,
            store,
            root,
        }
    }

    /// Returns the bytes that the sets take.
    pub fn bytes(&self) -> u64 {
        self.store.bytes()
    }

    /// Returns the endings of the empty prefix.
    pub fn root(&self) -> Endings {
        Endings {
            state: self.automaton.start(),
            set: self.root,
            first_bit: 0,
        }
    }

    /// Returns what follows `digit`, or `None` if the automaton cannot read it.
    pub fn after(&self, mut endings: Endings, digit: u32) -> Option<Endings> {
        let state = &self.automaton.states[endings.state as usize];
        let index = state.find(digit)?;
        match state.is_small() {
            true => endings.first_bit += state.edges[index].offset,
            false => endings.set = self.store.child(endings.set, index),
        }
        endings.state = state.edges[index].next;
        Some(endings)
    }

    /// Returns whether the prefix is a whole word, and an Eeta win.
    pub fn is_win(&self, endings: Endings) -> bool {
        endings.state == END && self.store.members(endings.set).window(endings.first_bit) & 1 == 1
    }

    /// Returns whether `word` is an Eeta win, or `None` if it is no word of the automaton.
    pub fn contains(&self, word: impl IntoIterator<Item = u32>) -> Option<bool> {
        let step = |endings, digit| self.after(endings, digit);
        let end = word.into_iter().try_fold(self.root(), step)?;
        (end.state == END).then(|| self.is_win(end))
    }

    /// Returns the diagrams of all the words and of the Eeta wins.
    ///
    /// # Errors
    /// [`Error::Limit`].
    pub fn diagrams(self, alphabets: &[u32], limits: &Limits) -> Result<[Diagram; 2], Error> {
        // The sets, and about as much to remember which have been built.
        let limits = limits.reserving(2 * self.bytes());
        let step = |_, &state: &StateId, digit| self.automaton.step(state, digit);
        let (layers, start) = (alphabets.iter().copied(), self.automaton.start());
        let words = Diagram::from_automaton(layers.clone(), start, step, &limits)?;
        let mut export = Export {
            wins: &self,
            alphabets,
            builder: Builder::new(layers)?.with_limits(limits),
            built: HashMap::new(),
            parts: HashMap::new(),
        };
        let root = export.node(0, self.root())?;
        let builder = { export }.builder;
        drop(self);
        Ok([words, builder.finish(root)?])
    }
}

struct Export<'a> {
    wins: &'a Wins,
    alphabets: &'a [u32],
    builder: Builder,
    /// The nodes made for whole sets, and for parts of leaves of at most 64 words.
    built: HashMap<(StateId, Set), Node>,
    parts: HashMap<(StateId, u64), Node>,
}

impl Export<'_> {
    fn node(&mut self, layer: usize, endings: Endings) -> Result<Node, Error> {
        let key = (endings.state, endings.set);
        if endings.set == EMPTY {
            return Ok(Node::EMPTY);
        }
        if let Some(&node) = self.built.get(&key) {
            return Ok(node);
        }
        let wins = self.wins;
        let state = &wins.automaton.states[endings.state as usize];
        let node = if state.is_small() {
            self.part(
                layer,
                endings.state,
                &wins.store.members(endings.set).bits(),
            )?
        } else {
            let mut children = vec![Node::EMPTY; self.alphabets[layer] as usize];
            for edge in &state.edges {
                let child = wins.after(endings, edge.digit).expect("it is an edge");
                children[edge.digit as usize] = self.node(layer + 1, child)?;
            }
            self.builder.node(layer, &children)?
        };
        self.built.insert(key, node);
        Ok(node)
    }

    fn part(&mut self, layer: usize, id: StateId, bits: &Bits) -> Result<Node, Error> {
        if *bits == Bits::NONE {
            return Ok(Node::EMPTY);
        }
        if id == END {
            return Ok(Node::END);
        }
        let states = &self.wins.automaton.states;
        let key = (states[id as usize].size <= 64).then(|| (id, bits.window(0)));
        if let Some(&node) = key.and_then(|key| self.parts.get(&key)) {
            return Ok(node);
        }
        let mut children = vec![Node::EMPTY; self.alphabets[layer] as usize];
        for edge in &states[id as usize].edges {
            let part = bits.part(edge.offset, states[edge.next as usize].size);
            children[edge.digit as usize] = self.part(layer + 1, edge.next, &part)?;
        }
        let node = self.builder.node(layer, &children)?;
        self.parts.extend(key.map(|key| (key, node)));
        Ok(node)
    }
}
