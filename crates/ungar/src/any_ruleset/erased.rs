//! [`Ruleset`] for [`AnyRuleset`], through a trait object.

use std::ops::ControlFlow;
use std::sync::Arc;

use ungar_game::extend::{Translated, Translation, forward_hooks};
use ungar_game::{Error, Ruleset};

use super::AnyRuleset;
use super::position::{AnyPosition, Value};
use crate::ParseError;
use crate::variant::{Variant, visit_through};

/// What a ruleset needs in order to stand behind an [`AnyRuleset`].
pub(super) trait Game: Ruleset<Position: Variant<Value>> + Send + Sync + 'static {}

impl<G: Ruleset<Position: Variant<Value>> + Send + Sync + 'static> Game for G {}

pub(super) type Read<G> = fn(&str) -> Result<<G as Ruleset>::Position, ParseError>;

/// A ruleset of any type, with the way to read its positions.
pub(super) struct Erased {
    game: Box<dyn ungar_game::extend::DynRuleset<AnyPosition> + Send + Sync>,
    pub read: Box<Reader>,
}

type Reader = dyn Fn(&str) -> Result<AnyPosition, ParseError> + Send + Sync;

impl Erased {
    pub fn new<G: Game>(game: G, read: Read<G>) -> Arc<Self> {
        Arc::new(Self {
            game: Box::new(Translated::new(Arc::new(game), AsAny)),
            read: Box::new(move |text| Ok(AsAny.outward(read(text)?))),
        })
    }
}

#[derive(Clone)]
struct AsAny;

impl<P: Variant<Value>> Translation<P> for AsAny {
    type Outer = AnyPosition;

    fn outward(&self, position: P) -> AnyPosition {
        AnyPosition(position.wrap())
    }

    fn inward<'a>(&self, position: &'a AnyPosition) -> Option<&'a P> {
        P::peek(&position.0)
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

    fn check(&self, position: &AnyPosition) -> Result<(), Error> {
        self.inner.game.check(position)
    }

    forward_hooks!(AnyPosition, |self| Some(&*self.inner.game));
}
