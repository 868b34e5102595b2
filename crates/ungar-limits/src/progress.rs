//! What a job says about its advance.

/// A report from a running job. See [`Limits::with_progress`](crate::Limits::with_progress).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    stage: &'static str,
    done: u64,
    total: Option<u64>,
}

impl Progress {
    /// Returns a report that `done` units of `stage` are finished, out of `total` if that is known.
    pub fn new(stage: &'static str, done: u64, total: Option<u64>) -> Self {
        Self { stage, done, total }
    }

    /// Returns a few words for people on what is being counted, such as `"positions solved"`.
    pub fn stage(&self) -> &'static str {
        self.stage
    }

    /// Returns the units finished in this stage.
    pub fn done(&self) -> u64 {
        self.done
    }

    /// Returns the units in the whole stage, if the job knows.
    pub fn total(&self) -> Option<u64> {
        self.total
    }
}
