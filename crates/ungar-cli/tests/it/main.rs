//! The program, run as a user runs it.

mod checkpoints;
mod count;
mod destinations;
mod files;
mod game;
mod guards;
mod guess;
mod hard_positions;
mod limits;
mod list;
mod misere;
mod octal_and_universes;
mod play;
mod research;
mod rule;
mod run;
mod scan;
mod series;
mod solve;
mod sweep;
mod threads;
mod trim;
mod values;
