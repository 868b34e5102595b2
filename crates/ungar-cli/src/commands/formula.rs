//! `ungar formula`: the lattice of a Boolean formula (Theorem 6.3).

use serde_json::json;
use ungar::game::Formula;
use ungar::lattice::Finite;

use crate::failure::{Failure, Result};
use crate::input::argument_text;
use crate::job::Job;

/// Solve the lattice of a Boolean formula, which is an Eeta win exactly if the formula is true
#[derive(Debug, clap::Args)]
pub struct Args {
    /// A formula in 0, 1, variables, !, & and |, or @FILE
    formula: String,
    /// Values for the variables
    #[arg(long, value_name = "x=1,y=0", value_delimiter = ',', value_parser = parse_value)]
    with: Vec<(String, bool)>,
}

pub fn run(args: Args, job: &mut Job) -> Result {
    let formula: Formula = argument_text(&args.formula)?.parse()?;
    let assignment: Vec<_> = args
        .with
        .iter()
        .map(|(name, value)| (name.as_str(), *value))
        .collect();
    let lattice = formula.lattice(&assignment)?;
    let top = lattice
        .top()
        .ok_or_else(|| Failure::from(ungar::lattice::Error::NoTop))?;
    let winner = job.solver(&lattice, false).outcome(&top)?.value().winner();
    job.out
        .record(&json!({ "winner": winner.to_string(), "elements": lattice.size() }))
}

fn parse_value(text: &str) -> std::result::Result<(String, bool), &'static str> {
    match text
        .split_once('=')
        .map(|(name, value)| (name.trim().to_owned(), value.trim()))
    {
        Some((name, "1" | "true")) => Ok((name, true)),
        Some((name, "0" | "false")) => Ok((name, false)),
        _ => Err("expected NAME=0 or NAME=1"),
    }
}
