//! The quotient of a closure of forms.

use super::impartial::Builder;
use super::search;
use super::table::{Table, Word};
use crate::form::Id;
use crate::forms::outcome::Sides;
use crate::forms::summands::Summands;
use crate::{Closure, Error, Form, Inverses, Player, Quotient, Store};

/// # Quotients
impl Store {
    /// Returns the misère quotient of the closure, or `None` if it has more than `max_order`
    /// classes, perhaps infinitely many. Either answer is proved.
    ///
    /// Sums are sorted into classes by their outcomes beside some test sums, which suggests an
    /// addition table. The table is right for all sums, by induction, if the outcome of each class
    /// follows from the classes of its members' options; that is a finite check. Where it fails it
    /// yields a new test, which splits a class. The cost grows quickly with the numbers of classes
    /// and generators, so set a time limit before exploring. For impartial games the far quicker method
    /// of [`Quotient::of_heaps`] is tried first.
    ///
    /// # Errors
    /// Only the [common errors](Store#common-errors).
    ///
    /// # Examples
    /// ```
    /// use ungar_misere::{Outcome, Store};
    /// let mut store = Store::new();
    /// let two = store.nimber(2)?;
    /// let quotient = store.quotient(&store.closure(&[two])?, 100)?.unwrap();
    /// assert_eq!(quotient.order(), 6);
    /// assert_eq!(quotient.class_of(&[two; 3])?, quotient.class_of(&[two])?);
    /// assert_eq!(quotient.outcome(quotient.class_of(&[two; 1000])?), Some(Outcome::P));
    ///
    /// // The quotient of 1 and −1 is the group of integers.
    /// let units = [store.integer(1)?, store.integer(-1)?];
    /// assert!(store.quotient(&store.closure(&units)?, 100)?.is_none());
    /// # Ok::<(), ungar_misere::Error>(())
    /// ```
    #[doc(alias("monoid", "indistinguishability quotient"))]
    pub fn quotient(
        &mut self,
        closure: &Closure,
        max_order: usize,
    ) -> Result<Option<Quotient>, Error> {
        let generators = closure.generators().to_vec();
        let ids = self.ids(&generators)?;
        let Some(table) = self.find_table(&ids, max_order)? else {
            return Ok(None);
        };
        let options = |&id: &Id| {
            self.arena
                .map_options(id, |option| vec![self.handle(option)])
        };
        let mut quotient = Quotient {
            zeros: vec![self.zero()],
            generators,
            options: ids.iter().map(options).collect::<Vec<Sides<_>>>(),
            table,
            inverses: Inverses::Conjugate,
        };
        quotient.inverses = self.inverses_in(&quotient, &ids)?;
        Ok(Some(quotient))
    }

    fn find_table(&mut self, generators: &[Id], max_order: usize) -> Result<Option<Table>, Error> {
        if !generators.iter().all(|&id| self.arena.has_equal_sides(id)) {
            return search::find_table(self, generators, max_order);
        }
        let mut builder = Builder::new(max_order, &self.remaining_limits());
        for &id in generators {
            let word = |option| Word::from_iter(generators.binary_search(option).ok());
            let options: Vec<Word> = self
                .arena
                .options(id, Player::Left)
                .iter()
                .map(word)
                .collect();
            builder.hold(64 * options.len() as u64)?;
            if !builder.add(options)? {
                return search::find_table(self, generators, max_order);
            }
            // Sums that differ beside some generators differ beside more.
            if builder.order() > max_order {
                return Ok(None);
            }
        }
        Ok((builder.order() <= max_order).then(|| builder.table()))
    }

    fn inverses_in(&mut self, quotient: &Quotient, ids: &[Id]) -> Result<Inverses<Form>, Error> {
        let (table, mut verdict) = (&quotient.table, Inverses::Conjugate);
        for (place, inverse) in quotient.invertible_generators() {
            let conjugate = self.conjugate_of(ids[place])?;
            if let Ok(other) = ids.binary_search(&conjugate) {
                if table.step(0, other) != inverse {
                    return Ok(quotient.not_conjugate(place, inverse));
                }
                continue;
            }
            for class in &table.classes {
                let sum: Summands = class.word.iter().map(|&generator| ids[generator]).collect();
                if self.play(&sum.with(conjugate))?
                    != table.classes[table.walk(inverse, &class.word)].outcome
                {
                    return Ok(quotient.not_conjugate(place, inverse));
                }
            }
            verdict = Inverses::Undecided {
                game: quotient.generators[place],
            };
        }
        Ok(verdict)
    }
}
