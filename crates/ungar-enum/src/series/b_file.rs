//! The b-file format of the On-Line Encyclopedia of Integer Sequences.

use std::fmt;

use num_bigint::BigInt;

/// Formats `terms`, which are a(`first_n`), a(`first_n` + 1), …, as an OEIS b-file: one line
/// `n a(n)` for each. Nothing is held in memory, so the result can be written straight to a file.
///
/// ```
/// use ungar_enum::{Limits, Sequence, b_file};
///
/// let terms = Sequence::Tamari.terms_through(4, &Limits::new())?;
/// assert_eq!(b_file(1, &terms[1..]).to_string(), "1 1\n2 1\n3 2\n4 4\n");
/// # Ok::<(), ungar_enum::Error>(())
/// ```
pub fn b_file<T: fmt::Display>(first_n: impl Into<BigInt>, terms: &[T]) -> impl fmt::Display {
    let first_n = first_n.into();
    fmt::from_fn(move |f| {
        let mut lines = terms.iter().enumerate();
        lines.try_for_each(|(place, term)| writeln!(f, "{} {term}", &first_n + place))
    })
}
