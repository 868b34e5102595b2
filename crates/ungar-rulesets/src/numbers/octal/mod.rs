//! Octal games.

mod code;
mod table;

use std::fmt;
use std::ops::ControlFlow;
use std::str::FromStr;
use std::sync::MutexGuard;

use ungar_game::{Answer, Error, Known, LimitError, Limits, Method, Ruleset};

use crate::cache::Cache;
use crate::shortcut::label_by;
use crate::{Heaps, InputError, Period};
use code::Code;
use table::Table;

/// An octal game: a move takes tokens from one heap, and may split what is left in two.
///
/// It is read from its code d₀.d₁d₂…, where d₀ is 0 or 4. The digit dₖ says how k tokens may be
/// taken: it is the sum of 1 if the move may leave nothing of the heap, 2 if it may leave one heap,
/// and 4 if it may leave two. Kayles is `0.77` and Dawson's Kayles is `0.07`. Options have no empty
/// heaps.
///
/// Grundy values add by XOR. Those of single heaps are tabulated from 0 up, in at most quadratic time,
/// and the game keeps the table. It stops growing when a [period](Self::period) is proved, and from
/// then on heaps may be of any size. For a heap whose table would pass the memory limit, a period is
/// sought in up to 2²⁰ values, or fewer if they are slow to find, before the limit is reported.
///
/// Misère play and the remoteness are searched over whole positions. For misère play of large sums,
/// give [`heap_options`](Self::heap_options) to `Quotient::of_heaps` in `ungar-misere`.
///
/// # Examples
/// ```
/// use ungar_rulesets::{Octal, Solver};
///
/// let mut kayles = Solver::new("0.77".parse::<Octal>()?);
/// assert_eq!(kayles.grundy(&[70].into())?.value(), 6);
///
/// let far = kayles.grundy(&[10u64.pow(15)].into())?;
/// assert_eq!(far.value(), 1);
/// assert_eq!(far.method().to_string(), "theorem: Guy–Smith periodicity");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Octal {
    code: Code,
    table: Cache<Table>,
}

impl Octal {
    /// Returns the options of a single heap, each as the nonempty heaps that are left.
    pub fn heap_options(&self, heap: u64) -> impl Iterator<Item = Vec<u64>> {
        let options = self.code.options(heap, u64::MAX);
        options.map(|parts| parts.into_iter().filter(|&part| part > 0).collect())
    }

    /// Returns the least period of the values of single heaps, if those up to `largest` prove one.
    /// Takes at most quadratic time, and the game keeps what is found.
    ///
    /// The criterion is Guy and Smith's: if a move takes at most t tokens and g(n + p) = g(n) for
    /// n₀ ≤ n < 2n₀ + p + t, where n₀ ≥ 1, then that holds for all n ≥ n₀. *Proof.* For a later n, the
    /// larger heap of an option of n + p has at least n₀ + p tokens. Taking p of them away matches
    /// the options of n + p with those of n, and by induction keeps their values. ∎
    ///
    /// The criterion is tried when the number of values is a power of 2, on a period that fills
    /// their second half at least twice.
    ///
    /// # Errors
    /// The limit that was reached.
    ///
    /// # Examples
    /// ```
    /// use ungar_rulesets::{Limits, Octal};
    ///
    /// let period = "0.07".parse::<Octal>()?.period(1000, &Limits::new())?.unwrap();
    /// assert_eq!(period.to_string(), "period 34 from term 53, proved");
    /// assert_eq!("0.007".parse::<Octal>()?.period(1000, &Limits::new())?, None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn period(&self, largest: u64, limits: &Limits) -> Result<Option<Period>, LimitError> {
        let table = self.table_up_to(largest, limits)?;
        Ok(table.period.clone().filter(|_| table.len() - 1 <= largest))
    }

    fn table_up_to(&self, heap: u64, limits: &Limits) -> Result<MutexGuard<'_, Table>, LimitError> {
        let mut table = self.table.lock();
        table.reach(&self.code, heap, limits)?;
        Ok(table)
    }

    /// Returns the Grundy value of `heaps`, and a table that covers them.
    fn value(&self, heaps: &Heaps, limits: &Limits) -> Result<(u64, MutexGuard<'_, Table>), Error> {
        let table = self.table_up_to(heaps.largest(), limits)?;
        let sum = heaps
            .sizes()
            .iter()
            .fold(0, |sum, &heap| sum ^ table.get(heap));
        Ok((sum, table))
    }
}

/// Returns `heaps` with `parts` in place of the one at `index`, and without empty heaps.
fn replaced(heaps: &Heaps, index: usize, parts: [u64; 2]) -> Heaps {
    let (before, after) = (&heaps.sizes()[..index], &heaps.sizes()[index + 1..]);
    let sizes = before.iter().chain(after).chain(&parts);
    sizes.copied().filter(|&size| size > 0).collect()
}

impl Ruleset for Octal {
    type Position = Heaps;

    fn for_each_option<B>(
        &self,
        heaps: &Heaps,
        mut visit: impl FnMut(&Heaps) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let sizes = heaps.sizes();
        let mut distinct = (0..sizes.len()).filter(|&i| i == 0 || sizes[i - 1] != sizes[i]);
        distinct.try_for_each(|index| {
            let mut options = self.code.options(sizes[index], u64::MAX);
            options.try_for_each(|parts| visit(&replaced(heaps, index, parts)))
        })
    }

    label_by!(display);

    fn known_grundy(&self, heaps: &Heaps, limits: &Limits) -> Known<Answer<u64>> {
        let (value, table) = self.value(heaps, limits)?;
        let method = match heaps.largest() < table.len() {
            true => Method::Search,
            false => Method::theorem("Guy–Smith periodicity"),
        };
        Ok(Some(Answer::new(value, method)))
    }

    /// Splits whose smaller heap lies beyond a periodic table repeat the values of earlier ones.
    fn known_move_to_grundy(&self, heaps: &Heaps, grundy: u64, limits: &Limits) -> Known<Heaps> {
        let (value, table) = self.value(heaps, limits)?;
        Ok(heaps.sizes().iter().enumerate().find_map(|(index, &heap)| {
            let old = table.get(heap);
            let wanted = Some(old ^ value ^ grundy).filter(|&wanted| wanted < old)?;
            let mut options = self.code.options(heap, table.len());
            let parts = options.find(|&[a, b]| table.get(a) ^ table.get(b) == wanted)?;
            Some(replaced(heaps, index, parts))
        }))
    }
}

/// The 0 before the point may be left out.
impl FromStr for Octal {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let (code, table) = (text.parse()?, Cache::default());
        Ok(Self { code, table })
    }
}

/// Prints the code.
impl fmt::Display for Octal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.code.fmt(f)
    }
}
