//! The kinds of position that several rulesets share.

mod heaps;
mod strips;
pub(crate) mod text;

pub use heaps::Heaps;
pub use strips::Strips;
