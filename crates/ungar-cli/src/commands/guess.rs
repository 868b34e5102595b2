//! `ungar guess`: a formula that fits the terms of a sequence.

use serde_json::json;
use ungar::series::Error;
use ungar::series::guess::{AnyGuess, guess_any, guess_equation, read_terms};

use crate::failure::{Failure, Result};
use crate::input::argument_text;
use crate::job::Job;

const PREDICTED: usize = 5;

/// Guess a rational function, an algebraic equation or a recurrence from the terms of a sequence
#[derive(Debug, clap::Args)]
#[command(after_help = "\
In an equation, y is the series a(0) + a(1) z + a(2) z^2 + ...
A guess fits the terms given, and is not proved. If nothing fits, the exit status is 1.")]
pub struct Args {
    /// The terms from n = 0, as 1,1,2,4; pairs, as [[1,1],[2,4]]; or @FILE, which may also be an OEIS b-file or two columns
    #[arg(allow_hyphen_values = true)]
    terms: String,
    /// Try only rational functions and algebraic equations
    #[arg(long)]
    algebraic: bool,
}

pub fn run(args: Args, job: &mut Job) -> Result {
    let (first_n, terms) = read_terms(&argument_text(&args.terms)?)?;
    let guess = match args.algebraic {
        true => guess_equation(first_n, &terms, &job.limits).map(AnyGuess::Equation),
        false => guess_any(first_n, &terms, &job.limits),
    };
    let guess = guess.map_err(|error| match error {
        Error::NoGuess { .. } | Error::NoEquation { .. } => Failure::Unfinished(error.to_string()),
        error => error.into(),
    })?;
    let next = guess
        .next_terms(PREDICTED, &job.limits)
        .map_err(|error| match error {
            Error::NotInteger { .. } | Error::Undetermined { .. } => {
                Failure::Unfinished(format!("what fits does not go on, since {error}: {guess}"))
            }
            error => error.into(),
        })?;
    let next: Vec<String> = next.iter().map(ToString::to_string).collect();
    let record = json!({
        "guess": guess.to_string(),
        "spare_equations": guess.spare_equations(),
        "next": next,
    });
    job.out
        .result(&record, format_args!("{guess}\nnext: {}", next.join(", ")))
}
