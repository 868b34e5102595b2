//! The solver and its shortcuts, against the definitions.

mod formula;
mod ideal_theorems;
mod limits;
mod product;
mod random;
mod search;
mod small_lattices;
