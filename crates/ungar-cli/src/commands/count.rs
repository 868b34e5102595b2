//! `ungar count`: the number of Eeta wins in a whole lattice.

use std::path::PathBuf;

use serde_json::json;
use ungar::game::{BigUint, Census, Distribution, Outcome, Table, TableFile, Values};
use ungar::{AnyElement, AnyStatistic};

use crate::board::{LatticeArgs, help};
use crate::failure::{Failure, Result};
use crate::job::Job;
use crate::output::Output;

/// Count the Eeta wins of a whole lattice
#[derive(Debug, clap::Args)]
#[command(after_help = help())]
pub struct Args {
    #[command(flatten)]
    lattice: LatticeArgs,
    /// Split the count by rank, descents, grundy or remoteness; or, for permutations, by peaks or by
    /// the consecutive occurrences of a pattern, as in pattern:1423
    #[arg(long, value_name = "STATISTIC")]
    by: Option<AnyStatistic>,
    /// Also count the P-positions of misère play
    #[arg(long)]
    misere: bool,
    /// Count only the elements at or below this position
    #[arg(long, value_name = "POSITION", conflicts_with = "save")]
    below: Option<String>,
    /// Save the solved table, for solve, play, count and list (weak orders A to D, and order ideals)
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Keep the work in this file, and go on from it after an interruption (weak orders A to D)
    #[arg(long, value_name = "FILE", conflicts_with = "search")]
    checkpoint: Option<PathBuf>,
    /// Check the table against the definition, at this many random positions
    #[arg(long, value_name = "SAMPLES")]
    verify: Option<u64>,
    /// Check the whole table against the definition, which proves the count
    #[arg(long)]
    verify_exactly: bool,
    /// The seed for --verify
    #[arg(long, default_value_t = 0, requires = "verify")]
    seed: u64,
    /// List and solve every element, with no series and no diagram
    #[arg(long, conflicts_with_all = ["save", "verify", "verify_exactly"])]
    search: bool,
}

#[inline(never)]
pub fn run(args: Args, job: &mut Job) -> Result {
    let mut board = args.lattice.board(args.below.as_deref(), job)?;
    if args.below.is_some() {
        (board.lattice, board.saved_table) = (board.lattice.below(board.start()?)?, None);
    }
    let statistic = args.by.as_ref();
    let solver = job.solver(&board.lattice, args.search);
    let misere = || args.misere.then(|| solver.misere_outcomes()).transpose();
    let needs_table = args.save.is_some()
        || args.checkpoint.is_some()
        || args.verify.is_some()
        || args.verify_exactly;
    if args.search || !(needs_table || board.saved_table.is_some()) {
        let split = statistic.map(|by| by.split(&solver)).transpose()?;
        let census = (split.as_ref()).map_or_else(|| solver.census(), |split| Ok(split.total()))?;
        return args.report(&census, split.as_ref(), misere()?, &mut job.out);
    }
    if !board.lattice.has_table() && args.checkpoint.is_none() {
        return Err(Failure::input(
            "--verify-exactly, --save and --verify need a table, which only the weak orders of \
             types A to D, rectangle, skew, shifted, box, roots and a file with --ideals have",
        ));
    }
    if let Some(path) = &args.save {
        TableFile::check_writable(path)?;
    }
    let table = match &args.checkpoint {
        None => board.table(&job.limits)?,
        Some(_) if board.saved_table.is_some() => {
            return Err(Failure::input(
                "a saved table is solved already, and needs no --checkpoint",
            ));
        }
        Some(path) => job.with_time_to_stop(|limits| {
            Ok(Table::new_with_checkpoint(&board.lattice, path, limits)?)
        })?,
    };
    let table = table.with_description(board.lattice.description()?);
    // The table is saved first, so that a failure in a later step cannot lose it.
    if let Some(path) = &args.save {
        table.save(path)?;
    }
    if let Some(samples) = args.verify {
        table.verify(samples, args.seed)?;
    }
    if args.verify_exactly {
        table.verify_exactly()?;
    }
    let split = statistic.map(|by| by.split_table(&table)).transpose()?;
    args.report(&table.census(), split.as_ref(), misere()?, &mut job.out)
}

impl Args {
    fn report(
        &self,
        census: &Census,
        split: Option<&Distribution>,
        misere: Option<Values<AnyElement, Outcome>>,
        out: &mut Output,
    ) -> Result {
        let mut record = json!({
            "elements": census.elements().to_string(),
            "eeta": census.eeta().to_string(),
            "method": census.method().to_string(),
        });
        if let Some(outcomes) = misere {
            let p_positions = outcomes.tally().get(&Outcome::P).copied().unwrap_or(0);
            record["misere_p"] = p_positions.to_string().into();
        }
        if let Some(samples) = self.verify {
            record["verified"] = samples.into();
        }
        if self.verify_exactly {
            record["verified_exactly"] = true.into();
        }
        let Some((split, statistic)) = split.zip(self.by.as_ref()) else {
            return out.record(&record);
        };
        if out.is_json() {
            let decimal = |counts: &[BigUint]| counts.iter().map(BigUint::to_string).collect();
            record["by"] = decimal(split.eeta());
            record["elements_by"] = decimal(split.elements());
            return out.record(&record);
        }
        out.record(&record)?;
        let first = statistic.to_string().len().max(8);
        let width = census
            .elements()
            .to_string()
            .len()
            .clamp("elements".len(), 40);
        out.line(format_args!(
            "\n{statistic:>first$}  {:>width$}  {:>width$}",
            "elements", "eeta"
        ))?;
        for (value, (elements, eeta)) in split.elements().iter().zip(split.eeta()).enumerate() {
            out.line(format_args!(
                "{value:>first$}  {elements:>width$}  {eeta:>width$}"
            ))?;
        }
        Ok(())
    }
}
