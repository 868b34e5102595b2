//! Formulas fitted to the first terms of a sequence. None is proved, and each prints as a guess.
//!
//! [`guess_any`] tries every form; [`guess_equation`] and [`guess_recurrence`] try one.
//! Each takes the index of the first term, which may be negative, and the terms. [`read_terms`] gets
//! those from a text, and [`consecutive_terms`] from pairs (n, a(n)).

mod any;
mod branch;
mod equation;
mod recurrence;
mod terms;
mod text;

pub use any::{AnyGuess, guess_any};
pub use equation::EquationGuess;
#[doc(alias = "algebraic", alias = "Padé", alias = "gfun")]
pub use equation::guess_equation;
pub use recurrence::{Guess, guess_recurrence};
pub use terms::consecutive_terms;
#[doc(alias = "b-file")]
pub use text::read_terms;
