//! Making forms from other forms.

use super::definition::{Definition, Plan};
use super::outcome::Sides;
use crate::form::Id;
use crate::{Error, Form, Player, Store};

/// # Combining forms
impl Store {
    /// Returns the form {`left` | `right`}. The order of the options, and repeats, do not matter.
    ///
    /// # Errors
    /// Only the [common errors](Store#common-errors).
    ///
    /// # Examples
    /// ```
    /// let mut store = ungar_misere::Store::new();
    /// let (zero, star) = (store.zero(), store.nimber(1)?);
    /// assert_eq!(store.form(&[zero, star], &[star])?, store.parse("{*,0|*}")?);
    /// # Ok::<(), ungar_misere::Error>(())
    /// ```
    pub fn form(&mut self, left: &[Form], right: &[Form]) -> Result<Form, Error> {
        let id = self.intern(Sides([self.ids(left)?, self.ids(right)?]))?;
        Ok(self.handle(id))
    }

    /// Returns the disjunctive sum G + H, in which a player moves in one of the two.
    ///
    /// It has a follower for each pair of followers, so it costs the product of the two sizes.
    /// To learn only who wins, [`outcome_of_sum`](Self::outcome_of_sum) is cheaper.
    ///
    /// # Errors
    /// Only the [common errors](Store#common-errors). If the ranks alone show that the sum cannot
    /// fit in memory, it is refused at once.
    ///
    /// # Examples
    /// ```
    /// let mut store = ungar_misere::Store::new();
    /// let star = store.nimber(1)?;
    /// let twice = store.sum(star, star)?;
    /// assert_eq!(store.display(twice)?.to_string(), "{*|*}");
    /// # Ok::<(), ungar_misere::Error>(())
    /// ```
    pub fn sum(&mut self, g: Form, h: Form) -> Result<Form, Error> {
        let id = self.sum_of(self.id(g)?, self.id(h)?)?;
        Ok(self.handle(id))
    }

    /// Returns the ordinal sum G : H, in which a move in G also removes H.
    /// Costs the size of H, plus the options of G for each follower of H.
    ///
    /// # Errors
    /// Only the [common errors](Store#common-errors).
    #[doc(alias = "colon")]
    pub fn ordinal_sum(&mut self, g: Form, h: Form) -> Result<Form, Error> {
        let base = self.id(g)?;
        let id = self.evaluate(OrdinalSum, OrdinalKey::On(base, self.id(h)?))?;
        Ok(self.handle(id))
    }

    /// Returns the conjugate G̅, in which the players have changed places. Takes linear time.
    ///
    /// # Errors
    /// Only the [common errors](Store#common-errors).
    #[doc(alias = "negative")]
    pub fn conjugate(&mut self, form: Form) -> Result<Form, Error> {
        let id = self.conjugate_of(self.id(form)?)?;
        Ok(self.handle(id))
    }

    /// Returns the adjoint G°, a dicot for which G + G° has outcome P. Takes linear time.
    ///
    /// Each player's options are the adjoints of the other's, or the single option 0 if the other
    /// has none.
    ///
    /// # Errors
    /// Only the [common errors](Store#common-errors).
    ///
    /// # Examples
    /// ```
    /// use ungar_misere::{Outcome, Store};
    /// let mut store = Store::new();
    /// let one = store.integer(1)?;
    /// let adjoint = store.adjoint(one)?;
    /// assert_eq!(adjoint, store.parse("{0|*}")?);
    /// assert_eq!(store.outcome_of_sum(&[one, adjoint])?, Outcome::P);
    /// # Ok::<(), ungar_misere::Error>(())
    /// ```
    pub fn adjoint(&mut self, form: Form) -> Result<Form, Error> {
        let id = self.adjoint_of(self.id(form)?)?;
        Ok(self.handle(id))
    }

    /// Returns this store's copy of a form of another store. Takes linear time.
    ///
    /// # Errors
    /// [`Error::ForeignForm`] if `form` does not belong to `source`, and [`Error::Limit`].
    #[inline]
    pub fn import(&mut self, source: &Store, form: Form) -> Result<Form, Error> {
        self.unfold(source.id(form)?, |&id, player| {
            source.arena.options(id, player).iter().copied()
        })
    }

    pub(crate) fn sum_of(&mut self, g: Id, h: Id) -> Result<Id, Error> {
        // Followers of different ranks are different, and each unordered pair gets an entry.
        let rank = |form| u64::from(self.arena.facts(form).rank);
        let entries = (rank(g) * rank(h) / 2).saturating_sub(self.caches.sums.len() as u64);
        if entries > 0 {
            self.afford(entries.saturating_mul(size_of::<((Id, Id), Option<Id>)>() as u64))?;
        }
        self.evaluate_cached(Sum, |caches| &mut caches.sums, unordered(g, h))
    }

    pub(crate) fn conjugate_of(&mut self, form: Id) -> Result<Id, Error> {
        self.evaluate_cached(Conjugate, |caches| &mut caches.conjugates, form)
    }

    pub(crate) fn adjoint_of(&mut self, form: Id) -> Result<Id, Error> {
        self.evaluate_cached(Adjoint, |caches| &mut caches.adjoints, form)
    }

    /// Returns the adjoints of the options of `player`.
    pub(crate) fn adjoints(&mut self, form: Id, player: Player) -> Result<Vec<Id>, Error> {
        let options = self.arena.options(form, player).to_vec();
        options.iter().map(|&to| self.adjoint_of(to)).collect()
    }

    /// Returns the form with these options, except that a player who has none is given 0.
    pub(crate) fn intern_padded(&mut self, mut options: Sides<Vec<Id>>) -> Result<Id, Error> {
        for side in options.0.iter_mut().filter(|side| side.is_empty()) {
            side.push(Id::ZERO);
        }
        self.intern(options)
    }

    fn exchanged_options(&self, form: Id) -> Plan<Id> {
        let of_opponent = |player: Player| self.arena.options(form, player.opponent()).to_vec();
        Plan::Options(Sides::from_fn(of_opponent))
    }
}

fn unordered(g: Id, h: Id) -> (Id, Id) {
    (g.min(h), g.max(h))
}

struct Sum;

impl Definition for Sum {
    type Key = (Id, Id);

    fn plan(&mut self, store: &mut Store, &(g, h): &(Id, Id)) -> Result<Plan<(Id, Id)>, Error> {
        if g == Id::ZERO {
            return Ok(Plan::Known(h));
        }
        Ok(Plan::Options(Sides::from_fn(|player| {
            let moves = |moved, other| {
                let options = store.arena.options(moved, player).iter();
                options.map(move |&option| unordered(option, other))
            };
            moves(g, h).chain(moves(h, g)).collect()
        })))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum OrdinalKey {
    Alone(Id),
    /// The second form on top of the first.
    On(Id, Id),
}

struct OrdinalSum;

impl Definition for OrdinalSum {
    type Key = OrdinalKey;

    fn plan(&mut self, store: &mut Store, key: &OrdinalKey) -> Result<Plan<OrdinalKey>, Error> {
        Ok(match *key {
            OrdinalKey::Alone(form) => Plan::Known(form),
            OrdinalKey::On(base, top) => {
                let on_base = |option| OrdinalKey::On(base, option);
                let mut options = store.arena.map_options(top, on_base);
                for player in Player::BOTH {
                    let in_base = store.arena.options(base, player).iter();
                    options[player].extend(in_base.copied().map(OrdinalKey::Alone));
                }
                Plan::Options(options)
            }
        })
    }
}

struct Conjugate;

impl Definition for Conjugate {
    type Key = Id;

    fn plan(&mut self, store: &mut Store, &form: &Id) -> Result<Plan<Id>, Error> {
        Ok(store.exchanged_options(form))
    }
}

struct Adjoint;

impl Definition for Adjoint {
    type Key = Id;

    fn plan(&mut self, store: &mut Store, &form: &Id) -> Result<Plan<Id>, Error> {
        Ok(store.exchanged_options(form))
    }

    fn assemble(store: &mut Store, _: &Id, options: Sides<Vec<Id>>) -> Result<Id, Error> {
        store.intern_padded(options)
    }
}
