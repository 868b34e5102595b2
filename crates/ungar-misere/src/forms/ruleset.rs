//! Turning an impartial ruleset of `ungar-game` into forms.

use std::ops::ControlFlow;

use ungar_game::Ruleset;

use super::definition::{Definition, Plan};
use super::outcome::Sides;
use super::unfold::Gathered;
use crate::form::Id;
use crate::{Error, Form, Store};

/// # Forms from impartial rulesets
/// This needs the feature `game`.
impl Store {
    /// Returns the form of a position of an impartial [`Ruleset`], such as an Ungar game.
    /// Each position that can be reached is visited once, and no shortcut is used.
    ///
    /// # Errors
    /// [`Error::Game`] if `position` is not one of the ruleset's, [`Error::Cycle`] if a position
    /// can recur, and [`Error::Limit`].
    ///
    /// # Examples
    /// ```
    /// use ungar_game::UngarGame;
    /// use ungar_lattice::ExplicitLattice;
    /// use ungar_misere::Store;
    ///
    /// let diamond = ExplicitLattice::from_pairs([(1, 2), (1, 3), (2, 6), (3, 6)])?;
    /// let mut store = Store::new();
    /// assert_eq!(store.impartial(&UngarGame::new(&diamond), &6)?, store.nimber(2)?);
    /// # Ok::<(), ungar_misere::Error>(())
    /// ```
    #[doc(alias("Ungar game", "from_ruleset"))]
    pub fn impartial<R: Ruleset>(
        &mut self,
        ruleset: &R,
        position: &R::Position,
    ) -> Result<Form, Error> {
        ruleset.check(position)?;
        let id = self.evaluate(Impartial(ruleset), position.clone())?;
        Ok(self.handle(id))
    }
}

/// Plans Left's options alone, and gives Right the same.
struct Impartial<'a, R>(&'a R);

impl<R: Ruleset> Definition for Impartial<'_, R> {
    type Key = R::Position;

    fn plan(&mut self, store: &mut Store, position: &Self::Key) -> Result<Plan<Self::Key>, Error> {
        let mut gathered = Gathered::new();
        let flow = self.0.for_each_option(position, |option| {
            gathered
                .push(store, option.clone())
                .map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
        match flow {
            ControlFlow::Break(error) => Err(error),
            ControlFlow::Continue(()) => Ok(Plan::Options(Sides([gathered.options, Vec::new()]))),
        }
    }

    fn assemble(store: &mut Store, _: &Self::Key, options: Sides<Vec<Id>>) -> Result<Id, Error> {
        let Sides([left, _]) = options;
        store.intern(Sides([left.clone(), left]))
    }
}
