//! Checks on the size of a lattice and on its elements.

use std::ops::RangeInclusive;

use crate::Error;

/// The greatest size of a lattice whose elements take memory in proportion to it.
pub(crate) const MAX_SIZE: u64 = 10_000_000;

/// The most rows, or entries, that a size parameter alone may give to an element: 2²⁴.
pub(crate) const MAX_ROWS: u64 = 1 << 24;

/// Confirms that `value` is among those `allowed`.
pub(crate) fn in_range(
    what: &'static str,
    value: impl Into<u64>,
    allowed: RangeInclusive<u64>,
) -> Result<(), Error> {
    let value = value.into();
    if allowed.contains(&value) {
        return Ok(());
    }
    Err(Error::OutOfRange {
        what,
        value,
        allowed,
    })
}

/// Returns `size` in 32 bits, after confirming that it is at most `most`, which must fit there.
pub(crate) fn narrowed(what: &'static str, size: usize, most: u64) -> Result<u32, Error> {
    in_range(what, size as u64, 0..=most).map(|()| size as u32)
}

/// Confirms that an element has the size that its lattice expects.
pub(crate) fn same_size(what: &'static str, found: u64, expected: u64) -> Result<(), Error> {
    if found == expected {
        return Ok(());
    }
    Err(Error::WrongSize {
        what,
        found,
        expected,
    })
}
