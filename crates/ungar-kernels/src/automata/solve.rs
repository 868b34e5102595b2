//! The recursion. For a set X, up(X) is the set of words with a move, possibly trivial, into X.

use smallvec::SmallVec;
use ungar_limits::{LimitError, Meter, Progress};

use super::automaton::{Dfa, MAX_EDGES, StateId};
use super::bits::Bits;
use super::plan::{ListRuns, Plan, Runs, Step};
use super::resume::{Recorder, Trail};
use super::store::{ALL, EMPTY, Set, WordStore};
use super::wins::Wins;
use crate::atomics::prefetch;
use crate::error::Error;
use crate::hash::mix;
use crate::journal::Checkpoint;

/// Sets whose union is wanted, with [`EMPTY`] for those that are missing.
type Operands = [Set; 3];

/// How many sets of threats are solved between two reports of progress.
const REPORT_INTERVAL: u64 = 1 << 8;

/// Returns the Eeta wins among the words of `automaton`. Recurses as deep as a word is long.
///
/// # Errors
/// [`Error::Limit`] and [`Error::Checkpoint`].
pub fn eeta_wins(
    automaton: Dfa,
    runs: ListRuns,
    checkpoint: Option<Checkpoint>,
    mut meter: Meter,
) -> Result<Wins, Error> {
    let plan = Plan::new(&automaton, runs, &mut meter)?;
    let (mut wins, mut trail) = (WordStore::new(), Trail::default());
    let resume =
        |checkpoint| Recorder::resume(&checkpoint, &automaton, (&mut wins, &mut trail), &mut meter);
    let mut job = Job {
        recorder: checkpoint.map(resume).transpose()?,
        trail,
        automaton: &automaton,
        plan: &plan,
        wins,
        threats: WordStore::new(),
        unthreatened: vec![None; automaton.states.len()],
        unions: vec![([EMPTY; 3], EMPTY); 64],
        unions_made: 0,
        landings: Vec::new(),
        solved: 0,
        meter,
    };
    let start = automaton.start();
    let root = match job.trail.known_child() {
        Some(root) => Ok(root),
        None if job.is_small(start) => job.solve_bits(start, Bits::NONE),
        None => job.solve(start, EMPTY),
    };
    if let Ok(root) = root {
        job.trail.add_child(root);
    }
    job.update_checkpoint()?;
    let root = root?;
    let store = { job }.wins;
    Ok(Wins::new(automaton, store.frozen(), root))
}

struct Job<'a> {
    automaton: &'a Dfa,
    plan: &'a Plan,
    /// Sets of Eeta wins. A node X links to up(X).
    wins: WordStore,
    /// Sets of Atniss wins. A node links to the Eeta wins that it leaves.
    threats: WordStore,
    /// For each state, the Eeta wins that no threats leave.
    unthreatened: Vec<Option<Set>>,
    /// The computed cache of the unions of nodes, by the hash of their operands.
    unions: Vec<(Operands, Set)>,
    /// How many have been worked out since that cache grew.
    unions_made: usize,
    /// A stack of arrays of landings, one for each set whose runs are being followed.
    landings: Vec<Set>,
    solved: u64,
    trail: Trail,
    recorder: Option<Recorder<'a>>,
    meter: Meter,
}

impl Job<'_> {
    #[inline]
    fn is_small(&self, state: StateId) -> bool {
        self.automaton.states[state as usize].is_small()
    }

    fn update_checkpoint(&mut self) -> Result<(), Error> {
        let update =
            |recorder: &mut Recorder| recorder.update(self.automaton, &self.wins, &self.trail);
        self.recorder.as_mut().map_or(Ok(()), update)
    }

    #[cold]
    fn check_in(&mut self) -> Result<(), LimitError> {
        if (self.recorder.as_ref()).is_some_and(|recorder| recorder.journal.is_due()) {
            // A failure is reported by the last update, which repeats it.
            (self.update_checkpoint()).map_err(|_| LimitError::Cancelled)?;
        }
        (self.meter).check_in(Progress::new("prefixes solved", self.solved, None))
    }

    /// Returns the Eeta wins among the words of a large `state`, if `threats` are Atniss wins.
    fn solve(&mut self, state: StateId, threats: Set) -> Result<Set, LimitError> {
        let known = match threats {
            ALL => Some(EMPTY),
            EMPTY => self.unthreatened[state as usize],
            _ => self.threats.link(threats),
        };
        if let Some(wins) = known {
            return Ok(wins);
        }
        let edges = &self.plan.states[state as usize].edges;
        let (base, mut children) = (self.push_landings(state), [EMPTY; MAX_EDGES]);
        let entered = self.trail.enter();
        for (edge, (runs, steps)) in edges.iter().enumerate() {
            // This child is still empty, so the trivial move is no threat.
            let inherited = [self.threats.child(threats, edge), EMPTY, EMPTY];
            children[edge] = if let Some(child) = self.trail.known_child() {
                child
            } else if inherited[0] == ALL {
                EMPTY
            } else if self.is_small(runs.state) {
                let threats = self.reaching_bits(runs, inherited, base);
                self.solve_bits(runs.state, threats)?
            } else {
                let threats = self.reaching(runs, inherited, base)?;
                self.solve(runs.state, threats)?
            };
            self.trail.add_child(children[edge]);
            self.land(base, edge, children[edge], steps);
        }
        self.landings.truncate(base);
        let wins = (self.wins).node(state, &children[..edges.len()], &mut self.meter)?;
        match threats {
            EMPTY => self.unthreatened[state as usize] = Some(wins),
            _ => self.threats.set_link(threats, wins),
        }
        self.solved += 1;
        if self.solved.is_multiple_of(REPORT_INTERVAL) {
            self.check_in()?;
        }
        self.trail.leave(entered);
        Ok(wins)
    }

    #[inline]
    fn solve_bits(&mut self, state: StateId, threats: Bits) -> Result<Set, LimitError> {
        let sources = self.plan.rows(&self.plan.states[state as usize].rows);
        self.wins.leaf(&threats.sieve(sources), &mut self.meter)
    }

    /// Returns up(`wins`), for a large `state`.
    fn up(&mut self, state: StateId, wins: Set) -> Result<Set, LimitError> {
        if wins == EMPTY {
            return Ok(EMPTY);
        }
        if let Some(up) = self.wins.link(wins) {
            return Ok(up);
        }
        let edges = &self.plan.states[state as usize].edges;
        let (base, mut children) = (self.push_landings(state), [EMPTY; MAX_EDGES]);
        for (edge, (runs, steps)) in edges.iter().enumerate() {
            self.land(base, edge, self.wins.child(wins, edge), steps);
            children[edge] = self.reaching(runs, [EMPTY; 3], base)?;
        }
        self.landings.truncate(base);
        let up = (self.threats).node(state, &children[..edges.len()], &mut self.meter)?;
        self.wins.set_link(wins, up);
        Ok(up)
    }

    /// Adds an array of empty landings to the stack, and returns where it begins.
    #[inline]
    fn push_landings(&mut self, state: StateId) -> usize {
        let base = self.landings.len();
        let count = self.plan.states[state as usize].landings;
        self.landings.resize(base + count, EMPTY);
        base
    }

    /// Fills in the landings under one `child` of a set.
    #[inline]
    fn land(&mut self, base: usize, edge: usize, child: Set, steps: &[Step]) {
        if child != EMPTY {
            let landings = &mut self.landings[base..];
            landings[edge] = child;
            for step in steps {
                let from = landings[step.from as usize];
                landings[step.to as usize] = self.wins.child(from, step.edge as usize);
            }
        }
    }

    /// Returns the union of `sets` with the endings that reach a landing by one of `runs`.
    fn reaching(
        &mut self,
        runs: &Runs,
        mut sets: Operands,
        base: usize,
    ) -> Result<Set, LimitError> {
        let state = runs.state;
        if sets.contains(&ALL) {
            return Ok(ALL);
        }
        if self.is_small(state) {
            let bits = self.reaching_bits(runs, sets, base);
            return self.leaf(state, &bits, sets);
        }
        if let Some(landing) = runs.landing {
            match self.up(state, self.landings[base + landing as usize])? {
                ALL => return Ok(ALL),
                up if up == EMPTY || sets.contains(&up) => {}
                up => match sets.iter().position(|&set| set == EMPTY) {
                    Some(free) => sets[free] = up,
                    None => sets = [self.union(state, sets)?, up, EMPTY],
                },
            }
        }
        if runs.longer.is_empty() || sets[0] == ALL {
            return self.union(state, sets);
        }
        self.combine(state, sets, &runs.longer, base)
    }

    /// As [`reaching`](Self::reaching), for a small state and sets other than [`ALL`].
    #[inline]
    fn reaching_bits(&self, runs: &Runs, sets: Operands, base: usize) -> Bits {
        let mut bits = self.union_of_bits(sets);
        for piece in &runs.pieces {
            let landing = self.landings[base + piece.landing as usize];
            self.plan
                .add_piece(&mut bits, piece, self.wins.bits(landing));
        }
        bits
    }

    #[inline]
    fn union_of_bits(&self, sets: Operands) -> Bits {
        let mut bits = *self.threats.bits(sets[0]);
        bits |= self.threats.bits(sets[1]);
        bits |= self.threats.bits(sets[2]);
        bits
    }

    /// Returns the leaf of threats with these `bits`, which may well be one of `guesses`.
    #[inline]
    fn leaf(&mut self, state: StateId, bits: &Bits, guesses: Operands) -> Result<Set, LimitError> {
        if *bits == self.plan.states[state as usize].all {
            return Ok(ALL);
        }
        match guesses.iter().find(|&&set| self.threats.bits(set) == bits) {
            Some(&set) => Ok(set),
            None => self.threats.leaf(bits, &mut self.meter),
        }
    }

    #[inline]
    fn union(&mut self, state: StateId, sets: Operands) -> Result<Set, LimitError> {
        self.union_of_sorted(state, sorted(sets))
    }

    #[inline]
    fn union_of_sorted(&mut self, state: StateId, sets: Operands) -> Result<Set, LimitError> {
        if sets[1] == EMPTY {
            Ok(sets[0])
        } else if self.is_small(state) {
            self.leaf(state, &self.union_of_bits(sets), sets)
        } else {
            self.union_of_nodes(state, sets)
        }
    }

    /// Returns where the union of some nodes is remembered, if it is.
    #[inline]
    fn place(&self, sets: Operands) -> usize {
        let [a, b, c] = sets.map(u64::from);
        mix(a << 32 | b, c << 32 ^ 0x9E37_79B9_7F4A_7C15) as usize & (self.unions.len() - 1)
    }

    fn union_of_nodes(&mut self, state: StateId, sets: Operands) -> Result<Set, LimitError> {
        if let (operands, union) = self.unions[self.place(sets)]
            && operands == sets
        {
            return Ok(union);
        }
        let union = self.combine(state, sets, &[], 0)?;
        self.unions_made += 1;
        if self.unions_made > self.unions.len() {
            self.meter.hold(size_of_val(&*self.unions) as u64)?;
            // Each entry is then also where the longer hash looks for it.
            self.unions.extend_from_within(..);
            self.unions_made = 0;
        }
        let place = self.place(sets);
        self.unions[place] = (sets, union);
        Ok(union)
    }

    /// Makes the node for the union of `sets` and the runs that go on, one edge at a time.
    fn combine(
        &mut self,
        state: StateId,
        sets: Operands,
        mut longer: &[(usize, Runs)],
        base: usize,
    ) -> Result<Set, LimitError> {
        let edges = self.automaton.edges(state);
        self.meter.work(16 * edges.len() as u64)?;
        // Nearly every read misses the cache, so all are begun before any is needed.
        let mut operands = SmallVec::<[Operands; 16]>::new();
        for (index, edge) in edges.iter().enumerate() {
            let sets = sorted(sets.map(|set| self.threats.child(set, index)));
            let is_leaf = self.is_small(edge.next);
            sets.iter()
                .for_each(|&set| self.threats.prefetch(set, is_leaf));
            if !is_leaf && sets[1] != EMPTY {
                prefetch(&self.unions[self.place(sets)], 0);
            }
            operands.push(sets);
        }
        let mut children = [EMPTY; MAX_EDGES];
        for (index, (edge, &sets)) in edges.iter().zip(&operands).enumerate() {
            children[index] = match longer.split_first() {
                Some(((next, runs), rest)) if *next == index => {
                    longer = rest;
                    self.reaching(runs, sets, base)?
                }
                _ => self.union_of_sorted(edge.next, sets)?,
            };
        }
        let children = &children[..edges.len()];
        match sets
            .iter()
            .find(|&&set| self.threats.has_children(set, children))
        {
            Some(&unchanged) => Ok(unchanged),
            None => self.threats.node(state, children, &mut self.meter),
        }
    }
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
