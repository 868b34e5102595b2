//! Counting the Eeta wins of J(P) for a ranked poset P, with no diagram of them.
//!
//! An ideal is an Eeta win exactly when [all its maximal elements are good](super::ranked). Write
//! g(y) for 1 if y is good and 0 if not, so that g(y) = 1 − ∏ g(x), over the children x of y.
//! Multiplying out ∏ g(m), over the maximal elements m, gives a term (−1)ᵏ for each way to *mark* k
//! members of the ideal so that each marked one is maximal or is the child of a marked one. The
//! number of Eeta wins is the sum of these terms over all ideals.
//!
//! The sum is taken one element at a time, from the top down. All that a marked prefix says about the
//! rest is which elements of the [frontier](Sweep) are *forced* into the ideal, and which of those
//! are still *markable*. So a layer holds a signed count for each such pair of sets, and only the
//! next layer is needed beside it. The counts with one forced set form a [`Tally`]. Each tally of the
//! next layer is gathered by one thread, and most are handed on unchanged.

mod layer;
mod marking;
mod tally;

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use hashbrown::{DefaultHashBuilder, HashMap};
use smallvec::SmallVec;
use ungar_limits::{LimitError, Limits};
use ungar_symbolic::BigUint;

use self::layer::{Edge, Node};
use self::marking::Marking;
use self::tally::{Gatherer, Tally};
use crate::ideals::bitsets::Bitsets;
use crate::ideals::frontier::{Frontier, Marks};
use crate::ideals::reports;
use crate::ideals::sweep::Sweep;

/// A number attached to each ideal, by which a count is split.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IdealStatistic {
    /// The number of members, which is the rank in J(P).
    Members,
    /// The number of maximal elements, which is that of the lower covers in J(P).
    MaximalElements,
}

/// A layer is split into a part for each this many bytes, up to a few parts for each thread.
const PART_BYTES: u64 = if cfg!(test) { 1 << 10 } else { 1 << 18 };

const MAX_PARTS: usize = 128;

/// What a forced set costs beside its tally: its place in two layers, and the edges between them.
const NODE_BYTES: u64 = 256;

/// Counts the ideals of a ranked poset, and its Eeta wins, with each value of the statistic `by`.
/// Without one, every ideal has the value 0.
pub(super) fn count(
    sweep: &Sweep,
    by: Option<IdealStatistic>,
    limits: &Limits,
) -> Result<[Vec<BigUint>; 2], LimitError> {
    let order_bytes = Bitsets::bytes(sweep.len(), sweep.len());
    limits.check(order_bytes)?;
    // Counting the cores takes calls to the system, so it is done once.
    let threads = limits.threads();
    let limits = &limits.reserving(order_bytes).with_threads(threads);
    let down_sets = sweep.down_sets();
    let mut frontier = Frontier::new(sweep, Some(&down_sets));
    let forced = frontier.nothing();
    let tally = Tally::one(forced.len());
    let mut parts = vec![vec![Node { forced, tally }]];
    let mut bytes = 0;
    for element in 0..sweep.len() {
        frontier.begin(element);
        let step = Step {
            frontier: &frontier,
            marking: Marking::new(sweep, &down_sets, &frontier, element),
            element,
            by,
            parts: (4 * threads.min(1 + (bytes / PART_BYTES) as usize) - 3).min(MAX_PARTS),
            held: AtomicU64::new(bytes),
            limits,
        };
        (parts, bytes) = step.next_layer(&parts)?;
        limits.report(reports::solved(element + 1));
    }
    let end = parts.iter().flatten().next();
    Ok(end.expect("the empty set is an ideal").tally.totals())
}

/// The reading of one element.
struct Step<'a> {
    frontier: &'a Frontier<'a>,
    marking: Marking,
    element: usize,
    by: Option<IdealStatistic>,
    /// The number of parts in the next layer.
    parts: usize,
    /// The bytes of the layer before, and of the tallies made so far.
    held: AtomicU64,
    limits: &'a Limits,
}

impl Step<'_> {
    /// Returns the parts of the next layer, and their size in bytes.
    fn next_layer(&self, parts: &[Vec<Node>]) -> Result<(Vec<Vec<Node>>, u64), LimitError> {
        let count = self.parts;
        let hasher = DefaultHashBuilder::default();
        // The edges that leave each part, sorted by the part that they enter.
        let edges = self.limits.share_out(parts.len(), |part| {
            self.limits.check(self.held.load(Relaxed))?;
            let mut edges = vec![Vec::new(); count];
            for from in &parts[part] {
                for member in [false, true] {
                    if let Some(forced) = self.frontier.step(self.element, &from.forced, member) {
                        let part = hasher.hash_one(&forced) as usize % count;
                        edges[part].push((forced, Edge { from, member }));
                    }
                }
            }
            Ok::<_, LimitError>(edges)
        })?;
        let next = self.limits.share_out(count, |part| {
            let entering = || edges.iter().flat_map(|edges| &edges[part]);
            let mut by_end = HashMap::<_, SmallVec<_>>::with_capacity(entering().count() / 2);
            for (forced, edge) in entering() {
                by_end.entry(forced).or_default().push(*edge);
            }
            self.gather(by_end)
        })?;
        let bytes = next.iter().map(|(_, bytes)| bytes).sum();
        Ok((next.into_iter().map(|(part, _)| part).collect(), bytes))
    }

    /// Returns the nodes at which these edges end, and their size in bytes.
    fn gather(
        &self,
        by_end: HashMap<&Marks, SmallVec<[Edge; 1]>>,
    ) -> Result<(Vec<Node>, u64), LimitError> {
        let mut gatherer = Gatherer::default();
        let (mut nodes, mut bytes, mut unentered) = (Vec::with_capacity(by_end.len()), 0, 0);
        for (forced, edges) in by_end {
            let tally = match edges[..] {
                [edge] if self.marking.changes_nothing(edge) => {
                    edge.from.tally.raised(self.gain(edge))
                }
                _ => {
                    gatherer.begin(edges.iter().map(|&e| (&e.from.tally, self.gain(e))));
                    for &edge in &edges {
                        let (tally, gain) = (&edge.from.tally, self.gain(edge));
                        gatherer.add_ideals(tally, gain);
                        (self.marking).for_each_choice(edge, |c| gatherer.add(tally, gain, c));
                    }
                    let tally = gatherer.finish();
                    unentered += tally.bytes();
                    tally
                }
            };
            bytes += NODE_BYTES + tally.bytes();
            if unentered >= PART_BYTES {
                let held = self.held.fetch_add(unentered, Relaxed);
                self.limits.check(held + std::mem::take(&mut unentered))?;
            }
            let forced = Marks::from_slice(forced);
            nodes.push(Node { forced, tally });
        }
        Ok((nodes, bytes))
    }

    /// Returns what an edge adds to the statistic. A member that is not forced is maximal.
    fn gain(&self, edge: Edge) -> usize {
        usize::from(match self.by {
            None => false,
            Some(IdealStatistic::Members) => edge.member,
            Some(IdealStatistic::MaximalElements) => edge.member && !self.marking.is_forced(edge),
        })
    }
}
