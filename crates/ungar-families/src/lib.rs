//! The lattices of *The Ungar Games*, and their neighbours, each with its theorems.

mod error;
mod text;

pub use error::ParseError;
