//! The Eeta wins among the words of any automaton whose moves rewrite runs: an interval [e, w] of
//! Sₙ, or a group of type B or D.
//!
//! The recursion is that for Sₙ, but it cannot lean on the shape of Lehmer codes. So the threats
//! are built, as a diagram of their own. Its last layers are never made: a set of endings from a
//! state with few words is one cache line of bits.
//!
//! `automaton` holds the words and `plan` arranges their runs. `solve` is the recursion, on the
//! sets of `store`, and `wins` reads its result. `resume` keeps a checkpoint.

mod automaton;
mod bits;
mod plan;
mod resume;
mod solve;
mod store;
mod wins;

pub use automaton::{Automaton, END, Edge, StateId, VisitRun};
pub use plan::ListRuns;
pub use solve::eeta_wins;
pub use wins::{Endings, Wins};
