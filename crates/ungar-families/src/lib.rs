//! The lattices of *The Ungar Games*, and their neighbours, each with its theorems.

mod coxeter_type;
mod error;
mod text;
mod young;

pub use coxeter_type::{CoxeterType, CoxeterTypeError};
pub use error::ParseError;
pub use young::{Partition, PartitionError};
