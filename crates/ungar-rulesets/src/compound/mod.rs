//! Two games of any kinds, played side by side; and any game under misère play.

mod component;
mod conjunctive;
mod disjunctive;
mod misere_play;
mod selective;

#[doc(alias = "Smith")]
pub use conjunctive::Conjunctive;
#[doc(alias = "sum", alias = "Sprague-Grundy")]
pub use disjunctive::Disjunctive;
#[doc(alias = "misère Grundy value")]
pub use misere_play::MiserePlay;
pub use misere_play::MiserePosition;
#[doc(alias = "Lemma 2.2")]
pub use selective::Selective;
