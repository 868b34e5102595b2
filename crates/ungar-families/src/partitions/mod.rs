//! Partitions and order ideals: [`Young`]'s lattice and its intervals, shifted shapes, plane
//! partitions and root posets, with the [`Dominance`] and [`YoungFibonacci`] orders.

pub(crate) mod cells;
mod dominance;
mod fibonacci;
mod plane;
mod roots;
mod up_to_rank;
pub(crate) mod young;

#[doc(alias = "majorization")]
pub use dominance::Dominance;
pub use fibonacci::lattice::YoungFibonacci;
pub use fibonacci::word::FibonacciWord;
#[doc(alias = "box")]
pub use plane::lattice::PlanePartitionBox;
pub use plane::plane_partition::PlanePartition;
pub use roots::dyck_path::DyckPath;
#[doc(alias = "antichain", alias = "nonnesting partition")]
pub use roots::ideal::RootIdeal;
#[doc(alias = "root poset", alias = "root system")]
pub use roots::lattice::RootIdeals;
pub use up_to_rank::UpToRank;
#[doc(alias = "rectangle", alias = "skew", alias = "Nibble")]
pub use young::interval::YoungInterval;
#[doc(alias = "Nibble")]
pub use young::lattice::Young;
#[doc(alias = "Young diagram")]
pub use young::partition::Partition;
pub use young::shifted_staircase::ShiftedStaircase;
pub use young::skew_shape::SkewShape;
#[doc(alias = "shifted shape")]
pub use young::strict_partition::StrictPartition;
