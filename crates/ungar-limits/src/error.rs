//! The error of a job that reaches a limit.

use std::fmt;
use std::time::Duration;

/// Which of its [`Limits`](crate::Limits) stopped a job.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LimitError {
    /// The job needs, or is certain to need, more memory than it may use.
    #[error(
        "the job needs more than the memory limit of {}{}",
        Bytes(*.limit),
        if *.is_hopeless { ", and no amount of memory would do" } else { "" }
    )]
    #[non_exhaustive]
    Memory {
        /// The limit, in bytes.
        limit: u64,
        /// Whether it needs more than any computer can address.
        is_hopeless: bool,
        /// What the job had [found](Self::with_finding) by then.
        finding: Option<Finding>,
    },
    /// The deadline has passed.
    #[error("the job ran past its time limit of {timeout:?}")]
    #[non_exhaustive]
    Timeout {
        /// The time that was allowed.
        timeout: Duration,
        /// What the job had [found](Self::with_finding) by then.
        finding: Option<Finding>,
    },
    /// The job's [`CancelToken`](crate::CancelToken) was cancelled.
    #[error("the job was cancelled")]
    Cancelled,
    /// The job is beyond a fixed limit of its method, which the text states.
    #[error("no amount of memory would do: {0}")]
    Capacity(&'static str),
}

/// What a job that looks for a winning move had proved when it was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finding {
    /// The first player wins the position that the caller asked about.
    FirstPlayerWins,
    /// The same, as a shortcut tells it to its solver. The two differ because a shortcut may also pass
    /// on the error of an inner solver, which is about another position.
    ReportedWin,
}

impl LimitError {
    /// Replaces the record of what a job had established before it ran out of memory or time.
    /// The other errors record nothing.
    #[must_use]
    pub fn with_finding(mut self, found: Option<Finding>) -> Self {
        if let Self::Memory { finding, .. } | Self::Timeout { finding, .. } = &mut self {
            *finding = found;
        }
        self
    }

    /// Returns what [`with_finding`](Self::with_finding) has recorded.
    pub fn finding(&self) -> Option<Finding> {
        match self {
            Self::Memory { finding, .. } | Self::Timeout { finding, .. } => *finding,
            Self::Cancelled | Self::Capacity(_) => None,
        }
    }
}

/// Prints a size in the largest binary unit that fits.
struct Bytes(u64);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let units = [(40, "TiB"), (30, "GiB"), (20, "MiB"), (10, "KiB")];
        match units.into_iter().find(|&(shift, _)| self.0 >> shift > 0) {
            Some((shift, unit)) => {
                let tenths = (self.0 as f64 * 10.0 / (1u64 << shift) as f64).round();
                write!(f, "{} {unit}", tenths / 10.0)
            }
            None => write!(f, "{} bytes", self.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Bytes;

    #[test]
    fn sizes_are_printed_in_binary_units() {
        let printed = [0, 1023, 1536, 8 << 30].map(|bytes| Bytes(bytes).to_string());
        assert_eq!(printed, ["0 bytes", "1023 bytes", "1.5 KiB", "8 GiB"]);
    }
}
