//! Tests through the public interface.

mod bad_input;
mod canonical;
mod classes;
mod closures;
mod comparison;
mod expected;
mod forms;
#[cfg(feature = "game")]
mod from_rulesets;
mod heap_quotients;
mod impartial;
mod invertibility;
mod rulesets;
mod support;
mod universes;
