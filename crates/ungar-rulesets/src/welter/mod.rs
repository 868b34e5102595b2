//! Welter's game, and the saturations of it, of Nim and of misère Nim.

mod base;
mod diagram;
mod game;
mod moves;
mod saturated_nim;
mod saturated_welter;

pub use base::Base;
pub use game::Welter;
pub use saturated_nim::{SaturatedMisereNim, SaturatedNim};
pub use saturated_welter::{SaturatedWelter, SaturatedWelterSum};

use ungar_game::Error;

use crate::Heaps;

/// Confirms that no two of `coins` share a cell; `position` is the whole that they belong to.
pub(crate) fn check_distinct(
    coins: &Heaps,
    position: &impl std::fmt::Display,
) -> Result<(), Error> {
    match coins.sizes().windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => {
            let reason = format!("two coins are on cell {}", pair[0]);
            Err(Error::not_a_position(position, reason))
        }
        None => Ok(()),
    }
}
