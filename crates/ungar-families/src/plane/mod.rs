//! Plane partitions: the finite ideals of ℕ³.

mod lattice;
mod plane_partition;

pub use lattice::PlanePartitionBox;
pub use plane_partition::{PlanePartition, PlanePartitionError};
