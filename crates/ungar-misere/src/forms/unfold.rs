//! Turning the rules of a game into forms.

use std::fmt::Debug;
use std::hash::Hash;
use std::marker::PhantomData;
use std::ops::ControlFlow;

use ungar_game::Ruleset;
use ungar_limits::heap_bytes;

use super::definition::{Definition, Plan};
use super::outcome::Sides;
use crate::form::Id;
use crate::sizes::vec_bytes;
use crate::{Error, Form, Player, Store};

/// # Forms from rules
impl Store {
    /// Returns the form of a position of any partizan game, given each player's options.
    /// `options` is called once for each player and each position that can be reached.
    ///
    /// # Errors
    /// [`Error::Cycle`] if a position can recur, and [`Error::Limit`].
    ///
    /// # Examples
    /// Left takes one token from a heap and Right takes two.
    /// ```
    /// use ungar_misere::{Player, Store};
    /// let mut store = Store::new();
    /// let heap = store.unfold(3_u32, |tokens, player| match player {
    ///     Player::Left => tokens.checked_sub(1),
    ///     Player::Right => tokens.checked_sub(2),
    /// })?;
    /// assert_eq!(store.display(heap)?.to_string(), "{{1|0}|1}");
    /// # Ok::<(), ungar_misere::Error>(())
    /// ```
    pub fn unfold<P, I>(
        &mut self,
        position: P,
        options: impl FnMut(&P, Player) -> I,
    ) -> Result<Form, Error>
    where
        P: Clone + Eq + Hash + Debug,
        I: IntoIterator<Item = P>,
    {
        let id = self.evaluate(Partizan(options, PhantomData), position)?;
        Ok(self.handle(id))
    }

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

/// The options of one position, gathered within the limits, since there may be very many.
struct Gathered<P> {
    options: Vec<P>,
    heap_bytes: u64,
}

impl<P: Hash> Gathered<P> {
    fn new() -> Self {
        Self {
            options: Vec::new(),
            heap_bytes: 0,
        }
    }

    fn push(&mut self, store: &mut Store, option: P) -> Result<(), Error> {
        self.heap_bytes += heap_bytes(&option);
        self.options.push(option);
        Ok(store.spend(1, || 2 * vec_bytes(&self.options) + self.heap_bytes)?)
    }
}

struct Partizan<F, P>(F, PhantomData<P>);

impl<F, P, I> Definition for Partizan<F, P>
where
    F: FnMut(&P, Player) -> I,
    P: Clone + Eq + Hash + Debug,
    I: IntoIterator<Item = P>,
{
    type Key = P;

    fn plan(&mut self, store: &mut Store, position: &P) -> Result<Plan<P>, Error> {
        let gather = |player| {
            let mut gathered = Gathered::new();
            for option in (self.0)(position, player) {
                gathered.push(store, option)?;
            }
            Ok(gathered.options)
        };
        Sides::try_from_fn(gather).map(Plan::Options)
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
