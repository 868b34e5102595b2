//! Diagrams against plain sets of words.

mod errors;
mod format;
mod large;
mod model;
mod sets;
