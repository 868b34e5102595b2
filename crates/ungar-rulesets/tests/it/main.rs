//! The rulesets, against independent values and against plain search.

mod arithmetic;
mod bad_input;
mod compounds;
mod expected;
mod hypergraphs;
mod laws;
mod nim;
mod posets;
mod sequences;
mod two_numbers;
mod welter;
