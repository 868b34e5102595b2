//! `ungar solve`: who wins a position, and by what move.

use serde_json::json;
use ungar::game::Error;

use crate::board::{LatticeArgs, help};
use crate::failure::Result;
use crate::job::Job;

/// Say who wins a position, and by what move
#[derive(Debug, clap::Args)]
#[command(after_help = help())]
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
    let board = args.lattice.board(args.position.as_deref(), job)?;
    let x = &board.start()?;
    let mut solver = job.solver(&board.lattice, args.search);
    let solution = if board.saved_table.is_some() && !args.search {
        board.table(&job.limits)?.solve(x)
    } else {
        solver.solve(x)
    };
    if let Some(winner) = solution.as_ref().err().and_then(Error::known_winner) {
        job.out.record(&json!({ "winner": winner.to_string() }))?;
    }
    let solution = solution?;
    let mut record = json!({
        "winner": solution.winner().to_string(),
        "move": solution.winning_move().map(|y| board.write(y)),
        "method": solution.method().to_string(),
    });
    let mut add_values = || -> Result {
        record["grundy"] = solver.grundy(x)?.value().into();
        record["remoteness"] = solver.remoteness(x)?.value().into();
        record["misere"] = solver.misere(x)?.value().to_string().into();
        Ok(())
    };
    // What has been found is printed, though a later value reaches a limit.
    let added = if args.values { add_values() } else { Ok(()) };
    job.out.record(&record).and(added)
}
