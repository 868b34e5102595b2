//! Exact comparison modulo a [`Universe`], and what rests on it. The work is done by the methods of
//! [`Store`](crate::Store#comparing), from `compare` to `known_inverses`.

mod ends;

// Each of these adds one group of methods to `Store`. Rustdoc lists them in this order.
mod compare;
mod witness;

mod parental;

mod canonical;
mod classes;
mod impartial;
mod invertibility;

pub use crate::universe::Generators;
#[doc(alias = "modulo", alias = "parental", alias = "Definition 2.2")]
pub use crate::universe::Universe;
pub use compare::Comparison;
pub use impartial::Genus;
pub use invertibility::KnownInverse;
