//! The theory of J(P).

use std::fmt::Debug;
use std::hash::Hash;

use ungar_lattice::Ideals;

use crate::{Census, Distribution, Known, Limits, Statistic, Table, Theory};

impl<T: Clone + Eq + Hash + Debug> Theory for Ideals<T> {
    fn known_census(&self, limits: &Limits) -> Known<Census> {
        Ok(Some(Table::new(self, limits)?.census()))
    }

    fn known_census_by(&self, statistic: Statistic, limits: &Limits) -> Known<Distribution> {
        Table::new(self, limits)?.census_by(statistic).map(Some)
    }
}
