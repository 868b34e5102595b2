//! Censuses from the generating functions of `ungar-enum`.

use ungar_enum::{Error, Sequence};
use ungar_game::{Census, Distribution, Known, Limits, Method};

/// Returns what a series has counted, or declines if the series does not reach that far.
pub(crate) fn from_series<T>(count: impl FnOnce() -> Result<T, Error>) -> Known<T> {
    match count() {
        Ok(counted) => Ok(Some(counted)),
        Err(Error::Limit(limit)) => Err(limit.into()),
        Err(_) => Ok(None),
    }
}

/// Returns the census of the lattice that term `n` of `sequence` is about.
pub(crate) fn term_census(
    sequence: Sequence,
    n: usize,
    name: &'static str,
    limits: &Limits,
) -> Known<Distribution> {
    from_series(|| {
        let (elements, eeta) = (sequence.total(n, limits)?, sequence.term(n, limits)?);
        Ok(Census::new(elements, eeta, Method::series(name)).into())
    })
}
