//! `ungar game`: classical impartial games.

use clap::builder::{PossibleValue, PossibleValuesParser};
use serde_json::{Value, json};
use ungar::game::Answer;
use ungar::rulesets::{MiserePlay, MiserePosition};
use ungar::{AnyRuleset, Error};

use crate::failure::{Failure, Result};
use crate::input::argument_text;
use crate::job::Job;

/// Solve a position of Nim, Wythoff, Chomp or another classical impartial game
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ungar game nim 3,4,5 --values
  ungar game moore 3,5,6,1000000 --with k=2
  ungar game imark 1000000000000000000 --with 'S=1;D=2,3' --grundy
  ungar game octal 1000000000000000 --with code=0.77 --grundy
  ungar game chomp 4x7")]
pub struct Args {
    /// The game
    #[arg(value_parser = names())]
    ruleset: String,
    /// Heaps or cells split by commas, with | between strips; or @FILE
    position: String,
    /// Parameters, as KEY=VALUE items split by ;
    #[arg(long, value_name = "PARAMETERS")]
    with: Vec<String>,
    /// Also give the Grundy value, the remoteness and the misère outcome
    #[arg(long)]
    values: bool,
    /// Also give the Grundy value, which has a formula more often than the other two
    #[arg(long)]
    grundy: bool,
    /// Also give the misère Grundy value
    #[arg(long)]
    misere_grundy: bool,
    /// Allow formulas that agree with search but have no proof; answers that use them say so
    #[arg(long, conflicts_with = "search")]
    unproved: bool,
    /// Use no formula: search from the rules
    #[arg(long)]
    search: bool,
}

fn names() -> PossibleValuesParser {
    let value = |(name, help)| PossibleValue::new(name).help(help);
    PossibleValuesParser::new(AnyRuleset::help().map(value))
}

pub fn run(args: Args, job: &mut Job) -> Result {
    let mut game = match AnyRuleset::new(&args.ruleset, &args.with.join(";"), &job.limits) {
        Err(Error::NoParameter { key, example, .. }) => {
            return Err(Failure::input(format!(
                "this ruleset needs {key}, as in --with '{example}'"
            )));
        }
        game => game?,
    };
    if args.unproved {
        game = game.with_unproved();
    }
    let position = game.parse_position(&argument_text(&args.position)?);
    let position = position.map_err(|error| Failure::from(error).about("the position"))?;
    let mut solver = job.solver_of(game.clone(), args.search);
    let solution = solver.solve(&position)?;
    let mut record = json!({
        "outcome": solution.outcome().to_string(),
        "move": solution.winning_move().map(ToString::to_string),
        "method": solution.method().to_string(),
    });
    if args.values || args.grundy {
        add(
            &mut record,
            "grundy",
            &solver.grundy(&position)?,
            Value::from,
        );
    }
    if args.values {
        add(
            &mut record,
            "remoteness",
            &solver.remoteness(&position)?,
            Value::from,
        );
        add(
            &mut record,
            "misere",
            &solver.misere(&position)?,
            |outcome| outcome.to_string().into(),
        );
    }
    if args.misere_grundy {
        drop(solver);
        let mut solver = job.solver_of(MiserePlay::new(game), args.search);
        add(
            &mut record,
            "misere_grundy",
            &solver.grundy(&MiserePosition::At(position))?,
            Value::from,
        );
    }
    job.out.record(&record)
}

/// Adds a value and its method.
fn add<T: Copy>(record: &mut Value, key: &str, answer: &Answer<T>, write: impl FnOnce(T) -> Value) {
    record[key] = write(answer.value());
    record[format!("{key}_method")] = answer.method().to_string().into();
}
