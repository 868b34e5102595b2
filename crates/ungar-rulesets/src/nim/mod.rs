//! Nim, and the games that let a move reduce several heaps by any amounts.

mod auxiliary;
mod exact;
mod heap;
mod misere;
mod moore;
mod plain;

pub use auxiliary::AuxiliaryNim;
pub use exact::ExactNim;
pub use heap::NimHeap;
pub use misere::MisereNim;
pub use moore::MooreNim;
pub use plain::Nim;
