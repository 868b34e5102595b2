//! Ungar games on lattices: who wins, by what move, and how many positions are Eeta wins.
//!
//! An *Ungar move* sends an element of a lattice to the meet of some of the elements that it covers.
//! Atniss and Eeta take turns, Atniss first, and whoever cannot move loses. An *Eeta win* is an element
//! from which the second player can force a win, and a *census* counts those. This crate implements
//! *The Ungar Games* by Defant, Kravitz and Williams (arXiv:2302.06552), and goes past its
//! computations. Every answer is exact, and names the [method](game::Method) that found it.
//!
//! # One position, or the whole lattice
//!
//! ```
//! use ungar::prelude::*;
//!
//! let nibble = solve(&Young, &"7,5,3,1".parse()?)?;
//! assert_eq!(nibble.to_string(), "Atniss wins by moving to 6,4,2");
//!
//! let count = census(&WeakOrder::new(10))?;
//! assert_eq!(count.to_string(), "166431 Eeta wins among 3628800 elements");
//! # Ok::<(), ungar::Error>(())
//! ```
//!
//! [`solve`] and [`census`] pick the best method that the lattice has: a theorem, a generating
//! function, a decision diagram, or search. A [`Solver`](game::Solver) answers more questions,
//! remembers what it has found, and takes [`Limits`](game::Limits) on memory and time.
//!
//! # A lattice by name
//!
//! An [`AnyLattice`] is chosen at run time, by the names that the `ungar` program takes. It keeps
//! every theorem of the lattice that it stands for.
//!
//! ```
//! use ungar::prelude::*;
//!
//! let lattice: AnyLattice = "tamari:9".parse()?;
//! let x = lattice.parse_element("237986541")?;
//! assert_eq!(solve(&lattice, &x)?.winner(), Player::Atniss);
//! assert_eq!(lattice.pop(&x).to_string(), "2,3,1,4,5,7,6,8,9");
//! # Ok::<(), ungar::Error>(())
//! ```
//!
//! # A lattice of your own
//!
//! Give the top, and a function that lists what an element covers. Elements may be of any type that
//! can be hashed. If two of them have no meet, the error names them.
//!
//! ```
//! use ungar::prelude::*;
//!
//! let divisors = ExplicitLattice::from_covers(360, |&n| {
//!     [2, 3, 5].into_iter().filter(move |p| n % p == 0).map(move |p| n / p)
//! })?;
//! assert_eq!(solve(&divisors, &360)?.winning_move(), Some(&36));
//!
//! // To check any shortcut, ask the definition.
//! assert_eq!(census(&divisors)?.eeta(), census(&ByDefinition(&divisors))?.eeta());
//! # Ok::<(), ungar::Error>(())
//! ```
//!
//! # Where to go next
//!
//! | To | See |
//! |---|---|
//! | Use `?` on a call to any of these libraries | [`Error`] |
//! | Choose among the weak orders, Tamari lattices, partitions, root posets and more | [`families`] |
//! | Find a statement of the paper | Type its number, such as `Lemma 3.1`, into the search box |
//! | Get Grundy values, best play or misère outcomes | [`Solver`](game::Solver) |
//! | Get one of those for every element at once | [`Values`](game::Values) |
//! | Count the Eeta wins by peaks, patterns or a statistic of your own | [`Automaton`](game::Automaton) |
//! | List, sample, check or save billions of Eeta wins | [`Table`](game::Table) |
//! | Play on the order ideals of any poset | [`Ideals`](lattice::Ideals) |
//! | Play on a trim lattice, given by its Galois graph | [`TrimLattice`](lattice::TrimLattice) |
//! | Read a lattice from SageMath, NetworkX, Graphviz or a spreadsheet | [`lattice::io`] |
//! | Draw a lattice with its Eeta wins | [`draw`](game::draw) |
//! | Define an infinite lattice, or give one its theorems | [`Theory`](game::Theory) |
//! | Count a family for each n, and print the table | [`sweep`] |
//! | Find the rule for a whole family, and prove it | [`rule`] |
//! | Expand a generating function, or guess a recurrence | [`series`] |
//! | Read the proofs, and how the counts are made | [`theory`] |
//! | Solve a game of your own that is no Ungar game | [`Ruleset`](game::Ruleset) |
#![cfg_attr(
    feature = "rulesets",
    doc = "| Play Nim, Wythoff, Chomp and other classical games | [`rulesets`], [`AnyRuleset`] |"
)]
#![cfg_attr(
    feature = "misere",
    doc = "| Compare partizan games under misère play | [`misere`] |"
)]
//!
//! Each module is also a crate, which you may depend on alone: [`lattice`] is `ungar-lattice`,
//! [`game`] is `ungar-game`, [`families`] is `ungar-families`, [`series`] is `ungar-enum`,
//! [`rule`] is `ungar-rule`, and [`diagrams`] is `ungar-symbolic`. Their examples use those names, so read `ungar_game::Solver`
//! there as `ungar::game::Solver`.
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `rulesets` (default) | Classical impartial games, from `ungar-rulesets` |
//! | `misere` (default) | Partizan misère theory, from `ungar-misere` |
//! | `serde` | Serialisation of elements, lattices, answers and counts |

mod any_lattice;
#[cfg(feature = "rulesets")]
mod any_ruleset;
mod any_sequence;
mod error;
pub mod sweep;
mod variant;

pub use any_lattice::{AnyElement, AnyLattice, AnyStatistic};
#[cfg(feature = "rulesets")]
pub use any_ruleset::{AnyPosition, AnyRuleset};
pub use any_sequence::AnySequence;
pub use error::Error;
#[doc(inline)]
pub use ungar_enum as series;
#[doc(inline)]
pub use ungar_families as families;
#[doc(inline)]
pub use ungar_game as game;
#[doc(inline)]
pub use ungar_game::{census, solve};
#[doc(inline)]
pub use ungar_lattice as lattice;
#[cfg(feature = "misere")]
#[doc(inline)]
pub use ungar_misere as misere;
#[doc(inline)]
pub use ungar_rule as rule;
#[cfg(feature = "rulesets")]
#[doc(inline)]
pub use ungar_rulesets as rulesets;
#[doc(inline)]
pub use ungar_symbolic as diagrams;

/// The proofs and the methods on which the answers rest. These modules are only pages to read.
#[cfg(doc)]
pub mod theory {
    #[doc = include_str!("../theory/growth.md")]
    pub mod growth {}
    #[doc = include_str!("../theory/ideals.md")]
    pub mod ideals {}
    #[doc = include_str!("../theory/ranked-posets.md")]
    pub mod ranked_posets {}
    #[doc = include_str!("../theory/weak-order.md")]
    pub mod weak_order {}
}

/// What most programs need, in one import: the traits, the ways to ask, and the commonest lattices.
pub mod prelude {
    #[cfg(feature = "rulesets")]
    #[doc(no_inline)]
    pub use crate::AnyRuleset;
    #[doc(no_inline)]
    pub use crate::families::{Partition, Permutation, Tamari, WeakOrder, Young};
    #[doc(no_inline)]
    pub use crate::game::{
        Limits, Outcome, Player, Ruleset, Solver, Statistic, Table, Theory, census, draw, solve,
    };
    #[doc(no_inline)]
    pub use crate::lattice::{
        ByDefinition, ExplicitLattice, ExplicitPoset, Finite, Ideals, Interval, Joins,
        MeetSemilattice, Poset,
    };
    #[doc(no_inline)]
    pub use crate::{AnyElement, AnyLattice};
}
