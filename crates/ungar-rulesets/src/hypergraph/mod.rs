//! Nim on a hypergraph.

mod edges;
mod game;
mod height;

pub use game::HypergraphNim;
