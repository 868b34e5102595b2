//! The Eeta wins of a lattice as a decision diagram.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use ungar::game::{self, Limits, Statistic, TableFile, TableFileError};
use ungar::{AnyElement, AnyLattice, AnyStatistic};

use crate::cursor::{Cursor, bare};
use crate::element::{Element, ask};
use crate::failure::{Failure, Result};
use crate::integer::{Counts, counts, counts_by};
use crate::job::Job;
use crate::lattice::{Key, Lattice};

/// Cheap to clone.
#[pyclass(frozen, module = "ungar._core")]
#[derive(Clone, Debug)]
pub struct Table {
    lattice: Lattice,
    table: game::Table<AnyLattice>,
}

impl Table {
    fn under(&self, limits: &Limits) -> game::Table<&AnyLattice> {
        self.table.as_ref().with_limits(limits.clone())
    }

    fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        job: &Job,
        work: impl FnOnce(&Lattice, game::Table<&AnyLattice>) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let this = self.clone();
        job.run(py, move |limits| work(&this.lattice, this.under(limits)))
    }
}

fn condition(rank: Option<usize>, descents: Option<usize>) -> Result<Option<(Statistic, usize)>> {
    match (rank, descents) {
        (Some(_), Some(_)) => Err(Failure::input(
            "give a rank or a number of descents, not both",
        )),
        (Some(rank), _) => Ok(Some((Statistic::Rank, rank))),
        (_, descents) => Ok(descents.map(|descents| (Statistic::Descents, descents))),
    }
}

#[pymethods]
impl Table {
    /// Loads the table that was `saved`, if there is one, and otherwise builds it.
    #[new]
    fn new(
        py: Python<'_>,
        lattice: &Lattice,
        saved: Option<PathBuf>,
        checkpoint: Option<PathBuf>,
        job: &Job,
    ) -> PyResult<Self> {
        let lattice = lattice.clone();
        job.run(py, move |limits| {
            let inner = lattice.inner.clone();
            let table = match (saved, checkpoint) {
                (Some(path), _) => game::Table::load(inner, path, limits)?,
                (None, Some(path)) => game::Table::new_with_checkpoint(inner, path, limits)?,
                (None, None) => game::Table::new(inner, limits)?,
            };
            // Each question would copy a description, and `save` writes it anew.
            let table = table.with_description("");
            Ok(Self { lattice, table })
        })
    }

    fn save(&self, py: Python<'_>, path: PathBuf, force: bool, job: &Job) -> PyResult<()> {
        self.run(py, job, move |lattice, table| {
            match TableFile::check_replaceable(&path) {
                Err(error @ TableFileError::NotATable { .. }) if !force => {
                    return Err(Failure::input(format!(
                        "{error}; to replace it, pass force=True"
                    )));
                }
                Err(error) if !force => return Err(error.into()),
                _ => {}
            }
            Ok(table.with_description(lattice.description()?).save(path)?)
        })
    }

    fn verify(&self, py: Python<'_>, samples: u64, seed: u64, job: &Job) -> PyResult<()> {
        self.run(py, job, move |_, table| Ok(table.verify(samples, seed)?))
    }

    fn verify_exactly(&self, py: Python<'_>, job: &Job) -> PyResult<()> {
        self.run(py, job, |_, table| Ok(table.verify_exactly()?))
    }

    fn census(&self, py: Python<'_>, job: &Job) -> PyResult<Counts> {
        self.run(py, job, |_, table| Ok(counts(&table.census())))
    }

    fn census_by(&self, py: Python<'_>, statistic: &str, job: &Job) -> PyResult<Vec<Counts>> {
        let statistic: AnyStatistic = statistic.parse().map_err(Failure::from)?;
        self.run(py, job, move |_, table| {
            Ok(counts_by(&table.census_by(&statistic)?))
        })
    }

    fn winner(&self, element: &Element) -> Result<String> {
        Ok(self.table.winner(&element.x)?.to_string())
    }

    fn solve(&self, element: Bound<'_, Element>, job: &Job) -> PyResult<(Option<Key>, String)> {
        let this = self.clone();
        ask(&element, job, move |element, limits| {
            Ok(element.report(&this.under(limits).solve(&element.x)?))
        })
    }

    fn eeta_wins(
        &self,
        py: Python<'_>,
        rank: Option<usize>,
        descents: Option<usize>,
        job: &Job,
    ) -> PyResult<Cursor> {
        let (Self { lattice, table }, condition) = (self.clone(), condition(rank, descents)?);
        job.run(py, move |limits| {
            let table = Arc::new(table.with_limits(limits.clone()));
            Cursor::new(&lattice, table, |table| match condition {
                Some((statistic, value)) => bare(table.eeta_wins_with(statistic, value)?),
                None => bare(table.eeta_wins()),
            })
        })
    }

    fn sample(
        &self,
        py: Python<'_>,
        count: usize,
        seed: u64,
        rank: Option<usize>,
        descents: Option<usize>,
        job: &Job,
    ) -> PyResult<Vec<Key>> {
        let condition = condition(rank, descents)?;
        self.run(py, job, move |lattice, table| {
            let draws: Box<dyn Iterator<Item = AnyElement>> = match condition {
                Some((statistic, value)) => Box::new(table.sample_with(statistic, value, seed)?),
                None => Box::new(table.sample(seed)?),
            };
            let keys = lattice.keys(&mut draws.take(count), "", table.limits())?;
            if keys.len() < count {
                table.limits().check(0)?;
                return Err(Failure::input("there is no such Eeta win to draw"));
            }
            Ok(keys)
        })
    }
}
