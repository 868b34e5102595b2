//! The Eeta wins of the weak order on Sₙ, all at once, as a decision diagram of Lehmer codes.
//!
//! The search takes prefixes in lexicographic order. A prefix leaves its endings some *threats*:
//! those with a winning move that alters the prefix. The threats decide which endings are Eeta wins,
//! and many prefixes leave the same ones. `docs/weak-order-diagram.md` explains the method.
//!
//! From the top down: `waves` shares prefixes among threads, and `search` extends them, with the
//! help of `threats` and `memo`. `last_eight` solves the last eight letters, and `leaves` the last six.
//! `runs` and `long_moves` follow the moves. The nodes live in `store` until `export` makes a diagram
//! of them, and `resume` keeps a copy in a `journal`. `reference` tests all that.

mod bits;
mod budget;
mod export;
mod index;
mod landings;
mod last_eight;
mod leaves;
mod long_moves;
mod memo;
mod node;
mod prefixes;
mod record;
#[cfg(test)]
mod reference;
mod resume;
mod runs;
mod search;
mod stop;
mod store;
mod terms;
#[cfg(test)]
mod tests;
mod threats;
mod waves;
mod words;

use std::path::Path;

use ungar_symbolic::{Diagram, Limits};

use self::bits::WORD;
use self::budget::Budget;
use self::last_eight::{LastEight, SHORTEST};
use self::memo::Memo;
use self::prefixes::Prefixes;
use self::resume::Recorder;
use self::search::Search;
use self::stop::Stop;
pub use self::stop::TOO_MANY_LETTERS;
use self::store::Store;
use crate::error::Error;
use crate::journal::Checkpoint;

/// Returns the Lehmer codes of the Eeta wins in Sₙ.
///
/// # Errors
/// [`Error::Limit`], at once if the job cannot fit; [`Error::Checkpoint`].
pub fn eeta_wins(n: usize, checkpoint: Option<&Path>, limits: &Limits) -> Result<Diagram, Error> {
    Budget::new(padded(n), limits)
        .and_then(|budget| build(n, &budget, checkpoint, limits))
        .map_err(|stop| stop.into_error(limits))
}

/// Short codes are solved with zeros in front. Those are fixed points, which no move touches.
fn padded(n: usize) -> usize {
    n.max(SHORTEST + 1)
}

fn build(
    n: usize,
    budget: &Budget,
    checkpoint: Option<&Path>,
    limits: &Limits,
) -> Result<Diagram, Stop> {
    let store = Store::new(budget)?;
    let mut prefixes = Prefixes::new(budget.letters);
    let recorder = checkpoint.map(|path| {
        let lattice = format!("weak:{n}");
        Recorder::resume(&Checkpoint { path, lattice }, &store, &mut prefixes, limits)
    });
    let recorder = recorder.transpose().map_err(Stop::Checkpoint)?;
    let search = Search {
        store: &store,
        last_eight: LastEight::new(&store, budget)?,
        memo: Memo::new(budget)?,
        limits,
    };
    let root = waves::solve(search, prefixes, recorder)?;
    let zeros = (n.max(WORD) + 1..=budget.letters).rev();
    let root = zeros.fold(root, |node, letters| store.child(node, letters, 0));
    Ok(export::export(store, root, n, limits)?)
}
