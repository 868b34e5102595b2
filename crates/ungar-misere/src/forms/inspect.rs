//! Questions about a single form.

use ungar_internal::abridged;

use super::facts::Facts;
use crate::form::Id;
use crate::universe::Named;
use crate::{Error, Form, Outcome, Player, Store};

/// # Looking at a form
/// All but the lists take constant time.
impl Store {
    /// Returns the options of `player`, each once.
    ///
    /// # Errors
    /// [`Error::ForeignForm`].
    pub fn options(&self, form: Form, player: Player) -> Result<Vec<Form>, Error> {
        Ok(self.handles(self.arena.options(self.id(form)?, player).iter().copied()))
    }

    /// Returns every form that play can reach from `form`, whether or not the players alternate.
    /// Each comes after its options, so 0 is first and `form` itself is last.
    ///
    /// # Errors
    /// [`Error::ForeignForm`].
    #[doc(alias = "subpositions")]
    pub fn followers(&self, form: Form) -> Result<Vec<Form>, Error> {
        Ok(self.handles(self.arena.followers(&[self.id(form)?])))
    }

    /// Returns the height of the tree: the day on which the form is born.
    ///
    /// # Errors
    /// [`Error::ForeignForm`].
    #[doc(alias = "birthday")]
    pub fn rank(&self, form: Form) -> Result<u32, Error> {
        Ok(self.facts(form)?.rank)
    }

    /// Returns the misère outcome o⁻: a player who cannot move wins.
    ///
    /// # Errors
    /// [`Error::ForeignForm`].
    ///
    /// # Examples
    /// ```
    /// use ungar_misere::{Outcome, Store};
    /// let mut store = Store::new();
    /// let one = store.parse("1")?;
    /// assert_eq!(store.outcome(one)?, Outcome::R);
    /// assert_eq!(store.normal_outcome(one)?, Outcome::L);
    /// # Ok::<(), ungar_misere::Error>(())
    /// ```
    pub fn outcome(&self, form: Form) -> Result<Outcome, Error> {
        Ok(self.facts(form)?.outcome())
    }

    /// Returns the normal-play outcome o⁺: a player who cannot move loses.
    ///
    /// # Errors
    /// [`Error::ForeignForm`].
    pub fn normal_outcome(&self, form: Form) -> Result<Outcome, Error> {
        Ok(self.facts(form)?.normal_outcome())
    }

    /// Returns whether `player` has no option: whether `form` is a Left end, or a Right end.
    ///
    /// # Errors
    /// [`Error::ForeignForm`].
    pub fn is_end(&self, form: Form, player: Player) -> Result<bool, Error> {
        Ok(self.facts(form)?.of[player].end)
    }

    /// Returns whether `player` has no option in any follower.
    ///
    /// # Errors
    /// [`Error::ForeignForm`].
    pub fn is_dead_end(&self, form: Form, player: Player) -> Result<bool, Error> {
        Ok(self.facts(form)?.of[player].dead_end)
    }

    /// Returns whether neither player can move twice running, in `form` or in any follower.
    /// The universe 𝒜 consists of the sums of such forms.
    ///
    /// # Errors
    /// [`Error::ForeignForm`].
    pub fn is_alternating(&self, form: Form) -> Result<bool, Error> {
        Ok(self.facts(form)?.alternating)
    }

    fn facts(&self, form: Form) -> Result<&Facts, Error> {
        Ok(self.arena.facts(self.id(form)?))
    }

    /// Returns the number of `form` if it is in the universe, or else names a follower at fault.
    pub(crate) fn member(&self, form: Form, universe: Named) -> Result<Id, Error> {
        let is_outside = |&id: &Id| !self.arena.facts(id).is_in(universe);
        let mut id = self.id(form)?;
        if !is_outside(&id) {
            return Ok(id);
        }
        while let Some(option) = self.arena.all_options(id).find(is_outside) {
            id = option;
        }
        let follower = self.handle(id);
        Err(Error::OutsideUniverse {
            universe: universe.universe(),
            follower,
            notation: self.culprit(id)?,
        })
    }

    /// Returns a form as an error shows it.
    pub(crate) fn culprit(&self, form: Id) -> Result<String, Error> {
        Ok(abridged(&self.display(self.handle(form))?.to_string()))
    }
}
