//! Lattices that the paper does not study, for the reader who takes up its invitation to.
//!
//! Each has a `parse_element` that reads a position and says why, if it does not belong.

mod ballot_path;
mod boolean;
mod chain;
mod choices;
mod coatomic;
mod coxeter;
mod divisors;
mod dominance;
mod error;
mod m_tamari;
mod noncrossing;
mod set_partition;
mod set_partitions;

pub use ballot_path::BallotPath;
pub use boolean::{Boolean, Subset};
pub use chain::Chain;
pub use coxeter::{CoxeterElement, CoxeterWeakOrder};
pub use divisors::Divisors;
pub use dominance::Dominance;
pub use error::CatalogueError;
pub use m_tamari::MTamari;
pub use noncrossing::Noncrossing;
pub use set_partition::SetPartition;
pub use set_partitions::SetPartitions;

/// The greatest size of a lattice whose elements take memory in proportion to it.
const MAX_SIZE: u64 = 10_000_000;
