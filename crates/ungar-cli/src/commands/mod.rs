//! The commands, one module each.

use crate::failure::Result;
use crate::job::Job;

#[derive(Debug, clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self, job: &mut Job) -> Result {
        match self {}
    }
}
