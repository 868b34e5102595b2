//! `ungar draw`: a Hasse diagram, or a bar of chocolate with its winning nibble.

use std::path::PathBuf;

use ungar::lattice::draw::{DrawError, check_replaceable};

use crate::board::{LatticeArgs, help};
use crate::destination::{occupied, refuse_own_input};
use crate::failure::Result;
use crate::job::Job;

/// Draw a lattice with its Eeta wins in gold, or a shape with its winning nibble
#[derive(Debug, clap::Args)]
#[command(after_help = help())]
pub struct Args {
    #[command(flatten)]
    lattice: LatticeArgs,
    /// Draw this shape if it is one, and otherwise the elements below it
    position: Option<String>,
    /// Where to write: .svg, .tex or .tikz, and for a Hasse diagram .dot or .gv
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Replace the output even if it is not a picture that ungar drew
    #[arg(long)]
    force: bool,
    /// Draw the Hasse diagram below the position even if it is a shape
    #[arg(long)]
    hasse: bool,
    /// Draw elements as dots and squares
    #[arg(long)]
    no_labels: bool,
}

pub fn run(args: Args, job: &mut Job) -> Result {
    refuse_own_input(&args.output, &args.lattice.inputs(args.position.as_deref()))?;
    match check_replaceable(&args.output) {
        Err(DrawError::Occupied { .. }) if args.force => {}
        Err(error @ DrawError::Occupied { .. }) => return Err(occupied(error)),
        result => result?,
    }
    let board = args.lattice.board(args.position.as_deref(), job)?;
    let mut lattice = board.lattice.clone();
    if board.position.is_some() {
        let x = board.start()?;
        if !args.hasse
            && let Some(shape) = board.lattice.draw_shape(&x)?
        {
            return job.with_time_to_stop(|_| Ok(shape.save(&args.output)?));
        }
        lattice = lattice.below(x)?;
    }
    let mut picture = job.solver(&lattice, false).draw()?;
    if args.no_labels {
        picture = picture.without_labels();
    }
    job.with_time_to_stop(|_| Ok(picture.save(&args.output)?))
}
