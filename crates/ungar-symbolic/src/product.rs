//! The pairs of a node and a state of a statistic's automaton that some prefix reaches.

use ungar_limits::Meter;

use crate::layer::{Layer, narrow};
use crate::{Diagram, Error};

/// A statistic, as described on [`Diagram`].
pub(crate) type StatisticStep<'a> = &'a dyn Fn(usize, u32, u32) -> (u32, u32);

/// The reachable pairs of one layer, numbered by node and then by state.
#[derive(Clone, Debug)]
pub(crate) enum Pairs {
    /// For each node, its states as a bitset, and the number of its first pair.
    FewStates(Vec<(u32, u32)>),
    /// The pairs, sorted.
    ManyStates(Vec<(u32, u32)>),
}

impl Pairs {
    /// Returns the pairs of each layer of a nonempty diagram, and those after the last layer.
    pub(crate) fn reachable(
        diagram: &Diagram,
        automaton: StatisticStep,
        meter: &mut Meter,
    ) -> Result<Vec<Self>, Error> {
        let mut all = vec![Self::FewStates(vec![(1, 0)])];
        for (index, layer) in diagram.layers.iter().enumerate() {
            let width = diagram.layers.get(index + 1).map_or(1, Layer::width);
            let step = |state, letter| automaton(index, state, letter).0;
            let next = match all[index].next_with_few_states(layer, width, step, meter)? {
                Some(next) => next,
                None => all[index].next_with_many_states(layer, step, meter)?,
            };
            meter.hold(size_of::<Self>() as u64 + 24)?;
            all.push(next);
        }
        Ok(all)
    }

    /// Returns `None` on meeting a state of 32 or more.
    fn next_with_few_states(
        &self,
        layer: &Layer,
        width: usize,
        step: impl Fn(u32, u32) -> u32,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Error> {
        meter.hold(8 * width as u64)?;
        let mut nodes = vec![(0u32, 0); width];
        for (node, state) in self.iter() {
            meter.work(layer.children(node).len() as u64)?;
            for (letter, child) in layer.branches(node) {
                let Some(bit) = 1u32.checked_shl(step(state, letter)) else {
                    meter.release(8 * width as u64);
                    return Ok(None);
                };
                nodes[child as usize].0 |= bit;
            }
        }
        let mut total = 0;
        for (states, first) in &mut nodes {
            *first = total;
            total = narrow(total as usize + states.count_ones() as usize)?;
        }
        Ok(Some(Self::FewStates(nodes)))
    }

    fn next_with_many_states(
        &self,
        layer: &Layer,
        step: impl Fn(u32, u32) -> u32,
        meter: &mut Meter,
    ) -> Result<Self, Error> {
        let mut sorted = Vec::new();
        for (node, state) in self.iter() {
            for (letter, child) in layer.branches(node) {
                meter.hold(8)?;
                sorted.push((child, step(state, letter)));
            }
        }
        let listed = sorted.len();
        sorted.sort_unstable();
        sorted.dedup();
        sorted.shrink_to_fit();
        meter.release(8 * (listed - sorted.len()) as u64);
        narrow(sorted.len())?;
        Ok(Self::ManyStates(sorted))
    }

    pub(crate) fn len(&self) -> usize {
        match self {
            Self::FewStates(nodes) => nodes
                .last()
                .map_or(0, |(states, first)| (first + states.count_ones()) as usize),
            Self::ManyStates(pairs) => pairs.len(),
        }
    }

    pub(crate) fn bytes(&self) -> u64 {
        let (Self::FewStates(entries) | Self::ManyStates(entries)) = self;
        8 * entries.len() as u64
    }

    /// Returns the pairs `(node, state)` in order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (u32, u32)> {
        let (few, many) = match self {
            Self::FewStates(nodes) => (&nodes[..], &[][..]),
            Self::ManyStates(pairs) => (&[][..], &pairs[..]),
        };
        let pairs_of = |(node, &(mut states, _)): (u32, &(u32, u32))| {
            std::iter::from_fn(move || {
                let state = (states != 0).then(|| states.trailing_zeros())?;
                states &= states - 1;
                Some((node, state))
            })
        };
        (0..)
            .zip(few)
            .flat_map(pairs_of)
            .chain(many.iter().copied())
    }

    /// Returns the number of a reachable pair.
    #[inline]
    pub(crate) fn position(&self, node: u32, state: u32) -> usize {
        match self {
            Self::FewStates(nodes) => {
                let (states, first) = nodes[node as usize];
                (first + (states & !(u32::MAX << state)).count_ones()) as usize
            }
            Self::ManyStates(pairs) => pairs.partition_point(|&pair| pair < (node, state)),
        }
    }
}
