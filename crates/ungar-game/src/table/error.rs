//! Why a table could not be saved or loaded.

use std::io;
use std::path::{Path, PathBuf};

use ungar_symbolic::ReadError;

use crate::{Error, LimitError};

/// Why a [`Table`](crate::Table) could not be saved or loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableFileError {
    /// The file could not be opened or read.
    #[error("cannot read {path:?}: {error}")]
    #[non_exhaustive]
    Read {
        /// The file.
        path: PathBuf,
        /// What the system said.
        error: io::Error,
    },
    /// The file could not be written. Whatever was at its path is unchanged.
    #[error("cannot write {path:?}: {error}")]
    #[non_exhaustive]
    Write {
        /// The file.
        path: PathBuf,
        /// What the system said.
        error: io::Error,
    },
    /// The file does not start as a saved table does.
    #[error("{path:?} is not a saved table")]
    #[non_exhaustive]
    NotATable {
        /// The file.
        path: PathBuf,
    },
    /// The file was written by a later release.
    #[error(
        "{path:?} was saved by a newer release, in format version {version}; \
         this one reads up to version {supported}"
    )]
    #[non_exhaustive]
    Newer {
        /// The file.
        path: PathBuf,
        /// Its version.
        version: u32,
        /// The latest version that this release reads.
        supported: u32,
    },
    /// The file ends too soon.
    #[error("the table {path:?} is truncated")]
    #[non_exhaustive]
    Truncated {
        /// The file.
        path: PathBuf,
    },
    /// The file fails a checksum or breaks a rule of the format.
    #[error("the table {path:?} is damaged: {reason}")]
    #[non_exhaustive]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What is wrong, for people.
        reason: &'static str,
    },
    /// The file holds the table of another lattice, or of this one with its elements renumbered.
    #[error("{path:?} is the table of another lattice")]
    #[non_exhaustive]
    OtherLattice {
        /// The file.
        path: PathBuf,
    },
    /// The lattice could not say what identifies it.
    #[error(transparent)]
    Game(Error),
    /// The job reached one of its limits.
    #[error(transparent)]
    Limit(#[from] LimitError),
}

impl From<Error> for TableFileError {
    fn from(error: Error) -> Self {
        match error {
            Error::Limit(limit) => Self::Limit(limit),
            other => Self::Game(other),
        }
    }
}

impl TableFileError {
    pub(super) fn reading(path: &Path, error: ReadError) -> Self {
        let path = path.to_owned();
        match error {
            ReadError::Unrecognized => Self::NotATable { path },
            ReadError::Newer {
                version, supported, ..
            } => Self::Newer {
                path,
                version,
                supported,
            },
            ReadError::Truncated => Self::Truncated { path },
            ReadError::Damaged { reason, .. } => Self::Damaged { path, reason },
            ReadError::Limit(limit) => Self::Limit(limit),
            ReadError::Io(error) => Self::Read { path, error },
            other => Self::Read {
                path,
                error: io::Error::other(other),
            },
        }
    }
}
