//! Statistics that a table can count without visiting its elements.

use std::fmt::Debug;
use std::hash::Hash;
use std::marker::PhantomData;

use hashbrown::HashMap;
use ungar_lattice::{Distributive, Ideal, Ideals, breadth_first};
use ungar_limits::{Meter, heap_bytes};
use ungar_symbolic::Diagram;

use crate::{Error, Limits};

/// A statistic on elements of type `X` that can be added up while their words are read, with a small
/// memory. A [`Table`](crate::Table) counts by one in time proportional to its nodes times the
/// automaton's states, however many elements there are.
///
/// The word of an ideal has a place for each element of P, by its [number](Distributive::irreducibles),
/// with the letter 1 for a member and 0 for any other; each place is read before those below it.
/// [`Weights`] is the simplest case. For permutations, `ungar-families` has automata that read
/// their letters, and that count peaks and consecutive patterns.
///
/// # Examples
/// ```
/// use ungar_game::{Automaton, BigUint, Limits, Table};
/// use ungar_lattice::{ExplicitPoset, Ideal, Ideals};
///
/// /// 1 for an ideal that holds just one of the elements 0 and 1.
/// struct JustOne;
///
/// impl Automaton<Ideal> for JustOne {
///     type State = Option<u32>;
///     fn start(&self) -> Option<u32> { None }
///     fn step(&self, first: &Option<u32>, place: usize, letter: u32) -> (Option<u32>, u32) {
///         match (place, *first) {
///             (0 | 1, None) => (Some(letter), 0),
///             (0 | 1, Some(other)) => (None, letter ^ other),
///             _ => (*first, 0),
///         }
///     }
/// }
///
/// let table = Table::new(Ideals::new(ExplicitPoset::new(0..3, [(0, 2), (1, 2)])?), &Limits::new())?;
/// assert_eq!(table.census_by(&JustOne)?.elements(), [3u32, 2].map(BigUint::from));
/// # Ok::<(), ungar_game::Error>(())
/// ```
pub trait Automaton<X> {
    /// What is remembered of the letters so far.
    type State: Clone + Eq + Hash;

    /// Returns the state before the first letter.
    fn start(&self) -> Self::State;

    /// Returns the state after `letter` is read at `place`, and what the statistic gains by it.
    /// It is asked about every letter of the alphabet, even one that no element has there.
    fn step(&self, state: &Self::State, place: usize, letter: u32) -> (Self::State, u32);
}

/// The statistic on J(P) that adds up a weight for each member of an ideal.
///
/// ```
/// use ungar_game::{BigUint, Limits, Table, Weights};
/// use ungar_lattice::{ExplicitPoset, Ideals};
///
/// let fence = Ideals::new(ExplicitPoset::from_pairs([("a", "B"), ("c", "B"), ("c", "D")])?);
/// let capitals = Weights::of_members(&fence, |name| u32::from(*name < "a"));
/// let split = Table::new(&fence, &Limits::new())?.census_by(&capitals)?;
/// assert_eq!(split.elements(), [4u32, 3, 1].map(BigUint::from));
/// # Ok::<(), ungar_game::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Weights<X> {
    by_place: Vec<u32>,
    element: PhantomData<fn(&X)>,
}

impl Weights<Ideal> {
    /// Gives each element of P a weight, by its label.
    pub fn of_members<T: Clone + Eq + Hash + Debug>(
        ideals: &Ideals<T>,
        weight: impl FnMut(&T) -> u32,
    ) -> Self {
        let by_place = ideals.poset().labels().iter().map(weight).collect();
        Self {
            by_place,
            element: PhantomData,
        }
    }
}

impl<X> Weights<X> {
    /// Gives a weight to each join-irreducible element of any distributive lattice, and to every
    /// element the sum of the weights at or below it. In Young's lattice, the join-irreducible for a
    /// cell is the rectangle that has it as a corner. Takes time up to the square of their number.
    ///
    /// # Errors
    /// [`Error::Limit`].
    pub fn of_irreducibles<L: Distributive<Element = X>>(
        lattice: &L,
        mut weight: impl FnMut(&X) -> u32,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let poset = lattice.irreducibles(limits)?;
        let (mut seen_from, mut by_place) = (vec![usize::MAX; poset.len()], Vec::new());
        for top in 0..poset.len() {
            limits.check(0)?;
            let is_new = |x: usize| std::mem::replace(&mut seen_from[x], top) != top;
            let ideal = breadth_first(top, |x| poset.down(x), is_new)
                .into_iter()
                .collect();
            by_place.push(weight(&lattice.element_of(&ideal)));
        }
        Ok(Self {
            by_place,
            element: PhantomData,
        })
    }
}

impl<X> Automaton<X> for Weights<X> {
    type State = ();

    fn start(&self) {}

    fn step(&self, (): &(), place: usize, letter: u32) -> ((), u32) {
        (
            (),
            self.by_place
                .get(place)
                .map_or(0, |&weight| if letter > 0 { weight } else { 0 }),
        )
    }
}

/// An automaton written out for the layers of one table, with as few states as will do.
pub(super) struct Transitions {
    /// For each layer, its alphabet, and the next state and the gain for each state and letter.
    layers: Vec<(usize, Vec<(u32, u32)>)>,
}

impl Transitions {
    /// Follows `automaton` along the words of `elements`, whose layers read these `places`. A step that
    /// no word takes is never worked out, so a small interval of a large lattice costs little.
    pub fn new<X, A: Automaton<X>>(
        automaton: &A,
        elements: &Diagram,
        places: &[u32],
        limits: &Limits,
    ) -> Result<Self, Error> {
        // Each state, with the nodes at which some prefix leaves it.
        let mut states = vec![(automaton.start(), vec![0])];
        let (mut meter, mut state_bytes, mut all) = (Meter::new(limits), 0, Vec::new());
        for (layer, (&place, alphabet)) in places.iter().zip(elements.alphabets()).enumerate() {
            let (mut numbers, mut next, mut steps) = (HashMap::new(), Vec::new(), Vec::new());
            let earlier_bytes = std::mem::take(&mut state_bytes);
            for (state, nodes) in &states {
                meter.hold(16 * u64::from(alphabet))?;
                for letter in 0..alphabet {
                    let child = |&node: &u32| elements.child(layer, node, letter);
                    let mut children = nodes.iter().filter_map(child).peekable();
                    if children.peek().is_none() {
                        steps.push((0, 0));
                        continue;
                    }
                    let (state, gain) = automaton.step(state, place as usize, letter);
                    let unused = u32::try_from(next.len()).map_err(|_| Error::Overflow)?;
                    let mut bytes = 0;
                    let number = *numbers.entry(state).or_insert_with_key(|state| {
                        bytes = 4 * size_of::<A::State>() as u64 + 2 * heap_bytes(state) + 64;
                        next.push((state.clone(), Vec::new()));
                        unused
                    });
                    let reached: &mut Vec<u32> = &mut next[number as usize].1;
                    for child in children {
                        if reached.last() != Some(&child) {
                            reached.push(child);
                            bytes += 8;
                        }
                    }
                    meter.hold(bytes)?;
                    meter.work(16 + nodes.len() as u64)?;
                    state_bytes += bytes;
                    steps.push((number, gain));
                }
            }
            for (_, nodes) in &mut next {
                nodes.sort_unstable();
                nodes.dedup();
            }
            all.push((alphabet as usize, steps));
            states = next;
            meter.release(earlier_bytes);
        }
        Ok(Self::merged(all, states.len()))
    }

    /// Merges the states that no ending tells apart, from the last layer back.
    fn merged(mut layers: Vec<(usize, Vec<(u32, u32)>)>, final_states: usize) -> Self {
        let mut classes = vec![0; final_states];
        for (alphabet, steps) in layers.iter_mut().rev() {
            steps
                .iter_mut()
                .for_each(|step| step.0 = classes[step.0 as usize]);
            let (mut numbers, mut distinct) = (HashMap::new(), Vec::new());
            let class_of = |row| {
                *numbers.entry(row).or_insert_with(|| {
                    distinct.extend_from_slice(row);
                    (distinct.len() / *alphabet - 1) as u32
                })
            };
            classes = steps.chunks(*alphabet).map(class_of).collect();
            drop(numbers);
            *steps = distinct;
        }
        Self { layers }
    }

    #[inline]
    pub fn step(&self, layer: usize, state: u32, letter: u32) -> (u32, u32) {
        let (alphabet, steps) = &self.layers[layer];
        steps[state as usize * alphabet + letter as usize]
    }
}
