//! Turning the rules of a game into forms.

use std::fmt::Debug;
use std::hash::Hash;
use std::marker::PhantomData;

use ungar_limits::heap_bytes;

use super::definition::{Definition, Plan};
use super::outcome::Sides;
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
}

/// The options of one position, gathered within the limits, since there may be very many.
pub(super) struct Gathered<P> {
    pub options: Vec<P>,
    heap_bytes: u64,
}

impl<P: Hash> Gathered<P> {
    pub fn new() -> Self {
        Self {
            options: Vec::new(),
            heap_bytes: 0,
        }
    }

    pub fn push(&mut self, store: &mut Store, option: P) -> Result<(), Error> {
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
