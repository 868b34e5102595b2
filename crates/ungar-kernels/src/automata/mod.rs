//! The Eeta wins among the words of any automaton whose moves rewrite runs: an interval [e, w] of
//! Sₙ, or a group of type B or D.
//!
//! The recursion is that for Sₙ, but it cannot lean on the shape of Lehmer codes. So the threats
//! are built, as a diagram of their own. Its last layers are never made: a set of endings from a
//! state with few words is one cache line of bits.
//!
//! # Example
//!
//! Take the binary words of three letters, and let a move rewrite any disjoint runs 10 as 01. The
//! words 000, 001, 011 and 111 have no move, so they are Eeta wins. The words 010 and 101 move to
//! two of them. That leaves 100, which moves only to 010, and 110, which moves only to 101: both are
//! Eeta wins. The state of the automaton is the number of letters left.
//!
//! ```
//! use ungar_kernels::automata::{Dfa, END, StateId, VisitRun, eeta_wins};
//! use ungar_limits::{Limits, Meter};
//!
//! let mut words = Dfa::new();
//! (0..3).fold(END, |next, _| words.add([(0, next), (1, next)]));
//! let runs = |_: &Dfa, left: StateId, visit: &mut VisitRun| match left {
//!     2.. => visit(&[1, 0], &[0, 1]),
//!     _ => Ok(()),
//! };
//! let limits = Limits::new();
//! let wins = eeta_wins(words, &runs, None, Meter::new(&limits))?;
//! let [_, eeta] = wins.diagrams(&[2; 3], &limits)?;
//! assert!(eeta.words().eq([[0, 0, 0], [0, 0, 1], [0, 1, 1], [1, 0, 0], [1, 1, 0], [1, 1, 1]]));
//! # Ok::<(), ungar_kernels::Error>(())
//! ```
//!
//! # Files
//!
//! `automaton` holds the words and `plan` arranges their runs. `solve` is the recursion, on the
//! hash-consed sets of `store`, and `wins` reads its result.
//! `resume` keeps a checkpoint.

mod automaton;
mod bits;
mod plan;
mod resume;
mod solve;
mod store;
mod wins;

pub use automaton::{Dfa, END, Edge, StateId, VisitRun};
pub use plan::ListRuns;
pub use solve::eeta_wins;
pub use wins::{Endings, Wins};
