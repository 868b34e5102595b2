//! `ungar solve`: who wins a position, and by what move.

use serde_json::json;
use ungar_game::{Solution, Tabulate};

use crate::failure::Result;
use crate::job::Job;
use crate::lattices::{Board, HELP, LatticeArgs, Notation, Task};

/// Say who wins a position, and by what move
#[derive(Debug, clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    #[command(flatten)]
    lattice: LatticeArgs,
    /// Where play starts [default: the top]
    position: Option<String>,
    /// Also give the Grundy value, the remoteness and the misère outcome, which may need search
    #[arg(long)]
    values: bool,
    /// Use plain search, with no theorem and no diagram
    #[arg(long)]
    search: bool,
}

pub fn run(args: Args, job: &mut Job) -> Result {
    let limits = job.limits.clone();
    args.lattice.dispatch(
        args.position.as_deref(),
        &limits,
        Solve { args: &args, job },
    )
}

struct Solve<'a> {
    args: &'a Args,
    job: &'a mut Job,
}

impl Task for Solve<'_> {
    fn run<L: Notation>(self, board: Board<L>) -> Result {
        let x = board.position()?;
        self.report(&board, &x, None)
    }

    fn run_tabulated<L: Notation + Tabulate>(self, board: Board<L>) -> Result {
        let x = board.position()?;
        let use_table = board.is_saved_table() && !self.args.search;
        let solution = if use_table {
            Some(board.table()?.solve(&x)?)
        } else {
            None
        };
        self.report(&board, &x, solution)
    }
}

impl Solve<'_> {
    fn report<L: Notation>(
        self,
        board: &Board<L>,
        x: &L::Element,
        known: Option<Solution<L::Element>>,
    ) -> Result {
        let mut solver = self.job.solver(&board.lattice, self.args.search);
        let solution = known.map_or_else(|| solver.solve(x), Ok)?;
        let mut record = json!({
            "winner": solution.winner().to_string(),
            "move": solution.winning_move().map(|y| board.write(y)),
            "method": solution.method().to_string(),
        });
        if self.args.values {
            record["grundy"] = solver.grundy(x)?.value().into();
            record["remoteness"] = solver.remoteness(x)?.value().into();
            record["misere"] = solver.misere(x)?.value().to_string().into();
        }
        self.job.out.record(&record)
    }
}
