//! The terms of a sequence, as pairs of an index and a value.

use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};

use crate::error::{Error, at_most};
use crate::series::Recurrence;

/// Sorts the pairs (n, a(n)), and returns the first index and the terms, as a guess takes them.
///
/// # Errors
/// [`Error::MissingTerm`] or [`Error::RepeatedTerm`] unless the indices are consecutive;
/// [`Error::TooLarge`] if one of them, without its sign, exceeds [`Recurrence::MAX_N`].
///
/// # Examples
/// ```
/// use ungar_enum::{Error, guess::consecutive_terms};
///
/// assert_eq!(consecutive_terms([(0, 2), (-1, 1)])?, (-1, vec![1.into(), 2.into()]));
/// assert!(matches!(consecutive_terms([(1, 1), (3, 9)]), Err(Error::MissingTerm { n: 2, .. })));
/// # Ok::<(), Error>(())
/// ```
pub fn consecutive_terms(
    pairs: impl IntoIterator<Item = (impl Into<BigInt>, impl Into<BigInt>)>,
) -> Result<(i64, Vec<BigInt>), Error> {
    let pairs = (pairs.into_iter()).map(|(n, term)| Ok((checked_index(n.into())?, term.into())));
    let mut pairs: Vec<(i64, BigInt)> = pairs.collect::<Result<_, Error>>()?;
    pairs.sort_by_key(|pair| pair.0);
    let first_n = pairs.first().map_or(0, |pair| pair.0);
    let term = |(expected, (n, term)): (i64, (i64, BigInt))| match n - expected {
        0 => Ok(term),
        1.. => Err(Error::MissingTerm { n: expected }),
        _ => Err(Error::RepeatedTerm { n }),
    };
    let terms = (first_n..).zip(pairs).map(term);
    Ok((first_n, terms.collect::<Result<_, _>>()?))
}

/// Returns `n`, unless it is too far from 0 to be an index.
pub(super) fn checked_index(n: BigInt) -> Result<i64, Error> {
    let size = n.magnitude().to_usize().unwrap_or(usize::MAX);
    at_most("the size of an index", size, Recurrence::MAX_N)?;
    Ok(n.to_i64().unwrap_or_default())
}

/// Returns the `terms` as big integers, if there are at least `needed` and not too many.
pub(super) fn checked_terms<T: Clone + Into<BigInt>>(
    terms: &[T],
    needed: usize,
) -> Result<Vec<BigInt>, Error> {
    at_most("the number of terms", terms.len(), Recurrence::MAX_N)?;
    if terms.len() < needed {
        return Err(Error::TooFewTerms {
            terms: terms.len(),
            needed,
        });
    }
    Ok(terms.iter().cloned().map(Into::into).collect())
}

pub(super) fn leading_zeros(terms: &[BigInt]) -> usize {
    terms.iter().take_while(|term| term.is_zero()).count()
}
