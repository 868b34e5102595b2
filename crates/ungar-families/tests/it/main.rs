//! Every family against the definitions, and against values found independently.

mod catalogue;
mod coxeter;
mod expected;
mod laws;
mod permutation;
mod tamari;
mod weak;
mod weak_diagram;
mod weak_theory;
