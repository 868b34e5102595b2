//! `ungar list`: the Eeta wins themselves, all of them or a random sample.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::json;
use ungar_game::{BigUint, Statistic, Tabulate};

use crate::failure::{Failure, Result};
use crate::job::Job;
use crate::lattices::{Board, HELP, LatticeArgs, Notation, Task};
use crate::output::printable;

/// The most Eeta wins with a given number of descents that are listed in order to sample them.
/// When there are more, samples of all Eeta wins are filtered instead.
const FEW: u32 = 1 << 20;

/// List the Eeta wins of a lattice, or sample them
#[derive(Debug, clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    #[command(flatten)]
    lattice: LatticeArgs,
    /// Only those with this many descents (lower covers)
    #[arg(long, value_name = "K")]
    descents: Option<usize>,
    /// Draw this many, uniformly and independently, so that one may come up twice
    #[arg(long, value_name = "N")]
    sample: Option<usize>,
    /// The seed for --sample
    #[arg(long, value_name = "S", default_value_t = 0, requires = "sample")]
    seed: u64,
}

pub fn run(args: Args, job: &mut Job) -> Result {
    let limits = job.limits.clone();
    args.lattice
        .dispatch(None, &limits, List { args: &args, job })
}

struct List<'a> {
    args: &'a Args,
    job: &'a mut Job,
}

impl Task for List<'_> {
    fn run<L: Notation>(self, board: Board<L>) -> Result {
        let mut wins = self.job.solver(&board.lattice, false).eeta_wins()?;
        wins.retain(|x| has_descents(&board, x, self.args.descents));
        match self.args.sample {
            Some(count) => self.draw_from(&board, &wins, count),
            None => self.print(&board, &mut wins.into_iter()),
        }
    }

    fn run_tabulated<L: Notation + Tabulate>(self, board: Board<L>) -> Result {
        let (
            table,
            Args {
                descents,
                sample,
                seed,
                ..
            },
        ) = (board.table()?, self.args);
        let with = |k| table.eeta_wins_with(Statistic::Descents, k);
        let are_few = |k: usize| -> Result<bool> {
            let split = table.census_by(Statistic::Descents)?;
            Ok(split
                .eeta()
                .get(k)
                .is_none_or(|count| *count <= BigUint::from(FEW)))
        };
        match (*descents, *sample) {
            (None, None) => self.print(&board, &mut table.eeta_wins()),
            (Some(k), None) => self.print(&board, &mut with(k)?),
            (Some(k), Some(count)) if are_few(k)? => {
                self.draw_from(&board, &with(k)?.collect::<Vec<_>>(), count)
            }
            (_, Some(count)) => {
                let draws = table
                    .sample(*seed)?
                    .filter(|x| has_descents(&board, x, *descents));
                self.print(&board, &mut draws.take(count))
            }
        }
    }
}

fn has_descents<L: Notation>(board: &Board<L>, x: &L::Element, descents: Option<usize>) -> bool {
    descents.is_none_or(|k| board.lattice.lower_covers(x).len() == k)
}

impl List<'_> {
    fn draw_from<L: Notation>(self, board: &Board<L>, wins: &[L::Element], count: usize) -> Result {
        if wins.is_empty() {
            return Err(Failure::input(
                "no Eeta win has that many descents, so none can be drawn",
            ));
        }
        let mut random = ChaCha8Rng::seed_from_u64(self.args.seed);
        let draw = |_| wins[random.random_range(0..wins.len())].clone();
        self.print(board, &mut (0..count).map(draw))
    }

    fn print<L: Notation>(
        self,
        board: &Board<L>,
        wins: &mut dyn Iterator<Item = L::Element>,
    ) -> Result {
        for x in wins {
            self.job.limits.check(0)?;
            let position = board.write(&x);
            if self.job.out.is_json() {
                self.job.out.line(json!({ "position": position }))?;
            } else {
                self.job.out.line(printable(&position))?;
            }
        }
        Ok(())
    }
}
