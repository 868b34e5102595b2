//! The pairs of a node and a state of a statistic's automaton that some prefix reaches.

use ungar_limits::Meter;

use crate::layer::{Layer, narrow};
use crate::{Diagram, Error};

/// A statistic, as described on [`Diagram`].
pub(crate) type Automaton<'a> = &'a dyn Fn(usize, u32, u32) -> (u32, u32);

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
    #[inline(never)]
    pub(crate) fn reachable(
        diagram: &Diagram,
        automaton: Automaton,
        meter: &mut Meter,
    ) -> Result<Vec<Self>, Error> {
        let mut all = vec![Self::FewStates(vec![(1, 0)])];
        for (index, layer) in diagram.layers.iter().enumerate() {
            let width = diagram.layers.get(index + 1).map_or(1, Layer::width);
            let successors = || {
                all[index].iter().flat_map(|(node, state)| {
                    let step = move |(letter, child)| (child, automaton(index, state, letter).0);
                    layer.branches(node).map(step)
                })
            };
            let next = match Self::with_few_states(width, successors(), meter)? {
                Some(next) => next,
                None => Self::with_many_states(successors(), meter)?,
            };
            meter.hold(size_of::<Self>() as u64 + 24)?;
            all.push(next);
        }
        Ok(all)
    }

    /// Returns `None` on meeting a state of 32 or more.
    #[inline(never)]
    fn with_few_states(
        width: usize,
        mut pairs: impl Iterator<Item = (u32, u32)>,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Error> {
        meter.hold(8 * width as u64)?;
        let mut nodes = vec![(0u32, 0); width];
        let outcome = pairs.try_for_each(|(node, state)| {
            nodes[node as usize].0 |= 1u32.checked_shl(state).ok_or(None)?;
            meter.work(1).map_err(Some)
        });
        if let Err(stop) = outcome {
            meter.release(8 * width as u64);
            return stop.map_or(Ok(None), |limit| Err(limit.into()));
        }
        let mut total = 0;
        for (states, first) in &mut nodes {
            *first = total;
            total = narrow(total as usize + states.count_ones() as usize)?;
        }
        Ok(Some(Self::FewStates(nodes)))
    }

    #[inline(never)]
    fn with_many_states(
        pairs: impl Iterator<Item = (u32, u32)>,
        meter: &mut Meter,
    ) -> Result<Self, Error> {
        let mut sorted = Vec::new();
        for pair in pairs {
            meter.hold(8)?;
            sorted.push(pair);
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
