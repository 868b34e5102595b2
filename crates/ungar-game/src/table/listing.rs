//! Tabulating a principal ideal by listing it.

use std::ops::ControlFlow::{Break, Continue};
use std::ops::Range;

use hashbrown::HashSet;
use ungar_lattice::{ExplicitPoset, Interval};
use ungar_limits::Meter;
use ungar_symbolic::Diagram;

use super::{Tabulate, Tabulation};
use crate::{Error, Limits};

impl Tabulation {
    /// Returns the tabulation of the elements below `top`, found by listing and solving each.
    ///
    /// # Errors
    /// [`Error::Lattice`] for a foreign `top`; [`Error::Limit`].
    pub fn by_listing<L: Tabulate + ?Sized>(
        lattice: &L,
        top: &L::Element,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let words = lattice.words()?;
        let alphabets = words.encoding.alphabets(limits)?;
        let listed = ExplicitPoset::from_poset(&Interval::below(lattice, top.clone())?, limits)?;
        let mut meter = Meter::new(limits);
        let (mut elements, mut eeta, mut wins) = (Vec::new(), Vec::new(), HashSet::new());
        for x in listed.labels() {
            meter.hold(256 + 8 * alphabets.len() as u64)?;
            let word = words.word_of(x, alphabets.len());
            let reaches_win = |y: &_| {
                if wins.contains(y) {
                    Break(())
                } else {
                    Continue(())
                }
            };
            if lattice.for_each_ungar_move(x, reaches_win).is_continue() {
                wins.insert(x.clone());
                eeta.push(word.clone());
            }
            elements.push(word);
        }
        let diagram = |words| diagram_of(words, &alphabets, &meter.remaining());
        Ok(Self::new(diagram(elements)?, diagram(eeta)?))
    }
}

fn diagram_of(mut words: Vec<Vec<u32>>, sizes: &[u32], limits: &Limits) -> Result<Diagram, Error> {
    words.sort_unstable();
    // A state is the range of the words that have the prefix.
    let step = |layer: usize, range: &Range<usize>, letter| {
        let before = |letter| words[range.clone()].partition_point(|word| word[layer] < letter);
        let next = range.start + before(letter)..range.start + before(letter + 1);
        (!next.is_empty()).then_some(next)
    };
    let alphabets = sizes.iter().copied();
    Ok(Diagram::from_automaton(
        alphabets,
        0..words.len(),
        step,
        limits,
    )?)
}
