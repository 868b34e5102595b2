//! The program, run as a user runs it.

mod misere;
mod run;
mod series;
