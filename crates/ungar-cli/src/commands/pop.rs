//! `ungar pop`: the image and the orbits of the maximal Ungar move.

use serde_json::json;
use ungar::game::dynamics::PopMap;

use crate::board::{LatticeArgs, help};
use crate::failure::Result;
use crate::job::Job;

/// Count the image of Pop, and the elements that need 0, 1, 2, ... Pops to reach the bottom
#[derive(Debug, clap::Args)]
#[command(after_help = help())]
pub struct Args {
    #[command(flatten)]
    lattice: LatticeArgs,
    /// List the image instead
    #[arg(long, group = "list")]
    image: bool,
    /// List the elements that Pop sends to this position instead
    #[arg(long, group = "list", value_name = "POSITION")]
    preimages: Option<String>,
    /// List the elements that T Pops take to the bottom instead
    #[arg(long, group = "list", value_name = "T")]
    sortable: Option<u64>,
}

pub fn run(args: Args, job: &mut Job) -> Result {
    let board = args.lattice.board(args.preimages.as_deref(), job)?;
    let target = board.position.as_ref().map(|_| board.start()).transpose()?;
    let pop = PopMap::new(&board.lattice, &job.limits)?;
    let listed: Box<dyn Iterator<Item = _>> = match (target, args.sortable) {
        (Some(y), _) => Box::new(pop.preimages(&y)),
        (_, Some(t)) => Box::new(pop.sortable(t)),
        _ if args.image => Box::new(pop.image()),
        _ => {
            let image = pop.image_size().to_string();
            let counts: Vec<String> = pop.iteration_counts().iter().map(u64::to_string).collect();
            let text = format_args!("image: {image}\niterations: {}", counts.join(", "));
            return job
                .out
                .result(&json!({"image": image, "iterations": counts}), text);
        }
    };
    for x in listed {
        job.limits.check(0)?;
        let position = board.write(&x);
        job.out.result(
            &json!({"position": position}),
            crate::printable::printable(&position),
        )?;
    }
    Ok(())
}
