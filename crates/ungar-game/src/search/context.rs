//! What the searches behind one question share.

use std::cell::{Cell, RefCell};
use std::hash::Hash;

use ungar_limits::{Meter, heap_bytes};

use super::rules::{Rules, STRIDE};
use crate::extend::DiagramJob;
use crate::{Answer, Error, Known, LimitError, Limits, Method, Progress, Split};

/// What can be said of a position without looking at its options.
pub(crate) enum Shortcut<P, T> {
    Nothing,
    Value(T),
    /// Its value follows from those of these parts.
    Parts(Vec<P>),
}

/// What a solver carries from one question to the next, beside its tables.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ledger {
    /// The bytes that all of its searches hold.
    pub meter: Meter,
    /// An unproved formula that some remembered value may rest on.
    pub unproved: Option<Method>,
    /// How many options an interrupted hunt for a move had tried.
    tried: usize,
    /// Whether a race has been run, after which what the solver remembers depends on who won it.
    has_raced: bool,
}

/// The rules, the limits, and the running account of memory and work.
pub(crate) struct Context<'a, P> {
    pub rules: &'a dyn Rules<P>,
    pub limits: &'a Limits,
    use_shortcuts: bool,
    /// Whether this search is running against a diagram.
    pub is_racing: bool,
    pub meter: RefCell<&'a mut Meter>,
    unproved: RefCell<&'a mut Option<Method>>,
    pub tried: &'a Cell<usize>,
    pub has_raced: &'a Cell<bool>,
    /// The steps of work since the question was asked.
    steps: Cell<u64>,
}

impl<'a, P> Context<'a, P> {
    #[inline]
    pub fn new(
        rules: &'a dyn Rules<P>,
        limits: &'a Limits,
        use_shortcuts: bool,
        ledger: &'a mut Ledger,
    ) -> Self {
        Self {
            rules,
            limits,
            use_shortcuts,
            is_racing: false,
            meter: RefCell::new(&mut ledger.meter),
            unproved: RefCell::new(&mut ledger.unproved),
            tried: Cell::from_mut(&mut ledger.tried),
            has_raced: Cell::from_mut(&mut ledger.has_raced),
            steps: Cell::new(0),
        }
    }

    /// Returns the second method for `position`, unless shortcuts are off or one is running.
    pub fn job(&self, position: &P) -> Option<DiagramJob<P>> {
        (self.use_shortcuts && !self.is_racing).then(|| self.rules.diagram_job(position))?
    }

    /// Does `work` as one side of a race, under that side's `limits`.
    pub fn racing<T>(&self, limits: &Limits, work: impl FnOnce(&Context<P>) -> T) -> T {
        let (mut meter, mut unproved) = (self.meter.borrow_mut(), self.unproved.borrow_mut());
        let mut own = Meter::holding(limits, meter.held());
        let result = work(&Context {
            rules: self.rules,
            limits,
            use_shortcuts: true,
            is_racing: true,
            meter: RefCell::new(&mut own),
            unproved: RefCell::new(&mut unproved),
            tried: self.tried,
            has_raced: self.has_raced,
            steps: Cell::new(0),
        });
        **meter = Meter::holding(self.limits, own.held());
        result
    }

    /// Asks the rules a question, unless shortcuts are off.
    #[inline]
    pub fn ask<T>(&self, question: impl FnOnce(&dyn Rules<P>, &Limits) -> Known<T>) -> Known<T> {
        if self.use_shortcuts {
            question(self.rules, self.limits).map_err(|error| error.with_winner(false))
        } else {
            Ok(None)
        }
    }

    /// Returns the parts of `position`, unless shortcuts are off.
    #[inline]
    pub fn split(&self, position: &P) -> Option<Split<P>> {
        self.use_shortcuts.then(|| self.rules.split(position))?
    }

    /// Asks for the value of `position` by `known`; failing that, has `use_split` treat its parts.
    #[inline]
    pub fn shortcut<T: Copy>(
        &self,
        position: &P,
        known: impl FnOnce(&dyn Rules<P>, &Limits) -> Known<Answer<T>>,
        use_split: impl FnOnce(Split<P>) -> Result<Shortcut<P, T>, Error>,
    ) -> Result<Shortcut<P, T>, Error> {
        if let Some(answer) = self.ask(known)? {
            self.lean_on(answer.method());
            return Ok(Shortcut::Value(answer.value()));
        }
        self.split(position)
            .map_or(Ok(Shortcut::Nothing), use_split)
    }

    /// Notes that an answer found by `method` has been used.
    #[inline]
    pub fn lean_on(&self, method: &Method) {
        if !method.is_proved() {
            self.unproved
                .borrow_mut()
                .get_or_insert_with(|| method.clone());
        }
    }

    /// Returns `method`, or an unproved one if any has been used.
    #[inline]
    pub fn or_unproved(&self, method: Method) -> Method {
        self.unproved.borrow().clone().unwrap_or(method)
    }

    /// Returns the name for an outcome or a move that `method` found. Once there has been a race, the
    /// name must not tell who won it.
    #[inline]
    pub fn after_races(&self, method: &Method) -> Method {
        match self.has_raced.get() {
            true => method.clone().needing(&Method::Race),
            false => method.clone(),
        }
    }

    /// Confirms that `bytes` more would fit.
    #[inline]
    pub fn make_room(&self, bytes: u64) -> Result<(), LimitError> {
        self.meter.borrow().make_room(bytes)
    }

    /// Accounts for `bytes` more, if they fit.
    #[inline]
    pub fn take(&self, bytes: u64) -> Result<(), LimitError> {
        self.make_room(bytes)?;
        self.charge(bytes);
        Ok(())
    }

    /// Accounts for `bytes` that have been allocated.
    #[inline]
    pub fn charge(&self, bytes: u64) {
        self.meter.borrow_mut().charge(bytes);
    }

    #[inline]
    pub fn release(&self, bytes: u64) {
        self.meter.borrow_mut().release(bytes);
    }

    /// Returns whether more than the step now being taken has been done.
    #[inline]
    pub fn has_advanced(&self) -> bool {
        self.steps.get() > 1
    }

    /// Counts a step of work, by a search that has `met` positions.
    #[inline]
    pub fn step(&self, met: usize) -> Result<(), LimitError> {
        self.steps.set(self.steps.get() + 1);
        if self.steps.get().is_multiple_of(STRIDE) {
            self.check_in(met)
        } else {
            Ok(())
        }
    }

    /// Reports progress, and looks at the clock.
    #[cold]
    pub fn check_in(&self, met: usize) -> Result<(), LimitError> {
        let progress = Progress::new("positions searched", met as u64, None);
        self.meter.borrow().check_in(progress)
    }
}

/// Returns the bytes that a copy of `position` takes.
#[inline]
pub(super) fn footprint<P: Hash>(position: &P) -> u64 {
    size_of::<P>() as u64 + heap_bytes(position)
}
