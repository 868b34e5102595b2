//! A ruleset of any type, behind a trait object.

use std::sync::Arc;

use ungar_game::Ruleset;
use ungar_game::extend::{Translated, Translation};

use super::position::{AnyPosition, Value};
use crate::Error;
use crate::variant::Variant;

/// What a ruleset needs in order to stand behind an [`AnyRuleset`](crate::AnyRuleset).
pub(super) trait Game: Ruleset<Position: Variant<Value>> + Send + Sync + 'static {}

impl<G: Ruleset<Position: Variant<Value>> + Send + Sync + 'static> Game for G {}

pub(super) type Read<G> = fn(&str) -> Result<<G as Ruleset>::Position, Error>;

/// A ruleset of any type, with the way to read its positions.
pub(super) struct Erased {
    pub game: Box<dyn ungar_game::extend::DynRuleset<AnyPosition> + Send + Sync>,
    pub read: Box<Reader>,
}

type Reader = dyn Fn(&str) -> Result<AnyPosition, Error> + Send + Sync;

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
