//! Why a name or a position could not be read, and which errors report a limit.

use std::error::Error;
use std::fmt::Display;

use ungar_game::LimitError;
use ungar_lattice::draw::DrawError;

/// Why a text does not name a lattice or a ruleset, or one of its positions.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// No family of lattices, ruleset or statistic has this name.
    #[error("there is nothing called {name:.40}; the names are {}", known.join(", "))]
    #[non_exhaustive]
    Unknown {
        /// The name given.
        name: String,
        /// The names that there are.
        known: Vec<&'static str>,
    },
    /// A family was named without a size, and no position implies one.
    #[error("{family} needs a size after a colon")]
    #[non_exhaustive]
    NoSize {
        /// The family.
        family: &'static str,
    },
    /// A ruleset lacks a parameter.
    #[error("this ruleset needs {key}, as in '{example}'")]
    #[non_exhaustive]
    NoParameter {
        /// The parameter.
        key: &'static str,
        /// Parameters that would do.
        example: &'static str,
    },
    /// The text is not in the expected notation.
    #[error("{cause}")]
    #[non_exhaustive]
    Malformed {
        /// What is wrong, and in which part of the text.
        cause: String,
    },
    /// The family or the ruleset refuses what was read. Its own error can be had by downcasting.
    #[error(transparent)]
    Refused(Box<dyn Error + Send + Sync>),
    /// Building the lattice or the ruleset reached a limit.
    #[error(transparent)]
    Limit(#[from] LimitError),
}

impl ParseError {
    pub(crate) fn malformed(cause: impl Display) -> Self {
        let cause = cause.to_string();
        Self::Malformed { cause }
    }

    /// Says which part of the text is at fault.
    pub(crate) fn about(self, subject: impl Display) -> Self {
        match self {
            Self::Malformed { cause } => Self::malformed(format_args!("{subject}: {cause}")),
            other => other,
        }
    }
}

pub(crate) type Result<T> = std::result::Result<T, ParseError>;

/// Turns the error of any family or ruleset into [`ParseError::Refused`].
pub(crate) trait OrRefused<T> {
    fn or_refused(self) -> Result<T>;
}

impl<T, E: Error + Send + Sync + 'static> OrRefused<T> for std::result::Result<T, E> {
    fn or_refused(self) -> Result<T> {
        self.map_err(|error| ParseError::Refused(Box::new(error)))
    }
}

/// Reads a value that has a notation of its own.
pub(crate) fn parsed<T>(text: &str) -> Result<T>
where
    T: std::str::FromStr<Err: Error + Send + Sync + 'static>,
{
    text.parse().or_refused()
}

/// Returns the limit that `error` reports, whichever of these libraries it comes from.
///
/// ```
/// use ungar::prelude::*;
///
/// let too_large = census(&WeakOrder::new(40)).unwrap_err();
/// assert!(ungar::limit_behind(&too_large).is_some());
/// assert!(ungar::limit_behind(&"weak:x".parse::<AnyLattice>().unwrap_err()).is_none());
/// ```
pub fn limit_behind<'a>(error: &'a (dyn Error + 'static)) -> Option<&'a LimitError> {
    if let Some(DrawError::Lattice(inner)) = error.downcast_ref() {
        return limit_behind(inner);
    }
    macro_rules! look_in {
        ($($error:ty),* $(,)?) => {$({
            type Wrapper = $error;
            if let Some(Wrapper::Limit(limit)) = error.downcast_ref() {
                return Some(limit);
            }
        })*};
    }
    look_in!(
        ParseError,
        ungar_enum::Error,
        ungar_game::Error,
        ungar_game::TableFileError,
        ungar_lattice::Error,
        ungar_lattice::io::FileError,
    );
    #[cfg(feature = "misere")]
    look_in!(ungar_misere::Error);
    #[cfg(feature = "rulesets")]
    look_in!(ungar_rulesets::ParameterError);
    error.downcast_ref()
}
