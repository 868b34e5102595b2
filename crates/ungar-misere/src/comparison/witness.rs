//! Games that prove a comparison false.

use super::compare::Relation;
use crate::form::Id;
use crate::forms::definition::{Definition, Plan};
use crate::forms::outcome::Sides;
use crate::universe::Ends;
use crate::{Error, Form, Outcome, Player, Store, Universe};

/// # Distinguishing games
impl Store {
    /// Returns a member X of the universe with o(G + X) ≱ o(H + X), or `None` if G ≥ H.
    ///
    /// X is built from the failure of Theorem 3.1, within the cost of a full comparison. It is
    /// not the smallest such game, and its subtrees may be heavily shared.
    ///
    /// # Errors
    /// Only the [common errors](Store#common-errors).
    ///
    /// # Examples
    /// ```
    /// use ungar_misere::{Store, Universe};
    /// let mut store = Store::new();
    /// let (g, h) = (store.parse("{0,*|*}")?, store.zero());
    /// assert_eq!(store.counterexample(g, h, Universe::Dicot)?, None);
    ///
    /// let x = store.counterexample(g, h, Universe::All)?.unwrap();
    /// assert!(!(store.outcome_of_sum(&[g, x])? >= store.outcome_of_sum(&[h, x])?));
    /// # Ok::<(), ungar_misere::Error>(())
    /// ```
    #[doc(alias = "witness")]
    pub fn counterexample(
        &mut self,
        g: Form,
        h: Form,
        universe: Universe,
    ) -> Result<Option<Form>, Error> {
        let (g, h, ends) = (self.id(g)?, self.id(h)?, self.ends(universe)?);
        if self.holds(Relation::AtLeast, g, h, ends)? {
            return Ok(None);
        }
        // Each clause of the theorem is about one player moving first. Take a player whose clause
        // fails, since the witness for the other is larger.
        let witnesses = Witnesses(ends);
        let starter = match witnesses.direct(self, Player::Left, g, h)? {
            Some(_) => Player::Left,
            None => Player::Right,
        };
        let id = self.evaluate(witnesses, Witness::Refutes { starter, g, h })?;
        Ok(Some(self.handle(id)))
    }

    /// Returns a member X of the universe with o(G + X) ≠ o(H + X), or `None` if G ≡ H.
    /// It is 0 if the outcomes differ, and otherwise a [`counterexample`](Self::counterexample) to
    /// G ≥ H or to H ≥ G.
    ///
    /// # Errors
    /// Only the [common errors](Store#common-errors).
    ///
    /// # Examples
    /// ```
    /// use ungar_misere::{Store, Universe};
    /// let mut store = Store::new();
    /// let (g, h) = (store.parse("*+*")?, store.zero());
    /// let x = store.distinguishing_game(g, h, Universe::DeadEnding)?.unwrap();
    /// assert_ne!(store.outcome_of_sum(&[g, x])?, store.outcome_of_sum(&[h, x])?);
    /// # Ok::<(), ungar_misere::Error>(())
    /// ```
    pub fn distinguishing_game(
        &mut self,
        g: Form,
        h: Form,
        universe: Universe,
    ) -> Result<Option<Form>, Error> {
        self.ends(universe)?;
        if self.outcome(g)? != self.outcome(h)? {
            return Ok(Some(self.zero()));
        }
        match self.counterexample(g, h, universe)? {
            None => self.counterexample(h, g, universe),
            found => Ok(found),
        }
    }

    /// Returns a dicot H for which G + H has this `outcome`. Takes linear time.
    ///
    /// Every [`Universe`] holds the dicots, so this is the witness
    /// that each is *dense* (Definition 2.3 of the survey). For P it is the [adjoint](Self::adjoint)
    /// G°, and for N it is {G° | G°}. For L, Left's options are G° and the adjoint of each Gᴿ, and
    /// Right's is the game for N; for R the players change places.
    ///
    /// # Errors
    /// Only the [common errors](Store#common-errors).
    ///
    /// # Examples
    /// ```
    /// use ungar_misere::{Outcome, Store};
    /// let mut store = Store::new();
    /// let g = store.parse("5")?;
    /// let h = store.summand_for_outcome(g, Outcome::L)?;
    /// assert_eq!(store.outcome_of_sum(&[g, h])?, Outcome::L);
    /// # Ok::<(), ungar_misere::Error>(())
    /// ```
    #[doc(alias("dense", "Definition 2.3"))]
    pub fn summand_for_outcome(&mut self, g: Form, outcome: Outcome) -> Result<Form, Error> {
        let g = self.id(g)?;
        let for_p = self.adjoint_of(g)?;
        let for_n = self.intern(Sides::from_fn(|_| vec![for_p]))?;
        let winner = match outcome {
            Outcome::P => return Ok(self.handle(for_p)),
            Outcome::N => return Ok(self.handle(for_n)),
            Outcome::L => Player::Left,
            Outcome::R => Player::Right,
        };
        let own = [self.adjoints(g, winner.opponent())?, vec![for_p]].concat();
        let id = self.intern(Sides::seen_by(winner, own, vec![for_n]))?;
        Ok(self.handle(id))
    }
}

/// A game of the universe, known by what it does.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Witness {
    Given(Id),
    /// Where G ≥ H fails: beside this game, `starter` wins the one of the two that should be worse
    /// for them and loses the other.
    Refutes {
        starter: Player,
        g: Id,
        h: Id,
    },
    /// Where G is downlinked to H: beside this game, Left loses G and Right loses H when starting.
    Links {
        g: Id,
        h: Id,
    },
}

#[derive(Clone, Copy)]
struct Witnesses(Ends);

impl Witnesses {
    /// Returns the witness for `starter` that G ≥ H fails, if a clause of theirs is at fault.
    fn direct(
        self,
        store: &mut Store,
        starter: Player,
        g: Id,
        h: Id,
    ) -> Result<Option<Witness>, Error> {
        let Sides([lost, won]) = Sides::seen_by(starter, g, h);
        let (of_won, of_lost) = (store.arena.facts(won), store.arena.facts(lost));
        if of_won.of[starter].wins && !of_lost.of[starter].wins {
            return Ok(Some(Witness::Given(Id::ZERO)));
        }
        if store.is_strong(won, starter, self.0)?
            && let Some(end) = store.losing_end(lost, starter, self.0)?
        {
            return Ok(Some(Witness::Given(end)));
        }
        for option in store.arena.options(won, starter).to_vec() {
            let Sides([g, h]) = Sides::seen_by(starter, lost, option);
            if store.holds(Relation::Downlinked, g, h, self.0)? {
                return Ok(Some(Witness::Links { g, h }));
            }
        }
        Ok(None)
    }
}

impl Definition for Witnesses {
    type Key = Witness;

    fn plan(&mut self, store: &mut Store, key: &Witness) -> Result<Plan<Witness>, Error> {
        let given = |forms: Vec<Id>| forms.into_iter().map(Witness::Given);
        match *key {
            Witness::Given(form) => Ok(Plan::Known(form)),
            Witness::Refutes { starter, g, h } => {
                if let Some(witness) = self.direct(store, starter, g, h)? {
                    return self.plan(store, &witness);
                }
                // The starter moves to the opponent's witness; any other move meets its adjoint.
                let lost = Sides([g, h])[starter];
                let replies = given(store.adjoints(lost, starter)?).collect();
                let (mover, starter) = (starter, starter.opponent());
                let theirs = vec![Witness::Refutes { starter, g, h }];
                Ok(Plan::Options(Sides::seen_by(mover, theirs, replies)))
            }
            Witness::Links { g, h } if store.is_downlinked_by_zero(g, h) => {
                Ok(Plan::Known(Id::ZERO))
            }
            Witness::Links { g, h } => Sides::try_from_fn(|player| {
                // The opponent starts in `theirs`, and `player` answers each move in the link.
                let starter = player.opponent();
                let Sides([own, theirs]) = Sides::seen_by(player, g, h);
                let mut options: Vec<Witness> = given(store.adjoints(own, starter)?).collect();
                options.extend(store.arena.options(theirs, starter).iter().map(|&option| {
                    let Sides([g, h]) = Sides::seen_by(player, own, option);
                    Witness::Refutes { starter, g, h }
                }));
                Ok(options)
            })
            .map(Plan::Options),
        }
    }

    fn assemble(store: &mut Store, _: &Witness, options: Sides<Vec<Id>>) -> Result<Id, Error> {
        store.intern_padded(options)
    }
}
