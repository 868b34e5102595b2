//! Numbering the ideals of a poset, by their paths in the diagram of all ideals.
//!
//! Ideals are numbered in the lexicographic order of their words. So the number of an ideal is a sum
//! along its path: at each maximal element, the count of the ideals that agree so far and leave that
//! element out. A move changes the path, but two paths that differ soon meet again, so the stretches
//! of path from one removable element to the next are followed once and shared among the moves.

use std::ops::Range;

use ungar_lattice::{Hasse, Ideal};
use ungar_limits::{Limits, Meter};
use ungar_symbolic::Diagram;

use super::components::{components, restrict};
use super::general::{END, states};
use super::order;
use super::reports;
use crate::error::Error;

/// A node of the diagram at which an element may be left out or put in.
#[derive(Clone, Copy, Debug)]
struct Choice {
    layer: u32,
    /// The next choice without the element, and with it. The elements between are forced in.
    next: [u32; 2],
    /// The number of ways to go on without it.
    without: u64,
}

/// What an ideal, or a set of ideals, says about the element of a layer.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Letter {
    Out,
    In,
    Either,
}

/// The ideals of a poset, numbered so that every Ungar move lowers the number.
#[derive(Debug)]
pub struct NumberedIdeals {
    /// The element that each layer decides.
    order: Vec<usize>,
    /// For each layer, those of the lower covers of its element.
    below: Vec<Vec<u32>>,
    choices: Vec<Choice>,
    first: u32,
    count: u64,
}

impl NumberedIdeals {
    /// Numbers the ideals of `poset`, or those inside `top`, unless there are 2⁶⁴ or more.
    ///
    /// # Errors
    /// As for [`solve`](super::solve).
    pub fn new(poset: &Hasse, top: Option<&Ideal>, limits: &Limits) -> Result<Option<Self>, Error> {
        let members: Vec<usize> =
            top.map_or_else(|| (0..poset.len()).collect(), |x| x.iter().collect());
        let mut meter = Meter::new(limits);
        meter.hold(16 * poset.len() as u64 + 128 * members.len() as u64)?;
        let mut scratch = vec![0; poset.len()];
        let part = restrict(poset, &members, &mut scratch);
        let (mut order, mut ideals) = (Vec::new(), Diagram::full([], limits)?);
        for component in components(&part) {
            let connected = restrict(&part, &component, &mut scratch);
            let rest = &reports::silent(&meter.remaining());
            let (sweep, diagram) = order::choose(&connected, rest)?.with_ideals(rest)?;
            order.extend(
                sweep
                    .order()
                    .iter()
                    .map(|&x| members[component[x as usize]]),
            );
            meter.charge(diagram.memory());
            ideals.append(diagram);
        }
        let (states, first) = states(&ideals, &meter.remaining())?;
        meter.hold((states.len() * (size_of::<Choice>() + 8)) as u64)?;
        // A state comes after those that it leads to.
        let (mut counts, mut choices) = (Vec::<u64>::new(), Vec::new());
        for state in &states {
            let [without, with] = state.next.map(|next| counts.get(next as usize).copied());
            let Some(count) = without.zip(with).map_or(Some(1), |(a, b)| a.checked_add(b)) else {
                return Ok(None);
            };
            counts.push(count);
            choices.push(Choice {
                layer: state.layer,
                next: state.next,
                without: without.unwrap_or(0),
            });
        }
        (order.iter().enumerate()).for_each(|(layer, &x)| scratch[x] = layer);
        let layers_below = |&x: &usize| poset.down(x).map(|y| scratch[y] as u32).collect();
        Ok(Some(Self {
            below: order.iter().map(layers_below).collect(),
            order,
            choices,
            first,
            count: counts[first as usize],
        }))
    }

    /// Writes the word of an ideal, with `maximal` for its maximal elements and one more letter that
    /// stops every walk.
    fn spell(&self, mut number: u64, maximal: Letter, word: &mut Vec<Letter>) {
        word.clear();
        word.resize(self.order.len(), Letter::In);
        word.push(Letter::Either);
        let mut at = self.first;
        while at != END {
            let choice = &self.choices[at as usize];
            let is_in = number >= choice.without;
            word[choice.layer as usize] = if is_in { maximal } else { Letter::Out };
            number -= if is_in { choice.without } else { 0 };
            at = choice.next[usize::from(is_in)];
        }
    }

    /// Follows `word` from the choice `at` until it says `Either`, adding to `number` on the way.
    #[inline]
    fn follow(&self, word: &[Letter], mut at: u32, mut number: u64) -> (u32, u64) {
        loop {
            let choice = &self.choices[at as usize];
            match word[choice.layer as usize] {
                Letter::Out => at = choice.next[0],
                Letter::In => (at, number) = (choice.next[1], number + choice.without),
                Letter::Either => return (at, number),
            }
        }
    }

    /// Returns the number of ideals.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Returns the number of `ideal`, if it is one of these.
    pub fn number(&self, ideal: &Ideal) -> Option<u64> {
        let letter = |&x: &usize| {
            if ideal.contains(x) {
                Letter::In
            } else {
                Letter::Out
            }
        };
        let word: Vec<_> = self
            .order
            .iter()
            .map(letter)
            .chain([Letter::Either])
            .collect();
        let (_, number) = self.follow(&word, self.first, 0);
        (self.element(number) == *ideal).then_some(number)
    }

    /// Returns the ideal with this `number`, which is less than the [count](Self::count).
    pub fn element(&self, number: u64) -> Ideal {
        let mut word = Vec::new();
        self.spell(number, Letter::In, &mut word);
        let members = self
            .order
            .iter()
            .zip(word)
            .filter(|pair| pair.1 == Letter::In);
        members.map(|(&x, _)| x).collect()
    }

    /// Shows `visit` each of `numbers` with the numbers of its moves, a few at a time, until it
    /// returns `false` for that number. Each maximal element is first left out, and then kept.
    pub fn moves_from(&self, numbers: Range<u64>, visit: &mut dyn FnMut(u64, &[u64]) -> bool) {
        let mut cube = Cube::new(self);
        self.spell(numbers.start, Letter::Either, &mut cube.word);
        // The choices along the path of the ideal, and how many of them come before the first that
        // takes its element. Those add nothing to its number, or to that of any move.
        let next = |&at: &u32| {
            let choice = &self.choices[at as usize];
            Some(choice.next[usize::from(cube.word[choice.layer as usize] != Letter::Out)])
        };
        let path = std::iter::successors(Some(self.first), next).take_while(|&at| at != END);
        let mut path: Vec<u32> = path.collect();
        let layer = |at: u32| self.choices[at as usize].layer as usize;
        let mut skipped = (path
            .iter()
            .take_while(|&&at| cube.word[layer(at)] == Letter::Out))
        .count();
        for number in numbers {
            if let Some(&first) = path.get(skipped) {
                cube.visit_all_but(number, (first, 0), &mut |targets| visit(number, targets));
            }
            // The next ideal takes the last element that this one leaves out, and no later one.
            while let Some(at) = path.pop_if(|at| cube.word[layer(*at)] != Letter::Out) {
                cube.word[layer(at)] = Letter::In;
            }
            let Some(&last) = path.last() else { return };
            cube.word[layer(last)] = Letter::Either;
            skipped = skipped.min(path.len() - 1);
            let mut at = self.choices[last as usize].next[1];
            while at != END {
                cube.word[layer(at)] = Letter::Out;
                path.push(at);
                at = self.choices[at as usize].next[0];
            }
        }
    }

    /// Shows `visit` the numbers of the ideals with a move to `number`, until it returns `false`.
    pub fn moves_to(&self, number: u64, visit: &mut dyn FnMut(&[u64]) -> bool) {
        let mut cube = Cube::new(self);
        let word = &mut cube.word;
        self.spell(number, Letter::In, word);
        // Any set of the minimal elements outside the ideal may be added.
        for (layer, below) in self.below.iter().enumerate() {
            if word[layer] == Letter::Out && below.iter().all(|&y| word[y as usize] == Letter::In) {
                word[layer] = Letter::Either;
            }
        }
        let start = self.follow(word, self.first, 0);
        cube.visit_all_but(number, start, visit);
    }
}

/// How many stretches of path a [`Cube`] remembers, and how many numbers it hands over at a time.
const SLOTS: usize = 64;

/// The next choice that is open, and what the number gains on the way there.
type Step = (u32, u64);

/// The ideals that match a word in which some letters are `Either`.
struct Cube<'a> {
    ideals: &'a NumberedIdeals,
    word: Vec<Letter>,
    /// The number that is left out, which also tells the stretches of this word from older ones.
    own: u64,
    /// An `own`, a choice, and the step that each of its letters takes.
    stretches: [(u64, u32, [Step; 2]); SLOTS],
    found: [u64; SLOTS],
    count: usize,
}

impl<'a> Cube<'a> {
    fn new(ideals: &'a NumberedIdeals) -> Self {
        Self {
            ideals,
            word: Vec::new(),
            own: 0,
            stretches: [(0, END, [(END, 0); 2]); SLOTS],
            found: [0; SLOTS],
            count: 0,
        }
    }

    /// Starts from the step that leads to the first `Either`.
    fn visit_all_but(
        &mut self,
        own: u64,
        (at, number): Step,
        visit: &mut dyn FnMut(&[u64]) -> bool,
    ) {
        (self.own, self.count) = (own, 0);
        if at != END && self.branch(at, number, visit) {
            visit(&self.found[..self.count]);
        }
    }

    /// Returns whether more are wanted. There are under 2⁶⁴ ideals, so this recurs under 64 deep.
    fn branch(&mut self, at: u32, number: u64, visit: &mut dyn FnMut(&[u64]) -> bool) -> bool {
        let slot = &mut self.stretches[at as usize % SLOTS];
        if (slot.0, slot.1) != (self.own, at) {
            let Choice { next, without, .. } = self.ideals.choices[at as usize];
            let follow = |at, gain| self.ideals.follow(&self.word, at, gain);
            *slot = (self.own, at, [follow(next[0], 0), follow(next[1], without)]);
        }
        let [out, with] = slot.2.map(|(next, gain)| (next, number + gain));
        if out.0 != END {
            return self.branch(out.0, out.1, visit) && self.branch(with.0, with.1, visit);
        }
        for number in [out.1, with.1] {
            self.found[self.count] = number;
            self.count += usize::from(number != self.own);
        }
        self.count + 2 <= SLOTS || visit(&self.found[..std::mem::take(&mut self.count)])
    }
}
