//! The lattices of *The Ungar Games*, and their neighbours, each with its theorems.

mod catalogue;
mod cells;
mod coxeter_type;
mod error;
mod fibonacci;
mod permutation;
mod plane;
mod roots;
mod series_census;
mod size;
mod tamari;
mod text;
mod up_to_rank;
mod weak;
mod weak_diagram;
mod young;

pub use catalogue::{
    BallotPath, Boolean, CatalogueError, Chain, CoxeterElement, CoxeterWeakOrder, Divisors,
    Dominance, MTamari, Noncrossing, SetPartition, SetPartitions, Subset,
};
pub use coxeter_type::{CoxeterType, CoxeterTypeError};
pub use error::ParseError;
pub use fibonacci::{FibonacciWord, FibonacciWordError, YoungFibonacci};
pub use permutation::{Permutation, PermutationError};
pub use plane::{PlanePartition, PlanePartitionBox, PlanePartitionError};
pub use roots::{DyckPath, DyckPathError, RootIdeal, RootIdealError, RootIdeals};
pub use size::SizeError;
pub use tamari::{Tamari, TamariElement, TamariElementError};
pub use up_to_rank::UpToRank;
pub use weak::WeakOrder;
pub use young::{
    Partition, PartitionError, ShiftedStaircase, SkewShape, SkewShapeError, StrictPartition,
    StrictPartitionError, Young, YoungInterval,
};
