//! Sharing the prefixes of one length among threads.
//!
//! A move that alters a prefix lowers the sum of its digits. So the prefixes of one sum, a *wave*,
//! can be solved at once, when the earlier waves are done. Their answers are hung in a tree of
//! unlisted nodes, for which no threats are ever built.

use std::sync::Mutex;

use hashbrown::HashMap;
use ungar_internal::lock;
use ungar_limits::{LimitError, Limits, Progress};

use super::automaton::{Dfa, END, MAX_EDGES, StateId};
use super::bits::ones;
use super::plan::{Landing, Moves, Runs};
use super::resume::{Known, Trail};
use super::store::{ALL, EMPTY, Set, WordStore};
use super::worker::{Desk, Job, Worker};

/// Returns the length of the prefixes that the threads should share: enough of them to keep all
/// busy, if each still has many words. The empty prefix is the whole job.
pub(super) fn prefix_length(dfa: &Dfa, limits: &Limits) -> usize {
    const LEAST: usize = 64;
    const WORDS_OF_EACH: u32 = 1 << 20;
    let worthwhile = match dfa.states[dfa.start() as usize].size {
        u32::MAX => 1 << 15,
        words => (words / WORDS_OF_EACH) as usize,
    };
    if worthwhile < LEAST || limits.threads() == 1 {
        return 0;
    }
    let wanted = worthwhile.min(limits.threads().saturating_mul(512));
    // How many prefixes lead to each state.
    let (mut length, mut ways) = (0, HashMap::<_, usize>::from([(dfa.start(), 1)]));
    while ways.values().sum::<usize>() < wanted {
        let mut longer = HashMap::new();
        for (&state, count) in &ways {
            (dfa.edges(state).iter())
                .for_each(|edge| *longer.entry(edge.next).or_default() += count);
        }
        if longer.keys().any(|&state| dfa.is_small(state)) {
            break;
        }
        (length, ways) = (length + 1, longer);
    }
    length
}

/// A prefix to solve.
struct Task<'a> {
    edges: Vec<u8>,
    sum: u64,
    state: StateId,
    /// The node and the edge at which its answer hangs.
    hook: (Set, usize),
    known: &'a Known,
}

/// Returns the Eeta wins, by solving the prefixes of this `length` that are not `known`.
pub(super) fn solve(
    job: &Job,
    desk: Desk,
    length: usize,
    known: &Known,
) -> Result<Set, LimitError> {
    let (mut worker, mut tasks) = (Worker::new(job, desk), Vec::new());
    let top = worker.bare_node(END, 1)?;
    let whole = Task {
        edges: Vec::new(),
        sum: 0,
        state: job.dfa.start(),
        hook: (top, 0),
        known,
    };
    worker.divide(whole, length, &mut tasks)?;
    tasks.sort_by_key(|task| task.sum);

    // The desks that no thread is using, and the number of tasks that are done.
    let spare = Mutex::new((vec![{ worker }.desk], 0));
    for wave in tasks.chunk_by(|a, b| a.sum == b.sum) {
        job.limits.share_out(wave.len(), |task| {
            let desk = lock(&spare).0.pop().unwrap_or_default();
            let mut worker = Worker::new(job, desk);
            let result = worker.run(&wave[task], top);
            worker.record();
            let desk = result.map(|()| { worker }.desk)?;
            let (desks, done) = &mut *lock(&spare);
            desks.push(desk);
            *done += 1;
            if length > 0 {
                let total = Some(tasks.len() as u64);
                (job.limits).report(Progress::new("prefixes solved", *done, total));
            }
            Ok::<_, LimitError>(())
        })?;
    }
    Ok(Worker::new(job, Desk::default()).stores.wins.child(top, 0))
}

/// Runs that have begun in a prefix and go on past it.
struct Begun<'a> {
    runs: Runs,
    /// The set that they must reach, and the moves of its state.
    target: Set,
    moves: &'a Moves,
}

impl Begun<'_> {
    fn landing(&self, landing: Landing, wins: &WordStore) -> Set {
        let (parent, edge) = self.moves.origins[landing as usize];
        let parent = parent.map_or(self.target, |parent| self.landing(parent, wins));
        wins.child(parent, edge.into())
    }
}

impl Worker<'_, '_> {
    fn bare_node(&mut self, state: StateId, edges: usize) -> Result<Set, LimitError> {
        self.make_room(1)?;
        let children = &[EMPTY; MAX_EDGES][..edges];
        Ok((self.stores.wins).unlisted_node(state, children, &mut self.desk.wins))
    }

    /// Adds to `tasks` the unsolved prefixes of this `length` that begin with that of `task`.
    fn divide<'a>(
        &mut self,
        task: Task<'a>,
        length: usize,
        tasks: &mut Vec<Task<'a>>,
    ) -> Result<(), LimitError> {
        let (edges, (parent, hook)) = (self.job.dfa.edges(task.state), task.hook);
        if let &Known::Whole(wins) = task.known {
            self.stores.wins.set_child(parent, hook, wins);
        } else if task.edges.len() == length {
            tasks.push(task);
        } else {
            let node = self.bare_node(task.state, edges.len())?;
            self.stores.wins.set_child(parent, hook, node);
            for (index, edge) in edges.iter().enumerate() {
                let longer = Task {
                    edges: [&task.edges[..], &[index as u8]].concat(),
                    sum: task.sum + u64::from(edge.digit),
                    state: edge.next,
                    hook: (node, index),
                    known: task.known.children().get(index).unwrap_or(Known::NOTHING),
                };
                self.divide(longer, length, tasks)?;
            }
        }
        Ok(())
    }

    fn run(&mut self, task: &Task, top: Set) -> Result<(), LimitError> {
        self.desk.trail = Trail::after(&task.edges);
        let wins = if self.job.dfa.is_small(task.state) {
            self.solve_leaf(task.state, Runs::default(), EMPTY, 0)?
        } else {
            let threats = self.threats_after(self.stores.wins.child(top, 0), &task.edges)?;
            self.solve(task.state, threats, task.known.children())?
        };
        self.desk.trail.add_child(wins);
        self.stores.wins.set_child(task.hook.0, task.hook.1, wins);
        Ok(())
    }

    /// Returns the endings with a winning move that alters the `prefix`. The tree at `own` must have
    /// the answers of all the prefixes that a move can turn it into.
    fn threats_after(&mut self, mut own: Set, prefix: &[u8]) -> Result<Set, LimitError> {
        let (plan, mut state) = (self.plan, self.job.dfa.start());
        // The sets X such that all of up(X) is threatened.
        let (mut targets, mut begun) = (Vec::new(), Vec::new());
        for edge in prefix.iter().copied().map(usize::from) {
            let (moves, runs) = (plan.moves(state), plan.moves(state).runs);
            let begin = |target| Begun {
                runs,
                target,
                moves,
            };
            begun.extend(targets.drain(..).chain([own]).map(begin));
            let wins = &self.stores.wins;
            begun.retain_mut(|begun| {
                begun.runs = plan.after(begun.runs, edge);
                targets.extend(begun.runs.landing.take().map(|at| begun.landing(at, wins)));
                begun.runs.edges != 0
            });
            (own, state) = (wins.child(own, edge), plan.next(plan.shape(state), edge));
            // The trivial move is no threat.
            targets.retain(|&target| target != own && target != EMPTY);
            targets.sort_unstable();
            targets.dedup();
        }
        let mut sets = [EMPTY; 3];
        for begun in begun {
            if sets[0] != ALL {
                let base = self.push_landings(begun.moves);
                self.find_landings(&begun, state, begun.runs, base);
                sets[0] = self.reaching(state, begun.runs, sets, base)?;
                self.desk.landings.truncate(base);
            }
        }
        for target in targets {
            let up = self.up(state, target)?;
            sets = self.with_operand(state, sets, up)?;
        }
        self.union(state, sets)
    }

    /// Fills in just the landings of `runs`, which are those of `begun` that have led to `state`.
    fn find_landings(&mut self, begun: &Begun, state: StateId, runs: Runs, base: usize) {
        let (plan, is_small) = (self.plan, self.job.dfa.is_small(state));
        let pieces = if is_small { plan.pieces(runs) } else { &[] };
        for landing in pieces.iter().map(|piece| piece.landing).chain(runs.landing) {
            self.desk.landings[base + landing as usize] = begun.landing(landing, &self.stores.wins);
        }
        for edge in ones(runs.edges.into()) {
            let next = plan.next(plan.shape(state), edge);
            self.find_landings(begun, next, plan.after(runs, edge), base);
        }
    }
}
