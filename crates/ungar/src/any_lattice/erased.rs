//! The traits of a lattice in a form that can be a trait object.
//!
//! Each family is compiled once here, with its own element type, and all else once for
//! [`AnyElement`]. An element of another family is foreign: it is in no relation, has no move, and
//! meets every element in the bottom.

use std::any::Any;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use ungar_game::{
    Answer, Census, DiagramJob, Distribution, Error, Known, Limits, Numbering, Outcome, Solution,
    SolvedBelow, Split, Statistic, Tabulate, Tabulation, Theory, WordMoves, WordRules,
};
use ungar_lattice::{Finite, Joins};

use super::element::{AnyElement, Labels, Value};
use crate::ParseError;
use crate::variant::{Variant, Visitor, map_split};

/// What a lattice needs in order to stand behind an [`AnyLattice`](crate::AnyLattice).
pub(super) trait Family:
    Theory<Element: Variant<Value>> + Finite + Joins + Send + Sync + 'static
{
}

impl<L> Family for L where
    L: Theory<Element: Variant<Value>> + Finite + Joins + Send + Sync + 'static
{
}

/// Reads a value of the element type, which may not be in the lattice.
pub(super) type Read<L> = fn(&L, &str) -> Result<<L as ungar_lattice::Poset>::Element, ParseError>;

/// A lattice in its own type, with the way to read its elements.
pub(super) struct Typed<L: Family> {
    pub lattice: Arc<L>,
    pub read: Read<L>,
    pub labels: Labels,
}

impl<L: Family> Typed<L> {
    #[inline]
    fn wrap(&self, x: L::Element) -> AnyElement {
        let (value, labels) = (x.wrap(), self.labels.clone());
        AnyElement { value, labels }
    }

    #[inline]
    fn peek(x: &AnyElement) -> Option<&L::Element> {
        Variant::peek(&x.value)
    }

    fn own(x: &AnyElement) -> Result<&L::Element, Error> {
        Self::peek(x).ok_or_else(|| Error::not_a_position(x, "it belongs to another family"))
    }
}

/// [`Poset`](ungar_lattice::Poset), [`MeetSemilattice`](ungar_lattice::MeetSemilattice), [`Joins`],
/// [`Finite`] and [`Theory`].
pub(super) trait Erased: Send + Sync {
    fn as_any(&self) -> &dyn Any;
    fn read(&self, text: &str) -> Result<AnyElement, ParseError>;
    fn contains(&self, x: &AnyElement) -> bool;
    fn leq(&self, x: &AnyElement, y: &AnyElement) -> bool;
    fn bottom(&self) -> AnyElement;
    fn meet(&self, x: &AnyElement, y: &AnyElement) -> AnyElement;
    fn join(&self, x: &AnyElement, y: &AnyElement) -> Option<AnyElement>;
    fn pop(&self, x: &AnyElement) -> AnyElement;
    fn pop_iterations(&self, x: &AnyElement) -> u64;
    fn for_each_lower_cover(&self, x: &AnyElement, visit: Visitor<AnyElement>);
    fn for_each_upper_cover(&self, x: &AnyElement, visit: Visitor<AnyElement>);
    fn for_each_ungar_move(&self, x: &AnyElement, visit: Visitor<AnyElement>);
    fn maximal_elements(&self) -> Vec<AnyElement>;
    fn top(&self) -> Option<AnyElement>;
    fn size_at_least(&self) -> u64;
    fn known_solution(&self, x: &AnyElement, limits: &Limits) -> Known<Solution<AnyElement>>;
    fn known_outcome(&self, x: &AnyElement, limits: &Limits) -> Known<Answer<Outcome>>;
    fn known_misere(&self, x: &AnyElement, limits: &Limits) -> Known<Answer<Outcome>>;
    fn known_grundy(&self, x: &AnyElement, limits: &Limits) -> Known<Answer<u64>>;
    fn known_remoteness(&self, x: &AnyElement, limits: &Limits) -> Known<Answer<u64>>;
    fn split(&self, x: &AnyElement) -> Option<Split<AnyElement>>;
    fn diagram_job(&self, x: &AnyElement) -> Option<DiagramJob<AnyElement>>;
    fn known_census(&self, limits: &Limits) -> Known<Census>;
    fn known_census_below(
        &self,
        top: &AnyElement,
        by: Option<Statistic>,
        limits: &Limits,
    ) -> Known<Distribution>;
    fn known_census_by(&self, statistic: Statistic, limits: &Limits) -> Known<Distribution>;
    fn known_numbering(&self, top: Option<&AnyElement>, limits: &Limits) -> Known<AnyNumbering>;
}

macro_rules! forward_visits {
    ($($method:ident),*) => {$(
        fn $method(&self, x: &AnyElement, visit: Visitor<AnyElement>) {
            if let Some(x) = Self::peek(x) {
                let _ = self.lattice.$method(x, |y| visit(&self.wrap(y.clone())));
            }
        }
    )*};
}

macro_rules! forward_answers {
    ($($method:ident: $value:ty),*) => {$(
        fn $method(&self, x: &AnyElement, limits: &Limits) -> Known<Answer<$value>> {
            Self::peek(x).map_or(Ok(None), |x| self.lattice.$method(x, limits))
        }
    )*};
}

impl<L: Family> Erased for Typed<L> {
    forward_visits!(
        for_each_lower_cover,
        for_each_upper_cover,
        for_each_ungar_move
    );
    forward_answers!(
        known_outcome: Outcome, known_misere: Outcome, known_grundy: u64, known_remoteness: u64
    );

    fn as_any(&self) -> &dyn Any {
        &*self.lattice
    }

    fn read(&self, text: &str) -> Result<AnyElement, ParseError> {
        Ok(self.wrap((self.read)(&self.lattice, text)?))
    }

    fn contains(&self, x: &AnyElement) -> bool {
        Self::peek(x).is_some_and(|x| self.lattice.contains(x))
    }

    fn leq(&self, x: &AnyElement, y: &AnyElement) -> bool {
        (Self::peek(x).zip(Self::peek(y))).is_some_and(|(x, y)| self.lattice.leq(x, y))
    }

    fn bottom(&self) -> AnyElement {
        self.wrap(self.lattice.bottom())
    }

    fn meet(&self, x: &AnyElement, y: &AnyElement) -> AnyElement {
        let pair = Self::peek(x).zip(Self::peek(y));
        pair.map_or_else(
            || self.bottom(),
            |(x, y)| self.wrap(self.lattice.meet(x, y)),
        )
    }

    fn join(&self, x: &AnyElement, y: &AnyElement) -> Option<AnyElement> {
        Some(self.wrap(self.lattice.join(Self::peek(x)?, Self::peek(y)?)?))
    }

    fn pop(&self, x: &AnyElement) -> AnyElement {
        Self::peek(x).map_or_else(|| self.bottom(), |x| self.wrap(self.lattice.pop(x)))
    }

    fn pop_iterations(&self, x: &AnyElement) -> u64 {
        Self::peek(x).map_or(0, |x| self.lattice.pop_iterations(x))
    }

    fn maximal_elements(&self) -> Vec<AnyElement> {
        let maximal = self.lattice.maximal_elements().into_iter();
        maximal.map(|x| self.wrap(x)).collect()
    }

    fn top(&self) -> Option<AnyElement> {
        Some(self.wrap(self.lattice.top()?))
    }

    fn size_at_least(&self) -> u64 {
        self.lattice.size_at_least()
    }

    fn known_solution(&self, x: &AnyElement, limits: &Limits) -> Known<Solution<AnyElement>> {
        let solution =
            Self::peek(x).map_or(Ok(None), |x| self.lattice.known_solution(x, limits))?;
        Ok(solution.map(|solution| solution.map(|y| self.wrap(y))))
    }

    fn split(&self, x: &AnyElement) -> Option<Split<AnyElement>> {
        map_split(self.lattice.split(Self::peek(x)?)?, |y| self.wrap(y))
    }

    fn diagram_job(&self, x: &AnyElement) -> Option<DiagramJob<AnyElement>> {
        let job = self.lattice.diagram_job(Self::peek(x)?)?;
        Some(wrap_job(job, self.labels.clone()))
    }

    fn known_census_below(
        &self,
        top: &AnyElement,
        by: Option<Statistic>,
        limits: &Limits,
    ) -> Known<Distribution> {
        Self::peek(top).map_or(Ok(None), |top| {
            self.lattice.known_census_below(top, by, limits)
        })
    }

    fn known_census(&self, limits: &Limits) -> Known<Census> {
        self.lattice.known_census(limits)
    }

    fn known_census_by(&self, statistic: Statistic, limits: &Limits) -> Known<Distribution> {
        self.lattice.known_census_by(statistic, limits)
    }

    fn known_numbering(&self, top: Option<&AnyElement>, limits: &Limits) -> Known<AnyNumbering> {
        let numbering = match top.map(Self::peek) {
            Some(None) => None,
            top => self.lattice.known_numbering(top.flatten(), limits)?,
        };
        Ok(numbering.map(|inner| Box::new(Wrapped(inner, self.labels.clone())) as _))
    }
}

pub(super) type AnyNumbering = Box<dyn Numbering<Element = AnyElement>>;

/// A numbering of elements of type `X`, and the labels that they need as [`AnyElement`]s.
struct Wrapped<X>(Box<dyn Numbering<Element = X>>, Labels);

impl<X: Variant<Value>> Numbering for Wrapped<X> {
    type Element = AnyElement;

    fn count(&self) -> u64 {
        self.0.count()
    }

    fn number(&self, x: &AnyElement) -> Option<u64> {
        self.0.number(X::peek(&x.value)?)
    }

    fn element(&self, number: u64) -> AnyElement {
        let (value, labels) = (self.0.element(number).wrap(), self.1.clone());
        AnyElement { value, labels }
    }

    fn moves_from(&self, numbers: Range<u64>, visit: &mut dyn FnMut(u64, &[u64]) -> bool) {
        self.0.moves_from(numbers, visit);
    }

    fn moves_to(&self, number: u64, visit: &mut dyn FnMut(&[u64]) -> bool) -> bool {
        self.0.moves_to(number, visit)
    }

    fn time_moments(&self, chances: [f64; 2], limits: &Limits) -> Known<[f64; 2]> {
        self.0.time_moments(chances, limits)
    }

    fn moves_by_covers(&self) -> bool {
        self.0.moves_by_covers()
    }

    fn pops(&self, numbers: Range<u64>, images: &mut Vec<u64>) -> bool {
        self.0.pops(numbers, images)
    }
}

fn wrap_job<P: Variant<Value> + 'static>(
    job: DiagramJob<P>,
    labels: Labels,
) -> DiagramJob<AnyElement> {
    Box::new(move |limits| Ok(Box::new(TypedDiagram(job(limits)?, labels))))
}

/// The result of a job in the type of its family, and any labels that its elements need.
struct TypedDiagram<P>(Box<dyn SolvedBelow<P>>, Labels);

impl<P: Variant<Value>> SolvedBelow<AnyElement> for TypedDiagram<P> {
    fn lookup(&self, x: &AnyElement) -> Option<Outcome> {
        self.0.lookup(P::peek(&x.value)?)
    }

    fn first_winning_move(&self, x: &AnyElement, limits: &Limits) -> Known<AnyElement> {
        let target =
            P::peek(&x.value).map_or(Ok(None), |x| self.0.first_winning_move(x, limits))?;
        Ok(target.map(|y| AnyElement {
            value: y.wrap(),
            labels: self.1.clone(),
        }))
    }

    fn bytes(&self) -> u64 {
        self.0.bytes()
    }
}

/// [`Tabulate`].
pub(super) trait ErasedWords: Send + Sync {
    fn alphabets(&self, limits: &Limits) -> Result<Vec<u32>, Error>;
    fn identity(&self, limits: &Limits) -> Result<Vec<u8>, Error>;
    fn encode(&self, x: &AnyElement, word: &mut [u32]);
    fn decode(&self, word: &[u32]) -> AnyElement;
    fn tabulate(&self, limits: &Limits) -> Result<Tabulation, Error>;
    fn tabulate_below(&self, top: &AnyElement, limits: &Limits) -> Result<Tabulation, Error>;
    fn tabulate_with_checkpoint(
        &self,
        top: Option<&AnyElement>,
        checkpoint: &Path,
        limits: &Limits,
    ) -> Result<Tabulation, Error>;
    fn count_words(
        &self,
        top: Option<&AnyElement>,
        by: Option<Statistic>,
        limits: &Limits,
    ) -> Result<Distribution, Error>;
    fn word_moves(
        &self,
        top: Option<&AnyElement>,
        limits: &Limits,
    ) -> Result<Option<Box<dyn WordMoves>>, Error>;
    fn word_rules(&self) -> WordRules;
}

impl<L: Family + Tabulate> ErasedWords for Typed<L> {
    fn alphabets(&self, limits: &Limits) -> Result<Vec<u32>, Error> {
        self.lattice.alphabets(limits)
    }

    fn identity(&self, limits: &Limits) -> Result<Vec<u8>, Error> {
        self.lattice.identity(limits)
    }

    fn encode(&self, x: &AnyElement, word: &mut [u32]) {
        if let Some(x) = Self::peek(x) {
            self.lattice.encode(x, word);
        }
    }

    fn decode(&self, word: &[u32]) -> AnyElement {
        self.wrap(self.lattice.decode(word))
    }

    fn tabulate(&self, limits: &Limits) -> Result<Tabulation, Error> {
        self.lattice.tabulate(limits)
    }

    fn tabulate_below(&self, top: &AnyElement, limits: &Limits) -> Result<Tabulation, Error> {
        self.lattice.tabulate_below(Self::own(top)?, limits)
    }

    fn count_words(
        &self,
        top: Option<&AnyElement>,
        by: Option<Statistic>,
        limits: &Limits,
    ) -> Result<Distribution, Error> {
        let top = top.map(Self::own).transpose()?;
        self.lattice.count_words(top, by, limits)
    }

    fn word_moves(
        &self,
        top: Option<&AnyElement>,
        limits: &Limits,
    ) -> Result<Option<Box<dyn WordMoves>>, Error> {
        let top = top.map(Self::own).transpose()?;
        self.lattice.word_moves(top, limits)
    }

    fn tabulate_with_checkpoint(
        &self,
        top: Option<&AnyElement>,
        checkpoint: &Path,
        limits: &Limits,
    ) -> Result<Tabulation, Error> {
        let top = top.map(Self::own).transpose()?;
        (self.lattice).tabulate_with_checkpoint(top, checkpoint, limits)
    }

    fn word_rules(&self) -> WordRules {
        self.lattice.word_rules()
    }
}
