//! What the steps of a job tell its caller.

use ungar_limits::{Limits, Meter, Progress};
use ungar_symbolic::Error;

/// Returns the limits for one component, whose progress is shown as that of the whole poset.
pub(super) fn reporting_from(done: usize, total: usize, meter: &Meter) -> Limits {
    let outer = meter.remaining();
    meter.remaining().with_progress(move |progress| {
        let done = done as u64 + progress.done();
        outer.report(Progress::new(progress.stage(), done, Some(total as u64)));
    })
}

/// Returns the limits for a step whose own reports of progress would only confuse.
pub(super) fn silent(limits: &Limits) -> Limits {
    limits.clone().with_progress(|_| {})
}

/// The report that `count` elements of a component are solved.
pub(super) fn solved(count: usize) -> Progress {
    Progress::new("poset elements solved", count as u64, None)
}

/// Returns the error that names the memory limit.
pub(super) fn exhausted(limits: &Limits) -> Error {
    limits.out_of_memory().into()
}
