//! Why a ruleset or a position could not be made.

use ungar_game::LimitError;

/// Why some parameters do not describe a game, or a text does not spell a position or a code.
///
/// Questions about a game fail with the solver's own [`Error`](crate::Error).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InputError {
    /// A number is below the least value that makes sense for it.
    #[error("{name} must be at least {least}, but is {value}")]
    #[non_exhaustive]
    TooSmall {
        /// What the number stands for.
        name: &'static str,
        /// The number.
        value: u64,
        /// The least that it may be.
        least: u64,
    },
    /// A number is above the most that this crate supports.
    #[error("{name} must be at most {most}, but is {value}")]
    #[non_exhaustive]
    TooLarge {
        /// What the number stands for.
        name: &'static str,
        /// The number.
        value: u64,
        /// The most that it may be.
        most: u64,
    },
    /// A list that needs an entry has none.
    #[error("{name} must not be empty")]
    #[non_exhaustive]
    Empty {
        /// What the list stands for.
        name: &'static str,
    },
    /// No edge of a hypergraph holds this heap, though one holds a later heap.
    #[error("heap {heap} lies in no edge; number the heaps from 0 without gaps")]
    #[non_exhaustive]
    UnusedHeap {
        /// The number of the heap.
        heap: usize,
    },
    /// A row of a partition is longer than the one before it.
    #[error("a row of {longer} follows one of {shorter}; list the rows longest first")]
    #[non_exhaustive]
    Increasing {
        /// The length of the earlier row.
        shorter: u64,
        /// The length of the later row.
        longer: u64,
    },
    /// No finite field has this many elements.
    #[error("no field has {size} elements; the size must be a power of a prime")]
    #[non_exhaustive]
    NoSuchField {
        /// The size asked for.
        size: u64,
    },
    /// Something other than decimal digits stands where a number should.
    #[error("expected a number at column {column}, but found {found:?}")]
    #[non_exhaustive]
    NotANumber {
        /// What stands there, abridged.
        found: String,
        /// Where it starts, in characters from 1.
        column: usize,
    },
    /// A number, or a total that it adds to, is 2⁶⁴ or more.
    #[error("the number at column {column} is too large")]
    #[non_exhaustive]
    NumberTooLarge {
        /// Where it starts, in characters from 1.
        column: usize,
    },
    /// The text is not the code of an [octal game](crate::Octal).
    #[error("expected {expected} at column {column}; an octal code looks like 0.77 or 4.7")]
    #[non_exhaustive]
    NotAnOctalCode {
        /// What could have stood there.
        expected: &'static str,
        /// Where the fault is, in characters from 1.
        column: usize,
    },
    /// The poset could not be listed.
    #[error(transparent)]
    Lattice(ungar_lattice::Error),
    /// The board does not fit the limits.
    #[error(transparent)]
    Limit(#[from] LimitError),
}

impl InputError {
    /// Confirms that `value` is at least `least`.
    pub(crate) fn at_least(least: u64, name: &'static str, value: u64) -> Result<(), Self> {
        if value < least {
            return Err(Self::TooSmall { name, value, least });
        }
        Ok(())
    }

    /// Confirms that `value` is at most `most`.
    pub(crate) fn at_most(most: u64, name: &'static str, value: u64) -> Result<(), Self> {
        if value > most {
            return Err(Self::TooLarge { name, value, most });
        }
        Ok(())
    }

    /// Confirms that `parts` never rise.
    pub(crate) fn non_increasing(parts: &[u64]) -> Result<(), Self> {
        match parts.windows(2).find(|pair| pair[0] < pair[1]) {
            Some(&[shorter, longer]) => Err(Self::Increasing { shorter, longer }),
            _ => Ok(()),
        }
    }
}

/// A limit is always reported as [`InputError::Limit`], whichever crate reached it.
impl From<ungar_lattice::Error> for InputError {
    fn from(error: ungar_lattice::Error) -> Self {
        match error {
            ungar_lattice::Error::Limit(limit) => Self::Limit(limit),
            other => Self::Lattice(other),
        }
    }
}
