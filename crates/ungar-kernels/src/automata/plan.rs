//! The runs of each state, arranged so that the recursion only follows tables.

use std::ops::Range;

use hashbrown::HashMap;
use ungar_limits::{LimitError, Meter};

use super::automaton::{Dfa, END, Edge, MAX_EDGES, StateId, VisitRun};
use super::bits::Bits;
use super::store::reserve;

/// Shows a visitor every nontrivial run that can be read from a state.
pub type ListRuns<'a> = &'a dyn Fn(&Dfa, StateId, &mut VisitRun) -> Result<(), LimitError>;

/// A *landing* is the set of endings that follow a rewritten run, in the set that a move must
/// reach. The landings of one set are kept in an array; this is an index in it.
pub(super) type Landing = u32;

/// How to find a landing from an earlier one.
pub(super) struct Step {
    pub(super) to: Landing,
    pub(super) from: Landing,
    pub(super) edge: u32,
}

/// A run that ends among the bits.
pub(super) struct Piece {
    /// Where the rewritten run enters the bits.
    pub(super) landing: Landing,
    /// The first bit of the endings of the rewritten run, and that of the endings of the run.
    pub(super) target: u16,
    pub(super) source: u16,
    /// The [rows](StatePlan::rows) of the state at which both end.
    pub(super) rows: Range<u32>,
    /// Its [unions by byte](StatePlan::byte_unions).
    pub(super) byte_unions: Range<u32>,
}

/// The runs that begin with some digits, as a tree that stops at the first small state.
#[derive(Default)]
pub(super) struct Runs {
    /// The state that the digits lead to.
    pub(super) state: StateId,
    /// For a large state, where the run of just these digits lands, if they are one.
    pub(super) landing: Option<Landing>,
    /// For a large state, the runs that go on, by the index of their next edge.
    pub(super) longer: Vec<(usize, Runs)>,
    /// For a small state, all the runs.
    pub(super) pieces: Vec<Piece>,
}

#[derive(Default)]
pub(super) struct StatePlan {
    /// For a small state, all its words.
    pub(super) all: Bits,
    /// For a small state, its rows of [`Plan::sources`].
    pub(super) rows: Range<u32>,
    /// For a state of at most 64 words, its entries in [`Plan::byte_unions`].
    byte_unions: Range<u32>,
    /// For a large state, the number of landings. The first are the children of the set.
    pub(super) landings: usize,
    /// For each edge of a large state, the runs that begin with it, the trivial one included, and
    /// the steps to the landings under that child.
    pub(super) edges: Vec<(Runs, Vec<Step>)>,
}

pub(super) struct Plan {
    pub(super) states: Vec<StatePlan>,
    /// For each word of each small state, the words with a move to it, itself included.
    sources: Vec<Bits>,
    /// For each eight words of such a state and each set of them, the union of their sources.
    byte_unions: Vec<[u64; 256]>,
}

impl Plan {
    pub(super) fn new(
        automaton: &Dfa,
        runs: ListRuns,
        meter: &mut Meter,
    ) -> Result<Self, LimitError> {
        let mut plan = Self {
            states: Vec::new(),
            sources: Vec::new(),
            byte_unions: Vec::new(),
        };
        // The runs of such a state would number billions.
        if (automaton.states.iter()).any(|state| state.edges.len() > MAX_EDGES) {
            return Err(LimitError::Capacity(
                "a diagram can offer at most 32 letters at one place",
            ));
        }
        for (id, state) in (0..).zip(&automaton.states) {
            reserve(&mut plan.states, 1, meter)?;
            let state = match state.is_small() {
                true => plan.small(automaton, id, runs, meter)?,
                false => plan.large(automaton, id, runs, meter)?,
            };
            plan.states.push(state);
        }
        Ok(plan)
    }

    #[inline]
    pub(super) fn rows(&self, rows: &Range<u32>) -> &[Bits] {
        &self.sources[rows.start as usize..rows.end as usize]
    }

    /// Adds to `bits` the words that reach `wins`, the set at the landing of `piece`, by its run.
    #[inline]
    pub(super) fn add_piece(&self, bits: &mut Bits, piece: &Piece, wins: &Bits) {
        let (source, target) = (piece.source.into(), piece.target.into());
        if piece.byte_unions.is_empty() {
            return bits.add_rows(source, self.rows(&piece.rows), wins, target);
        }
        let byte_unions =
            &self.byte_unions[piece.byte_unions.start as usize..piece.byte_unions.end as usize];
        let (mut up, mut wins) = (0, wins.window(target));
        for unions in byte_unions {
            up |= unions[usize::from(wins as u8)];
            wins >>= 8;
        }
        bits.add_window(source, up);
    }

    fn small(
        &mut self,
        automaton: &Dfa,
        id: StateId,
        runs: ListRuns,
        meter: &mut Meter,
    ) -> Result<StatePlan, LimitError> {
        let size = automaton.states[id as usize].size;
        reserve(&mut self.sources, size as usize, meter)?;
        let mut sources = vec![Bits::first(u32::from(id == END)); size as usize];
        for_each_run(automaton, id, runs, &mut |run, rewritten| {
            let (source, end) = skip(automaton, id, run);
            let (target, _) = skip(automaton, id, rewritten);
            let rows = self.rows(&self.states[end as usize].rows);
            for (sources, row) in sources[target as usize..].iter_mut().zip(rows) {
                sources.add_part(source, rows.len() as u32, row);
            }
            Ok(())
        })?;
        let (first, first_byte) = (self.sources.len() as u32, self.byte_unions.len() as u32);
        for eight in sources.chunks(8).filter(|_| size <= 64) {
            let mut unions = [0; 256];
            reserve(&mut self.byte_unions, 1, meter)?;
            for set in 1..unions.len() {
                let row = eight.get(set.trailing_zeros() as usize);
                unions[set] = unions[set & (set - 1)] | row.map_or(0, |row| row.window(0));
            }
            self.byte_unions.push(unions);
        }
        self.sources.extend(sources);
        Ok(StatePlan {
            all: Bits::first(size),
            rows: first..first + size,
            byte_unions: first_byte..self.byte_unions.len() as u32,
            ..StatePlan::default()
        })
    }

    fn large(
        &self,
        automaton: &Dfa,
        id: StateId,
        runs: ListRuns,
        meter: &mut Meter,
    ) -> Result<StatePlan, LimitError> {
        let branch = |state| Runs {
            state,
            ..Runs::default()
        };
        let first_edges = automaton.edges(id).iter();
        let mut edges = Vec::from_iter(first_edges.map(|edge| (branch(edge.next), Vec::new())));
        let (children, mut deeper) = (edges.len(), HashMap::new());
        for_each_run(automaton, id, runs, &mut |run, rewritten| {
            meter.hold(3 * size_of::<Runs>() as u64)?;
            let mut path = Path::new(automaton, id, rewritten);
            let first = path.leave().0;
            let mut landing = first as Landing;
            while path.is_at_a_node() {
                let (from, edge) = (landing, path.leave().0 as u32);
                let to = (children + deeper.len()) as Landing;
                landing = *deeper.entry((from, edge)).or_insert_with(|| {
                    edges[first].1.push(Step { to, from, edge });
                    to
                });
            }
            let (target, end) = skip(automaton, path.state, path.digits);

            let mut path = Path::new(automaton, id, run);
            let mut runs = &mut edges[path.leave().0].0;
            while path.is_at_a_node() {
                let (index, edge) = path.leave();
                let place = runs.longer.partition_point(|&(other, _)| other < index);
                if runs.longer.get(place).is_none_or(|old| old.0 != index) {
                    runs.longer.insert(place, (index, branch(edge.next)));
                }
                runs = &mut runs.longer[place].1;
            }
            if automaton.states[end as usize].is_small() {
                // Pieces of one size stay together, so that the processor foresees their loops.
                let size = automaton.states[end as usize].size as usize;
                let place = runs.pieces.partition_point(|old| old.rows.len() <= size);
                runs.pieces.insert(
                    place,
                    Piece {
                        landing,
                        target: target as u16,
                        source: skip(automaton, path.state, path.digits).0 as u16,
                        rows: self.states[end as usize].rows.clone(),
                        byte_unions: self.states[end as usize].byte_unions.clone(),
                    },
                );
            } else {
                debug_assert!(runs.landing.is_none(), "a run here has one rewriting");
                runs.landing = Some(landing);
            }
            Ok(())
        })?;
        Ok(StatePlan {
            landings: children + deeper.len(),
            edges,
            ..StatePlan::default()
        })
    }
}

/// Visits each single digit as a run that is left alone, and then the nontrivial runs.
fn for_each_run(
    automaton: &Dfa,
    state: StateId,
    runs: ListRuns,
    visit: &mut VisitRun,
) -> Result<(), LimitError> {
    for edge in automaton.edges(state) {
        visit(&[edge.digit], &[edge.digit])?;
    }
    runs(automaton, state, visit)
}

/// Some digits that are being read.
struct Path<'a> {
    automaton: &'a Dfa,
    state: StateId,
    digits: &'a [u32],
}

impl<'a> Path<'a> {
    fn new(automaton: &'a Dfa, state: StateId, digits: &'a [u32]) -> Self {
        Self {
            automaton,
            state,
            digits,
        }
    }

    /// Returns whether a digit is left, and is read from a large state.
    fn is_at_a_node(&self) -> bool {
        !self.digits.is_empty() && !self.automaton.states[self.state as usize].is_small()
    }

    /// Reads a digit, and returns its edge with that edge's index.
    fn leave(&mut self) -> (usize, Edge) {
        let state = &self.automaton.states[self.state as usize];
        let index = state.find(self.digits[0]).expect("a run is a path");
        (self.state, self.digits) = (state.edges[index].next, &self.digits[1..]);
        (index, state.edges[index])
    }
}

/// Returns how many words of a small `state` come before those that begin with `digits`, and the
/// state that those digits lead to.
fn skip(automaton: &Dfa, state: StateId, digits: &[u32]) -> (u32, StateId) {
    let mut path = Path::new(automaton, state, digits);
    let before = digits.iter().map(|_| path.leave().1.offset).sum();
    (before, path.state)
}
