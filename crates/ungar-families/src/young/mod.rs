//! Young's lattice, its intervals, and shifted shapes.

pub(crate) mod blocks;
pub(crate) mod corners;
mod interval;
mod lattice;
mod partition;
mod pictures;
mod shifted_staircase;
mod skew_shape;
mod strict_partition;

pub use interval::YoungInterval;
pub use lattice::Young;
pub use partition::{Partition, PartitionError};
pub use shifted_staircase::ShiftedStaircase;
pub use skew_shape::{SkewShape, SkewShapeError};
pub use strict_partition::{StrictPartition, StrictPartitionError};
