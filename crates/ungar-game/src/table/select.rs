//! Counting, listing and sampling Eeta wins by an [`Automaton`].

use std::fmt;
use std::ops::{Bound, RangeBounds};

use num_bigint::BigUint;
use ungar_symbolic::{Builder, Diagram, Node};

use super::automaton::Transitions;
use super::{Automaton, Table, Tabulate};
use crate::{Distribution, Error, Limits};

impl<L: Tabulate> Table<L> {
    /// Counts the elements and the Eeta wins with each value of `statistic`.
    pub(crate) fn read_by(
        &self,
        statistic: &impl Automaton<L::Element>,
    ) -> Result<Distribution, Error> {
        let transitions = self.transitions(statistic)?;
        let [elements, eeta] = [&self.solved.elements, &self.solved.eeta]
            .map(|words| split(words, &transitions, &self.limits));
        Ok(Distribution::new(elements?, eeta?, self.method()))
    }

    /// Returns the Eeta wins at which `statistic` has one of `values`.
    ///
    /// # Errors
    /// [`Error::Limit`].
    ///
    /// # Examples
    /// ```
    /// use ungar_game::{Limits, Table, Weights};
    /// use ungar_lattice::{ExplicitPoset, Ideals};
    ///
    /// let cells = (0..8).flat_map(|row| (0..8).map(move |column| (row, column)));
    /// let square = Ideals::new(ExplicitPoset::from_order(cells, |a, b| a.0 <= b.0 && a.1 <= b.1)?);
    /// let diagonal = Weights::of_members(&square, |(row, column)| u32::from(row == column));
    ///
    /// let table = Table::new(&square, &Limits::new())?;
    /// let hooks = table.select(&diagonal, 1..=1)?;
    /// assert_eq!(hooks.count(), hooks.iter().count().into());
    /// assert!(hooks.sample(7)?.take(9).all(|ideal| square.generators(&ideal).len() <= 2));
    /// # Ok::<(), ungar_game::Error>(())
    /// ```
    #[doc(alias = "filter", alias = "avoid")]
    pub fn select(
        &self,
        statistic: &impl Automaton<L::Element>,
        values: impl RangeBounds<u32>,
    ) -> Result<Selection<'_, L>, Error> {
        Selection::within(self, &self.solved.eeta, statistic, values)
    }

    fn transitions(&self, statistic: &impl Automaton<L::Element>) -> Result<Transitions, Error> {
        let limits = self.limits.reserving(self.solved.eeta.memory());
        Transitions::new(
            statistic,
            &self.solved.elements,
            &self.solved.places,
            &limits,
        )
    }
}

/// The Eeta wins of a [`Table`] that meet some conditions. See [`Table::select`].
pub struct Selection<'a, L> {
    table: &'a Table<L>,
    words: Diagram,
}

impl<'a, L: Tabulate> Selection<'a, L> {
    fn within(
        table: &'a Table<L>,
        words: &Diagram,
        statistic: &impl Automaton<L::Element>,
        values: impl RangeBounds<u32>,
    ) -> Result<Self, Error> {
        let least = match values.start_bound() {
            Bound::Included(&least) => u64::from(least),
            Bound::Excluded(&below) => u64::from(below) + 1,
            Bound::Unbounded => 0,
        };
        let end = match values.end_bound() {
            Bound::Included(&most) => Some(u64::from(most) + 1),
            Bound::Excluded(&end) => Some(u64::from(end)),
            Bound::Unbounded => None,
        };
        let limits = table.limits.reserving(table.solved.eeta.memory());
        let words = restrict(words, &table.transitions(statistic)?, least, end, &limits)?;
        Ok(Self { table, words })
    }

    /// Returns those at which another `statistic` has one of `values` too.
    ///
    /// # Errors
    /// [`Error::Limit`].
    pub fn and(
        &self,
        statistic: &impl Automaton<L::Element>,
        values: impl RangeBounds<u32>,
    ) -> Result<Self, Error> {
        Self::within(self.table, &self.words, statistic, values)
    }

    /// Returns how many there are.
    pub fn count(&self) -> BigUint {
        self.words.count()
    }

    /// Returns how many have each value 0, 1, 2, … of `statistic`, up to the largest that occurs.
    ///
    /// # Errors
    /// As for [`Table::census_by`].
    pub fn count_by(&self, statistic: &impl Automaton<L::Element>) -> Result<Vec<BigUint>, Error> {
        split(
            &self.words,
            &self.table.transitions(statistic)?,
            &self.table.limits,
        )
    }

    /// Lists them lazily, each after those below it.
    pub fn iter(&self) -> impl Iterator<Item = L::Element> {
        self.words.words().map(|word| self.table.element_of(&word))
    }

    /// Returns a stream of independent, exactly uniform draws: endless, or empty if there is nothing
    /// to draw.
    ///
    /// # Errors
    /// [`Error::Limit`].
    pub fn sample(&self, seed: u64) -> Result<impl Iterator<Item = L::Element>, Error> {
        let draws = (!self.words.is_empty()).then(|| self.words.sample(seed, &self.table.limits));
        Ok((draws.transpose()?.into_iter().flatten()).map(|word| self.table.element_of(&word)))
    }
}

impl<L> fmt::Debug for Selection<'_, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Selection").field(&self.words).finish()
    }
}

fn split(
    words: &Diagram,
    transitions: &Transitions,
    limits: &Limits,
) -> Result<Vec<BigUint>, Error> {
    Ok(words.distribution(
        |layer, state, letter| transitions.step(layer, state, letter),
        limits,
    )?)
}

/// Returns the `words` whose value is at least `least`, and less than any `end`.
fn restrict(
    words: &Diagram,
    transitions: &Transitions,
    least: u64,
    end: Option<u64>,
    limits: &Limits,
) -> Result<Diagram, Error> {
    let len = words.alphabets().len();
    if len == 0 {
        // The empty word has the value 0, and no step at which to be refused.
        let is_kept = least == 0 && end != Some(0);
        return Ok(if is_kept {
            words.clone()
        } else {
            Builder::new([])?.finish(Node::EMPTY)?
        });
    }
    let step = |layer, &(node, state, sum): &(u32, u32, u64), letter| {
        let child = words.child(layer, node, letter)?;
        let (state, gain) = transitions.step(layer, state, letter);
        let sum = sum + u64::from(gain);
        // With no end, all the sums that have reached `least` are alike.
        let sum = end.map_or(Some(sum.min(least)), |end| (sum < end).then_some(sum))?;
        (layer + 1 < len || sum >= least).then_some((child, state, sum))
    };
    Ok(Diagram::from_automaton(
        words.alphabets(),
        (0, 0, 0),
        step,
        limits,
    )?)
}
