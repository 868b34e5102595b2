//! The runs of each large state, arranged so that the recursion only follows tables. Those are
//! packed closely, since they compete with the sets for the processor's cache.

use hashbrown::HashMap;
use ungar_limits::{LimitError, Meter};

use super::automaton::{Dfa, ListRuns, MAX_EDGES, StateId};
use super::sources::{Piece, Sources};

/// A *landing* is the set of endings that follow a rewritten run, in the set that a move must
/// reach. The landings of one set are kept in an array; this is an index in it. The first are the
/// children of the set.
pub(super) type Landing = u32;

/// A set of the edges of a state, as a bit mask.
pub(super) type Edges = u32;

/// How to find a landing from an earlier one.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) to: Landing,
    pub(super) from: Landing,
    pub(super) edge: u8,
    pub(super) is_leaf: bool,
}

/// The runs that begin with some digits, as a tree that stops at the first small state.
#[derive(Clone, Copy, Default)]
pub(super) struct Runs {
    /// At a large state, where the run of just these digits lands, if they are one.
    pub(super) landing: Option<Landing>,
    /// At a large state, the edges by which runs go on.
    pub(super) edges: Edges,
    /// The [branches](Plan::after) at a large state, and the [pieces](Plan::pieces) at a small one.
    first: u32,
    count: u32,
}

/// The edges of a state.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    first: u32,
    count: u32,
    /// Those that lead to small states.
    to_leaves: Edges,
}

impl Shape {
    #[inline]
    pub(super) fn len(self) -> usize {
        self.count as usize
    }

    #[inline]
    pub(super) fn is_leaf(self, edge: usize) -> bool {
        self.to_leaves >> edge & 1 == 1
    }
}

/// The runs of a large state, and their landings.
#[derive(Default)]
pub(super) struct Moves {
    /// With the trivial ones.
    pub(super) runs: Runs,
    /// For each landing, the one of which it is a child, if any, and by which edge.
    pub(super) origins: Vec<(Option<Landing>, u8)>,
    /// For each edge, the steps to the landings under that child, the nearest first.
    pub(super) steps: Vec<Vec<Step>>,
}

pub(super) struct Plan {
    pub(super) sources: Sources,
    shapes: Vec<Shape>,
    /// Where each edge leads.
    next: Vec<StateId>,
    moves: Vec<Moves>,
    branches: Vec<Runs>,
    pieces: Vec<Piece>,
}

/// [`Runs`] while they are being gathered.
#[derive(Default)]
struct Tree {
    landing: Option<Landing>,
    edges: Edges,
    branches: Vec<Tree>,
    pieces: Vec<Piece>,
}

impl Plan {
    pub(super) fn new(dfa: &Dfa, runs: ListRuns, meter: &mut Meter) -> Result<Self, LimitError> {
        // The runs of such a state would number billions.
        if (dfa.states.iter()).any(|state| state.edges.len() > MAX_EDGES) {
            return Err(LimitError::Capacity(
                "a diagram can offer at most 32 letters at one place",
            ));
        }
        let mut plan = Self {
            sources: Sources::new(dfa, runs, meter)?,
            shapes: Vec::new(),
            next: Vec::new(),
            moves: Vec::new(),
            branches: Vec::new(),
            pieces: Vec::new(),
        };
        reserve(&mut plan.shapes, dfa.states.len(), meter)?;
        reserve(&mut plan.moves, dfa.states.len(), meter)?;
        for (id, state) in (0..).zip(&dfa.states) {
            let next = state.edges.iter().map(|edge| edge.next);
            let add = |edges: Edges, next| edges << 1 | Edges::from(dfa.is_small(next));
            plan.shapes.push(Shape {
                first: number(plan.next.len())?,
                count: next.len() as u32,
                to_leaves: next.clone().rev().fold(0, add),
            });
            reserve(&mut plan.next, next.len(), meter)?;
            plan.next.extend(next);
            let moves = match state.is_small() {
                true => Moves::default(),
                false => plan.gather(dfa, id, runs, meter)?,
            };
            plan.moves.push(moves);
        }
        Ok(plan)
    }

    #[inline]
    pub(super) fn shape(&self, state: StateId) -> Shape {
        self.shapes[state as usize]
    }

    #[inline]
    pub(super) fn next(&self, shape: Shape, edge: usize) -> StateId {
        self.next[shape.first as usize + edge]
    }

    #[inline]
    pub(super) fn moves(&self, state: StateId) -> &Moves {
        &self.moves[state as usize]
    }

    /// Returns those of `runs`, which are at a large state, that go on by `edge`.
    #[inline]
    pub(super) fn after(&self, runs: Runs, edge: usize) -> Runs {
        match edge < runs.count as usize {
            true => self.branches[runs.first as usize + edge],
            false => Runs::default(),
        }
    }

    /// Returns all of `runs`, which are at a small state.
    #[inline]
    pub(super) fn pieces(&self, runs: Runs) -> &[Piece] {
        &self.pieces[runs.first as usize..][..runs.count as usize]
    }

    fn gather(
        &mut self,
        dfa: &Dfa,
        id: StateId,
        runs: ListRuns,
        meter: &mut Meter,
    ) -> Result<Moves, LimitError> {
        /// What a run takes in the tree, and what stays.
        const BYTES: [u64; 2] = [3 * size_of::<Tree>() as u64, 2 * size_of::<Step>() as u64];
        let edges = dfa.edges(id).len();
        let mut origins = Vec::from_iter((0..edges as u8).map(|edge| (None, edge)));
        let (mut tree, mut steps, mut deeper) = (Tree::default(), Vec::new(), HashMap::new());
        let mut count = 0;
        dfa.for_each_run(id, runs, &mut |run, rewritten| {
            meter.hold(BYTES[0] + BYTES[1])?;
            count += 1;
            let mut path = dfa.path(id, rewritten);
            let first = path.leave().0;
            let mut landing = first as Landing;
            while path.is_at_a_node() {
                let (from, edge) = (landing, path.leave().0 as u8);
                landing = *deeper.entry((from, edge)).or_insert_with(|| {
                    let (to, is_leaf) = (origins.len() as Landing, dfa.is_small(path.state));
                    origins.push((Some(from), edge));
                    let step = Step {
                        to,
                        from,
                        edge,
                        is_leaf,
                    };
                    steps.push((rewritten.len() - path.digits.len(), first, step));
                    to
                });
            }
            let (target, end) = dfa.skip(path.state, path.digits);

            let (mut path, mut tree) = (dfa.path(id, run), &mut tree);
            while path.is_at_a_node() {
                let edge = path.leave().0;
                tree.edges |= 1 << edge;
                let count = tree.branches.len().max(edge + 1);
                tree.branches.resize_with(count, Tree::default);
                tree = &mut tree.branches[edge];
            }
            if dfa.is_small(end) {
                let source = dfa.skip(path.state, path.digits).0;
                (tree.pieces).push(self.sources.piece(landing, source, target, end));
            } else {
                debug_assert!(tree.landing.is_none(), "a run here has one rewriting");
                tree.landing = Some(landing);
            }
            Ok(())
        })?;
        let mut moves = Moves {
            runs: self.pack(tree, meter)?,
            origins,
            steps: vec![Vec::new(); edges],
        };
        steps.sort_by_key(|&(depth, ..)| depth);
        (steps.into_iter()).for_each(|(_, first, step)| moves.steps[first].push(step));
        meter.release(count * BYTES[0]);
        Ok(moves)
    }

    fn pack(&mut self, mut tree: Tree, meter: &mut Meter) -> Result<Runs, LimitError> {
        let count = tree.branches.len() + tree.pieces.len();
        let first = if tree.branches.is_empty() {
            // Pieces of one size stay together, so that the processor foresees their loops.
            tree.pieces.sort_by_key(|piece| piece.size);
            reserve(&mut self.pieces, count, meter)?;
            self.pieces.append(&mut tree.pieces);
            self.pieces.len() - count
        } else {
            let first = self.branches.len();
            reserve(&mut self.branches, count, meter)?;
            self.branches.resize(first + count, Runs::default());
            for (place, branch) in (first..).zip(tree.branches) {
                self.branches[place] = self.pack(branch, meter)?;
            }
            first
        };
        Ok(Runs {
            landing: tree.landing,
            edges: tree.edges,
            first: number(first)?,
            count: count as u32,
        })
    }
}

/// Returns a position in a table as 32 bits, if it is less than the largest.
pub(super) fn number(position: usize) -> Result<u32, LimitError> {
    let too_large = LimitError::Capacity("the diagram has outgrown its 32-bit numbers");
    (u32::try_from(position).ok().filter(|&n| n < u32::MAX)).ok_or(too_large)
}

/// Makes room for `more` items. The vector doubles, and its whole capacity is on the account.
pub(super) fn reserve<T>(
    items: &mut Vec<T>,
    more: usize,
    meter: &mut Meter,
) -> Result<(), LimitError> {
    if items.len() + more > items.capacity() {
        let growth = more.max(items.capacity());
        meter.hold((growth * size_of::<T>()) as u64)?;
        items.reserve_exact(items.capacity() - items.len() + growth);
    }
    Ok(())
}
