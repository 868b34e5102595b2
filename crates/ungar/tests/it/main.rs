//! Tests of the lattices and rulesets that are chosen at run time.

mod dynamics;
mod lattices;
mod notation;
#[cfg(feature = "rulesets")]
mod rulesets;
