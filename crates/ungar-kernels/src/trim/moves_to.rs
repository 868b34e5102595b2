//! The numbers of the elements that have a move to a given one.
//!
//! Each is the join of the element with some of its upper labels. A label that is chosen becomes a lower
//! label of the join, and affects only the vertices below it. So all the choices start as one cursor, which
//! doubles at each upper label. Halfway down, many cursors are at the same node. What the *late* labels
//! add to their numbers is then found once for each node.

use smallvec::SmallVec;

use super::NumberedTrim;
use super::cursors::{BATCH, BATCH_LABELS};
use super::diagram::{Cursor, node_at, number_at};
use crate::atomics::with_bit_counts;
use crate::hash::GOLDEN;

/// The most labels that count as late.
const LATE_LABELS: usize = 5;

/// A step in reading a join, within the current word.
#[derive(Clone, Copy)]
enum Step {
    /// Take the greatest free vertex among these, for as long as there is one.
    Take(u64),
    /// Take the upper label at this bit, or pass it over.
    Choose(u32),
    Descend,
}

impl Step {
    fn is_choice(self) -> bool {
        matches!(self, Self::Choose(_))
    }
}

impl NumberedTrim {
    /// Visits the numbers of the elements that have a move to `number`, until `visit` returns `false`.
    /// Those from `end` on may be left out.
    pub fn moves_to(&self, number: u64, end: u64, visit: &mut dyn FnMut(&[u64]) -> bool) {
        with_bit_counts(
            #[inline(always)]
            || {
                let steps = self.steps_up(number);
                let (mut start, mut steps) = (self.diagram.root, &steps[..]);
                // A label that leads to `end` or beyond is never chosen. The greatest lead furthest.
                while let [step, rest @ ..] = steps {
                    match *step {
                        Step::Choose(bit) if number_at(self.diagram.take(start, bit)) < end => {
                            break;
                        }
                        step => (start, steps) = (self.follow(start, step, false), rest),
                    }
                }
                self.visit_joins(start, steps, visit);
            },
        );
    }

    /// Returns the steps that read the element with this `number`, if no label is chosen.
    #[inline(always)]
    fn steps_up(&self, number: u64) -> SmallVec<[Step; 48]> {
        let (parts, mut steps) = (self.parts(number), SmallVec::new());
        let mut labels = parts.up.iter().map(|&v| u32::from(v)).peekable();
        for word in (0..self.all.len()).rev() {
            let mut rest = self.all[word] & !parts.y[word];
            while let Some(bit) = labels.next_if(|v| *v as usize / 64 == word).map(|v| v % 64) {
                if rest >> bit != 0 {
                    steps.push(Step::Take(rest >> bit << bit));
                }
                rest &= (1 << bit) - 1;
                steps.push(Step::Choose(bit));
            }
            if rest != 0 {
                steps.push(Step::Take(rest));
            }
            if word > 0 {
                steps.push(Step::Descend);
            }
        }
        steps
    }

    /// Visits the numbers to which `steps` lead from `start`, if at least one label is chosen.
    #[inline(always)]
    fn visit_joins(&self, start: Cursor, steps: &[Step], visit: &mut dyn FnMut(&[u64]) -> bool) {
        let labels = steps.iter().filter(|step| step.is_choice()).count();
        let late = LATE_LABELS.min(labels / 2);
        let batched = BATCH_LABELS.min(labels - late);
        let (steps, late_steps) = split_after(steps, labels - late);
        let (first_steps, batched_steps) = split_after(steps, labels - late - batched);
        let (mut cursors, mut numbers, mut places) = ([0; BATCH], [0; BATCH], [0; BATCH]);
        let (cursors, mut offsets) = (&mut cursors[..1 << batched], Offsets::new());
        for subset in 0..1u64 << (labels - late - batched) {
            let mut choices = subset;
            cursors[0] = start;
            for &step in first_steps {
                cursors[0] = self.follow(cursors[0], step, choices & 1 == 1);
                choices >>= u32::from(step.is_choice());
            }
            self.follow_all(cursors, 1, batched_steps);
            find_nodes(cursors, &mut offsets, &mut places);
            let nodes = offsets.len();
            offsets.resize(nodes << late, 0);
            self.follow_all(&mut offsets, nodes, late_steps);
            for (late_subset, offsets) in offsets.chunks(nodes).enumerate() {
                for ((number, &cursor), &place) in numbers.iter_mut().zip(&*cursors).zip(&places) {
                    *number = number_at(cursor) + number_at(offsets[usize::from(place)]);
                }
                if !visit(&numbers[usize::from(subset == 0 && late_subset == 0)..cursors.len()]) {
                    return;
                }
            }
        }
    }

    #[inline(always)]
    fn follow(&self, cursor: Cursor, step: Step, is_chosen: bool) -> Cursor {
        match step {
            Step::Take(word) => self.diagram.take_greedily(cursor, word),
            Step::Choose(bit) if is_chosen => self.diagram.take(cursor, bit),
            Step::Choose(_) => cursor,
            Step::Descend => self.diagram.descend(cursor),
        }
    }

    /// Has the first `len` cursors follow `steps`. At a choice, those that take the label are added after them.
    #[inline(always)]
    fn follow_all(&self, cursors: &mut [Cursor], mut len: usize, steps: &[Step]) {
        for &step in steps {
            let (old, new) = cursors.split_at_mut(len);
            match step {
                Step::Take(word) => self.diagram.take_all_greedily(old, |_| word),
                Step::Descend => self.diagram.descend_all(old),
                Step::Choose(bit) => {
                    for (new, old) in new.iter_mut().zip(old) {
                        *new = self.diagram.take(*old, bit);
                    }
                    len *= 2;
                }
            }
        }
    }
}

type Offsets = SmallVec<[Cursor; 2 * BATCH]>;

/// Splits `steps` just before the choice that follows so many `choices`.
#[inline(always)]
fn split_after(steps: &[Step], choices: usize) -> (&[Step], &[Step]) {
    let mut places = (0..steps.len()).filter(|&place| steps[place].is_choice());
    steps.split_at(places.nth(choices).unwrap_or(steps.len()))
}

/// Lists the `nodes` of `cursors` with few repeats, and writes the place of each cursor's among them.
#[inline(always)]
fn find_nodes(cursors: &[Cursor], nodes: &mut Offsets, places: &mut [u8; BATCH]) {
    nodes.clear();
    let mut recent = [0u8; 256];
    for (&cursor, place) in cursors.iter().zip(places) {
        let node = node_at(cursor);
        let slot = &mut recent[(node.wrapping_mul(GOLDEN) >> 56) as usize];
        if nodes.get(usize::from(*slot)) != Some(&node) {
            *slot = nodes.len() as u8;
            nodes.push(node);
        }
        *place = *slot;
    }
}
