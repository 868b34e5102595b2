//! The commands, one module each.

mod misere;

use crate::failure::Result;
use crate::job::Job;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Compare, simplify and solve partizan games under misère play
    Misere(misere::Args),
}

impl Command {
    pub fn run(self, job: &mut Job) -> Result {
        match self {
            Self::Misere(args) => misere::run(args, job),
        }
    }
}
