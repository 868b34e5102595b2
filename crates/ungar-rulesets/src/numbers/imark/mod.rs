//! The game i-Mark.

mod convergence;
mod marks;
mod moves;
mod subtraction;

use std::ops::ControlFlow;

use ungar_game::{Answer, Error, Known, Limits, Outcome, Ruleset};

use crate::shortcut::{p_if, proved};
use crate::{InputError, Period};
use convergence::Convergence;
use moves::Moves;
use subtraction::Subtraction;

const MARKS: &str = "marks of i-Mark";
const PERIODICITY: &str = "periodicity of subtraction games";
const CONVERGENCE: &str = "convergence method";

/// i-Mark(S, D): from a heap of n, subtract some s ≤ n in S, or divide n > 0 by one of its divisors
/// in D. With D empty it is a subtraction game.
///
/// Grundy values and misère outcomes come from the *convergence method* of Nivasch and Rubinstein
/// (arXiv:2503.23196). It starts a short way below n from every guess at the max S values that
/// went before, and applies the mex rule to them all. The truth is among the guesses, so once they
/// agree the answer is exact. For S = {1} and two divisors they always agree soon, and the time is
/// polynomial in log n.
///
/// The method is tried on any game with at most 2¹⁴ guesses, (|S| + |D| + 1)^(max S), and is given
/// up after a run of 2¹⁶ heaps. Then the solver searches, as it does for the remoteness, in memory
/// linear in n. The game keeps up to about a million values between questions.
///
/// # No divisor
/// In a subtraction game each value depends only on the max S before it. So heaps are tabulated until
/// a run of that many values repeats, and from there the [period](Self::period) gives the rest, in
/// normal and in misère play.
///
/// # One divisor
/// Two families, which Friman and Nivasch solve in arXiv:2007.00721, have formulas that take
/// logarithmic time. In both, the values repeat a short pattern
/// except at rare heaps, the *marks*, where n/d has the very value that the pattern is due to give.
///
/// **S = {1, …, t − 1} and D = {d} with d ≡ 1 (mod t).** The marks are a₀ = d and b₀ = td, and
/// d(x + 1) for each mark x; they are called a's and b's after the first of their line, except that
/// for t = 2 there is no a but a₀. A mark has the value t. After an a the values repeat
/// 1, …, t − 2, 0, t − 1, and at first and after a b they repeat 0, 1, …, t − 1.
///
/// *Proof.* Without a division the mex rule repeats the last t values. After a mark it repeats the
/// pattern that was due there, changed by one pass of bubble sort. Now induct on n = dm, noting that
/// n ≡ m (mod t). The heaps between two neighbouring marks have their quotients between the two marks
/// that those come from, where the pattern is the same but one place ahead; so no value due is met.
/// The first quotient beyond a mark has the first value of its pattern, 1 after an a and 0 after a b,
/// and that is the value due at d times it. Bubbling 1, …, t − 1, 0 gives the pattern of an a, and
/// bubbling 0, t − 1, 1, …, t − 2 that of a b. ∎
///
/// **S = {2} and D = {d} with d odd.** The marks are 2d; 4d; d if d ≡ 1 (mod 4); and d(x + 2) for each
/// mark x but 2d. A mark has the value 2. The later heaps of its parity alternate 0, 1, …, as do those
/// before the first.
///
/// *Proof.* Moves keep the parity. Between marks the value is ⌊n/2⌋ mod 2 or its opposite, and a mark
/// changes which exactly if 0 was due there, as it is at all marks but 2d. Dividing by d keeps
/// ⌊n/2⌋ mod 2, unless n is odd and d ≡ 3 (mod 4), when no value due is ever met. Otherwise a value
/// due is met exactly when an even number of changes lie between n/d and n and n/d is no mark, and by
/// induction that is at the marks listed. ∎
///
/// # Examples
/// ```
/// use ungar_rulesets::{IMark, Solver};
///
/// let answer = Solver::new(IMark::new([1], [2, 3])?).grundy(&10u64.pow(18))?;
/// assert_eq!(answer.value(), 2);
/// assert_eq!(answer.method().to_string(), "theorem: convergence method");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct IMark {
    moves: Moves,
    normal: Convergence,
    misere: Convergence,
    /// The tables for normal and for misère play, if D is empty.
    subtraction: [Option<Subtraction>; 2],
}

impl IMark {
    /// Returns the game with S = `subtrahends` and D = `divisors`.
    ///
    /// # Errors
    /// [`InputError::TooSmall`] for a subtrahend of 0 or a divisor below 2, with which play
    /// need not end.
    pub fn new(
        subtrahends: impl IntoIterator<Item = u64>,
        divisors: impl IntoIterator<Item = u64>,
    ) -> Result<Self, InputError> {
        let moves = Moves {
            subtrahends: set_from(1, "each subtrahend", subtrahends)?,
            divisors: set_from(2, "each divisor", divisors)?,
        };
        Ok(Self {
            subtraction: [0, 1].map(|at_end| Subtraction::new(&moves, at_end)),
            moves,
            normal: Convergence::new(0),
            misere: Convergence::new(1),
        })
    }

    /// Returns the [proved](Period::is_proved) period of the Grundy values if D is empty, and
    /// otherwise `None`.
    ///
    /// # Errors
    /// [`Error::Limit`].
    ///
    /// # Examples
    /// ```
    /// use ungar_rulesets::{IMark, Limits};
    ///
    /// let period = IMark::new([2, 4, 7], [])?.period(&Limits::new())?.unwrap();
    /// assert_eq!(period.to_string(), "period 3 from term 8, proved");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn period(&self, limits: &Limits) -> Result<Option<Period>, Error> {
        (self.subtraction[0].as_ref().map(|game| game.period(limits))).transpose()
    }
}

fn set_from(
    least: u64,
    name: &'static str,
    numbers: impl IntoIterator<Item = u64>,
) -> Result<Vec<u64>, InputError> {
    let mut set: Vec<u64> = numbers.into_iter().collect();
    set.sort_unstable();
    set.dedup();
    InputError::at_least(least, name, set.first().copied().unwrap_or(least))?;
    Ok(set)
}

impl Ruleset for IMark {
    type Position = u64;

    fn for_each_option<B>(
        &self,
        &heap: &u64,
        mut visit: impl FnMut(&u64) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.moves.options(heap).try_for_each(|left| visit(&left))
    }

    fn known_grundy(&self, &heap: &u64, limits: &Limits) -> Known<Answer<u64>> {
        if let Some(value) = marks::value(&self.moves, heap) {
            return proved(MARKS, value);
        }
        if let Some(game) = &self.subtraction[0]
            && let Some(value) = game.value(heap, limits)?
        {
            return proved(PERIODICITY, value);
        }
        let value = self.normal.value(&self.moves, heap, limits)?;
        value.map_or(Ok(None), |value| proved(CONVERGENCE, value))
    }

    fn known_misere(&self, &heap: &u64, limits: &Limits) -> Known<Answer<Outcome>> {
        if let Some(game) = &self.subtraction[1]
            && let Some(value) = game.value(heap, limits)?
        {
            return p_if(PERIODICITY, value == 0);
        }
        let value = self.misere.value(&self.moves, heap, limits)?;
        value.map_or(Ok(None), |value| p_if(CONVERGENCE, value == 0))
    }
}
