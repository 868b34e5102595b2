//! Checking in with the caller's limits while terms pile up.

use num_bigint::BigUint;
use ungar_limits::{LimitError, Limits, Progress};

/// The memory taken by a number of `bits` bits.
pub(crate) fn bytes(bits: u64) -> u64 {
    size_of::<BigUint>() as u64 + bits.div_ceil(64) * 8
}

/// Reports that `done` of `total` steps are finished, and asks to go on holding `held` bytes.
pub(crate) fn step(
    limits: &Limits,
    done: usize,
    total: usize,
    held: u64,
) -> Result<(), LimitError> {
    let progress = Progress::new("terms computed", done as u64, Some(total as u64));
    limits.report(progress);
    limits.check(held)
}
