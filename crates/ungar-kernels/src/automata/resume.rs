//! What a checkpoint of an automaton holds: sets of Eeta wins, each after its children, and
//! [trails](Trail) that say to which prefixes they are the answers. The threats are worked out again,
//! as they are needed.
//!
//! A set's number in the file is the one that it gets when the file is read into an empty store.

use hashbrown::HashMap;
use ungar_limits::Meter;

use super::automaton::{Dfa, MAX_EDGES, StateId};
use super::bits::Bits;
use super::store::{EMPTY, Extent, HEADER, Room, Set, WordStore, hash_of_node};
use crate::error::Error;
use crate::journal::{Checkpoint, Journal, NONSENSE};

/// The kinds of entry. A node is its state and its children. A trail of the whole job is its steps;
/// any trail may be its prefix and its steps, each after its length.
const LEAVES: u32 = 1;
const NODES: u32 = 2;
const WHOLE_TRAIL: u32 = 3;
const TRAILS: u32 = 4;

/// In a trail, the start of a call. No set has this number.
const CALL: Set = Set::MAX;

/// How far a prefix has been solved: for each call under way, the children that it has solved; or
/// else the answer.
#[derive(Default)]
pub(super) struct Trail {
    /// By the indices of its edges.
    prefix: Vec<u32>,
    steps: Vec<Set>,
}

impl Trail {
    pub(super) fn after(prefix: &[u8]) -> Self {
        Self {
            prefix: prefix.iter().map(|&edge| edge.into()).collect(),
            steps: Vec::new(),
        }
    }

    pub(super) fn is_whole_job(&self) -> bool {
        self.prefix.is_empty()
    }

    /// Begins a call, and returns what [`leave`](Self::leave) needs.
    #[inline]
    pub(super) fn enter(&mut self) -> usize {
        self.steps.push(CALL);
        self.steps.len() - 1
    }

    #[inline]
    pub(super) fn add_child(&mut self, child: Set) {
        self.steps.push(child);
    }

    #[inline]
    pub(super) fn leave(&mut self, entered: usize) {
        self.steps.truncate(entered);
    }
}

/// Visits each answer in a trail, with its prefix and its state, for as long as `visit` returns
/// something. Returns `None` too if no recursion on `dfa` could leave that trail.
fn for_each_answer(
    dfa: &Dfa,
    (prefix, steps): (&[u32], &[Set]),
    mut visit: impl FnMut(&[u32], StateId, Set) -> Option<()>,
) -> Option<()> {
    let state_after = |prefix: &[u32]| {
        prefix.iter().try_fold(dfa.start(), |state, &edge| {
            let edge = dfa.edges(state).get(edge as usize);
            edge.filter(|_| !dfa.is_small(state)).map(|edge| edge.next)
        })
    };
    let (mut path, mut is_over) = (prefix.to_vec(), false);
    for &step in steps {
        let state = state_after(&path).filter(|_| !is_over)?;
        if step == CALL {
            path.push(0);
            continue;
        }
        visit(&path, state, step)?;
        match path[prefix.len()..].last_mut() {
            Some(edge) => *edge += 1,
            None => is_over = true,
        }
    }
    Some(())
}

/// What an earlier job has found of the answer to a prefix.
pub(super) enum Known {
    Whole(Set),
    /// For the first few edges.
    Children(Vec<Known>),
}

impl Default for Known {
    fn default() -> Self {
        Self::Children(Vec::new())
    }
}

impl Known {
    pub(super) const NOTHING: &Self = &Self::Children(Vec::new());

    pub(super) fn children(&self) -> &[Self] {
        match self {
            Self::Whole(_) => &[],
            Self::Children(children) => children,
        }
    }

    fn learn(&mut self, prefix: &[u32], wins: Set) {
        match (self, prefix.split_first()) {
            (Self::Whole(_), _) => {}
            (this, None) => *this = Self::Whole(wins),
            (Self::Children(children), Some((&edge, rest))) => {
                children.resize_with(children.len().max(edge as usize + 1), Self::default);
                children[edge as usize].learn(rest, wins);
            }
        }
    }
}

/// A checkpoint that is being read into an empty store.
pub(super) struct Replay<'a> {
    pub(super) dfa: &'a Dfa,
    pub(super) wins: &'a mut WordStore,
    pub(super) room: &'a mut Room,
    pub(super) known: &'a mut Known,
    pub(super) meter: &'a mut Meter,
}

impl Replay<'_> {
    /// Opens `checkpoint`, reads it, and returns what keeps it up to date.
    pub(super) fn read<'a>(mut self, checkpoint: &Checkpoint<'a>) -> Result<Recorder<'a>, Error> {
        let mut read = Extent::FIRST;
        let journal = checkpoint.open(&mut |kind, mut numbers| {
            while !numbers.is_empty() {
                self.meter.work(16)?;
                if self.room.is_low() && self.wins.claim(self.room) {
                    self.wins.grow(self.meter)?;
                }
                let item = self.item(kind, &mut numbers, &mut read);
                item.ok_or_else(|| NONSENSE.at(checkpoint.path))?;
            }
            Ok(())
        })?;
        Ok(Recorder {
            journal,
            read,
            written: read,
            numbers: HashMap::new(),
        })
    }

    /// Takes one item off the `numbers` of an entry, unless it makes no sense.
    fn item(&mut self, kind: u32, numbers: &mut &[u32], read: &mut Extent) -> Option<()> {
        let (dfa, wins, so_far) = (self.dfa, &*self.wins, *read);
        let is_set = |set: Set, state| match dfa.is_small(state) {
            true => (set as usize) < so_far.leaves,
            false => {
                let fits = set as usize + HEADER + dfa.edges(state).len() <= so_far.slots;
                set == EMPTY || (fits && wins.is_node_of(set, state) && wins.link(set).is_none())
            }
        };
        let mut learn =
            |prefix: &[u32], state, set| is_set(set, state).then(|| self.known.learn(prefix, set));
        match kind {
            LEAVES => {
                let (first, rest) = numbers.split_first_chunk()?;
                let bits = Bits::from_numbers(first);
                wins.new_leaf(&bits, bits.hash(), self.room);
                (*numbers, read.leaves) = (rest, read.leaves + 1);
            }
            NODES => {
                let &state = numbers.split_off_first()?;
                let edges = &(dfa.states.get(state as usize).filter(|it| !it.is_small())?).edges;
                let children = numbers.split_off(..edges.len())?;
                let mut pairs = children.iter().zip(edges);
                (pairs.all(|(&child, edge)| is_set(child, edge.next))).then_some(())?;
                wins.new_node(state, children, hash_of_node(state, children), self.room);
                read.slots += HEADER + children.len();
            }
            WHOLE_TRAIL => for_each_answer(dfa, (&[], std::mem::take(numbers)), &mut learn)?,
            TRAILS => {
                let mut list = || {
                    let &length = numbers.split_off_first()?;
                    numbers.split_off(..length as usize)
                };
                for_each_answer(dfa, (list()?, list()?), &mut learn)?;
            }
            _ => return None,
        }
        Some(())
    }
}

/// Keeps a checkpoint up to date.
pub(super) struct Recorder<'a> {
    pub(super) journal: Journal<'a>,
    /// The sets that it had at first, whose numbers are the same in the store.
    read: Extent,
    /// The sets that it has now.
    written: Extent,
    /// The numbers in the file of the later ones, by whether they are leaves.
    numbers: HashMap<(bool, Set), Set>,
}

impl Recorder<'_> {
    /// Adds a `trail` and its sets to the next update. Returns the bytes by which this has grown.
    pub(super) fn record(&mut self, dfa: &Dfa, wins: &WordStore, trail: &Trail) -> u64 {
        let (before, mut nodes) = (self.numbers.allocation_size(), Vec::new());
        let (mut steps, prefix) = (trail.steps.clone(), &trail.prefix[..]);
        let mut answers = steps.iter_mut().filter(|step| **step != CALL);
        for_each_answer(dfa, (prefix, &trail.steps), |_, state, set| {
            *answers.next()? = self.number(dfa, wins, state, set, &mut nodes);
            Some(())
        });
        // The leaves went first, so that each kind makes one entry.
        let mut nodes = &nodes[..];
        while let Some(&state) = nodes.first() {
            let node;
            (node, nodes) = nodes.split_at(1 + dfa.edges(state).len());
            self.journal.record(NODES, node);
        }
        let lengths = [prefix.len(), steps.len()].map(|length| [length as u32]);
        (self.journal).record(TRAILS, &[&lengths[0], prefix, &lengths[1], &steps].concat());
        (self.numbers.allocation_size() - before) as u64
    }

    /// Returns the number of a `set` in the file. If it has none yet, records its leaves, and adds
    /// its nodes to `nodes`.
    fn number(
        &mut self,
        dfa: &Dfa,
        wins: &WordStore,
        state: StateId,
        set: Set,
        nodes: &mut Vec<u32>,
    ) -> Set {
        let is_leaf = dfa.is_small(state);
        let read = if is_leaf {
            self.read.leaves
        } else {
            self.read.slots
        };
        if (set as usize) < read {
            return set;
        }
        if let Some(&number) = self.numbers.get(&(is_leaf, set)) {
            return number;
        }
        let (end, length) = if is_leaf {
            (self.journal).record(LEAVES, &wins.members(set).bits().numbers());
            (&mut self.written.leaves, 1)
        } else {
            let (edges, mut children) = (dfa.edges(state), [EMPTY; MAX_EDGES]);
            for (index, edge) in edges.iter().enumerate() {
                children[index] = self.number(dfa, wins, edge.next, wins.child(set, index), nodes);
            }
            nodes.push(state);
            nodes.extend(&children[..edges.len()]);
            (&mut self.written.slots, HEADER + edges.len())
        };
        let number = *end as Set;
        *end += length;
        self.numbers.insert((is_leaf, set), number);
        number
    }
}
