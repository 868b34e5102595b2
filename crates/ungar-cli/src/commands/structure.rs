//! `ungar structure`: which classical properties a lattice has.

use serde_json::json;
use ungar_lattice::{ExplicitLattice, ExplicitPoset};

use crate::failure::Result;
use crate::job::Job;
use crate::lattices::{Board, HELP, LatticeArgs, Notation, Task};

/// Say whether a lattice is ranked, modular, distributive and semidistributive, and if not, why
#[derive(Debug, clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    #[command(flatten)]
    lattice: LatticeArgs,
}

pub fn run(args: Args, job: &mut Job) -> Result {
    let limits = job.limits.clone();
    args.lattice.dispatch(None, &limits, Structure(job))
}

struct Structure<'a>(&'a mut Job);

impl Task for Structure<'_> {
    fn run<L: Notation>(self, board: Board<L>) -> Result {
        let listed = ExplicitPoset::from_poset(&board.lattice, &self.0.limits)?;
        let numbered = ExplicitPoset::new(0..listed.len(), listed.hasse().covers())?;
        report(numbered, &|x| board.write(&listed.labels()[x]), self.0)
    }
}

fn report(poset: ExplicitPoset<usize>, label: &dyn Fn(usize) -> String, job: &mut Job) -> Result {
    let lattice = ExplicitLattice::new(poset, &job.limits)?;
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
