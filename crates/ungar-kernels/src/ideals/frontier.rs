//! The diagram of all the ideals of a poset.
//!
//! Its automaton remembers which elements of the [frontier](Sweep) lie below a member of the ideal,
//! and so are forced. Each element has a bit, its *slot*, for as long as it is in the frontier.

use smallvec::{SmallVec, smallvec};
use ungar_limits::{Limits, Progress};
use ungar_symbolic::{Diagram, Error};

use super::bitsets::Bitsets;
use super::reports;
use super::sweep::Sweep;

/// Up to this size the whole order is tabulated, so that equal forced sets are one state. In a
/// larger poset an element is marked only by its upper covers, which is enough but takes more states.
const MAX_TABULATED: usize = 1 << 12;

/// A set of slots.
pub(super) type Marks = SmallVec<[u64; 2]>;

/// A diagram that needed too many states.
#[derive(Debug)]
pub(super) struct Unfinished {
    pub(super) layers_begun: usize,
}

/// Returns the diagram of all ideals and the number of states met in building it, unless there are
/// more than `max_states`.
pub(super) fn ideals(
    sweep: &Sweep,
    max_states: u64,
    limits: &Limits,
) -> Result<Result<(Diagram, u64), Unfinished>, Error> {
    let down_sets = (sweep.len() <= MAX_TABULATED).then(|| sweep.down_sets());
    let mut frontier = Frontier::new(sweep, down_sets.as_ref());
    let start = frontier.nothing();
    let (mut states, mut layers_begun) = (0, 0);
    let step = |layer, marks: &Marks, letter| {
        if layer == layers_begun {
            frontier.begin(layer);
            layers_begun += 1;
            limits.report(Progress::new("poset elements read", layer as u64, None));
        }
        states += u64::from(letter);
        if states > max_states {
            None
        } else {
            frontier.step(layer, marks, letter == 1)
        }
    };
    let alphabets = std::iter::repeat_n(2, sweep.len());
    let ideals = Diagram::from_automaton(alphabets, start, step, &reports::silent(limits))?;
    let finished = (states <= max_states).then_some((ideals, states));
    Ok(finished.ok_or(Unfinished { layers_begun }))
}

pub(super) struct Frontier<'a> {
    sweep: &'a Sweep<'a>,
    down_sets: Option<&'a Bitsets>,
    slots: Vec<Option<usize>>,
    slot_count: usize,
    /// The element in each slot, after the current layer.
    occupants: Vec<Option<usize>>,
    /// The slots that the current element forces, with their words.
    forces: Vec<(usize, u64)>,
    /// The slots that are newly filled, each with the older ones that lie above it.
    newcomers: Vec<(usize, Marks)>,
}

impl<'a> Frontier<'a> {
    /// Given the principal ideals, a state holds every forced element of the frontier.
    pub(super) fn new(sweep: &'a Sweep<'a>, down_sets: Option<&'a Bitsets>) -> Self {
        let mut slots = vec![None; sweep.len()];
        let (mut free, mut slot_count) = (Vec::new(), 0);
        for x in 0..sweep.len() {
            free.extend(slots[x]);
            for y in sweep.lower_covers(x) {
                slots[y] = slots[y].or_else(|| free.pop()).or_else(|| {
                    slot_count += 1;
                    Some(slot_count - 1)
                });
            }
        }
        Self {
            sweep,
            down_sets,
            slots,
            slot_count,
            occupants: vec![None; slot_count],
            forces: Vec::new(),
            newcomers: Vec::new(),
        }
    }

    pub(super) fn nothing(&self) -> Marks {
        smallvec![0; self.slot_count.div_ceil(64)]
    }

    /// Returns the slot of `x`, unless it is maximal in the poset.
    pub(super) fn slot(&self, x: usize) -> Option<usize> {
        self.slots[x]
    }

    /// Lists the frontier after the current layer. It is kept only if the principal ideals are given.
    pub(super) fn elements(&self) -> impl Iterator<Item = usize> {
        self.occupants.iter().flatten().copied()
    }

    /// Prepares the steps of the next layer.
    pub(super) fn begin(&mut self, x: usize) {
        let covers = || {
            self.sweep
                .lower_covers(x)
                .filter_map(|y| Some((y, self.slots[y]?)))
        };
        self.forces.clear();
        self.forces.extend(covers().map(|(_, slot)| bit(slot)));
        let Some(down_sets) = self.down_sets else {
            return;
        };
        if let Some(slot) = self.slots[x] {
            self.occupants[slot] = None;
        }
        let older = || {
            (0..)
                .zip(&self.occupants)
                .filter_map(|(slot, &y)| Some((bit(slot), y?)))
        };
        self.forces.extend(
            older()
                .filter(|&(_, y)| down_sets.contains(x, y))
                .map(|(bit, _)| bit),
        );
        self.forces.sort_unstable();
        self.forces.dedup_by(|next, kept| {
            kept.1 |= if next.0 == kept.0 { next.1 } else { 0 };
            next.0 == kept.0
        });
        self.newcomers.clear();
        for (y, slot) in covers().filter(|&(_, slot)| self.occupants[slot].is_none()) {
            let mut above = self.nothing();
            for ((word, bit), _) in older().filter(|&(_, z)| down_sets.contains(z, y)) {
                above[word] |= bit;
            }
            self.newcomers.push((slot, above));
        }
        covers().for_each(|(y, slot)| self.occupants[slot] = Some(y));
    }

    #[inline]
    pub(super) fn step(&self, x: usize, marks: &Marks, member: bool) -> Option<Marks> {
        let forced = self.slots[x]
            .map(bit)
            .filter(|&(word, bit)| marks[word] & bit != 0);
        if forced.is_some() && !member {
            return None;
        }
        let mut next = Marks::from_slice(marks);
        if member {
            forced.into_iter().for_each(|(word, bit)| next[word] ^= bit);
            self.forces
                .iter()
                .for_each(|&(word, bits)| next[word] |= bits);
        } else {
            for (slot, above) in &self.newcomers {
                if marks
                    .iter()
                    .zip(above)
                    .any(|(marks, above)| marks & above != 0)
                {
                    let (word, bit) = bit(*slot);
                    next[word] |= bit;
                }
            }
        }
        Some(next)
    }
}

/// Returns the word of a slot, and its bit there.
#[inline]
pub(super) fn bit(slot: usize) -> (usize, u64) {
    (slot / 64, 1 << (slot % 64))
}
