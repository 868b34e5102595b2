//! The game i-Mark.

mod convergence;
mod marks;
mod moves;

use std::ops::ControlFlow;

use ungar_game::{Answer, Error, Known, Limits, Outcome, Ruleset, Solver};

use crate::shortcut::{p_if, proved, unproved};
use crate::{GrundySequence, ParameterError, Period};
use convergence::Convergence;
use moves::Moves;

/// The least heap for which a formula is used. Below it, search is quick.
const FAR: u64 = 1 << 16;

const MARKS: &str = "marks of i-Mark";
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
/// # One divisor
/// Two families, which Friman and Nivasch solve in arXiv:2007.00721, have formulas that take
/// logarithmic time. They are used from the heap 2¹⁶ on. In both, the values repeat a short pattern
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
    unproved: bool,
}

impl IMark {
    /// Returns the game with S = `subtrahends` and D = `divisors`.
    ///
    /// # Errors
    /// [`ParameterError::TooSmall`] for a subtrahend of 0 or a divisor below 2, with which play
    /// need not end.
    pub fn new(
        subtrahends: impl IntoIterator<Item = u64>,
        divisors: impl IntoIterator<Item = u64>,
    ) -> Result<Self, ParameterError> {
        let moves = Moves {
            subtrahends: set_from(1, "each subtrahend", subtrahends)?,
            divisors: set_from(2, "each divisor", divisors)?,
        };
        Ok(Self {
            moves,
            normal: Convergence::new(0),
            misere: Convergence::new(1),
            unproved: false,
        })
    }

    /// Uses the [formulas for one divisor](Self#one-divisor) below the heap 2¹⁶ too, where the
    /// convergence method gives up, and marks those answers as unproved. The formulas are proved, so
    /// there is no need for this.
    #[must_use]
    pub fn with_unproved(mut self) -> Self {
        self.unproved = true;
        self
    }

    /// Returns the [proved](Period::is_proved) period of the Grundy values if D is empty, and
    /// otherwise `None`. Each value then depends only on the max S before it, so values are
    /// searched until a run that long repeats.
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
    #[inline]
    pub fn period(&self, limits: &Limits) -> Result<Option<Period>, Error> {
        if !self.moves.divisors.is_empty() {
            return Ok(None);
        }
        let mut solver = (Solver::new(self).without_shortcuts()).with_limits(limits.clone());
        // The period spans at most a quarter of the table and holds on half, so a window repeats.
        let mut terms = self.moves.window().saturating_mul(4).max(4);
        loop {
            limits.check(terms.saturating_mul(size_of::<u64>() as u64))?;
            if let Some(period) = GrundySequence::new(&mut solver, 0..terms)?.period() {
                return Ok(Some(Period::proved(period.start(), period.length(), 0)));
            }
            terms *= 2;
        }
    }
}

fn set_from(
    least: u64,
    name: &'static str,
    numbers: impl IntoIterator<Item = u64>,
) -> Result<Vec<u64>, ParameterError> {
    let mut set: Vec<u64> = numbers.into_iter().collect();
    set.sort_unstable();
    set.dedup();
    ParameterError::at_least(least, name, set.first().copied().unwrap_or(least))?;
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
        if heap >= FAR
            && let Some(value) = marks::value(&self.moves, heap)
        {
            return proved(MARKS, value);
        }
        if let Some(value) = self.normal.value(&self.moves, heap, limits)? {
            return proved(CONVERGENCE, value);
        }
        match self.unproved.then(|| marks::value(&self.moves, heap)) {
            Some(Some(value)) => unproved(MARKS, value),
            _ => Ok(None),
        }
    }

    fn known_misere(&self, &heap: &u64, limits: &Limits) -> Known<Answer<Outcome>> {
        let value = self.misere.value(&self.moves, heap, limits)?;
        value.map_or(Ok(None), |value| p_if(CONVERGENCE, value == 0))
    }
}
