//! Coin turning on a poset.

mod asm;
mod boards;
mod game;
pub mod head_values;
mod nim_product;

pub use asm::AsmPoset;
pub use game::{CoinTurning, Turning};
pub use nim_product::nim_product;
