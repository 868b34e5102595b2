//! The ruleset of coin turning.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::OnceLock;

use hashbrown::HashSet;
use ungar_game::{Answer, Error, Known, LimitError, Limits, Ruleset};
use ungar_lattice::{ExplicitPoset, Finite, Hasse, Poset, breadth_first};

use crate::InputError;
use crate::position::text::Joined;
use crate::shortcut::{mex, proved};

const RECURSION: &str = "heads add by XOR";
const CLOSED_FORM: &str = "closed form for each head";

/// Which sets of coins may be turned together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Turning {
    /// The order ideal game: all coins at or below a head.
    Ideal,
    /// The ruler: all coins of an interval whose top is a head.
    Ruler,
}

/// Coin turning: a coin lies on each element of a finite poset, and a move turns over a
/// [set](Turning) of coins whose greatest shows heads. A position lists the heads, in any order.
///
/// The Grundy value is the XOR of the values of the heads (Lenstra). The value of x is the mex, over
/// the turning sets with top x, of the XOR of the values of their other coins. It is found when first
/// needed, and kept: if n coins lie below the heads, that takes n² steps in the ideal game and n³ in
/// the ruler, at most. Misère play and the remoteness are searched.
///
/// With a least element, the ideal game needs no recursion: that element is worth 1, and so every
/// other is worth 0. The constructors named `on_…` use the other [closed forms](crate::head_values).
///
/// # Examples
/// ```
/// use ungar_lattice::ExplicitPoset;
/// use ungar_rulesets::{CoinTurning, Limits, Solver, Turning};
///
/// let vee = ExplicitPoset::from_pairs([('a', 'c'), ('b', 'c')])?;
/// let mut solver = Solver::new(CoinTurning::new(Turning::Ruler, &vee, &Limits::new())?);
/// assert_eq!(solver.grundy(&vec!['c'])?.value(), 2);
/// assert_eq!(solver.solve(&vec!['a', 'c'])?.winning_move(), Some(&vec!['a', 'b']));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct CoinTurning<T> {
    turning: Turning,
    poset: ExplicitPoset<T>,
    /// How the caller's poset labels each element, by number. Empty for the boards of numbers.
    names: Vec<String>,
    /// The value of a head on each element, by number.
    values: Vec<OnceLock<u64>>,
    theorem: &'static str,
}

impl<T: Clone + Eq + Hash + Debug> CoinTurning<T> {
    /// Returns the game on any finite poset, which is listed.
    ///
    /// # Errors
    /// [`InputError::Limit`] or [`InputError::Lattice`] if it cannot be listed.
    pub fn new<P: Finite<Element = T>>(
        turning: Turning,
        poset: &P,
        limits: &Limits,
    ) -> Result<Self, InputError> {
        let listed = ExplicitPoset::from_poset(poset, limits)?;
        Ok(Self::listed(turning, listed).with_names(|x| poset.label(x)))
    }

    pub(super) fn with_names(mut self, name: impl Fn(&T) -> String) -> Self {
        self.names = self.poset.labels().iter().map(name).collect();
        self
    }

    pub(super) fn listed(turning: Turning, poset: ExplicitPoset<T>) -> Self {
        let has_bottom = (1..poset.len()).all(|x| poset.hasse().down(x).len() > 0);
        let bottom = poset.labels().first().filter(|_| has_bottom).cloned();
        let game = Self {
            turning,
            values: vec![OnceLock::new(); poset.len()],
            poset,
            names: Vec::new(),
            theorem: RECURSION,
        };
        match bottom {
            Some(bottom) => game.with_closed_form(Turning::Ideal, |x| Some((*x == bottom).into())),
            None => game,
        }
    }

    /// Takes the values of the heads from `value_of`, if this game is the one that it is for.
    pub(super) fn with_closed_form(
        mut self,
        turning: Turning,
        value_of: impl Fn(&T) -> Option<u64>,
    ) -> Self {
        if turning == self.turning {
            let value = |x| value_of(x).map_or_else(OnceLock::new, OnceLock::from);
            self.values = self.poset.labels().iter().map(value).collect();
            if self.values.iter().all(|value| value.get().is_some()) {
                self.theorem = CLOSED_FORM;
            }
        }
        self
    }

    /// Returns the poset.
    pub fn poset(&self) -> &ExplicitPoset<T> {
        &self.poset
    }

    /// Returns the numbers of the heads, in rising order.
    fn numbers(&self, heads: &[T]) -> Vec<usize> {
        let mut numbers = Vec::from_iter(heads.iter().filter_map(|x| self.poset.index_of(x)));
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }

    fn after_turning(&self, heads: &[usize], set: &[usize]) -> Vec<T> {
        let mut coins = [heads, set].concat();
        coins.sort_unstable();
        let heads = coins.chunk_by(usize::eq).filter(|same| same.len() == 1);
        heads.map(|x| self.poset.labels()[x[0]].clone()).collect()
    }

    fn board(&self) -> Board<'_> {
        Board {
            turning: self.turning,
            hasse: self.poset.hasse(),
            values: &self.values,
        }
    }
}

/// The game with numbers for its elements.
struct Board<'a> {
    turning: Turning,
    hasse: &'a Hasse,
    values: &'a [OnceLock<u64>],
}

impl Board<'_> {
    /// Returns the elements at or below `top`, in rising order.
    fn ideal(&self, top: usize) -> Vec<usize> {
        let mut ideal = reachable(top, |x| self.hasse.down(x));
        ideal.sort_unstable();
        ideal
    }

    /// Visits the turning sets whose greatest element is `top`.
    fn for_each_set<B>(
        &self,
        top: usize,
        mut visit: impl FnMut(&[usize]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let ideal = self.ideal(top);
        if self.turning == Turning::Ideal {
            return visit(&ideal);
        }
        let above = |x| (self.hasse.up(x)).filter(|y| ideal.binary_search(y).is_ok());
        (ideal.iter().rev()).try_for_each(|&bottom| visit(&reachable(bottom, above)))
    }

    /// Visits each turning set with this `top`, and the XOR of the values of its other coins, until
    /// `is_wanted` accepts one. Those values must be known.
    fn find_set(
        &self,
        top: usize,
        limits: &Limits,
        is_wanted: &mut dyn FnMut(u64) -> bool,
    ) -> Result<Option<Vec<usize>>, LimitError> {
        let flow = self.for_each_set(top, |set| {
            let others = set.iter().filter(|&&x| x != top);
            let values = others.filter_map(|&x| self.values[x].get());
            let sum = values.fold(0, |sum, value| sum ^ value);
            match limits.check(0) {
                Ok(()) if !is_wanted(sum) => Continue(()),
                checked => Break(checked.map(|()| set.to_vec())),
            }
        });
        flow.break_value().transpose()
    }

    fn head_value(&self, head: usize, limits: &Limits) -> Result<u64, LimitError> {
        if let Some(&value) = self.values[head].get() {
            return Ok(value);
        }
        let mut value = 0;
        for x in self.ideal(head) {
            value = match self.values[x].get() {
                Some(&known) => known,
                None => {
                    let mut sums = Vec::new();
                    self.find_set(x, limits, &mut |sum| {
                        sums.push(sum);
                        false
                    })?;
                    *self.values[x].get_or_init(|| mex(&sums))
                }
            };
        }
        Ok(value)
    }

    fn value(&self, heads: &[usize], limits: &Limits) -> Result<u64, LimitError> {
        (heads.iter()).try_fold(0, |sum, &head| Ok(sum ^ self.head_value(head, limits)?))
    }
}

/// Returns all that can be reached from `start` by steps to `neighbours`.
fn reachable<I: Iterator<Item = usize>>(
    start: usize,
    neighbours: impl Fn(usize) -> I,
) -> Vec<usize> {
    let mut seen = HashSet::new();
    breadth_first(start, neighbours, |x| seen.insert(x))
}

impl<T: Clone + Eq + Hash + Debug> Ruleset for CoinTurning<T> {
    type Position = Vec<T>;

    fn for_each_option<B>(
        &self,
        heads: &Vec<T>,
        mut visit: impl FnMut(&Vec<T>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let heads = self.numbers(heads);
        let mut turn = |set: &[usize]| visit(&self.after_turning(&heads, set));
        (heads.iter()).try_for_each(|&head| self.board().for_each_set(head, &mut turn))
    }

    fn check(&self, heads: &Vec<T>) -> Result<(), Error> {
        let mut seen = HashSet::new();
        heads.iter().try_for_each(|head| {
            let fault = match self.poset.index_of(head) {
                Some(number) if seen.insert(number) => return Ok(()),
                Some(_) => "is listed twice",
                None => "is not in the poset",
            };
            let reason = format!("the coin {:.40} {fault}", self.poset.label(head));
            Err(Error::not_a_position(self.label(heads), reason))
        })
    }

    fn label(&self, heads: &Vec<T>) -> String {
        let name = |head| {
            let given = self.poset.index_of(head).and_then(|x| self.names.get(x));
            given.cloned().unwrap_or_else(|| self.poset.label(head))
        };
        Joined(heads.iter().map(name), ",").to_string()
    }

    fn known_grundy(&self, heads: &Vec<T>, limits: &Limits) -> Known<Answer<u64>> {
        proved(
            self.theorem,
            self.board().value(&self.numbers(heads), limits)?,
        )
    }

    fn known_move_to_grundy(&self, heads: &Vec<T>, grundy: u64, limits: &Limits) -> Known<Vec<T>> {
        let heads = self.numbers(heads);
        let change = self.board().value(&heads, limits)? ^ grundy;
        for &head in &heads {
            let value = self.board().head_value(head, limits)?;
            if value ^ change < value {
                let set = self
                    .board()
                    .find_set(head, limits, &mut |sum| sum == value ^ change)?;
                return Ok(set.map(|set| self.after_turning(&heads, &set)));
            }
        }
        Ok(None)
    }
}
