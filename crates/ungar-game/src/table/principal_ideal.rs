//! The table of all elements below one.

use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;
use std::path::Path;

use hashbrown::HashSet;
use ungar_lattice::{ExplicitPoset, Finite, Interval, MeetSemilattice, Poset};
use ungar_limits::Meter;
use ungar_symbolic::Diagram;

use super::{Tabulate, Tabulation, WordMoves, WordRules};
use crate::{Distribution, Error, Limits, Statistic};

/// The elements below one element of a lattice that has a [`Table`](crate::Table), as a lattice with a table of
/// its own. The work depends on the ideal, and not on the lattice around it.
///
/// For a census alone, in any lattice, pass [`Interval::below`] to [`census`](crate::census).
///
/// # Examples
/// ```
/// use ungar_game::{Limits, PrincipalIdeal, Table};
/// use ungar_lattice::{ExplicitPoset, Ideals};
///
/// let ideals = Ideals::new(ExplicitPoset::from_order(1..=1000, |a, b| b % a == 0)?);
/// let below = PrincipalIdeal::new(&ideals, ideals.generated_by(&[12])?)?;
/// let table = Table::new(&below, &Limits::new())?;
/// assert_eq!(table.census().elements(), &10u8.into());
/// table.verify(100, 1)?;
/// # Ok::<(), ungar_game::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct PrincipalIdeal<L: Poset> {
    lattice: L,
    top: L::Element,
}

impl<L: Tabulate> PrincipalIdeal<L> {
    /// Returns the ideal of all elements ≤ `top` in `lattice`, which may be a reference.
    ///
    /// # Errors
    /// [`Error::Lattice`] for a foreign `top`.
    pub fn new(lattice: L, top: L::Element) -> Result<Self, Error> {
        lattice.check(&top)?;
        Ok(Self { lattice, top })
    }

    /// Returns the census by [`Tabulate::count_words`], in the form that
    /// [`Theory::known_census_below`](crate::Theory::known_census_below) gives.
    ///
    /// # Errors
    /// [`Error::Limit`].
    pub fn census_by(&self, by: Option<Statistic>, limits: &Limits) -> Result<Distribution, Error> {
        self.count_words(None, by, limits)
    }
}

impl<L: Tabulate> Poset for PrincipalIdeal<L> {
    type Element = L::Element;

    fn contains(&self, x: &L::Element) -> bool {
        self.lattice.contains(x) && self.leq(x, &self.top)
    }

    fn leq(&self, x: &L::Element, y: &L::Element) -> bool {
        self.lattice.leq(x, y)
    }

    fn for_each_lower_cover<B>(
        &self,
        x: &L::Element,
        visit: impl FnMut(&L::Element) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.lattice.for_each_lower_cover(x, visit)
    }

    fn label(&self, x: &L::Element) -> String {
        self.lattice.label(x)
    }
}

impl<L: Tabulate> MeetSemilattice for PrincipalIdeal<L> {
    fn bottom(&self) -> L::Element {
        self.lattice.bottom()
    }

    fn meet(&self, x: &L::Element, y: &L::Element) -> L::Element {
        self.lattice.meet(x, y)
    }

    fn for_each_ungar_move<B>(
        &self,
        x: &L::Element,
        visit: impl FnMut(&L::Element) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.lattice.for_each_ungar_move(x, visit)
    }

    fn pop(&self, x: &L::Element) -> L::Element {
        self.lattice.pop(x)
    }
}

impl<L: Tabulate> Finite for PrincipalIdeal<L> {
    fn maximal_elements(&self) -> Vec<L::Element> {
        vec![self.top.clone()]
    }
}

macro_rules! tabulate {
    ($($ideal:ty),*) => {$(
        /// An element has the same word as in the whole lattice.
        impl<L: Tabulate> Tabulate for $ideal {
            const LETTERWISE_MOVES: bool = L::LETTERWISE_MOVES;

            fn alphabets(&self, limits: &Limits) -> Result<Vec<u32>, Error> {
                self.lattice.alphabets(limits)
            }

            /// `below`, the length of the top's word and its letters as 32-bit little-endian
            /// numbers, and the identity of the whole lattice.
            fn identity(&self, limits: &Limits) -> Result<Vec<u8>, Error> {
                let mut top = vec![0; self.alphabets(limits)?.len()];
                self.encode(&self.top, &mut top);
                let numbers = [top.len() as u32].into_iter().chain(top);
                let top = Vec::from_iter(numbers.flat_map(u32::to_le_bytes));
                Ok([&b"below"[..], &top[..], &self.lattice.identity(limits)?].concat())
            }

            fn encode(&self, x: &L::Element, word: &mut [u32]) {
                self.lattice.encode(x, word);
            }

            fn decode(&self, word: &[u32]) -> L::Element {
                self.lattice.decode(word)
            }

            fn descent_step(all: &Diagram, layer: usize, state: u32, letter: u32) -> (u32, u32) {
                L::descent_step(all, layer, state, letter)
            }

            fn tabulate(&self, limits: &Limits) -> Result<Tabulation, Error> {
                self.lattice.tabulate_below(&self.top, limits)
            }

            fn tabulate_below(&self, x: &L::Element, limits: &Limits) -> Result<Tabulation, Error> {
                self.lattice.tabulate_below(x, limits)
            }

            fn count_words(
                &self,
                x: Option<&L::Element>,
                by: Option<Statistic>,
                limits: &Limits,
            ) -> Result<Distribution, Error> {
                x.map(|x| self.check(x)).transpose()?;
                self.lattice.count_words(x.or(Some(&self.top)), by, limits)
}

            fn tabulate_with_checkpoint(
                &self,
                top: Option<&L::Element>,
                checkpoint: &Path,
                limits: &Limits,
            ) -> Result<Tabulation, Error> {
                top.map(|top| self.check(top)).transpose()?;
                let top = top.or(Some(&self.top));
                self.lattice.tabulate_with_checkpoint(top, checkpoint, limits)
            }

            fn word_moves(
                &self,
                x: Option<&L::Element>,
                limits: &Limits,
            ) -> Result<Option<Box<dyn WordMoves>>, Error> {
                self.lattice.word_moves(x.or(Some(&self.top)), limits)
            }

            fn word_rules(&self) -> WordRules {
                self.lattice.word_rules()
            }
        }
    )*};
}

tabulate!(PrincipalIdeal<L>, &PrincipalIdeal<L>);

impl Tabulation {
    /// Returns the tabulation of the elements below `top`, found by listing and solving each.
    ///
    /// # Errors
    /// [`Error::Lattice`] for a foreign `top`; [`Error::Limit`].
    #[inline(never)]
    pub fn by_listing<L: Tabulate + ?Sized>(
        lattice: &L,
        top: &L::Element,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let alphabets = lattice.alphabets(limits)?;
        let listed = ExplicitPoset::from_poset(&Interval::below(lattice, top.clone())?, limits)?;
        let mut meter = Meter::new(limits);
        let (mut elements, mut eeta, mut wins) = (Vec::new(), Vec::new(), HashSet::new());
        for x in listed.labels() {
            meter.hold(256 + 8 * alphabets.len() as u64)?;
            let mut word = vec![0; alphabets.len()];
            lattice.encode(x, &mut word);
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
