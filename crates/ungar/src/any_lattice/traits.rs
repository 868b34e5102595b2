//! The ordinary traits of a lattice, for [`AnyLattice`].

use std::ops::ControlFlow;
use std::path::Path;

use ungar_game::{
    Answer, Census, DiagramJob, Distribution, Error, Known, Limits, Outcome, PrincipalIdeal,
    Solution, Split, Statistic, Tabulate, Tabulation, Theory, WordMoves, WordRules,
};
use ungar_lattice::{Finite, Interval, Joins, MeetSemilattice, Poset};
use ungar_symbolic::Diagram;

use super::erased::{AnyNumbering, ErasedWords};
use super::{AnyElement, AnyLattice};
use crate::variant::visit_through;

/// Writes methods that pass their arguments on to the lattice behind.
macro_rules! forward {
    ($($method:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        #[inline]
        fn $method(&self, $($argument: $type),*) -> $result {
            self.inner.$method($($argument),*)
        }
    )*};
    ($method:ident) => {
        fn $method<B>(
            &self,
            x: &AnyElement,
            visit: impl FnMut(&AnyElement) -> ControlFlow<B>,
        ) -> ControlFlow<B> {
            visit_through(visit, |visit| self.inner.$method(x, visit))
        }
    };
}

impl Poset for AnyLattice {
    type Element = AnyElement;

    forward!(for_each_lower_cover);
    forward!(leq(x: &AnyElement, y: &AnyElement) -> bool;);

    fn contains(&self, x: &AnyElement) -> bool {
        self.inner.contains(x) && self.top.as_ref().is_none_or(|top| self.leq(x, top))
    }

    fn label(&self, x: &AnyElement) -> String {
        (x.downcast_ref::<String>().cloned()).unwrap_or_else(|| x.to_string())
    }
}

impl MeetSemilattice for AnyLattice {
    forward!(for_each_ungar_move);
    forward! {
        bottom() -> AnyElement;
        meet(x: &AnyElement, y: &AnyElement) -> AnyElement;
        pop(x: &AnyElement) -> AnyElement;
        pop_iterations(x: &AnyElement) -> u64;
    }
}

impl Joins for AnyLattice {
    forward!(join(x: &AnyElement, y: &AnyElement) -> Option<AnyElement>;);

    fn for_each_upper_cover<B>(
        &self,
        x: &AnyElement,
        mut visit: impl FnMut(&AnyElement) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let within = |y: &AnyElement| match &self.top {
            Some(top) if !self.leq(y, top) => ControlFlow::Continue(()),
            _ => visit(y),
        };
        visit_through(within, |visit| self.inner.for_each_upper_cover(x, visit))
    }
}

impl Finite for AnyLattice {
    fn maximal_elements(&self) -> Vec<AnyElement> {
        (self.top.clone()).map_or_else(|| self.inner.maximal_elements(), |top| vec![top])
    }

    fn top(&self) -> Option<AnyElement> {
        self.top.clone().or_else(|| self.inner.top())
    }

    fn size_at_least(&self) -> u64 {
        (self.top.as_ref()).map_or_else(|| self.inner.size_at_least(), |_| 0)
    }
}

impl Theory for AnyLattice {
    forward! {
        known_solution(x: &AnyElement, limits: &Limits) -> Known<Solution<AnyElement>>;
        known_outcome(x: &AnyElement, limits: &Limits) -> Known<Answer<Outcome>>;
        known_misere(x: &AnyElement, limits: &Limits) -> Known<Answer<Outcome>>;
        known_grundy(x: &AnyElement, limits: &Limits) -> Known<Answer<u64>>;
        known_remoteness(x: &AnyElement, limits: &Limits) -> Known<Answer<u64>>;
        split(x: &AnyElement) -> Option<Split<AnyElement>>;
        diagram_job(x: &AnyElement) -> Option<DiagramJob<AnyElement>>;
        known_census_below(top: &AnyElement, by: Option<Statistic>, limits: &Limits)
            -> Known<Distribution>;
    }

    fn known_census(&self, limits: &Limits) -> Known<Census> {
        match &self.top {
            Some(top) => Ok((self.known_census_below(top, None, limits)?).map(|all| all.total())),
            None => self.inner.known_census(limits),
        }
    }

    fn known_census_by(&self, statistic: Statistic, limits: &Limits) -> Known<Distribution> {
        match &self.top {
            Some(top) => self.known_census_below(top, Some(statistic), limits),
            None => self.inner.known_census_by(statistic, limits),
        }
    }

    fn known_numbering(&self, top: Option<&AnyElement>, limits: &Limits) -> Known<AnyNumbering> {
        match (top, &self.top) {
            (None, Some(own)) => Interval::below(self, own.clone())?.known_numbering(None, limits),
            _ => self.inner.known_numbering(top, limits),
        }
    }
}

impl AnyLattice {
    fn words(&self) -> Result<&dyn ErasedWords, Error> {
        self.words.as_deref().ok_or(Error::NoTable)
    }
}

macro_rules! tabulate {
    ($($lattice:ty),*) => {$(
        /// Unless the lattice [has a table](AnyLattice::has_table), making or loading one fails
        /// with [`Error::NoTable`].
        impl Tabulate for $lattice {
            fn alphabets(&self, limits: &Limits) -> Result<Vec<u32>, Error> {
                self.words()?.alphabets(limits)
            }

            fn identity(&self, limits: &Limits) -> Result<Vec<u8>, Error> {
                let Some(top) = &self.top else {
                    return self.words()?.identity(limits);
                };
                let mut whole = AnyLattice::clone(self);
                whole.top = None;
                PrincipalIdeal::new(whole, top.clone())?.identity(limits)
            }

            fn encode(&self, x: &AnyElement, word: &mut [u32]) {
                self.words.iter().for_each(|words| words.encode(x, word));
            }

            fn decode(&self, word: &[u32]) -> AnyElement {
                (self.words()).map_or_else(|_| self.bottom(), |words| words.decode(word))
            }

            /// Counts nothing, since the rule depends on the value: see `word_rules`.
            fn descent_step(_: &Diagram, _: usize, state: u32, _: u32) -> (u32, u32) {
                (state, 0)
            }

            fn tabulate(&self, limits: &Limits) -> Result<Tabulation, Error> {
                match &self.top {
                    Some(top) => self.tabulate_below(top, limits),
                    None => self.words()?.tabulate(limits),
                }
            }

            fn tabulate_below(&self, x: &AnyElement, limits: &Limits) -> Result<Tabulation, Error> {
                self.words()?.tabulate_below(x, limits)
            }

            fn tabulate_with_checkpoint(
                &self,
                top: Option<&AnyElement>,
                checkpoint: &Path,
                limits: &Limits,
            ) -> Result<Tabulation, Error> {
                top.map(|top| self.check(top)).transpose()?;
                let words = self.words.as_deref().ok_or(Error::NoCheckpoint)?;
                words.tabulate_with_checkpoint(top.or(self.top.as_ref()), checkpoint, limits)
}

            fn count_words(
                &self,
                x: Option<&AnyElement>,
                by: Option<Statistic>,
                limits: &Limits,
            ) -> Result<Distribution, Error> {
                x.map(|x| self.check(x)).transpose()?;
                self.words()?.count_words(x.or(self.top.as_ref()), by, limits)
            }

            fn word_moves(
                &self,
                x: Option<&AnyElement>,
                limits: &Limits,
            ) -> Result<Option<Box<dyn WordMoves>>, Error> {
                self.words()?.word_moves(x.or(self.top.as_ref()), limits)
            }

            fn word_rules(&self) -> WordRules {
                self.words().map(ErasedWords::word_rules).unwrap_or_default()
            }
        }
    )*};
}

tabulate!(AnyLattice, &AnyLattice);
