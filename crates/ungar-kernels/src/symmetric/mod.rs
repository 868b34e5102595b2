//! The Eeta wins of the weak order on Sₙ, all at once, as a decision diagram of Lehmer codes.
//!
//! The search takes prefixes in lexicographic order. A prefix leaves its endings some *threats*:
//! those with a winning move that alters the prefix. The threats decide which endings are Eeta wins,
//! and many prefixes leave the same ones. The page `ungar::theory::weak_order` explains the method.
//!
//! # Example
//!
//! In S₃ the codes, in order, are 000, 010, 100, 110, 200 and 210. The first has no move, so it is an
//! Eeta win.
//!
//! - The prefix 0 has no threats. Its ending 00 is an Eeta win, and 10 moves to 00.
//! - After the prefix 1, reversing the run 10 turns the code 100 into 000. So the ending 00 is a
//!   threat. The ending 10 moves only to 00, so 110 is an Eeta win.
//! - After the prefix 2, the code 210 moves to 000, so the ending 10 is a threat. The code 200 moves
//!   only to 010, so it is an Eeta win.
//!
//! ```
//! use ungar_limits::Limits;
//!
//! let wins = ungar_kernels::symmetric::eeta_wins(3, None, &Limits::new())?;
//! assert!(wins.words().eq([[0, 0, 0], [1, 1, 0], [2, 0, 0]]));
//! # Ok::<(), ungar_kernels::Error>(())
//! ```
//!
//! # Files
//!
//! | Job | Files |
//! |---|---|
//! | Share the prefixes among threads | `prefixes`, `waves` |
//! | Extend one prefix | `search`, `threats`, `terms` |
//! | Solve the last eight letters, and the last six, as bits | `last_eight`, `leaves`, `bits` |
//! | Follow the moves | `runs`, `landings`, `long_moves` |
//! | Hash-cons the nodes, and make a diagram of them | `node`, `store`, `index`, `export` |
//! | Keep the computed cache of solved threats | `memo`, `record`, `words` |
//! | Plan the memory, stop and resume | `budget`, `stop`, `resume` |
//! | Test all this against the plain recursion | `reference` |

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
use self::store::CodeStore;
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
    let store = CodeStore::new(budget)?;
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
