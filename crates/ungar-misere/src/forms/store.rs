//! The store that owns forms, and the handles that it gives out.

use std::fmt;
use std::hash::{BuildHasher, RandomState};

use ungar_limits::{LimitError, Limits, Meter, Progress};

use super::arena::Arena;
use super::caches::Caches;
use super::outcome::Sides;
use crate::form::Id;
use crate::sizes::CHECK_INTERVAL;
use crate::{Error, Form};

/// The owner of game forms, and of everything worked out about them.
///
/// A store keeps each form once, so shared subtrees cost nothing, and it remembers sums,
/// comparisons and canonical forms. Forms live until it is dropped. Stores share nothing: use one
/// for each thread. No operation recurses, so depth is limited by memory alone.
///
/// | To | Use |
/// |---|---|
/// | make a form | [`parse`](Self::parse), [`form`](Self::form), [`integer`](Self::integer), [`fraction`](Self::fraction), [`nimber`](Self::nimber), [`unfold`](Self::unfold) |
/// | combine forms | [`sum`](Self::sum), [`ordinal_sum`](Self::ordinal_sum), [`conjugate`](Self::conjugate), [`adjoint`](Self::adjoint) |
/// | look at one | [`display`](Self::display), [`options`](Self::options), [`followers`](Self::followers), [`rank`](Self::rank), [`is_in`](Self::is_in) |
/// | see who wins | [`outcome`](Self::outcome), [`outcome_of_sum`](Self::outcome_of_sum), [`strong_outcome`](Self::strong_outcome) |
/// | compare | [`compare`](Self::compare), [`at_least`](Self::at_least), [`counterexample`](Self::counterexample), [`distinguishing_game`](Self::distinguishing_game) |
/// | compare in other universes | [`generated_universe`](Self::generated_universe), [`summand_for_outcome`](Self::summand_for_outcome) |
/// | study impartial games | [`impartial_canonical`](Self::impartial_canonical), [`genus`](Self::genus) |
/// | simplify and list | [`canonical`](Self::canonical), [`classes`](Self::classes), [`poset`](Self::poset) |
/// | invert | [`is_invertible`](Self::is_invertible), [`invertibility_obstacle`](Self::invertibility_obstacle), [`known_inverses`](Self::known_inverses) |
/// | work modulo a finite set | [`closure`](Self::closure), [`test_equivalent`](Self::test_equivalent), [`quotient`](Self::quotient) |
///
/// # Common errors
/// Every method that is given a [`Form`] returns [`Error::ForeignForm`] if another store made it.
/// Every method that takes `&mut self` may return [`Error::Limit`]; the store stays valid, and
/// keeps the work done so far. In stated costs, the *size* of a form is the number of its distinct
/// followers plus the number of their options.
///
/// ```
/// use ungar_misere::{Error, Store};
/// let (mut here, mut there) = (Store::new(), Store::new());
/// let star = here.parse("*")?;
/// assert_eq!(there.rank(star), Err(Error::ForeignForm));
/// assert_eq!(there.import(&here, star)?, there.parse("{0|0}")?);
/// # Ok::<(), Error>(())
/// ```
pub struct Store {
    /// Random, so that stores tell their forms apart without a shared counter.
    pub(crate) tag: u64,
    pub(crate) arena: Arena,
    pub(crate) caches: Caches,
    /// For each universe generated so far, the nonzero Left and Right ends whose sums are its ends.
    pub(crate) generated: Vec<Sides<Vec<Id>>>,
    meter: Meter,
    steps: u64,
}

impl Store {
    /// Returns an empty store with the default [`Limits`].
    pub fn new() -> Self {
        Self {
            tag: RandomState::new().hash_one(0),
            arena: Arena::new(),
            caches: Caches::default(),
            generated: Vec::new(),
            meter: Meter::default(),
            steps: 0,
        }
    }

    /// Sets the limits on the store's memory and on all its later work. Its forms stay valid.
    ///
    /// ```
    /// use ungar_misere::{Error, LimitError, Limits, Store};
    /// let mut store = Store::new().with_limits(Limits::new().with_memory(1 << 20));
    /// assert!(matches!(store.parse("999+-999"), Err(Error::Limit(LimitError::Memory { .. }))));
    /// ```
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.meter = Meter::new(&limits);
        self
    }

    /// Frees the memory of remembered answers. Forms stay valid.
    pub fn clear_caches(&mut self) {
        self.caches = Caches::default();
    }

    pub(crate) fn id(&self, form: Form) -> Result<Id, Error> {
        let is_ours = form.store == self.tag;
        is_ours.then_some(form.id).ok_or(Error::ForeignForm)
    }

    pub(crate) fn ids(&self, forms: &[Form]) -> Result<Vec<Id>, Error> {
        forms.iter().map(|&form| self.id(form)).collect()
    }

    pub(crate) fn handle(&self, id: Id) -> Form {
        let store = self.tag;
        Form { store, id }
    }

    pub(crate) fn handles(&self, ids: impl IntoIterator<Item = Id>) -> Vec<Form> {
        ids.into_iter().map(|id| self.handle(id)).collect()
    }

    /// Returns the form with these options, within the limits.
    pub(crate) fn intern(&mut self, options: Sides<Vec<Id>>) -> Result<Id, Error> {
        self.spend(1 + options.0.iter().map(Vec::len).sum::<usize>(), || 0)?;
        self.arena.intern(options)
    }

    /// Records `steps` of work by a job that holds `own_bytes` outside the store, and checks the
    /// limits if that is due.
    #[inline]
    pub(crate) fn spend(
        &mut self,
        steps: usize,
        own_bytes: impl FnOnce() -> u64,
    ) -> Result<(), LimitError> {
        self.steps += steps as u64;
        // The meter falls due after 2¹⁶ of its own steps.
        if (self.meter).is_due(steps as u64 * ((1 << 16) / CHECK_INTERVAL as u64)) {
            self.afford(own_bytes())?;
            self.meter
                .check_in(Progress::new("steps", self.steps, None))?;
        }
        Ok(())
    }

    /// Returns the limits for a job that leaves the store as it is.
    pub(crate) fn remaining_limits(&self) -> Limits {
        self.meter
            .remaining()
            .reserving(self.arena.bytes() + self.caches.bytes())
    }

    /// Checks the limits now, for a job that holds `own_bytes` outside the store.
    pub(crate) fn afford(&self, own_bytes: u64) -> Result<(), LimitError> {
        let held = self.arena.bytes() + self.caches.bytes();
        self.meter.check(held.saturating_add(own_bytes))
    }
}

impl Default for Store {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Store {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Store")
            .field("forms", &self.arena.len())
            .field("limits", &self.meter.remaining())
            .finish_non_exhaustive()
    }
}
