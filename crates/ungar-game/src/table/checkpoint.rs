//! Solving a lattice in a job that can be stopped and started again.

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
