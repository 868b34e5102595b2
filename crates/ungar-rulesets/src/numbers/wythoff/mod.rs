//! Wythoff's game, with two parameters.

mod pairs;

use std::ops::ControlFlow::{self, Continue};

use ungar_game::{Answer, Error, Known, Limits, Outcome, Ruleset, Solution};

use crate::cache::Cache;
use crate::mex_array::{MexArray, Rows};
use crate::shortcut::{label_by, narrow, p_if, proved, solved};
use crate::{InputError, Period};
use pairs::{Pair, Pairs};

const PAIRS: &str = "Wythoff pairs";

/// Generalized Wythoff: take i ≥ 0 from one heap and j ≥ 0 from the other, not both 0, where
/// |i − j| < a or min(i, j) < b. The [default](Self::default), a = b = 1, is Wythoff's game.
///
/// The P-positions are (xₘ, yₘ) and their mirror images, where x₀ = 0, yₘ = xₘ + am, and xₘ is b more
/// than the first earlier x or y that has no other within b above it (Wythoff 1907; Fraenkel 1982
/// for b = 1; Gurvich 2012). Their remoteness is 2m (Boros, Gurvich, Makino and Vyalyi,
/// arXiv:2311.02685). So the outcome, the quickest win and the remoteness have formulas.
///
/// In Wythoff's game itself, Grundy values come from a sweep along the rows, which stops at their
/// [period](Self::row_period), so the larger heap may be of any size. The game keeps up to 64 MiB of
/// the values that it has passed. For other a and b, nonzero Grundy values are searched; so is misère play.
///
/// The pairs are not listed one by one. Between yₘ and yₘ₊₁ lie ⌊(yₘ₊₁ − yₘ − 1)/b⌋ of the x's, b
/// apart, so each gap between two x's determines a run of later gaps. Iterating that substitution
/// reaches heaps of size n in about (1 + b/a)·log n rounds, and that is the size of the table used.
///
/// # Examples
/// ```
/// use ungar_rulesets::{Outcome, Solver, Wythoff};
///
/// let mut solver = Solver::new(Wythoff::default());
/// assert_eq!(solver.solve(&[20, 8])?.winning_move(), Some(&[13, 8]));
///
/// let far = [1_618_033_988_749_894_848, 2_618_033_988_749_894_848];
/// assert_eq!(solver.outcome(&far)?.value(), Outcome::P);
/// # Ok::<(), ungar_rulesets::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Wythoff {
    a: u64,
    b: u64,
    rows: Cache<Rows>,
}

impl Default for Wythoff {
    fn default() -> Self {
        Self {
            a: 1,
            b: 1,
            rows: Cache::default(),
        }
    }
}

impl Wythoff {
    /// Returns the game with these parameters.
    ///
    /// # Errors
    /// [`InputError::TooSmall`] if either is 0.
    pub fn new(a: u64, b: u64) -> Result<Self, InputError> {
        InputError::at_least(1, "a", a)?;
        InputError::at_least(1, "b", b)?;
        Ok(Self {
            a,
            b,
            ..Self::default()
        })
    }

    /// Returns the least p with g(`row`, n + p) = g(`row`, n) + p for all large n, and the least n
    /// from which that holds; or `None` unless a = b = 1.
    ///
    /// The period is proved. Values in the first rows stay within 2·`row` of n, so the values that the
    /// earlier columns forbid, measured from n, are a finite state that determines the next (Landman).
    /// Columns are filled until a state recurs, at about `row`²/20 steps each.
    ///
    /// # Errors
    /// [`Error::Limit`].
    ///
    /// # Examples
    /// ```
    /// use ungar_rulesets::{Limits, Solver, Wythoff};
    ///
    /// let period = Wythoff::default().row_period(16, &Limits::new())?.unwrap();
    /// assert_eq!(period.to_string(), "period 192 adding 192 from term 771, proved");
    /// let far = Solver::new(Wythoff::default()).grundy(&[1, 10u64.pow(12)])?;
    /// assert_eq!(far.value(), 10u64.pow(12) + 1);
    /// # Ok::<(), ungar_rulesets::Error>(())
    /// ```
    #[doc(alias = "additive periodicity")]
    pub fn row_period(&self, row: u64, limits: &Limits) -> Result<Option<Period>, Error> {
        let period = self
            .is_classical()
            .then(|| MexArray::Wythoff.period(row, limits));
        Ok(period.transpose()?)
    }

    fn is_classical(&self) -> bool {
        (self.a, self.b) == (1, 1)
    }

    /// Returns whether `to` is `from` or one of its options.
    fn reaches(&self, from: [u64; 2], to: [u64; 2]) -> bool {
        let taken = from[0].checked_sub(to[0]).zip(from[1].checked_sub(to[1]));
        taken.is_some_and(|(i, j)| i.abs_diff(j) < self.a || i.min(j) < self.b)
    }

    /// Returns the P-position of least index m that is `heaps` or one of its options, with m.
    ///
    /// Neighbouring x's, and neighbouring y's, are at least b apart, and the differences am are a
    /// apart. That leaves six pairs to try.
    fn nearest_p_position(
        &self,
        heaps: [u64; 2],
        limits: &Limits,
    ) -> Result<(u64, [u64; 2]), Error> {
        let pairs = Pairs::up_to(heaps[0].max(heaps[1]), self.a, self.b, limits)?;
        let difference = heaps[0].abs_diff(heaps[1]);
        let by_index = [difference / self.a, difference.div_ceil(self.a)].map(|m| pairs.at(m));
        let by_x = heaps.map(|heap| pairs.last_with_x_at_most(heap));
        let by_y = heaps.map(|heap| pairs.last_with_y_at_most(heap));
        let placed = |Pair { m, x }| {
            let y = x.saturating_add(m * u128::from(self.a));
            let (m, x, y) = (narrow(m).ok()?, narrow(x).ok()?, narrow(y).ok()?);
            Some([(m, [x, y]), (m, [y, x])])
        };
        let nearest = (by_index.into_iter().chain(by_x).chain(by_y))
            .filter_map(placed)
            .flatten()
            .filter(|&(_, target)| self.reaches(heaps, target))
            .min();
        Ok(nearest.expect("a position is a P-position or has one as an option"))
    }
}

impl Ruleset for Wythoff {
    type Position = [u64; 2];

    fn for_each_option<B>(
        &self,
        &[x, y]: &[u64; 2],
        mut visit: impl FnMut(&[u64; 2]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        for i in 0..=x {
            let straight = if i < self.b { y } else { y.min(self.b - 1) };
            let first = i.saturating_sub(self.a - 1).max(straight.saturating_add(1));
            let mut diagonal = first..=y.min(i.saturating_add(self.a - 1));
            (u64::from(i == 0)..=straight).try_for_each(|j| visit(&[x - i, y - j]))?;
            diagonal.try_for_each(|j| visit(&[x - i, y - j]))?;
        }
        Continue(())
    }

    label_by!(commas);

    fn known_solution(&self, &heaps: &[u64; 2], limits: &Limits) -> Known<Solution<[u64; 2]>> {
        let (_, target) = self.nearest_p_position(heaps, limits)?;
        solved(PAIRS, (target != heaps).then_some(target))
    }

    fn known_outcome(&self, &heaps: &[u64; 2], limits: &Limits) -> Known<Answer<Outcome>> {
        p_if(PAIRS, self.nearest_p_position(heaps, limits)?.1 == heaps)
    }

    fn known_grundy(&self, &heaps: &[u64; 2], limits: &Limits) -> Known<Answer<u64>> {
        // Search asks about every position, so first rule out all but a few cheaply.
        let (x, y) = (heaps[0].min(heaps[1]), heaps[0].max(heaps[1]));
        let (m, b) = (u128::from((y - x) / self.a), u128::from(self.b));
        let is_plausible = (m * b..=(m * b).saturating_mul(2)).contains(&x.into());
        if is_plausible && self.nearest_p_position(heaps, limits)?.1 == heaps {
            return proved(PAIRS, 0);
        }
        if self.is_classical() {
            return proved(
                "additive periodicity",
                self.rows.lock().entry(x, y, limits)?,
            );
        }
        Ok(None)
    }

    /// In row x, the value g stands between columns g − x and g + 2x.
    fn known_move_to_grundy(
        &self,
        &heaps: &[u64; 2],
        grundy: u64,
        limits: &Limits,
    ) -> Known<[u64; 2]> {
        if grundy == 0 {
            return Ok(Some(self.nearest_p_position(heaps, limits)?.1));
        } else if !self.is_classical() {
            return Ok(None);
        }
        let (x, y) = (heaps[0].min(heaps[1]), heaps[0].max(heaps[1]));
        let columns =
            grundy.saturating_sub(x)..=grundy.saturating_add(x).saturating_add(x).min(y - 1);
        let in_earlier_rows = (1..=x).flat_map(|taken| [[x - taken, y], [x - taken, y - taken]]);
        for [row, column] in columns.map(|column| [x, column]).chain(in_earlier_rows) {
            match self.rows.lock().entry(row, column, limits) {
                Ok(value) if value == grundy && heaps[0] == x => return Ok(Some([row, column])),
                Ok(value) if value == grundy => return Ok(Some([column, row])),
                Ok(_) | Err(Error::Overflow) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(None)
    }

    fn known_remoteness(&self, &heaps: &[u64; 2], limits: &Limits) -> Known<Answer<u64>> {
        let (m, target) = self.nearest_p_position(heaps, limits)?;
        let moves = 2 * u128::from(m) + u128::from(target != heaps);
        proved(PAIRS, narrow(moves)?)
    }
}
