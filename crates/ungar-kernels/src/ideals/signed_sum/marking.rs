//! How reading one element changes the set of markable elements.
//!
//! A forced element stops being markable once it is seen to lie below an unmarked member, or to have
//! two upper covers in the ideal. Every set here is a set of slots of the frontier.

use super::layer::Edge;
use super::tally::Choice;
use crate::ideals::bitsets::Bitsets;
use crate::ideals::frontier::{Frontier, Marks, bit};
use crate::ideals::ranked::descendants;
use crate::ideals::sweep::Sweep;

/// What lies around the element that is being read.
pub(super) struct Marking {
    nothing: Marks,
    /// The slot that the element leaves, if it had one.
    own: Marks,
    /// That, and the slots of all that is below the element.
    down_set: Marks,
    /// Its descendants in its principal ideal.
    descendants: Marks,
    /// Its lower covers that are new to the frontier.
    newcomers: Marks,
    /// The slot of each lower cover, with the other elements of the frontier above it.
    covers: Vec<(usize, Marks)>,
}

impl Marking {
    /// `frontier` must have [begun](Frontier::begin) the layer of `x`.
    pub(super) fn new(sweep: &Sweep, down_sets: &Bitsets, frontier: &Frontier, x: usize) -> Self {
        let is_new = |y| sweep.upper_covers(y).min() == Some(x);
        let slots_of = |chosen: &dyn Fn(usize) -> bool| {
            let mut slots = frontier.nothing();
            for y in frontier.elements().filter(|&y| chosen(y)) {
                insert(&mut slots, frontier.slot(y));
            }
            slots
        };
        let (mut own, mut down_set) = (frontier.nothing(), slots_of(&|y| down_sets.contains(x, y)));
        insert(&mut own, frontier.slot(x));
        insert(&mut down_set, frontier.slot(x));
        let mut in_tree = vec![false; sweep.len()];
        for member in descendants(sweep, down_sets, x) {
            in_tree[member.element] = true;
        }
        let above = |y| slots_of(&|z| z != y && down_sets.contains(z, y));
        let cover = |y| Some((frontier.slot(y)?, above(y)));
        Self {
            nothing: frontier.nothing(),
            own,
            down_set,
            descendants: slots_of(&|y| in_tree[y]),
            newcomers: slots_of(&is_new),
            covers: sweep.lower_covers(x).filter_map(cover).collect(),
        }
    }

    pub(super) fn is_forced(&self, edge: Edge) -> bool {
        meet(&edge.from.forced, &self.own)
    }

    /// Returns whether `edge` has just one choice, which leaves every count as it is.
    pub(super) fn changes_nothing(&self, edge: Edge) -> bool {
        match edge.member {
            true => self.is_forced(edge) && !meet(edge.from.tally.markable(), &self.down_set),
            false => self.forced_newcomers(&edge.from.forced).next().is_none(),
        }
    }

    pub(super) fn for_each_choice(&self, edge: Edge, mut visit: impl FnMut(&Choice)) {
        let forced = &edge.from.forced;
        let plain = Choice {
            needs: &self.nothing,
            lost: &self.nothing,
            gained: &self.nothing,
            gained_if: &[],
            marked: false,
        };
        if !edge.member {
            let gained_if = &Vec::from_iter(self.forced_newcomers(forced));
            return visit(&Choice { gained_if, ..plain });
        }
        // The lower covers that have a second upper cover in the ideal.
        let mut shared = Marks::from_slice(&self.nothing);
        for (slot, above) in &self.covers {
            insert(&mut shared, meet(forced, above).then_some(*slot));
        }
        let unmarked = Choice {
            lost: &self.down_set,
            ..plain
        };
        if self.is_forced(edge) {
            visit(&unmarked);
            return visit(&Choice {
                needs: &self.own,
                lost: &combine(&self.own, &shared, |own, shared| own | shared),
                gained: &combine(&self.newcomers, &shared, |new, shared| new & !shared),
                marked: true,
                ..plain
            });
        }
        // The element is maximal, and what was forced below it now has a second way up.
        let claimed = combine(forced, &shared, |forced, shared| forced | shared);
        let gained = &combine(&self.descendants, &claimed, |all, claimed| all & !claimed);
        // If it can have no child, its two choices cancel.
        if gained.iter().any(|&word| word != 0) {
            visit(&unmarked);
            visit(&Choice {
                gained,
                marked: true,
                ..unmarked
            });
        }
    }

    /// Lists the newcomers that are forced although the element is left out, each with the forced
    /// elements above it.
    fn forced_newcomers(&self, forced: &[u64]) -> impl Iterator<Item = (usize, Marks)> {
        let is_forced_newcomer = |(slot, above): &&(usize, Marks)| {
            let (word, bit) = bit(*slot);
            self.newcomers[word] & bit != 0 && meet(forced, above)
        };
        let newcomers = self.covers.iter().filter(is_forced_newcomer);
        newcomers.map(|(slot, above)| (*slot, combine(forced, above, |a, b| a & b)))
    }
}

fn insert(set: &mut [u64], slot: Option<usize>) {
    if let Some((word, bit)) = slot.map(bit) {
        set[word] |= bit;
    }
}

fn meet(a: &[u64], b: &[u64]) -> bool {
    a.iter().zip(b).any(|(a, b)| a & b != 0)
}

fn combine(a: &[u64], b: &[u64], word: impl Fn(u64, u64) -> u64) -> Marks {
    let mut both = Marks::from_slice(a);
    both.iter_mut().zip(b).for_each(|(a, &b)| *a = word(*a, b));
    both
}
