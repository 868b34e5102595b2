//! Why a kernel stops without an answer.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use ungar_limits::LimitError;

/// Why a kernel has no answer. Each variant becomes its namesake in `ungar_game::Error`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The job reached one of its limits.
    #[error(transparent)]
    Limit(#[from] LimitError),
    /// A decision diagram could not be built, for a reason other than a limit.
    #[error(transparent)]
    Diagram(ungar_symbolic::Error),
    /// A checkpoint was refused, or could not be updated.
    #[error("the checkpoint {path:?} {fault}")]
    Checkpoint {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        fault: CheckpointFault,
    },
}

impl From<ungar_symbolic::Error> for Error {
    fn from(error: ungar_symbolic::Error) -> Self {
        match error {
            ungar_symbolic::Error::Limit(limit) => Self::Limit(limit),
            other => Self::Diagram(other),
        }
    }
}

/// What is wrong with a checkpoint.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointFault {
    /// The file could not be read, for this reason of the system's.
    #[error("cannot be read: {1}")]
    Read(ErrorKind, String),
    /// The file could not be written, for this reason of the system's.
    #[error("cannot be written: {1}")]
    Write(ErrorKind, String),
    /// Another job has the file open.
    #[error("is in use by another job")]
    InUse,
    /// The file does not start as a checkpoint does.
    #[error("is some other kind of file")]
    Foreign,
    /// The file is in a later format. This names the release that made it, and the format.
    #[error("is in a format that this version does not read, {0:?}")]
    OtherVersion(String),
    /// The file holds work on the lattice with this name.
    #[error("is of another lattice, {0:?}")]
    OtherLattice(String),
    /// The file ends too soon.
    #[error("is truncated")]
    Truncated,
    /// The file fails a checksum or breaks a rule of the format, as the text says.
    #[error("is damaged: {0}")]
    Damaged(&'static str),
}

impl CheckpointFault {
    /// Returns the error for this fault of the file at `path`.
    pub fn at(self, path: &Path) -> Error {
        Error::Checkpoint {
            path: path.to_owned(),
            fault: self,
        }
    }
}
