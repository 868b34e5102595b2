//! The automaton that rejects a permutation as soon as it completes a pattern.
//!
//! As in Aho and Corasick's search for words, a state is the longest block at the end of what has
//! been read that is ordered like the start of some pattern. Of that block it remembers only the
//! letters that a later letter of a pattern must be compared with.

use std::collections::{BTreeMap, HashMap, HashSet};

use ungar_limits::{LimitError, Limits, Meter};

use super::automaton::{Automaton, State, Transition};

/// About what a state takes, with its transitions and its entries in the maps.
const BYTES_PER_STATE: u64 = 400;

/// Returns the permutation of 1, 2, … that is ordered as `block` is.
pub(super) fn standardise(block: &[u8]) -> Vec<u8> {
    let rank = |x| block.iter().filter(|&y| y <= x).count() as u8;
    block.iter().map(rank).collect()
}

/// Returns the pattern of `block` followed by a letter that exceeds just `below` of its letters.
pub(super) fn append(block: &[u8], below: u8) -> Vec<u8> {
    let raised = block.iter().map(|&x| x + u8::from(x > below));
    raised.chain([below + 1]).collect()
}

/// Lists the patterns of the blocks that end `block`, the longest first.
fn suffixes(block: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    (0..block.len()).map(|start| standardise(&block[start..]))
}

/// Maps each proper prefix of a pattern to the places in it whose letters matter, as a set of bits
/// counted from its end: the last, and the nearest in value on each side of any letter to come.
fn prefixes(patterns: &[Vec<u8>]) -> BTreeMap<Vec<u8>, u32> {
    let mut prefixes = BTreeMap::new();
    prefixes.extend([(vec![], 0), (vec![1], 1)]);
    for pattern in patterns {
        for (read, to_come) in (1..pattern.len()).map(|length| pattern.split_at(length)) {
            let places = prefixes.entry(standardise(read)).or_insert(1);
            for later in to_come {
                let letters = read.iter().rev().zip(0..);
                let below = letters.clone().filter(|&(x, _)| x < later).max();
                let above = letters.filter(|&(x, _)| x > later).min();
                for (_, place) in below.into_iter().chain(above) {
                    *places |= 1 << place;
                }
            }
        }
    }
    prefixes
}

/// Returns the automaton that accepts the avoiders of `patterns`.
pub(super) fn matcher(patterns: &[Vec<u8>], limits: &Limits) -> Result<Automaton, LimitError> {
    let forbidden: HashSet<&Vec<u8>> = patterns.iter().collect();
    let prefixes = prefixes(patterns);
    let numbers: HashMap<&Vec<u8>, usize> = prefixes.keys().zip(0..).collect();
    // The remembered letters, in rising order, each with its place from the end. A shorter block
    // at the end may start a pattern too, and needs its own.
    let remembered = |block: &[u8]| {
        let needed = suffixes(block).filter_map(|suffix| prefixes.get(&suffix));
        let places = needed.fold(0, |all, some| all | some);
        let letters = block.iter().rev().copied().zip(0..);
        let mut letters: Vec<(u8, u32)> = letters.filter(|(_, at)| places >> at & 1 == 1).collect();
        letters.sort_unstable();
        letters
    };
    let mut meter = Meter::new(limits);
    let state = |block: &Vec<u8>| {
        meter.hold(BYTES_PER_STATE)?;
        let letters = remembered(block);
        let transition = |below: u8| {
            let longer = append(block, below);
            if suffixes(&longer).any(|suffix| forbidden.contains(&suffix)) {
                return None;
            }
            let next = suffixes(&longer).find(|suffix| prefixes.contains_key(suffix))?;
            let still = remembered(&next);
            let is_kept = |&i: &usize| still.iter().any(|&(_, at)| at == letters[i].1 + 1);
            Some(Transition {
                target: numbers[&next],
                kept: (0..letters.len()).filter(is_kept).map(|i| 1 << i).sum(),
                weight: 1,
            })
        };
        // Any letter of a gap will do, so take its least.
        let floors = [0].into_iter().chain(letters.iter().map(|&(x, _)| x));
        Ok(State {
            last: letters.iter().position(|&(_, at)| at == 0).unwrap_or(0),
            gaps: floors.map(transition).collect(),
        })
    };
    prefixes
        .keys()
        .map(state)
        .collect::<Result<_, _>>()
        .map(Automaton)
}
