//! Building a set of threats, as a union.
//!
//! Nearly every read of a set misses the processor's cache. So a union is worked out breadth first:
//! one pass down asks for all its nodes and leaves, and one pass up makes them, in batches. Each step
//! begins the reads that a later one will need.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use ungar_limits::LimitError;

use super::automaton::StateId;
use super::bits::{Bits, ones};
use super::cache::{UnionCache, hash_of_operands};
use super::plan::{Edges, Runs, number};
use super::store::{ALL, BATCH, EMPTY, Set, hash_of_node};
use super::worker::Worker;
use crate::atomics::{prefetch, with_bit_counts};

/// Sets whose union is wanted, with [`EMPTY`] for those that are missing.
pub(super) type Operands = [Set; 3];

/// No set has this number.
const UNKNOWN: Set = Set::MAX;

/// How many requests are remembered by their operands.
const RECENT: usize = 1 << 12;

/// A set that is wanted: the union of some sets with the endings that reach a landing by some runs.
#[derive(Clone, Copy)]
struct Request {
    state: StateId,
    sets: Operands,
    runs: Runs,
    /// Where it goes among the [results](Agenda::results).
    result: u32,
    recipe: Recipe,
}

#[derive(Clone, Copy)]
enum Recipe {
    /// None is needed, or none has been found yet.
    None,
    /// It is that result.
    Same(u32),
    /// Its children are the results from that one on.
    Children(u32),
}

/// One thread's unions that are under way. The lists are stacks, since one union may need another.
pub(super) struct Agenda {
    nodes: Vec<Request>,
    leaves: Vec<Request>,
    /// The requests for nodes at each depth.
    levels: Vec<Range<usize>>,
    results: Vec<Set>,
    /// By the hash of some operands, the last request for a node that may have had them.
    recent: Box<[u32; RECENT]>,
    cache: UnionCache,
    batch: Box<Batch>,
}

/// The sets of a batch that must be looked up.
#[derive(Default)]
struct Batch {
    requests: [usize; BATCH],
    hashes: [u64; BATCH],
    bits: [Bits; BATCH],
}

impl Default for Agenda {
    fn default() -> Self {
        Self {
            nodes: Vec::new(),
            leaves: Vec::new(),
            levels: Vec::new(),
            results: Vec::new(),
            recent: Box::new([0; RECENT]),
            cache: UnionCache::default(),
            batch: Box::default(),
        }
    }
}

impl Agenda {
    pub(super) fn bytes(&self) -> u64 {
        let requests = size_of::<Request>() * (self.nodes.capacity() + self.leaves.capacity());
        (requests + size_of::<Set>() * self.results.capacity() + self.cache.bytes()) as u64
    }

    /// Settles a request for a plain union if it has been made before, or asked for since `first`.
    #[inline]
    fn recall(&mut self, place: usize, first: usize) -> bool {
        let Request { sets, result, .. } = self.nodes[place];
        if let Some(union) = self.cache.get(sets) {
            self.results[result as usize] = union;
            return true;
        }
        let recent = &mut self.recent[hash_of_operands(sets) % RECENT];
        let earlier = std::mem::replace(recent, place as u32) as usize;
        let is_twin = |twin: &Request| twin.sets == sets && twin.runs.edges == 0;
        let has_twin = (first..place).contains(&earlier) && is_twin(&self.nodes[earlier]);
        if has_twin {
            self.nodes[place].recipe = Recipe::Same(self.nodes[earlier].result);
        }
        has_twin
    }
}

impl Worker<'_, '_> {
    /// Returns the union of [`sorted`] nodes.
    pub(super) fn union(&mut self, state: StateId, sets: Operands) -> Result<Set, LimitError> {
        self.reaching(state, Runs::default(), sets, 0)
    }

    /// Adds a `node` to [`sorted`] operands.
    #[inline]
    pub(super) fn with_operand(
        &mut self,
        state: StateId,
        sets: Operands,
        node: Set,
    ) -> Result<Operands, LimitError> {
        if sets[2] == EMPTY || node == ALL {
            Ok(sorted([sets[0], sets[1], node]))
        } else if node == EMPTY || sets.contains(&node) {
            Ok(sets)
        } else {
            Ok(sorted([self.union(state, sets)?, node, EMPTY]))
        }
    }

    /// Returns the union of [`sorted`] nodes with the endings that reach a landing by one of `runs`.
    /// The array of those landings begins at `base`.
    pub(super) fn reaching(
        &mut self,
        state: StateId,
        runs: Runs,
        sets: Operands,
        base: usize,
    ) -> Result<Set, LimitError> {
        let agenda = &mut self.desk.agenda;
        let (nodes, leaves) = (agenda.nodes.len(), agenda.leaves.len());
        let (levels, result) = (agenda.levels.len(), agenda.results.len());
        agenda.results.push(EMPTY);
        self.ask(state, runs, sets, base, result)?;

        let mut level = nodes..self.desk.agenda.nodes.len();
        while !level.is_empty() {
            for batch in batches(level.clone()) {
                // A large union must not keep the limits or the other threads waiting.
                self.make_room(batch.len())?;
                for place in batch {
                    self.expand(place, nodes, base)?;
                }
            }
            let next = level.end..self.desk.agenda.nodes.len();
            (self.desk.agenda.levels).push(std::mem::replace(&mut level, next));
        }
        number(self.desk.agenda.results.len())?;
        for batch in batches(leaves..self.desk.agenda.leaves.len()) {
            self.make_room(batch.len())?;
            with_bit_counts(
                #[inline(always)]
                || self.make_leaves(batch, base),
            );
        }
        for level in (levels..self.desk.agenda.levels.len()).rev() {
            for batch in batches(self.desk.agenda.levels[level].clone()) {
                self.make_room(batch.len())?;
                self.make_nodes(batch);
            }
        }

        let agenda = &mut self.desk.agenda;
        let union = agenda.results[result];
        agenda.nodes.truncate(nodes);
        agenda.leaves.truncate(leaves);
        agenda.levels.truncate(levels);
        agenda.results.truncate(result);
        Ok(union)
    }

    /// As [`reaching`](Self::reaching), for a small state and any leaves but [`ALL`].
    #[inline(always)]
    pub(super) fn reaching_bits(&self, runs: Runs, sets: Operands, base: usize) -> Bits {
        let (stores, landings) = (&*self.stores, &self.desk.landings[base..]);
        let mut bits = stores.threats.members(sets[0]).bits();
        bits |= &stores.threats.members(sets[1]).bits();
        bits |= &stores.threats.members(sets[2]).bits();
        for piece in self.plan.pieces(runs) {
            let wins = stores.wins.members(landings[piece.landing as usize]);
            self.plan.sources.add_piece(&mut bits, piece, wins);
        }
        bits
    }

    /// Asks for a node, unless it is one of the operands.
    #[inline(always)]
    fn ask(
        &mut self,
        state: StateId,
        runs: Runs,
        mut sets: Operands,
        base: usize,
        result: usize,
    ) -> Result<(), LimitError> {
        if let Some(landing) = runs.landing {
            let up = self.up(state, self.desk.landings[base + landing as usize])?;
            sets = self.with_operand(state, sets, up)?;
        }
        let agenda = &mut self.desk.agenda;
        if sets[0] == ALL || (runs.edges == 0 && sets[1] == EMPTY) {
            agenda.results[result] = sets[0];
            return Ok(());
        }
        (sets.iter()).for_each(|&set| self.stores.threats.prefetch(set, false));
        if runs.edges == 0 {
            agenda.cache.prefetch(sets);
        }
        agenda.nodes.push(Request::new(state, runs, sets, result));
        Ok(())
    }

    /// Asks for the children of the request at `place`. Its union's requests begin at `first`.
    #[inline(always)]
    fn expand(&mut self, place: usize, first: usize, base: usize) -> Result<(), LimitError> {
        let agenda = &mut self.desk.agenda;
        let Request {
            state, sets, runs, ..
        } = agenda.nodes[place];
        if runs.edges == 0 && agenda.recall(place, first) {
            return Ok(());
        }
        let (shape, start) = (self.plan.shape(state), agenda.results.len());
        agenda.nodes[place].recipe = Recipe::Children(start as u32);

        // Most children are one of their operands, and no branch could foresee which.
        let rows = sets.map(|set| self.stores.threats.children(set, shape.len()));
        let (mut open, mut full): (Edges, Edges) = (runs.edges, 0);
        agenda.results.extend((0..shape.len()).map(|edge| {
            let [a, b, c] = rows.map(|children| children[edge].load(Relaxed));
            let (high, is_all) = (a.max(b).max(c), (a == ALL) | (b == ALL) | (c == ALL));
            let is_other = |set| (set != EMPTY) & (set != high);
            open |= Edges::from(is_other(a) | is_other(b) | is_other(c)) << edge;
            full |= Edges::from(is_all) << edge;
            select_unpredictable(is_all, ALL, high)
        }));
        for edge in ones((open & !full).into()) {
            let sets = sets.map(|set| self.stores.threats.child(set, edge));
            let (state, runs) = (self.plan.next(shape, edge), self.plan.after(runs, edge));
            if shape.is_leaf(edge) {
                let request = Request::new(state, runs, sets, start + edge);
                self.desk.agenda.leaves.push(request);
            } else {
                self.ask(state, runs, sorted(sets), base, start + edge)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn make_leaves(&mut self, requests: Range<usize>, base: usize) {
        let threats = &self.stores.threats;
        for request in &self.desk.agenda.leaves[requests.clone()] {
            (request.sets.iter()).for_each(|&set| threats.prefetch(set, true));
            prefetch(self.plan.pieces(request.runs).as_ptr(), 0);
        }
        let mut unknown = 0;
        for place in requests {
            let request = self.desk.agenda.leaves[place];
            let bits = self.reaching_bits(request.runs, request.sets, base);
            let is_all = bits == *self.plan.sources.all(request.state);
            let mut known = select_unpredictable(is_all, ALL, UNKNOWN);
            for set in request.sets {
                known = select_unpredictable(threats.members(set).bits() == bits, set, known);
            }
            let Agenda { results, batch, .. } = &mut self.desk.agenda;
            results[request.result as usize] = known;
            (batch.requests[unknown], batch.bits[unknown]) = (place, bits);
            unknown += usize::from(known == UNKNOWN);
        }

        let (agenda, room) = (&mut self.desk.agenda, &mut self.desk.threats);
        let batch = &mut *agenda.batch;
        (0..unknown).for_each(|i| batch.hashes[i] = batch.bits[i].hash());
        threats.prefetch_by_hash(&batch.hashes[..unknown], true);
        for i in 0..unknown {
            let result = agenda.leaves[batch.requests[i]].result as usize;
            agenda.results[result] = threats.leaf(&batch.bits[i], batch.hashes[i], room);
        }
    }

    fn make_nodes(&mut self, places: Range<usize>) {
        let (threats, agenda) = (&self.stores.threats, &mut self.desk.agenda);
        let (batch, results) = (&mut *agenda.batch, &mut agenda.results);
        let (requests, mut unknown) = (&agenda.nodes[places], 0);
        let children_of = |request: &Request| match request.recipe {
            Recipe::Children(start) => {
                Some(start as usize..start as usize + self.plan.shape(request.state).len())
            }
            _ => None,
        };
        for (place, request) in requests.iter().enumerate() {
            let Some(children) = children_of(request).map(|range| &results[range]) else {
                continue;
            };
            // It is often one of its operands, or everything.
            let rows = (request.sets).map(|set| threats.children(set, children.len()));
            let mut unlike = [0; 4];
            for (edge, &child) in children.iter().enumerate() {
                let [a, b, c] = rows.map(|children| children[edge].load(Relaxed));
                (unlike.iter_mut().zip([a, b, c, ALL]))
                    .for_each(|(bits, set)| *bits |= set ^ child);
            }
            let ([a, b, c], mut known) = (request.sets, UNKNOWN);
            for (unlike, set) in unlike.into_iter().zip([a, b, c, ALL]) {
                known = select_unpredictable(unlike == 0, set, known);
            }
            batch.hashes[unknown] = hash_of_node(request.state, children);
            batch.requests[unknown] = place;
            results[request.result as usize] = known;
            unknown += usize::from(known == UNKNOWN);
        }

        threats.prefetch_by_hash(&batch.hashes[..unknown], false);
        for (&place, &hash) in batch.requests[..unknown].iter().zip(&batch.hashes) {
            let (request, room) = (&requests[place], &mut self.desk.threats);
            let children = &results[children_of(request).unwrap_or_default()];
            results[request.result as usize] = threats.node(request.state, children, hash, room);
        }
        for request in requests {
            let result = request.result as usize;
            match request.recipe {
                Recipe::Same(twin) => results[result] = results[twin as usize],
                Recipe::Children(_) if request.runs.edges == 0 => {
                    agenda.cache.insert(request.sets, results[result]);
                }
                _ => {}
            }
        }
    }
}

impl Request {
    #[inline]
    fn new(state: StateId, runs: Runs, sets: Operands, result: usize) -> Self {
        Self {
            state,
            sets,
            runs,
            result: result as u32,
            recipe: Recipe::None,
        }
    }
}

fn batches(all: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    (all.clone().step_by(BATCH)).map(move |start| start..all.end.min(start + BATCH))
}

/// Returns operands with the same union, in falling order and without repeats.
#[inline]
fn sorted([a, b, c]: Operands) -> Operands {
    if (a == ALL) | (b == ALL) | (c == ALL) {
        return [ALL, EMPTY, EMPTY];
    }
    let (low, high) = (a.min(b).min(c), a.max(b).max(c));
    let middle = a ^ b ^ c ^ low ^ high;
    let distinct = |set: Set, next: Set| if set == next { EMPTY } else { set };
    let (low, middle) = (distinct(low, middle), distinct(middle, high));
    [high, low.max(middle), low.min(middle)]
}
