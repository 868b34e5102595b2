//! The recursion. For a set X, up(X) is the set of words with a move, possibly trivial, into X.

use ungar_limits::{LimitError, Progress};

use super::automaton::{MAX_EDGES, StateId};
use super::bits::Bits;
use super::plan::{Moves, Runs};
use super::resume::Known;
use super::store::{ALL, EMPTY, Set, hash_of_node};
use super::worker::Worker;
use crate::atomics::with_bit_counts;

/// How many sets of threats a lone thread solves between two reports of progress.
const REPORT_INTERVAL: u64 = 1 << 8;

impl Worker<'_, '_> {
    /// Returns the Eeta wins among the words of a large `state`, if `threats` are Atniss wins.
    /// An earlier job may have `known` some of the children.
    pub(super) fn solve(
        &mut self,
        state: StateId,
        threats: Set,
        known: &[Known],
    ) -> Result<Set, LimitError> {
        let solved = match threats {
            ALL => Some(EMPTY),
            EMPTY => self.job.unthreatened[state as usize].get().copied(),
            _ => self.stores.threats.link(threats),
        };
        if let Some(wins) = solved {
            return Ok(wins);
        }
        let (shape, moves) = (self.plan.shape(state), self.plan.moves(state));
        self.stores.threats.prefetch_children(threats, shape);
        let (base, entered) = (self.push_landings(moves), self.desk.trail.enter());
        let children = &mut [EMPTY; MAX_EDGES][..shape.len()];
        for (edge, child) in children.iter_mut().enumerate() {
            // This child is still empty, so the trivial move is no threat.
            let inherited = self.stores.threats.child(threats, edge);
            let (next, runs) = (
                self.plan.next(shape, edge),
                self.plan.after(moves.runs, edge),
            );
            *child = match known.get(edge) {
                Some(&Known::Whole(wins)) => wins,
                _ if inherited == ALL => EMPTY,
                _ if shape.is_leaf(edge) => self.solve_leaf(next, runs, inherited, base)?,
                known => {
                    let threats = self.reaching(next, runs, [inherited, EMPTY, EMPTY], base)?;
                    self.solve(next, threats, known.map_or(&[], Known::children))?
                }
            };
            self.desk.trail.add_child(*child);
            self.land(base, moves, edge, *child);
        }
        self.desk.landings.truncate(base);

        self.make_room(1)?;
        let mut wins = EMPTY;
        if children.iter().any(|&child| child != EMPTY) {
            let hash = hash_of_node(state, children);
            wins = (self.stores.wins).node(state, children, hash, &mut self.desk.wins);
        }
        match threats {
            EMPTY => wins = *self.job.unthreatened[state as usize].get_or_init(|| wins),
            _ => self.stores.threats.set_link(threats, wins),
        }
        self.desk.solved += 1;
        if self.desk.solved.is_multiple_of(REPORT_INTERVAL) && self.desk.trail.is_whole_job() {
            let progress = Progress::new("prefixes solved", self.desk.solved, None);
            self.job.limits.report(progress);
            self.job.limits.check(0)?;
        }
        self.desk.trail.leave(entered);
        Ok(wins)
    }

    /// Returns the Eeta wins among the words of a small `state`, if `inherited` and the words that
    /// reach a landing by one of `runs` are Atniss wins.
    #[inline]
    pub(super) fn solve_leaf(
        &mut self,
        state: StateId,
        runs: Runs,
        inherited: Set,
        base: usize,
    ) -> Result<Set, LimitError> {
        self.make_room(1)?;
        let wins = with_bit_counts(
            #[inline(always)]
            || {
                let threats = self.reaching_bits(runs, [inherited, EMPTY, EMPTY], base);
                threats.sieve(self.plan.sources.rows(state))
            },
        );
        Ok(match wins == Bits::NONE {
            true => EMPTY,
            false => (self.stores.wins).leaf(&wins, wins.hash(), &mut self.desk.wins),
        })
    }

    /// Returns up(`wins`), for a large `state`.
    #[inline]
    pub(super) fn up(&mut self, state: StateId, wins: Set) -> Result<Set, LimitError> {
        if wins == EMPTY {
            return Ok(EMPTY);
        }
        (self.stores.wins.link(wins)).map_or_else(|| self.up_afresh(state, wins), Ok)
    }

    fn up_afresh(&mut self, state: StateId, wins: Set) -> Result<Set, LimitError> {
        let (shape, moves) = (self.plan.shape(state), self.plan.moves(state));
        let base = self.push_landings(moves);
        self.stores.wins.prefetch_children(wins, shape);
        for edge in 0..shape.len() {
            self.land(base, moves, edge, self.stores.wins.child(wins, edge));
        }
        let up = self.reaching(state, moves.runs, [EMPTY; 3], base)?;
        self.desk.landings.truncate(base);
        self.stores.wins.set_link(wins, up);
        Ok(up)
    }

    /// Adds an array of empty landings to the stack, and returns where it begins.
    #[inline]
    pub(super) fn push_landings(&mut self, moves: &Moves) -> usize {
        let base = self.desk.landings.len();
        self.desk.landings.resize(base + moves.origins.len(), EMPTY);
        base
    }

    /// Fills in the landings under one `child` of a set.
    #[inline]
    fn land(&mut self, base: usize, moves: &Moves, edge: usize, child: Set) {
        if child != EMPTY {
            let (landings, wins) = (&mut self.desk.landings[base..], &self.stores.wins);
            landings[edge] = child;
            for step in &moves.steps[edge] {
                let landing = wins.child(landings[step.from as usize], step.edge.into());
                landings[step.to as usize] = landing;
                wins.prefetch(landing, step.is_leaf);
            }
        }
    }
}
