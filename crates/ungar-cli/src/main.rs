//! The `ungar` program.

fn main() {}
