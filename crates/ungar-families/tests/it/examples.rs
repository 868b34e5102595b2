//! The examples, each of which asserts what it prints.

#[path = "../../examples/conjecture.rs"]
mod conjecture;
#[path = "../../examples/descent_bound.rs"]
mod descent_bound;
#[path = "../../examples/own_lattice.rs"]
mod own_lattice;
#[path = "../../examples/slopes.rs"]
mod slopes;
#[path = "../../examples/worked_examples.rs"]
mod worked_examples;
