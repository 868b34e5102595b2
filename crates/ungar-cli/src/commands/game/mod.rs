//! `ungar game`: classical impartial games.

mod parameters;

use std::str::FromStr;

use serde_json::{Value, json};
use ungar_rulesets::{
    Answer, Arithmetic, AuxiliaryNim, Base, Chomp, CoinTurning, Euclid, ExactNim, HypergraphNim,
    IMark, MisereNim, MooreNim, Nim, ParseError, Ruleset, SaturatedMisereNim, SaturatedNim,
    SaturatedWelter, SaturatedWelterSum, SlowExactNim, SlowMooreNim, Splitting, StarSilverDollar,
    Turning, Welter, Wythoff,
};

use crate::failure::{Failure, Result};
use crate::input::argument_text;
use crate::job::Job;
use parameters::{Parameters, list, number, numbers, tuple};

/// Solve a position of Nim, Wythoff, Chomp or another classical impartial game
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ungar game nim 3,4,5 --values
  ungar game moore 3,5,6,1000000 --with k=2
  ungar game imark 1000000000000000000 --with 'S=1;D=2,3' --grundy
  ungar game chomp 4x7")]
pub struct Args {
    /// The game
    ruleset: Name,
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
    /// Allow formulas that agree with search but have no proof; answers that use them say so
    #[arg(long, conflicts_with = "search")]
    unproved: bool,
    /// Use no formula: search from the rules
    #[arg(long)]
    search: bool,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Name {
    /// Reduce one heap
    Nim,
    /// Nim in which the last token may not be taken
    MisereNim,
    /// Reduce up to k heaps (k=2)
    Moore,
    /// Reduce exactly k heaps (k=2)
    ExactNim,
    /// Reduce every heap of an edge (edges=0,1|1,2)
    HypergraphNim,
    /// From a,b,c reduce a, or one of b and c, or both
    AuxiliaryNim,
    /// Take one token from each of exactly k heaps (k=2)
    SlowExact,
    /// Take one token from each of up to k heaps (k=2)
    SlowMoore,
    /// Subtract a multiple of one number from the other
    Euclid,
    /// Wythoff's game, or its generalization (a=2;b=3)
    Wythoff,
    /// Subtract a member of S or divide by one of D (S=1;D=2,3)
    Imark,
    /// Move a coin to a lower free cell
    Welter,
    /// Nim with the saturated moves of a base (base=2,3)
    SaturatedNim,
    /// The same for misère Nim
    SaturatedMisereNim,
    /// The same for Welter's game
    SaturatedWelter,
    /// The same for a sum of Welter's games, as 1,2|0,4
    SaturatedWelterSum,
    /// Slide coins on strips that share cell 0, as 1,7|4
    #[value(alias = "star-nim")]
    StarSilverDollar,
    /// Move to a proper divisor
    Maliquot,
    /// Subtract a divisor
    Saliquot,
    /// Move to 0 or a smaller non-divisor
    Maliquant,
    /// Subtract a non-divisor
    Saliquant,
    /// Move to a smaller coprime number
    Totative,
    /// Move to a smaller number with a common factor
    Nontotative,
    /// Move to φ(n)
    Totient,
    /// Move to n − φ(n)
    Nontotient,
    /// Split a heap into equal heaps
    Dividing,
    /// Split a heap into equal heaps and a remainder
    DivideAndResidue,
    /// Split a heap into factors
    Factoring,
    /// Turn all coins below a head (poset=chain:8, divisors:36, boolean:3 or asm:4)
    CoinIdeal,
    /// Turn an interval of coins whose top is a head (the same posets)
    CoinRuler,
    /// Eat a corner of a bar, as 4x7 or 5,3,3
    Chomp,
}

pub fn run(args: Args, job: &mut Job) -> Result {
    let question = &mut Question {
        with: Parameters::new(&args.with)?,
        args: &args,
        job,
    };
    let k = |question: &mut Question| question.with.required("k=2", number);
    let base = |question: &mut Question| -> Result<Base> {
        Ok(Base::new(question.with.required("base=3", numbers)?)?)
    };
    let pair = |text: &str| tuple(text, ',');
    match args.ruleset {
        Name::Nim => answer(Nim, parsed, question),
        Name::MisereNim => answer(MisereNim, parsed, question),
        Name::Moore => answer(MooreNim::new(k(question)?)?, parsed, question),
        Name::ExactNim => answer(ExactNim::new(k(question)?)?, parsed, question),
        Name::HypergraphNim => {
            let edges =
                (question.with).required("edges=0,1|1,2", |text| list(text, '|', numbers))?;
            let game = args.allowing(HypergraphNim::new(edges)?, HypergraphNim::with_unproved);
            answer(game, numbers, question)
        }
        Name::AuxiliaryNim => {
            let game = args.allowing(AuxiliaryNim::new(), AuxiliaryNim::with_unproved);
            answer(game, |text| tuple(text, ','), question)
        }
        Name::SlowExact => {
            let game = args.allowing(
                SlowExactNim::new(k(question)?)?,
                SlowExactNim::with_unproved,
            );
            answer(game, parsed, question)
        }
        Name::SlowMoore => answer(SlowMooreNim::new(k(question)?)?, parsed, question),
        Name::Euclid => answer(Euclid, pair, question),
        Name::Wythoff => {
            let [a, b] = ["a", "b"].map(|key| question.with.optional(key, number));
            answer(
                Wythoff::new(a?.unwrap_or(1), b?.unwrap_or(1))?,
                pair,
                question,
            )
        }
        Name::Imark => {
            let subtrahends = question.with.required("S=1;D=2,3", numbers)?;
            let divisors = question.with.optional("D", numbers)?.unwrap_or_default();
            let game = args.allowing(IMark::new(subtrahends, divisors)?, IMark::with_unproved);
            answer(game, number, question)
        }
        Name::Welter => answer(Welter, parsed, question),
        Name::SaturatedNim => answer(SaturatedNim::new(base(question)?), parsed, question),
        Name::SaturatedMisereNim => {
            answer(SaturatedMisereNim::new(base(question)?), parsed, question)
        }
        Name::SaturatedWelter => answer(SaturatedWelter::new(base(question)?), parsed, question),
        Name::SaturatedWelterSum => {
            answer(SaturatedWelterSum::new(base(question)?), parsed, question)
        }
        Name::StarSilverDollar => answer(StarSilverDollar, parsed, question),
        Name::Maliquot => answer(Arithmetic::Maliquot, number, question),
        Name::Saliquot => answer(Arithmetic::Saliquot, number, question),
        Name::Maliquant => answer(Arithmetic::Maliquant, number, question),
        Name::Saliquant => answer(Arithmetic::Saliquant, number, question),
        Name::Totative => answer(Arithmetic::Totative, number, question),
        Name::Nontotative => answer(Arithmetic::Nontotative, number, question),
        Name::Totient => answer(Arithmetic::Totient, number, question),
        Name::Nontotient => answer(Arithmetic::Nontotient, number, question),
        Name::Dividing => answer(Splitting::Dividing, parsed, question),
        Name::DivideAndResidue => answer(Splitting::DivideAndResidue, parsed, question),
        Name::Factoring => answer(Splitting::Factoring, parsed, question),
        Name::CoinIdeal => turn_coins(Turning::Ideal, question),
        Name::CoinRuler => turn_coins(Turning::Ruler, question),
        Name::Chomp => answer(Chomp::new(), parsed, question),
    }
}

impl Args {
    /// Returns `game`, with its unproved formulas if they were asked for.
    fn allowing<G>(&self, game: G, with_unproved: fn(G) -> G) -> G {
        if self.unproved {
            with_unproved(game)
        } else {
            game
        }
    }
}

/// All that one run is told.
struct Question<'a> {
    args: &'a Args,
    with: Parameters<'a>,
    job: &'a mut Job,
}

fn parsed<P: FromStr<Err = ParseError>>(text: &str) -> Result<P> {
    Ok(text.parse()?)
}

fn turn_coins(turning: Turning, question: &mut Question) -> Result {
    let poset = (question.with).required("poset=chain:8", |text| Ok(text.to_owned()))?;
    let limits = &question.job.limits;
    let game = match poset.split_once(':') {
        Some(("chain", n)) => CoinTurning::on_chain(turning, number(n)?, limits)?,
        Some(("divisors", n)) => CoinTurning::on_divisors(turning, number(n)?, limits)?,
        Some(("boolean", n)) => CoinTurning::on_subsets(turning, number(n)?, limits)?,
        Some(("asm", n)) => {
            let game = CoinTurning::on_asm(turning, number(n)?, limits)?;
            return answer(
                game,
                |text| list(text, ',', |coin| tuple(coin, '.')),
                question,
            );
        }
        _ => {
            let expected = "expected chain:N, divisors:N, boolean:N or asm:N";
            return Err(Failure::input(format!(
                "poset: {expected}, but found {poset:.40}"
            )));
        }
    };
    answer(game, numbers, question)
}

/// Solves the position, which `read` reads, and prints the result.
fn answer<G: Ruleset>(
    game: G,
    read: impl FnOnce(&str) -> Result<G::Position>,
    question: &mut Question,
) -> Result {
    let Question { args, with, job } = question;
    with.finish()?;
    let position =
        read(&argument_text(&args.position)?).map_err(|failure| failure.about("the position"))?;
    let mut solver = job.solver_of(game, args.search);
    let solution = solver.solve(&position)?;
    let mut record = json!({
        "outcome": solution.outcome().to_string(),
        "move": solution.winning_move().map(|target| solver.label(target)),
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
    job.out.record(&record)
}

/// Adds a value and its method.
fn add<T: Copy>(record: &mut Value, key: &str, answer: &Answer<T>, write: impl FnOnce(T) -> Value) {
    record[key] = write(answer.value());
    record[format!("{key}_method")] = answer.method().to_string().into();
}
