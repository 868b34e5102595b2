//! Why a job ends early.

use ungar_symbolic::{LimitError, Limits};

use crate::atomics::Full;
use crate::error::Error;

/// The most memory that the tables can address.
const ADDRESSABLE: u64 = 128 << 30;

/// The refusal of a size that has no table.
pub const TOO_MANY_LETTERS: LimitError =
    LimitError::Capacity("the weak order on Sₙ has a table only up to n = 18");

#[derive(Debug)]
pub(super) enum Stop {
    Limit(LimitError),
    Checkpoint(Error),
    /// A table has run out of room, or would.
    Full,
}

impl Stop {
    pub(super) fn into_error(self, limits: &Limits) -> Error {
        match self {
            Self::Limit(error) => error.into(),
            Self::Checkpoint(error) => error,
            Self::Full if limits.memory() < ADDRESSABLE => limits.out_of_memory().into(),
            Self::Full => LimitError::Capacity("the tables of a diagram address 128 GiB").into(),
        }
    }
}

impl From<LimitError> for Stop {
    fn from(error: LimitError) -> Self {
        Self::Limit(error)
    }
}

impl From<Full> for Stop {
    fn from(_: Full) -> Self {
        Self::Full
    }
}

impl From<ungar_symbolic::Error> for Stop {
    fn from(error: ungar_symbolic::Error) -> Self {
        match error {
            ungar_symbolic::Error::Limit(error) => Self::Limit(error),
            // Our nodes are well formed, so only their number can be wrong.
            _ => Self::Full,
        }
    }
}
