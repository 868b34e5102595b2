//! The `ungar` program: parses arguments, calls a library, and prints.

mod board;
mod commands;
mod destination;
mod failure;
mod input;
mod job;
mod memory;
mod output;
mod printable;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Command;
use crate::failure::Failure;
use crate::job::{Job, JobArgs};

/// Solve, count, draw and play Ungar games, and their neighbours in game theory.
#[derive(Debug, Parser)]
#[command(name = "ungar", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    job: JobArgs,
}

fn main() -> ExitCode {
    let Cli { command, job } = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(usage) if usage.use_stderr() => usage.exit(),
        Err(help) => return status(help.print().map_err(Failure::of_output)),
    };
    let mut job = Job::start(job);
    let result = command.run(&mut job);
    status(result.and(job.finish()))
}

fn status(result: failure::Result) -> ExitCode {
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => ExitCode::from(failure.announce()),
    }
}
