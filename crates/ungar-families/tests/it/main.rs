//! Every family against the definitions, and against values found independently.

mod cambrian;
mod catalogue;
mod coxeter;
mod coxeter_tables;
mod distributive;
mod exact_check;
mod examples;
mod expected;
mod fibonacci;
mod laws;
mod nu_tamari;
mod numberings;
mod permutation;
mod pictures;
mod plane;
mod plane_slices;
mod roots;
mod shifted;
mod statistics;
mod tables;
mod tamari;
mod weak;
mod weak_diagram;
mod weak_intervals;
mod weak_theory;
mod young;
