//! The Eeta wins among the words of any automaton whose moves rewrite runs: an interval [e, w] of
//! Sₙ, or a group of type B or D.
//!
//! The recursion is that for Sₙ, but it cannot lean on the shape of Lehmer codes. So the threats
//! are built, as a diagram of their own. Its last layers are never made: a set of endings from a
//! state with few words is one cache line of bits.
//!
//! # Example
//!
//! Take the binary words of three letters, and let a move rewrite any disjoint runs 10 as 00. The
//! words 000, 001, 011 and 111 have no move, so they are Eeta wins. The words 010, 100 and 101 move to
//! two of them. That leaves 110, which moves only to 100, and is an Eeta win. The state of the
//! automaton is the number of letters left.
//!
//! ```
//! use ungar_kernels::automata::{Dfa, END, StateId, VisitRun, eeta_wins};
//! use ungar_limits::{Limits, Meter};
//!
//! let mut words = Dfa::new();
//! (0..3).fold(END, |next, _| words.add([(0, next), (1, next)]));
//! let runs = |_: &Dfa, left: StateId, visit: &mut VisitRun| match left {
//!     2.. => visit(&[1, 0], &[0, 0]),
//!     _ => Ok(()),
//! };
//! let limits = Limits::new();
//! let wins = eeta_wins(words, &runs, None, Meter::new(&limits))?;
//! let [_, eeta] = wins.diagrams(&[2; 3], &limits)?;
//! assert!(eeta.words().eq([[0, 0, 0], [0, 0, 1], [0, 1, 1], [1, 1, 0], [1, 1, 1]]));
//! # Ok::<(), ungar_kernels::Error>(())
//! ```
//!
//! # Files
//!
//! | Job | Files |
//! |---|---|
//! | Hold the words, and arrange their runs | `automaton`, `plan`, `sources` |
//! | Share the prefixes among threads | `prefixes`, `worker` |
//! | Solve one prefix | `solve`, `unions`, `cache` |
//! | Hash-cons the sets | `store`, `unique`, `bits` |
//! | Keep a checkpoint, and read the result | `resume`, `wins` |

mod automaton;
mod bits;
mod cache;
mod plan;
mod prefixes;
mod resume;
mod solve;
mod sources;
mod store;
#[cfg(test)]
mod tests;
mod unions;
mod unique;
mod wins;
mod worker;

use std::sync::{Mutex, OnceLock, PoisonError, RwLock};

use ungar_internal::lock;
use ungar_limits::Meter;

pub use self::automaton::{Dfa, END, Edge, ListRuns, StateId, VisitRun};
pub use self::bits::LEAF_WORDS;
use self::plan::Plan;
use self::resume::{Known, Replay};
use self::store::WordStore;
pub use self::wins::{Endings, Wins};
use self::worker::{Desk, Job, Stores};
use crate::error::Error;
use crate::journal::Checkpoint;

/// Returns the Eeta wins among the words of `dfa`. Recurses as deep as a word is long.
///
/// # Errors
/// [`Error::Limit`] and [`Error::Checkpoint`].
pub fn eeta_wins(
    dfa: Dfa,
    runs: ListRuns,
    checkpoint: Option<Checkpoint>,
    meter: Meter,
) -> Result<Wins, Error> {
    let length = prefixes::prefix_length(&dfa, &meter.remaining());
    build(dfa, runs, length, checkpoint, meter)
}

/// Does that by sharing out the prefixes of this `length`.
fn build(
    dfa: Dfa,
    runs: ListRuns,
    length: usize,
    checkpoint: Option<Checkpoint>,
    mut meter: Meter,
) -> Result<Wins, Error> {
    let plan = Plan::new(&dfa, runs, &mut meter)?;
    let (mut wins, threats) = (WordStore::new(&mut meter)?, WordStore::new(&mut meter)?);
    let (mut desk, mut known) = (Desk::default(), Known::default());
    let replay = Replay {
        dfa: &dfa,
        wins: &mut wins,
        room: &mut desk.wins,
        known: &mut known,
        meter: &mut meter,
    };
    let recorder = checkpoint.map(|checkpoint| replay.read(&checkpoint));
    let job = Job {
        dfa: &dfa,
        plan,
        recorder: recorder.transpose()?.map(Mutex::new),
        unthreatened: vec![OnceLock::new(); dfa.states.len()],
        waiting: Default::default(),
        limits: meter.remaining(),
        stores: RwLock::new(Stores {
            wins,
            threats,
            meter,
        }),
    };
    let root = prefixes::solve(&job, desk, length, &known);
    if let Some(recorder) = &job.recorder {
        lock(recorder).journal.update()?;
    }
    let stores = { job }.stores.into_inner();
    let wins = stores.unwrap_or_else(PoisonError::into_inner).wins;
    Ok(Wins::new(dfa, wins.frozen(), root?))
}
