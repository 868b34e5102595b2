//! Listing words lazily, all of them or those with one value of a statistic.

use std::fmt;
use std::iter::FusedIterator;

use ungar_limits::{Limits, Meter};

use crate::product::Pairs;
use crate::{Diagram, Error};

impl Diagram {
    /// Returns the words in lexicographic order. Each takes time linear in the alphabets' sizes.
    #[doc(alias = "iter")]
    pub fn words(&self) -> Words<'_> {
        Words::new(self, None, (!self.is_empty()).then_some(0))
    }

    /// Returns the words on which a [statistic](Self#statistics) has this value, in lexicographic
    /// order.
    ///
    /// First notes which values up to `value` can follow each reachable pair of a node and a state,
    /// at one bit each. The listing then never enters a dead end, however rare such words are.
    ///
    /// # Errors
    /// [`Error::Limit`] or [`Error::TooLarge`].
    pub fn words_with<'a>(
        &'a self,
        statistic: impl Fn(usize, u32, u32) -> (u32, u32) + Send + Sync + 'a,
        value: u32,
        limits: &Limits,
    ) -> Result<Words<'a>, Error> {
        self.words_with_boxed(Box::new(statistic), value, limits)
    }

    pub(crate) fn words_with_boxed<'a>(
        &'a self,
        statistic: BoxedStatistic<'a>,
        value: u32,
        limits: &Limits,
    ) -> Result<Words<'a>, Error> {
        if self.is_empty() {
            return Ok(self.words());
        }
        let meter = &mut Meter::holding(limits, self.memory());
        let pairs = Pairs::reachable(self, &*statistic, meter)?;
        let length = self.layers.len();
        let mut values = vec![ValueSets::default(); length + 1];
        values[length] = ValueSets {
            largest: 0,
            stride: 1,
            bits: vec![1; pairs[length].len()],
        };
        for (index, layer) in self.layers.iter().enumerate().rev() {
            let gains = pairs[index].iter().flat_map(|(node, state)| {
                let statistic = &statistic;
                layer
                    .branches(node)
                    .map(move |(letter, _)| statistic(index, state, letter).1)
            });
            let below = &values[index + 1];
            let largest = below
                .largest
                .saturating_add(gains.max().unwrap_or(0))
                .min(value);
            let mut sets = ValueSets::new(pairs[index].len(), largest, meter)?;
            for (set, (node, state)) in sets.bits.chunks_mut(sets.stride).zip(pairs[index].iter()) {
                meter.work(set.len() as u64 * u64::from(layer.alphabet))?;
                for (letter, child) in layer.branches(node) {
                    let (state, gain) = statistic(index, state, letter);
                    add_shifted(
                        set,
                        below.set(pairs[index + 1].position(child, state)),
                        gain,
                    );
                }
            }
            values[index] = sets;
        }
        let start = values[0].contains(0, value).then_some(value);
        Ok(Words::new(
            self,
            Some(Filter {
                statistic,
                pairs,
                values,
            }),
            start,
        ))
    }
}

/// For each pair of one layer, the values up to `largest` that its endings take.
#[derive(Clone, Default)]
struct ValueSets {
    largest: u32,
    stride: usize,
    bits: Vec<u16>,
}

impl ValueSets {
    fn new(pairs: usize, largest: u32, meter: &mut Meter) -> Result<Self, Error> {
        let stride = largest as usize / 16 + 1;
        meter.hold(size_of::<Self>() as u64 + 24 + 2 * stride as u64 * pairs as u64)?;
        Ok(Self {
            largest,
            stride,
            bits: vec![0; stride * pairs],
        })
    }

    fn set(&self, pair: usize) -> &[u16] {
        &self.bits[pair * self.stride..][..self.stride]
    }

    fn contains(&self, pair: usize, value: u32) -> bool {
        value <= self.largest && self.set(pair)[value as usize / 16] >> (value % 16) & 1 == 1
    }
}

/// Adds v + `gain` to `set` for each v in `source`, as far as `set` reaches.
#[inline]
fn add_shifted(set: &mut [u16], source: &[u16], gain: u32) {
    let mut carry = 0;
    for (target, &bits) in set
        .iter_mut()
        .skip(gain as usize / 16)
        .zip(source.iter().chain(&[0]))
    {
        let shifted = u32::from(bits) << (gain % 16) | carry;
        *target |= shifted as u16;
        carry = shifted >> 16;
    }
}

pub(crate) type BoxedStatistic<'a> = Box<dyn Fn(usize, u32, u32) -> (u32, u32) + Send + Sync + 'a>;

struct Filter<'a> {
    statistic: BoxedStatistic<'a>,
    pairs: Vec<Pairs>,
    values: Vec<ValueSets>,
}

/// Where a prefix leads.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Place {
    node: u32,
    state: u32,
    /// What the statistic has yet to gain.
    missing: u32,
}

/// Words of a diagram in lexicographic order. See [`Diagram::words`] and [`Diagram::words_with`].
pub struct Words<'a> {
    diagram: &'a Diagram,
    filter: Option<Filter<'a>>,
    /// The place of each prefix of `word`; empty once the listing is over.
    path: Vec<Place>,
    word: Vec<u32>,
    /// The least letter that may extend `word`.
    next_letter: u32,
}

impl<'a> Words<'a> {
    /// `value` is `None` if there is nothing to list.
    fn new(diagram: &'a Diagram, filter: Option<Filter<'a>>, value: Option<u32>) -> Self {
        let path = Vec::from_iter(value.map(|missing| Place {
            node: 0,
            state: 0,
            missing,
        }));
        Self {
            diagram,
            filter,
            path,
            word: Vec::new(),
            next_letter: 0,
        }
    }

    /// Returns the place after `letter`, if a wanted word passes through it.
    fn follow(&self, layer: usize, place: Place, letter: u32) -> Option<Place> {
        let node = self.diagram.child(layer, place.node, letter)?;
        let Some(filter) = &self.filter else {
            return Some(Place { node, ..place });
        };
        let (state, gain) = (filter.statistic)(layer, place.state, letter);
        let missing = place.missing.checked_sub(gain)?;
        let pair = filter.pairs[layer + 1].position(node, state);
        filter.values[layer + 1]
            .contains(pair, missing)
            .then_some(Place {
                node,
                state,
                missing,
            })
    }

    /// Returns the words as a set. There must be some, and none may have been listed yet.
    pub(crate) fn into_diagram(self, limits: &Limits) -> Result<Diagram, Error> {
        let step = |layer, &place: &Place, letter| self.follow(layer, place, letter);
        Diagram::from_automaton(self.diagram.alphabets(), self.path[0], step, limits)
    }

    fn back_up(&mut self) {
        self.path.pop();
        self.next_letter = self.word.pop().map_or(0, |letter| letter + 1);
    }
}

impl Iterator for Words<'_> {
    type Item = Vec<u32>;

    fn next(&mut self) -> Option<Vec<u32>> {
        loop {
            let &place = self.path.last()?;
            let Some(layer) = self.diagram.layers.get(self.word.len()) else {
                let word = self.word.clone();
                self.back_up();
                return Some(word);
            };
            let mut letters = self.next_letter..layer.alphabet;
            match letters
                .find_map(|letter| Some((letter, self.follow(self.word.len(), place, letter)?)))
            {
                Some((letter, next)) => {
                    self.word.push(letter);
                    self.path.push(next);
                    self.next_letter = 0;
                }
                None => self.back_up(),
            }
        }
    }
}

impl FusedIterator for Words<'_> {}

impl fmt::Debug for Words<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Words")
            .field("diagram", self.diagram)
            .finish_non_exhaustive()
    }
}
