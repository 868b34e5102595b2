//! Game forms, and the [`Store`] that makes, prints, adds and plays them.

pub(crate) mod arena;
pub(crate) mod caches;
pub(crate) mod definition;
pub(crate) mod facts;
pub(crate) mod outcome;
mod store;
pub(crate) mod summands;
mod syntax;

// Each of these adds one group of methods to `Store`. Rustdoc lists them in this order.
mod parse;

pub(crate) mod named;
mod notation;
mod unfold;

#[cfg(feature = "game")]
mod ruleset;

mod algebra;
mod inspect;
mod play;

#[doc(alias = "Game")]
pub use crate::form::Form;
pub use notation::Notation;
pub use outcome::{Outcome, Player};
pub use store::Store;
