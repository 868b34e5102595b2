//! `ungar structure`: which classical properties a lattice has.

use serde_json::json;
use ungar::lattice::{ExplicitLattice, ExplicitPoset};

use crate::board::{LatticeArgs, help};
use crate::failure::Result;
use crate::job::Job;

/// Say whether a lattice is ranked, modular, distributive and semidistributive, and if not, why
#[derive(Debug, clap::Args)]
#[command(after_help = help())]
pub struct Args {
    #[command(flatten)]
    lattice: LatticeArgs,
}

pub fn run(args: Args, job: &mut Job) -> Result {
    let board = args.lattice.board(None, job)?;
    let listed = ExplicitPoset::from_poset(&board.lattice, &job.limits)?;
    let label = |x: usize| listed.labels()[x].to_string();
    let numbered = ExplicitPoset::new(0..listed.len(), listed.hasse().covers())?;
    let lattice = ExplicitLattice::new(numbered, &job.limits)?;
    let mut record = json!({
        "elements": lattice.poset().len(),
        "join_irreducibles": lattice.join_irreducibles().len(),
        "meet_irreducibles": lattice.meet_irreducibles().len(),
    });
    for (property, verdict) in [
        ("ranked", lattice.poset().ranks().map(drop)),
        ("modular", lattice.check_modular()),
        ("distributive", lattice.check_distributive()),
        ("semidistributive", lattice.check_semidistributive()),
    ] {
        record[property] = verdict.is_ok().into();
        record[format!("{property}_witness")] = verdict
            .err()
            .map(|witness| witness.map(label).to_string())
            .into();
    }
    job.out.record(&record)
}
