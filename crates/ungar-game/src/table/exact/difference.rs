//! Comparing a diagram with an automaton, by walking through both at once.

use hashbrown::HashSet;
use smallvec::SmallVec;
use ungar_limits::Meter;
use ungar_symbolic::Diagram;

use crate::{Error, Limits};

/// How the words of the diagram must stand to those of the automaton.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Demand {
    Equal,
    Subset,
}

/// An automaton with no dead ends, as `(state, layer, letter)` to whether it goes on. It has at
/// least one word, and its state is empty at first.
type Read<'a> = &'a dyn Fn(&mut Vec<u32>, usize, u32) -> bool;

/// A node of the diagram, and a state of the automaton, that one prefix reaches.
type Pair = (u32, SmallVec<[u32; 4]>);

/// Returns a word that breaks the `demand`, if there is one.
pub(super) fn difference(
    diagram: &Diagram,
    demand: Demand,
    read: Read,
    limits: &Limits,
) -> Result<Option<Vec<u32>>, Error> {
    let alphabets = Vec::from_iter(diagram.alphabets());
    if diagram.is_empty() {
        let word = || complete(Vec::new(), Vec::new(), read, &alphabets);
        return Ok((demand == Demand::Equal).then(word));
    }
    let follow = |node: &mut Vec<u32>, layer, letter| {
        let child = diagram.child(layer, node[0], letter);
        child.map(|child| node[0] = child).is_some()
    };
    let mut meter = Meter::new(limits);
    // For each pair of each layer, the pair before it and the letter between them.
    let mut origins: Vec<Vec<(usize, u32)>> = Vec::new();
    let (mut pairs, mut pair_bytes) = (vec![Pair::default()], 0);
    let mut state = Vec::new();
    for (layer, &alphabet) in alphabets.iter().enumerate() {
        let (mut next, mut seen, mut came_by) = (Vec::new(), HashSet::new(), Vec::new());
        let mut next_bytes = 0;
        for (index, (node, before)) in pairs.iter().enumerate() {
            meter.work(u64::from(alphabet) * (8 + before.len() as u64))?;
            for letter in 0..alphabet {
                let child = diagram.child(layer, *node, letter);
                if child.is_none() && demand == Demand::Subset {
                    continue;
                }
                state.clear();
                state.extend_from_slice(before);
                let prefix = || prefix(&origins, index, letter);
                let pair: Pair = match (child, read(&mut state, layer, letter)) {
                    (Some(child), true) => (child, SmallVec::from_slice(&state)),
                    (None, false) => continue,
                    (None, true) => return Ok(Some(complete(prefix(), state, read, &alphabets))),
                    (Some(child), false) => {
                        return Ok(Some(complete(prefix(), vec![child], &follow, &alphabets)));
                    }
                };
                if !seen.contains(&pair) {
                    let bytes = 128 + 8 * state.len() as u64;
                    meter.hold(bytes + 16)?;
                    next_bytes += bytes;
                    seen.insert(pair.clone());
                    next.push(pair);
                    came_by.push((index, letter));
                }
            }
        }
        meter.release(pair_bytes);
        (pairs, pair_bytes) = (next, next_bytes);
        came_by.shrink_to_fit();
        origins.push(came_by);
    }
    Ok(None)
}

/// Returns the letters that lead to a pair of the last layer of `origins`, and then `last`.
fn prefix(origins: &[Vec<(usize, u32)>], mut pair: usize, last: u32) -> Vec<u32> {
    let mut word = vec![last];
    for layer in origins.iter().rev() {
        word.push(layer[pair].1);
        pair = layer[pair].0;
    }
    word.reverse();
    word
}

/// Extends `word`, which leads to `state`, to the least whole word of the automaton.
fn complete(mut word: Vec<u32>, mut state: Vec<u32>, read: Read, alphabets: &[u32]) -> Vec<u32> {
    for (layer, &alphabet) in alphabets.iter().enumerate().skip(word.len()) {
        let letter = (0..alphabet).find(|&letter| read(&mut state.clone(), layer, letter));
        word.push(letter.unwrap_or(0));
        read(&mut state, layer, word[layer]);
    }
    word
}
