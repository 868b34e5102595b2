//! Posets and lattices against their definitions.

mod constructions;
mod explicit;
mod model;
mod structure;
