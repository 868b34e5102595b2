//! From the library's errors to Python's exceptions.

use std::error::Error;
use std::io;

use pyo3::prelude::*;
use ungar::game::{self, CheckpointFault, LimitError, Player, TableFileError};
use ungar::lattice::{self, io::FileError};

mod raised {
    pyo3::import_exception!(ungar._errors, InputError);
    pyo3::import_exception!(ungar._errors, LimitError);
    pyo3::import_exception!(ungar._errors, MemoryLimitError);
    pyo3::import_exception!(ungar._errors, NotALatticeError);
    pyo3::import_exception!(ungar._errors, TimeLimitError);
}

pub type Result<T> = std::result::Result<T, Failure>;

/// Why a job has no answer. Any library error converts to one by `?`.
#[derive(Debug)]
pub struct Failure {
    message: String,
    kind: Kind,
}

#[derive(Debug)]
enum Kind {
    Input,
    /// With the labels of the elements that show it.
    NotALattice(Vec<String>),
    /// These two come with the winner, if only the move was still to find.
    Memory(Option<Player>),
    Time(Option<Player>),
    /// A limit that no argument can raise.
    Capacity,
    File(io::ErrorKind),
}

impl Failure {
    pub fn input(message: impl ToString) -> Self {
        let (message, kind) = (message.to_string(), Kind::Input);
        Self { message, kind }
    }

    pub fn is_timeout(&self) -> bool {
        matches!(self.kind, Kind::Time(_))
    }
}

impl Kind {
    fn of(error: &(dyn Error + 'static)) -> Self {
        let winner = error.downcast_ref().and_then(game::Error::known_winner);
        match ungar::limit_behind(error) {
            Some(LimitError::Memory { .. }) => return Self::Memory(winner),
            Some(LimitError::Timeout { .. }) => return Self::Time(winner),
            Some(_) => return Self::Capacity,
            None => {}
        }
        if let Some(TableFileError::Read { error, .. } | TableFileError::Write { error, .. }) =
            error.downcast_ref()
        {
            return Self::File(error.kind());
        }
        match error.downcast_ref() {
            Some(FileError::Io { kind, .. }) => return Self::File(*kind),
            Some(FileError::Lattice(inner)) => return Self::of(inner),
            _ => {}
        }
        match (error.downcast_ref(), error.downcast_ref()) {
            (Some(lattice::Error::NoMeet { x, y, .. }), _) => {
                Self::NotALattice(vec![x.clone(), y.clone()])
            }
            (Some(lattice::Error::Cycle { cycle, .. }), _) => Self::NotALattice(cycle.clone()),
            (Some(lattice::Error::Empty), _) => Self::NotALattice(Vec::new()),
            (_, Some(game::Error::FractionTooLarge { .. } | game::Error::Overflow)) => {
                Self::Capacity
            }
            (
                _,
                Some(game::Error::Checkpoint {
                    fault: CheckpointFault::Read(kind, _) | CheckpointFault::Write(kind, _),
                    ..
                }),
            ) => Self::File(*kind),
            _ => Self::Input,
        }
    }
}

impl<E: Error + 'static> From<E> for Failure {
    fn from(error: E) -> Self {
        let (message, kind) = (error.to_string(), Kind::of(&error));
        Self { message, kind }
    }
}

impl From<Failure> for PyErr {
    fn from(Failure { message, kind }: Failure) -> Self {
        let name = |winner: Option<Player>| winner.map(|player| player.to_string());
        match kind {
            Kind::Input => raised::InputError::new_err(message),
            Kind::NotALattice(labels) => raised::NotALatticeError::new_err((message, labels)),
            Kind::Memory(winner) => raised::MemoryLimitError::new_err((message, name(winner))),
            Kind::Time(winner) => raised::TimeLimitError::new_err((message, name(winner))),
            Kind::Capacity => raised::LimitError::new_err(message),
            Kind::File(kind) => io::Error::new(kind, message).into(),
        }
    }
}
