//! What most programs need, in one import: the traits of `ungar-lattice`, and the ways to ask.
//!
//! ```
//! use ungar_game::prelude::*;
//! use ungar_lattice::ExplicitLattice;
//!
//! let divisors = ExplicitLattice::from_order([1, 2, 3, 4, 6, 12], |a, b| b % a == 0)?;
//! let top = divisors.top().unwrap();
//! assert_eq!(divisors.pop(&top), 2);
//! assert_eq!(solve(&divisors, &top)?.winner(), Player::Atniss);
//! # Ok::<(), ungar_game::Error>(())
//! ```

#[doc(no_inline)]
pub use ungar_lattice::{Finite, Joins, MeetSemilattice, Poset};

#[doc(no_inline)]
pub use crate::{
    Limits, Outcome, Player, Ruleset, Solver, Statistic, Table, Theory, census, solve,
};

#[cfg(feature = "draw")]
#[doc(no_inline)]
pub use crate::draw;
