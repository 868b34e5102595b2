//! Tests through the public interface.

mod bad_input;
mod canonical;
mod classes;
mod closures;
mod comparison;
mod expected;
mod forms;
mod invertibility;
mod rulesets;
mod support;
