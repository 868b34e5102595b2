//! The theory of J(P).

use std::fmt::Debug;
use std::hash::Hash;

use ungar_lattice::Ideals;

use crate::Theory;

impl<T: Clone + Eq + Hash + Debug> Theory for Ideals<T> {}
