//! Sharing one set of limits among the components of a poset and the steps of each.

use ungar_limits::{LimitError, Limits, Progress};
use ungar_symbolic::Error;

const STAGE: &str = "poset elements solved";

#[derive(Clone, Copy)]
pub(super) struct Budget<'a> {
    limits: &'a Limits,
    /// The bytes that earlier steps still hold.
    held: u64,
    /// The elements in the components already solved, and in the whole poset.
    done: u64,
    total: u64,
}

impl<'a> Budget<'a> {
    /// Starts the account of a poset of `len` elements.
    pub(super) fn new(limits: &'a Limits, len: usize) -> Self {
        // The orders being compared take a few words for each element.
        Self {
            limits,
            held: 64 * len as u64,
            done: 0,
            total: len as u64,
        }
    }

    pub(super) fn hold(&mut self, bytes: u64) {
        self.held = self.held.saturating_add(bytes);
    }

    pub(super) fn finish_elements(&mut self, count: usize) {
        self.done += count as u64;
    }

    /// Returns the bytes that are left for the current step.
    pub(super) fn free(&self) -> u64 {
        self.limits.memory().saturating_sub(self.held)
    }

    /// Returns whether the current step may go on with `bytes` of its own.
    pub(super) fn check(&self, bytes: u64) -> Result<(), LimitError> {
        self.limits.check(self.held.saturating_add(bytes))
    }

    /// Returns the error that names the memory limit.
    pub(super) fn exhausted(&self) -> Error {
        self.limits
            .check(u64::MAX)
            .map_or_else(Error::Limit, |()| Error::TooLarge)
    }

    /// Reports that `count` elements of the current component are solved.
    pub(super) fn report_solved(&self, count: usize) {
        self.report(STAGE, count);
    }

    pub(super) fn report(&self, stage: &'static str, count: usize) {
        self.limits.report(Progress::new(
            stage,
            self.done + count as u64,
            Some(self.total),
        ));
    }

    /// Runs a job that keeps its own account, silently and within the memory that is left.
    pub(super) fn delegate<T>(
        &self,
        job: impl FnOnce(&Limits) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let rest = self
            .limits
            .clone()
            .with_memory(self.free())
            .with_progress(|_| {});
        job(&rest).map_err(|error| match error {
            Error::Limit(LimitError::Memory { .. }) => self.exhausted(),
            error => error,
        })
    }
}
