//! The Young–Fibonacci lattice.

mod lattice;
mod word;

pub use lattice::YoungFibonacci;
pub use word::{FibonacciWord, FibonacciWordError};
