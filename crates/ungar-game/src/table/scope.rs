//! What a table is of: a lattice, or a principal ideal of one.

use std::path::Path;
use std::sync::Arc;

use ungar_lattice::{Finite, Interval, Poset};

use super::{Table, Tabulate, Tabulation, Words};
use crate::{Error, Limits};

/// What a [`Table`] can be made of: a lattice that has [words](Tabulate), or an
/// [`Interval::below`] in one. Each converts by itself, as a value or a reference.
#[derive(Clone, Debug)]
pub struct Scope<L: Poset> {
    pub(super) lattice: L,
    top: Option<L::Element>,
    /// Whether it starts at the bottom of the lattice, as it must.
    is_principal: bool,
}

impl<L: Tabulate> From<L> for Scope<L> {
    fn from(lattice: L) -> Self {
        Self {
            lattice,
            top: None,
            is_principal: true,
        }
    }
}

impl<L: Tabulate> From<Interval<L>> for Scope<L> {
    fn from(interval: Interval<L>) -> Self {
        let (top, is_principal) = (interval.top(), interval.is_principal());
        Self {
            lattice: interval.into_lattice(),
            top,
            is_principal,
        }
    }
}

impl<L: Tabulate + Clone> From<&Interval<L>> for Scope<L> {
    fn from(interval: &Interval<L>) -> Self {
        interval.clone().into()
    }
}

impl<L: Tabulate> Scope<L> {
    pub(super) fn words(&self) -> Result<Words<'_, L::Element>, Error> {
        let words = self.lattice.words()?;
        let words = Words::new(words.encoding, self.top.as_ref().or(words.top));
        self.is_principal.then_some(words).ok_or(Error::NoTable)
    }

    /// Solves it, and returns its table.
    pub(super) fn solve(
        self,
        checkpoint: Option<&Path>,
        limits: &Limits,
    ) -> Result<Table<L>, Error> {
        let words =
            (self.words()).map_err(|error| checkpoint.map_or(error, |_| Error::NoCheckpoint))?;
        let solved = words.encoding.tabulate(words.top, checkpoint, limits)?;
        self.with(solved, limits)
    }

    /// Returns its table, given the solution.
    pub(super) fn with(self, solved: Tabulation, limits: &Limits) -> Result<Table<L>, Error> {
        let top = self.top_word(limits)?;
        Ok(Table {
            lattice: self.lattice,
            top: top.map(Arc::from),
            solved: Arc::new(solved),
            description: String::new(),
            limits: limits.clone(),
        })
    }

    /// Returns the word of its top, unless it is a whole lattice.
    pub(super) fn top_word(&self, limits: &Limits) -> Result<Option<Vec<u32>>, Error> {
        let words = self.words()?;
        let word = |top| Ok(words.word_of(top, words.encoding.alphabets(limits)?.len()));
        words.top.map(word).transpose()
    }
}
