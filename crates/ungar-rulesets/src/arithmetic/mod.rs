//! Games whose moves come from arithmetic functions.

mod one_heap;
mod piles;
pub(crate) mod primes;
mod splitting;

pub use one_heap::Arithmetic;
pub use piles::Piles;
pub use splitting::Splitting;
