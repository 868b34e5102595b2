//! From the library's errors to Python's exceptions.

use std::io;

use pyo3::prelude::*;
use ungar::Error;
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
    fn of(error: &Error) -> Self {
        let winner = match error {
            Error::Game(error) => error.known_winner(),
            _ => None,
        };
        match error.limit() {
            Some(LimitError::Memory { .. }) => return Self::Memory(winner),
            Some(LimitError::Timeout { .. }) => return Self::Time(winner),
            Some(_) => return Self::Capacity,
            None => {}
        }
        match error {
            Error::Lattice(error) | Error::File(FileError::Lattice(error)) => match error {
                lattice::Error::NoMeet { x, y, .. } => {
                    Self::NotALattice(vec![x.clone(), y.clone()])
                }
                lattice::Error::Cycle { cycle, .. } => Self::NotALattice(cycle.clone()),
                lattice::Error::Empty => Self::NotALattice(Vec::new()),
                _ => Self::Input,
            },
            Error::TableFile(
                TableFileError::Read { error, .. } | TableFileError::Write { error, .. },
            )
            | Error::Io(error) => Self::File(error.kind()),
            Error::File(FileError::Io { kind, .. })
            | Error::Game(game::Error::Checkpoint {
                fault: CheckpointFault::Read(kind, _) | CheckpointFault::Write(kind, _),
                ..
            }) => Self::File(*kind),
            Error::Game(game::Error::FractionTooLarge { .. } | game::Error::Overflow) => {
                Self::Capacity
            }
            _ => Self::Input,
        }
    }
}

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        let error = error.into();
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
