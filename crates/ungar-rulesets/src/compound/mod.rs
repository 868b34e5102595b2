//! Two games of any kinds, played side by side.

mod component;
mod conjunctive;
mod disjunctive;
mod selective;

pub use conjunctive::Conjunctive;
pub use disjunctive::Disjunctive;
pub use selective::Selective;

/// Writes the constructor and the getters of a compound.
macro_rules! pair_of_games {
    ($compound:ident) => {
        impl<A: Ruleset, B: Ruleset> $compound<A, B> {
            /// Returns the compound of two games, either of which may be a reference.
            pub fn new(first: A, second: B) -> Self {
                Self(Component::new(first), Component::new(second))
            }

            /// Returns the first game.
            pub fn first(&self) -> &A {
                self.0.rules()
            }

            /// Returns the second game.
            pub fn second(&self) -> &B {
                self.1.rules()
            }
        }
    };
}
use pair_of_games;

/// Writes the methods of `Ruleset` that treat each component on its own.
macro_rules! check_and_label {
    () => {
        fn check(&self, (a, b): &Self::Position) -> Result<(), ungar_game::Error> {
            self.first().check(a)?;
            self.second().check(b)
        }

        fn label(&self, (a, b): &Self::Position) -> String {
            format!("({}; {})", self.first().label(a), self.second().label(b))
        }
    };
}
use check_and_label;
