//! Building a diagram from the first letter on.

use std::hash::{BuildHasher, Hash};

use hashbrown::{DefaultHashBuilder, HashTable};
use ungar_limits::{Limits, Meter, Progress, heap_bytes};

use crate::layer::{INDEX_BYTES, Layer, NONE, UniqueTable, narrow};
use crate::{Diagram, Error};

impl Diagram {
    /// Returns the set of words that an automaton reads to the end.
    ///
    /// It begins in the state `start`. `step(layer, state, letter)` gives the next state, or `None`
    /// to reject every word that goes on this way. `step` is called once for each reachable state
    /// of a layer and each letter. See the [crate's tour](crate) for an example.
    ///
    /// # Errors
    /// [`Error::EmptyAlphabet`], [`Error::TooLarge`] or [`Error::Limit`].
    pub fn from_automaton<S: Eq + Hash>(
        alphabets: impl IntoIterator<Item = u32>,
        start: S,
        mut step: impl FnMut(usize, &S, u32) -> Option<S>,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let meter = &mut Meter::new(limits);
        let mut layers = Layer::stack(alphabets, meter)?;
        let length = layers.len() as u64;
        let mut states = States::new();
        states.intern(start, meter)?;
        for (index, layer) in layers.iter_mut().enumerate() {
            let edges = (states.list.len() as u64).saturating_mul(layer.alphabet.into());
            meter.hold(edges.saturating_mul(4))?;
            layer.edges.reserve_exact(edges as usize);
            let mut next = States::new();
            for state in &states.list {
                for letter in 0..layer.alphabet {
                    meter.work(16)?;
                    layer.edges.push(match step(index, state, letter) {
                        Some(state) => next.intern(state, meter)?,
                        None => NONE,
                    });
                }
            }
            meter.release(states.bytes);
            states = next;
            limits.report(Progress::new(
                "layers built",
                index as u64 + 1,
                Some(length),
            ));
        }
        let accepting = vec![0; states.list.len()];
        meter.release(states.bytes);
        drop(states);
        minimize(layers, accepting, meter)
    }

    /// Returns the set of all words over these alphabets.
    ///
    /// # Errors
    /// As for [`from_automaton`](Self::from_automaton).
    pub fn full(alphabets: impl IntoIterator<Item = u32>, limits: &Limits) -> Result<Self, Error> {
        Self::from_automaton(alphabets, (), |_, (), _| Some(()), limits)
    }

    /// Returns the set of words in either diagram. The cost is the number of pairs of nodes, one
    /// from each, that share a prefix.
    ///
    /// # Errors
    /// [`Error::DifferentAlphabets`], [`Error::TooLarge`] or [`Error::Limit`].
    pub fn union(&self, other: &Self, limits: &Limits) -> Result<Self, Error> {
        if !self.alphabets().eq(other.alphabets()) {
            return Err(Error::DifferentAlphabets);
        }
        if self.is_empty() {
            return Ok(other.clone());
        }
        let step = |layer, &[left, right]: &[u32; 2], letter| {
            let pair = [
                self.child(layer, left, letter),
                other.child(layer, right, letter),
            ];
            (pair != [None; 2]).then(|| pair.map(|child| child.unwrap_or(NONE)))
        };
        Self::from_automaton(self.alphabets(), [self.root, other.root], step, limits)
    }
}

/// The states of one layer, numbered as they are met.
struct States<S> {
    list: Vec<S>,
    index: HashTable<u32>,
    hasher: DefaultHashBuilder,
    bytes: u64,
}

impl<S: Eq + Hash> States<S> {
    fn new() -> Self {
        let (index, hasher) = Default::default();
        Self {
            list: Vec::new(),
            index,
            hasher,
            bytes: 0,
        }
    }

    #[inline]
    fn intern(&mut self, state: S, meter: &mut Meter) -> Result<u32, Error> {
        let Self {
            list,
            index,
            hasher,
            ..
        } = self;
        let hash = hasher.hash_one(&state);
        if let Some(&number) = index.find(hash, |&number| list[number as usize] == state) {
            return Ok(number);
        }
        let number = narrow(list.len())?;
        let bytes = size_of::<S>() as u64 + heap_bytes(&state) + INDEX_BYTES;
        meter.hold(bytes)?;
        self.bytes += bytes;
        list.push(state);
        index.insert_unique(hash, number, |&number| {
            hasher.hash_one(&list[number as usize])
        });
        Ok(number)
    }
}

/// Merges the states with equal futures and drops those with none, from the last layer back.
///
/// States were numbered by their least prefixes, and each merged node takes the place of its first
/// state, so the numbering comes out canonical.
fn minimize(
    mut layers: Vec<Layer>,
    mut node_of_state: Vec<u32>,
    meter: &mut Meter,
) -> Result<Diagram, Error> {
    for layer in layers.iter_mut().rev() {
        for edge in layer.edges.iter_mut().filter(|edge| **edge != NONE) {
            *edge = node_of_state[*edge as usize];
        }
        let mut merged = Layer::new(layer.alphabet);
        let mut unique = UniqueTable::with_capacity(layer.width());
        node_of_state.clear();
        for children in layer.nodes() {
            node_of_state.push(unique.intern(&mut merged, children, meter)?);
        }
        meter.release(layer.edge_bytes() + INDEX_BYTES * merged.width() as u64);
        merged.edges.shrink_to_fit();
        *layer = merged;
    }
    Ok(Diagram {
        layers,
        root: node_of_state[0],
    })
}
