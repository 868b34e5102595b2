//! Tests of the lattices and rulesets that are chosen at run time, and of the one error.

mod dynamics;
mod errors;
mod lattices;
mod notation;
#[cfg(feature = "rulesets")]
mod rulesets;
