//! Finite commutative monoids whose elements are listed in order of their least words.
//!
//! Words are ordered *lexicographically*: by their number of the last generator, then of the one
//! before, and so on. A move makes a word smaller, and part of a least word is a least word.

use std::hash::Hash;

use hashbrown::HashMap;
use ungar_limits::{LimitError, Meter};

use super::table::Word;

/// Element 0 is the identity.
#[derive(Clone)]
pub(super) struct Monoid {
    /// For each generator, the element to which it takes each element.
    pub(super) steps: Vec<Vec<u32>>,
    /// For each element, the rest of its least word and the last generator in it.
    pub(super) origins: Vec<(u32, u32)>,
}

impl Monoid {
    /// Lists what `step` reaches from `identity`, and returns the monoid with each element's key.
    pub(super) fn generate<K: Copy + Eq + Hash>(
        identity: K,
        generators: usize,
        step: impl Fn(K, usize) -> K,
        meter: &mut Meter,
    ) -> Result<(Self, Vec<K>), LimitError> {
        let (mut keys, mut origins) = (vec![identity], vec![(0, 0)]);
        let mut numbers: HashMap<K, u32> = HashMap::from([(identity, 0)]);
        let bytes_each = (4 * generators + 6 * size_of::<K>() + 32) as u64;
        for generator in 0..generators {
            let mut element = 0;
            while let Some(&key) = keys.get(element) {
                let next = step(key, generator);
                if *numbers.entry(next).or_insert(keys.len() as u32) == keys.len() as u32 {
                    meter.make_room(keys.len() as u64 * bytes_each)?;
                    keys.push(next);
                    origins.push((element as u32, generator as u32));
                }
                meter.work(16)?;
                element += 1;
            }
        }
        let steps_of = |generator| {
            meter.work(16 * keys.len() as u64)?;
            Ok(keys
                .iter()
                .map(|&key| numbers[&step(key, generator)])
                .collect())
        };
        let steps = (0..generators).map(steps_of).collect::<Result<_, _>>()?;
        Ok((Self { steps, origins }, keys))
    }

    pub(super) fn order(&self) -> usize {
        self.origins.len()
    }

    pub(super) fn bytes(&self) -> u64 {
        (4 * self.order() * (self.steps.len() + 2)) as u64
    }

    #[inline]
    pub(super) fn step(&self, element: usize, generator: usize) -> usize {
        self.steps[generator][element] as usize
    }

    #[inline]
    pub(super) fn walk(&self, element: usize, word: &[usize]) -> usize {
        (word.iter()).fold(element, |element, &generator| self.step(element, generator))
    }

    /// Returns the least word of an element, last generator first, so that words compare as lists.
    pub(super) fn word(&self, mut element: usize) -> Word {
        let mut word = Word::new();
        while element > 0 {
            let (rest, last) = self.origins[element];
            word.push(last as usize);
            element = rest as usize;
        }
        word
    }
}
