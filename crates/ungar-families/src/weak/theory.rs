//! What is known about the Ungar game on the weak order.

use ungar_game::{Census, Distribution, Known, Limits, Statistic, Table, Theory};

use super::WeakOrder;

impl Theory for WeakOrder {
    fn known_census(&self, limits: &Limits) -> Known<Census> {
        Ok(Some(Table::new(self.clone(), limits)?.census()))
    }

    fn known_census_by(&self, statistic: Statistic, limits: &Limits) -> Known<Distribution> {
        Table::new(self.clone(), limits)?
            .census_by(statistic)
            .map(Some)
    }
}
