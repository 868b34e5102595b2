//! `ungar draw`: a Hasse diagram, or a bar of chocolate with its winning nibble.

use std::path::PathBuf;

use ungar_lattice::Interval;

use crate::failure::Result;
use crate::job::Job;
use crate::lattices::{Board, HELP, LatticeArgs, Notation, Task};

/// Draw a lattice with its Eeta wins in gold, or a shape with its winning nibble
#[derive(Debug, clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    #[command(flatten)]
    lattice: LatticeArgs,
    /// Draw this shape if it is one, and otherwise the elements below it
    position: Option<String>,
    /// Where to write: .svg, .tex or .tikz, and for a Hasse diagram .dot or .gv
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Draw the Hasse diagram below the position even if it is a shape
    #[arg(long)]
    hasse: bool,
    /// Draw elements as dots and squares
    #[arg(long)]
    no_labels: bool,
}

pub fn run(args: Args, job: &mut Job) -> Result {
    args.lattice.dispatch(
        args.position.as_deref(),
        &job.limits,
        Draw { args: &args, job },
    )
}

struct Draw<'a> {
    args: &'a Args,
    job: &'a Job,
}

impl Task for Draw<'_> {
    fn run<L: Notation>(self, board: Board<L>) -> Result {
        let picture = if board.has_position() {
            let x = board.position()?;
            if !self.args.hasse
                && let Some(bar) = board.lattice.bar(&x)
            {
                return Ok(bar.draw()?.save(&self.args.output)?);
            }
            self.job
                .solver(Interval::below(&board.lattice, x)?, false)
                .draw()?
        } else {
            self.job.solver(&board.lattice, false).draw()?
        };
        let picture = if self.args.no_labels {
            picture.without_labels()
        } else {
            picture
        };
        Ok(picture.save(&self.args.output)?)
    }
}
