//! The commands, one module each.

mod misere;
mod series;

use crate::failure::Result;
use crate::job::Job;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Compare, simplify and solve partizan games under misère play
    Misere(misere::Args),
    /// Print a sequence of exact counts, from its generating function
    Series(series::Args),
}

impl Command {
    pub fn run(self, job: &mut Job) -> Result {
        match self {
            Self::Misere(args) => misere::run(args, job),
            Self::Series(args) => series::run(args, job),
        }
    }
}
