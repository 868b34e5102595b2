//! Counting the bytes that a job holds against its limits.

use ungar_limits::{LimitError, Limits};

/// How many bytes or steps pass between two looks at the limits.
const INTERVAL: u64 = 1 << 16;

#[derive(Clone, Debug, Default)]
pub(crate) struct Meter {
    limits: Limits,
    held: u64,
    work_before_check: u64,
}

impl Meter {
    pub(crate) fn new(limits: &Limits, held: u64) -> Self {
        let limits = limits.clone();
        Self {
            limits,
            held,
            work_before_check: 0,
        }
    }

    pub(crate) fn held(&self) -> u64 {
        self.held
    }

    /// Declares `bytes` that are about to be allocated.
    #[inline]
    pub(crate) fn hold(&mut self, bytes: u64) -> Result<(), LimitError> {
        self.held = self.held.saturating_add(bytes);
        if self.held > self.limits.memory() {
            self.work_before_check = 0;
        }
        self.work(bytes)
    }

    pub(crate) fn release(&mut self, bytes: u64) {
        self.held = self.held.saturating_sub(bytes);
    }

    /// Declares `steps` of work, so that deadlines and cancellation are noticed.
    #[inline]
    pub(crate) fn work(&mut self, steps: u64) -> Result<(), LimitError> {
        self.work_before_check = self.work_before_check.saturating_sub(steps);
        if self.work_before_check == 0 {
            self.limits.check(self.held)?;
            self.work_before_check = INTERVAL;
        }
        Ok(())
    }
}
