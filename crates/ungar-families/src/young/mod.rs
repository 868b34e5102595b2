//! Young's lattice and its intervals.

mod partition;

pub use partition::{Partition, PartitionError};
