//! The lattices of *The Ungar Games*, and their neighbours, each with its theorems.

mod coxeter_type;
mod error;
mod permutation;
mod tamari;
mod text;
mod weak;
mod weak_diagram;
mod young;

pub use coxeter_type::{CoxeterType, CoxeterTypeError};
pub use error::ParseError;
pub use permutation::{Permutation, PermutationError};
pub use tamari::{Tamari, TamariElement, TamariElementError};
pub use weak::WeakOrder;
pub use young::{Partition, PartitionError};
