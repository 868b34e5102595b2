//! `ungar count`: the number of Eeta wins in a whole lattice.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use ungar::game::{BigUint, Census, Distribution, Table, TableFile, TableFileError};
use ungar::sweep::{Layout, Sweep};
use ungar::{AnyLattice, AnyStatistic};

use crate::board::{LatticeArgs, help};
use crate::destination::{Input, occupied, refuse_own_input};
use crate::failure::{Failure, Result};
use crate::job::Job;
use crate::output::{Output, decimal};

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
    /// Let --save replace a file that is not a table
    #[arg(long, requires = "save")]
    force: bool,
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
    /// Solve every element, with no series and no diagram
    #[arg(long, conflicts_with_all = ["save", "verify", "verify_exactly"])]
    search: bool,
    /// Count the intervals [x, y] instead of the elements, and those that are Eeta wins
    #[arg(long, conflicts_with_all = ["by", "misere", "save", "checkpoint", "verify", "verify_exactly"])]
    intervals: bool,
    // clap turns a plain `{n}` into a line break, so the n is in italics, which a pipe drops.
    #[arg(
        help = "Count the lattice for each n, both ends included, as in 'box:4x4x{\x1b[3mn\x1b[0m}' --for 1..40",
        long = "for", value_name = "FIRST..LAST", allow_hyphen_values = true,
        conflicts_with_all = ["by", "misere", "below", "save", "checkpoint", "verify", "verify_exactly", "ideals", "edges", "format"],
    )]
    sizes: Option<String>,
    /// How to write the rows of --for: text, csv, latex or bfile
    #[arg(long = "as", value_name = "LAYOUT", requires = "sizes")]
    layout: Option<Layout>,
}

/// What is printed after the count itself.
#[derive(Default)]
struct Further {
    misere_p: Option<BigUint>,
    verified: Option<u64>,
    is_verified_exactly: bool,
    split: Option<Distribution>,
}

pub fn run(args: Args, job: &mut Job) -> Result {
    if let Some(sizes) = &args.sizes {
        return args.sweep(&Sweep::parse(args.lattice.name(), sizes)?, job);
    }
    if args.lattice.name().contains("{n}") && !Path::new(args.lattice.name()).exists() {
        return Err(Failure::input(
            "a name with {n} needs a range, as in --for 1..40",
        ));
    }
    args.save
        .iter()
        .try_for_each(|path| args.check_destination(path))?;
    let mut board = args.lattice.board(args.below.as_deref(), job)?;
    if args.below.is_some() {
        (board.lattice, board.saved_table) = (board.lattice.below(board.start()?)?, None);
    }
    if args.intervals {
        let census = job.solver(&board.lattice, args.search).interval_census()?;
        return job.out.record(&record_of(&census));
    }
    let needs_table = args.save.is_some() || args.checkpoint.is_some() || args.verifies();
    if args.search || !(needs_table || board.saved_table.is_some()) {
        let solver = job.solver(&board.lattice, args.search);
        let split = args
            .by
            .as_ref()
            .map(|by| solver.census_by(by))
            .transpose()?;
        let census = (split.as_ref()).map_or_else(|| solver.census(), |split| Ok(split.total()))?;
        let mut further = Further {
            split,
            ..Further::default()
        };
        let examined = (args.misere_p(&board.lattice, job)).map(|count| further.misere_p = count);
        return (args.report(record_of(&census), &further, &mut job.out)).and(examined);
    }
    if !board.lattice.has_table() && args.checkpoint.is_none() {
        return Err(Failure::input(
            "--verify-exactly, --save and --verify need a table, which only the weak orders of \
             types A to D, rectangle, skew, shifted, box, roots and a file with --ideals have",
        ));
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
    let (mut record, mut further) = (record_of(&table.census()), Further::default());
    // The count is printed, then saved, then examined, so that no step can lose an earlier one's work.
    // Only a JSON object must wait for its further keys.
    let (mut printed, mut saved) = (Ok(()), Ok(()));
    if let Some(path) = &args.save {
        if !(job.out.is_json() && (args.verifies() || args.misere || args.by.is_some())) {
            let count = std::mem::replace(&mut record, json!({}));
            printed = job.out.record(&count).and_then(|()| job.out.flush());
        }
        saved = job.with_time_to_stop(|_| {
            // Another file may have taken the name while the count ran.
            args.check_destination(path)?;
            let description = board.lattice.description()?;
            Ok(table.clone().with_description(description).save(path)?)
        });
    }
    let examined = args.go_further(&table, &mut further, job);
    // A count that has failed a check is no result.
    if !matches!(examined, Err(Failure::Input(_))) {
        printed = printed.and(args.report(record, &further, &mut job.out));
    }
    saved.and(examined).and(printed)
}

fn record_of(census: &Census) -> Value {
    json!({
        "elements": census.elements().to_string(),
        "eeta": census.eeta().to_string(),
        "method": census.method().to_string(),
    })
}

impl Args {
    /// Prints each row as it is found. Whatever ends the sweep, the table is whole so far.
    fn sweep(&self, sweep: &Sweep, job: &mut Job) -> Result {
        if self.layout.is_some() && job.out.is_json() {
            return Err(Failure::input(
                "--as and --json are different formats; give one",
            ));
        }
        let (layout, limits, mut is_open) =
            (self.layout.unwrap_or_default(), job.limits.clone(), false);
        let swept = sweep.lattices(&limits).try_for_each(|lattice| {
            let (n, lattice) = lattice?;
            let solver = job.solver(&lattice, self.search);
            let census = if self.intervals {
                solver.interval_census()
            } else {
                solver.census()
            }?;
            if job.out.is_json() {
                let mut record = record_of(&census);
                if let Some(keys) = record.as_object_mut() {
                    keys.shift_insert(0, "n".into(), n.into());
                }
                job.out.record(&record)?;
            } else {
                if !std::mem::replace(&mut is_open, true) {
                    job.out.text(layout.start(self.lattice.name()))?;
                }
                job.out.text(layout.row(n, &census))?;
            }
            job.out.flush()
        });
        let closed = job.out.text(if is_open { layout.end() } else { "" });
        swept.and(closed)
    }

    fn verifies(&self) -> bool {
        self.verify.is_some() || self.verify_exactly
    }

    fn check_destination(&self, path: &Path) -> Result {
        let mut inputs = self.lattice.inputs(None);
        inputs.extend(self.checkpoint.clone().map(Input::File));
        refuse_own_input(path, &inputs)?;
        match TableFile::check_replaceable(path) {
            Err(TableFileError::NotATable { .. } | TableFileError::Read { .. }) if self.force => {
                Ok(())
            }
            Err(error @ (TableFileError::NotATable { .. } | TableFileError::Read { .. })) => {
                Err(occupied(error))
            }
            result => Ok(result?),
        }
    }

    fn misere_p(&self, lattice: &AnyLattice, job: &Job) -> Result<Option<BigUint>> {
        let census = (self.misere).then(|| job.solver(lattice, self.search).misere_census());
        Ok(census.transpose()?.map(|census| census.eeta().clone()))
    }

    /// Fills in `further`, as far as the limits allow.
    fn go_further(&self, table: &Table<&AnyLattice>, further: &mut Further, job: &Job) -> Result {
        if let Some(samples) = self.verify {
            table.verify(samples, self.seed)?;
            further.verified = Some(samples);
        }
        if self.verify_exactly {
            table.verify_exactly()?;
            further.is_verified_exactly = true;
        }
        further.split = self.by.as_ref().map(|by| table.census_by(by)).transpose()?;
        further.misere_p = self.misere_p(table.lattice(), job)?;
        Ok(())
    }

    /// Prints `record`, which holds the count unless that has been printed, with what is `further`.
    fn report(&self, mut record: Value, further: &Further, out: &mut Output) -> Result {
        if let Some(p_positions) = &further.misere_p {
            record["misere_p"] = p_positions.to_string().into();
        }
        if let Some(samples) = further.verified {
            record["verified"] = samples.into();
        }
        if further.is_verified_exactly {
            record["verified_exactly"] = true.into();
        }
        if let Some(split) = further.split.as_ref().filter(|_| out.is_json()) {
            record["by"] = decimal(split.eeta()).into();
            record["elements_by"] = decimal(split.elements()).into();
        }
        if record != json!({}) {
            out.record(&record)?;
        }
        match further.split.as_ref().zip(self.by.as_ref()) {
            Some((split, statistic)) if !out.is_json() => print_split(split, statistic, out),
            _ => Ok(()),
        }
    }
}

fn print_split(split: &Distribution, statistic: &AnyStatistic, out: &mut Output) -> Result {
    let first = statistic.to_string().len().max(8);
    let width = (split.total().elements().to_string().len()).clamp("elements".len(), 40);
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
