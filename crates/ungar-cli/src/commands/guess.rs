//! `ungar guess`: a formula that fits the terms of a sequence.

use serde_json::json;
use ungar::series::Error;
use ungar::series::guess::{
    AnyGuess, guess_equation_of_fractions, guess_fractions, read_fractions,
};

use crate::failure::{Failure, Result};
use crate::input::{argument_text, standard_input};
use crate::job::Job;
use crate::output::{decimal, decimal_rows, rounded};

const PREDICTED: usize = 5;

/// Guess a rational function, an algebraic equation or a recurrence from the terms of a sequence
#[derive(Debug, clap::Args)]
#[command(after_help = "\
In an equation, y is the series a(0) + a(1) z + a(2) z^2 + ...
A guess fits the terms given, and is not proved. If nothing fits, the exit status is 1.")]
pub struct Args {
    /// The terms from n = 0, as 1,1,2,4; pairs, as [[1,1],[2,4]]; or @FILE, which may also be an OEIS b-file, two columns
    /// or the rows of `count --for`; or - for standard input. A term may be a fraction, as 7/12
    #[arg(allow_hyphen_values = true, default_value = "-")]
    terms: String,
    /// Try only rational functions and algebraic equations
    #[arg(long)]
    algebraic: bool,
    /// Also print the growth rate, and the formula for LaTeX and for SageMath. JSON always has these
    #[arg(long)]
    forms: bool,
}

pub fn run(args: Args, job: &mut Job) -> Result {
    let text = if args.terms == "-" {
        standard_input()
    } else {
        argument_text(&args.terms)
    }?;
    let (first_n, terms) = read_fractions(&text)?;
    let guess = match args.algebraic {
        true => guess_equation_of_fractions(first_n, &terms, &job.limits).map(AnyGuess::Equation),
        false => guess_fractions(first_n, &terms, &job.limits),
    };
    let guess = guess.map_err(|error| match error {
        Error::NoGuess { .. } | Error::NoEquation { .. } => Failure::Unfinished(error.to_string()),
        error => error.into(),
    })?;
    let next = guess.next_like(&terms, PREDICTED, &job.limits);
    let next = next.map_err(|error| match error {
        Error::NotInteger { .. } | Error::Undetermined { .. } => {
            Failure::Unfinished(format!("what fits does not go on, since {error}: {guess}"))
        }
        error => error.into(),
    })?;
    let next = decimal(&next);
    let mut record = json!({
        "guess": guess.to_string(),
        "spare_equations": guess.spare_equations(),
        "next": next,
        "proved": false,
        "form": guess.form(),
        "coefficients": decimal_rows(&guess.coefficients()),
        "latex": guess.latex(),
        "sage": guess.sage(),
    });
    let mut lines = vec![guess.to_string(), format!("next: {}", next.join(", "))];
    let is_full = args.forms || job.out.is_json();
    // The guess is printed, though what follows from it reaches a limit.
    let mut add_consequences = || -> Result {
        let AnyGuess::Equation(equation) = &guess else {
            return Ok(());
        };
        if let Some(formula) = equation.quasi_polynomial(&job.limits)? {
            lines.push(formula.to_string());
            record["quasi_polynomial"] = json!({
                "guess": formula.to_string(),
                "holds_from": formula.holds_from(),
                "coefficients": decimal_rows(&formula.coefficients()),
                "latex": formula.latex(),
                "sage": formula.sage(),
            });
        }
        if is_full {
            let rate = equation.growth_rate(&job.limits)?.map(rounded);
            lines.extend(rate.map(|rate| format!("growth rate, if the guess is right: {rate}")));
            record["growth_rate"] = rate.into();
        }
        Ok(())
    };
    let added = add_consequences();
    if is_full {
        lines.extend([
            format!("latex: {}", guess.latex()),
            format!("sage, a guess: {}", guess.sage()),
        ]);
    }
    job.out.result(&record, lines.join("\n")).and(added)
}
