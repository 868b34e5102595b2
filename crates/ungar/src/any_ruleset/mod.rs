//! Classical impartial games chosen at run time.

mod erased;
mod names;
mod parameters;
mod position;

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use ungar_game::Ruleset;
use ungar_game::extend::forward_hooks;

use self::erased::{Erased, Game, Read};
pub use self::position::AnyPosition;
use crate::Error;
use crate::variant::visit_through;

/// A classical impartial game that is chosen at run time, by name. Cheap to clone.
///
/// It is a [`Ruleset`] with all the formulas of the game that it stands for.
/// Parameters follow the name and a colon, as in `moore:k=2` or `imark:S=1;D=2,3`.
/// [`help`](Self::help) lists the names. Plain search through it can take two or three times as long
/// as on the game itself, since each position is copied into an [`AnyPosition`].
///
/// # Examples
/// ```
/// use ungar::prelude::*;
///
/// let game: AnyRuleset = "wythoff".parse()?;
/// let position = game.parse_position("8,1000000")?;
/// assert_eq!(Solver::new(game).solve(&position)?.to_string(), "Atniss wins by moving to 8,13");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct AnyRuleset {
    name: Arc<str>,
    inner: Arc<Erased>,
    /// The same game with its unproved formulas allowed, if it has any.
    unproved: Option<Arc<Erased>>,
}

impl AnyRuleset {
    /// Allows formulas that agree with search but have no proof. An answer that uses one
    /// [says so](ungar_game::Method::Unproved).
    #[must_use]
    pub fn with_unproved(mut self) -> Self {
        self.inner = self.unproved.take().unwrap_or(self.inner);
        self
    }

    /// Reads a position: heaps or cells split by commas, with `|` between strips.
    /// A [`Solver`](ungar_game::Solver) checks that it belongs to the game.
    ///
    /// # Errors
    /// What is wrong with the notation.
    pub fn parse_position(&self, text: &str) -> Result<AnyPosition, Error> {
        (self.inner.read)(text)
    }

    /// Wraps a game whose positions `read` reads.
    fn of<G: Game>(game: G, read: Read<G>) -> Self {
        Self {
            name: "".into(),
            inner: Erased::new(game, read),
            unproved: None,
        }
    }

    /// Wraps a game that has unproved formulas, which `allow` turns on.
    fn fitted<G: Game + Clone>(game: G, allow: fn(G) -> G, read: Read<G>) -> Self {
        Self {
            unproved: Some(Erased::new(allow(game.clone()), read)),
            ..Self::of(game, read)
        }
    }
}

impl Ruleset for AnyRuleset {
    type Position = AnyPosition;

    fn for_each_option<B>(
        &self,
        position: &AnyPosition,
        visit: impl FnMut(&AnyPosition) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        visit_through(visit, |visit| {
            _ = self.inner.game.visit_options(position, visit)
        })
    }

    fn check(&self, position: &AnyPosition) -> Result<(), ungar_game::Error> {
        self.inner.game.check(position)
    }

    forward_hooks!(AnyPosition, |self| Some(&*self.inner.game));
}

/// Prints the name and the parameters, as they are read.
impl fmt::Display for AnyRuleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

impl fmt::Debug for AnyRuleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("AnyRuleset").field(&self.name).finish()
    }
}
