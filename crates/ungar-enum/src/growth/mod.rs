//! How fast sequences grow. [`GrowthBounds`] are proved, in exact arithmetic. [`Asymptotics`] is a
//! theorem whose constants are in floating point. A [`GrowthEstimate`] and an [`Approximation`]
//! are numerical, with no error bound.

mod asymptotics;
pub(crate) mod bounds;
mod estimate;

pub use asymptotics::{Approximation, Asymptotics};
pub use bounds::GrowthBounds;
pub use estimate::GrowthEstimate;
