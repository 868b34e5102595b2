//! Permutations and finite Coxeter groups, under the weak order.
//!
//! [`WeakOrder`] is the symmetric group in one-line notation. [`CoxeterWeakOrder`] takes any finite
//! type, and writes elements as reduced words. [`Cambrian`] lattices are quotients of it.

mod code_moves;
mod coxeter;
pub(crate) mod permutation;
mod statistics;
pub(crate) mod weak;

#[doc(alias = "CartanType", alias = "Dynkin")]
pub use crate::coxeter_type::CoxeterType;
#[doc(alias = "sortable")]
pub use coxeter::cambrian::Cambrian;
pub use coxeter::element::CoxeterElement;
#[doc(alias = "Weyl")]
pub use coxeter::lattice::CoxeterWeakOrder;
pub use permutation::Permutation;
pub use statistics::{ByLetter, Occurrences, absent_patterns};
#[doc(alias = "symmetric group", alias = "permutohedron")]
pub use weak::lattice::WeakOrder;
