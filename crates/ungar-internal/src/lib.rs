//! What the `ungar` crates share among themselves.
//!
//! **This crate has no stable interface.** Any release may change or remove any item. Depend on
//! `ungar` instead.

mod cursor;
#[cfg(feature = "files")]
pub mod files;
mod primes;
mod sync;
mod text;

pub use cursor::Cursor;
pub use primes::{is_prime, prime_factors, prime_powers};
pub use sync::lock;
pub use text::{abridged, abridged_to, is_blank, quoted};
