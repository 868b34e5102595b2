//! Root posets and their ideals.

mod dyck_path;
mod ideal;
mod lattice;
mod system;
mod type_a;

pub use dyck_path::{DyckPath, DyckPathError};
pub use ideal::{RootIdeal, RootIdealError};
pub use lattice::RootIdeals;
