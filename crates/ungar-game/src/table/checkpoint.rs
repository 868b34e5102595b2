//! Solving a lattice in a job that can be stopped and started again.

use std::io::ErrorKind;
use std::path::Path;

use super::{Scope, Table, Tabulate};
use crate::{Error, Limits};

impl<L: Tabulate> Table<L> {
    /// As [`new`](Self::new), but the work is kept in the file `checkpoint`, and goes on from what is
    /// there already. The weak orders of types A to D can do this, and the intervals of type A.
    /// The table is the same however often the job was stopped, and with whatever limits.
    ///
    /// The file is brought up to date whenever the job ends, by a limit or by
    /// [cancellation](Limits::with_cancel) too, and in between at intervals of a hundredth of the
    /// time that it has run, from a second up to a minute. Each update counts whole or not at all.
    ///
    /// A checkpoint serves one job at a time, and later releases resume it. It is never removed, so
    /// delete it once the table is [saved](Self::save). Its checksums guard against accidents only.
    ///
    /// # Errors
    /// [`Error::NoCheckpoint`] for any other lattice; [`Error::Limit`]; and [`Error::Checkpoint`],
    /// after which the file holds what it did.
    pub fn new_with_checkpoint(
        lattice: impl Into<Scope<L>>,
        checkpoint: impl AsRef<Path>,
        limits: &Limits,
    ) -> Result<Self, Error> {
        lattice.into().solve(Some(checkpoint.as_ref()), limits)
    }
}

/// What is wrong with a [checkpoint](Table::new_with_checkpoint).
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
    /// Returns the [`Error::Checkpoint`] for this fault of the file at `path`.
    pub fn at(self, path: &Path) -> Error {
        Error::Checkpoint {
            path: path.to_owned(),
            fault: self,
        }
    }
}
