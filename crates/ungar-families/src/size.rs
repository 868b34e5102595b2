//! The error of a lattice whose elements would be too long to write down.

/// The most rows, or entries, that a size parameter alone may give to an element: 2²⁴.
pub(crate) const MAX_ROWS: u64 = 1 << 24;

/// A size parameter is above the limit that its lattice states.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{what} is {value}, above the limit of {limit}")]
#[non_exhaustive]
pub struct SizeError {
    /// What was measured.
    pub what: &'static str,
    /// Its value.
    pub value: u64,
    /// The greatest value allowed.
    pub limit: u64,
}

/// Refuses a `value` above `limit`.
pub(crate) fn at_most(what: &'static str, value: u64, limit: u64) -> Result<(), SizeError> {
    if value > limit {
        return Err(SizeError { what, value, limit });
    }
    Ok(())
}

/// Returns a number at most, and near, the product of a few thousand `(numerator, denominator)`
/// fractions.
pub(crate) fn product_at_least(fractions: impl Iterator<Item = (u64, u64)>) -> u64 {
    let product: f64 = fractions.map(|(a, b)| a as f64 / b as f64).product();
    (product * (1.0 - 1e-9)) as u64
}
