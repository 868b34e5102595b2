//! Canonical forms, with reversibility through ends.

use hashbrown::HashSet;

use crate::form::Id;
use crate::forms::definition::{Definition, Plan};
use crate::forms::facts::Facts;
use crate::forms::outcome::Sides;
use crate::universe::Named;
use crate::{Error, Form, Player, Store, Universe};

/// # Canonical forms
impl Store {
    /// Returns the canonical form of a member of the universe: two members are equivalent exactly
    /// if their canonical forms are identical. It is a member too, of no greater rank.
    ///
    /// Dominated options are removed and reversible ones bypassed. An option that reverses through
    /// an end is removed as well, unless its player would lose by that or the form would leave the
    /// universe. Then one simple option takes the place of all such: ∗ among dicots, and among
    /// dead-ending games { | Mₙ} for the least n with G ≥ Mₙ (for Right, the conjugates).
    /// The cost is polynomial in the size of the form, and the result is remembered.
    ///
    /// # Errors
    /// [`Error::OutsideUniverse`], with the follower at fault; [`Error::NoCanonicalForm`] modulo
    /// blocking games; [`Error::GeneratedUniverse`]; and the [common errors](Store#common-errors).
    ///
    /// # Examples
    /// ```
    /// use ungar_misere::{Store, Universe};
    /// let mut store = Store::new();
    /// let game = store.parse("{0,{*|0}|*}")?;
    /// assert_eq!(store.canonical(game, Universe::Dicot)?, store.parse("{0,*|*}")?);
    ///
    /// let game = store.parse("{2|4}")?;
    /// assert_eq!(store.canonical(game, Universe::DeadEnding)?, store.integer(3)?);
    /// assert_eq!(
    ///     store.canonical(game, Universe::Dicot).unwrap_err().to_string(),
    ///     "the game is not a dicot: only one player can move in its follower 1"
    /// );
    /// # Ok::<(), ungar_misere::Error>(())
    /// ```
    #[doc(alias("simplify", "reversible", "dominated"))]
    pub fn canonical(&mut self, form: Form, universe: Universe) -> Result<Form, Error> {
        let universe = self.named(universe)?;
        let id = self.canonical_of(self.member(form, universe)?, universe)?;
        Ok(self.handle(id))
    }

    pub(crate) fn canonical_of(&mut self, member: Id, universe: Named) -> Result<Id, Error> {
        if universe == Named::Blocking {
            return Err(Error::NoCanonicalForm(Universe::Blocking));
        }
        let key = (universe, member);
        self.evaluate_cached(Canonical, |caches| &mut caches.canonical, key)
    }
}

struct Canonical;

impl Definition for Canonical {
    type Key = (Named, Id);

    fn plan(&mut self, store: &mut Store, key: &Self::Key) -> Result<Plan<Self::Key>, Error> {
        let &(universe, form) = key;
        let options = store.arena.map_options(form, |option| (universe, option));
        Ok(Plan::Options(options))
    }

    fn assemble(store: &mut Store, key: &Self::Key, options: Sides<Vec<Id>>) -> Result<Id, Error> {
        // This is equivalent to the form of the key, and cheaper to compare with.
        let game = store.intern(options)?;
        let universe = key.0;
        Simplifier {
            store,
            game,
            universe,
        }
        .simplify()
    }
}

/// The simplification of a game whose options are canonical.
struct Simplifier<'a> {
    store: &'a mut Store,
    game: Id,
    universe: Named,
}

impl Simplifier<'_> {
    fn simplify(mut self) -> Result<Id, Error> {
        let mut options = Sides::try_from_fn(|player| {
            let irreversible = self.bypass_reversible(player)?;
            self.undominated(player, irreversible)
        })?;
        let arena = &self.store.arena;
        let reduced = Facts::new(|player| options[player].iter().map(|&id| arena.facts(id)));
        for player in Player::BOTH {
            if self.needs_replacement(player, &reduced) {
                options[player].push(self.replacement(player)?);
            }
        }
        self.store.intern(options)
    }

    fn prefers(&mut self, player: Player, g: Id, h: Id) -> Result<bool, Error> {
        self.store.prefers(player, g, h, self.universe)
    }

    /// Returns the options of `player` once no reversible one is left.
    fn bypass_reversible(&mut self, player: Player) -> Result<Vec<Id>, Error> {
        let mut pending = self.store.arena.options(self.game, player).to_vec();
        let mut seen: HashSet<Id> = pending.iter().copied().collect();
        let mut kept = Vec::new();
        while let Some(option) = pending.pop() {
            match self.reversing_reply(player, option)? {
                Some(reply) => {
                    let bypasses = self.store.arena.options(reply, player).iter().copied();
                    pending.extend(bypasses.filter(|&bypass| seen.insert(bypass)));
                }
                None => kept.push(option),
            }
        }
        Ok(kept)
    }

    /// Returns a reply to `option` that leaves `player` no better off than in the game itself.
    fn reversing_reply(&mut self, player: Player, option: Id) -> Result<Option<Id>, Error> {
        let replies = self.store.arena.options(option, player.opponent()).to_vec();
        self.store.spend(replies.len(), || 0)?;
        for reply in replies {
            if self.prefers(player, self.game, reply)? {
                return Ok(Some(reply));
            }
        }
        Ok(None)
    }

    /// Returns the best of some distinct canonical forms, no two of which can be equivalent.
    fn undominated(&mut self, player: Player, options: Vec<Id>) -> Result<Vec<Id>, Error> {
        let mut best = Vec::new();
        'options: for &option in &options {
            self.store.spend(options.len(), || 0)?;
            for &rival in &options {
                if rival != option && self.prefers(player, rival, option)? {
                    continue 'options;
                }
            }
            best.push(option);
        }
        Ok(best)
    }

    /// Returns whether `player` cannot do without the options that reversed through ends.
    fn needs_replacement(&self, player: Player, reduced: &Facts) -> bool {
        if reduced.of[player].end {
            return !reduced.is_in(self.universe);
        }
        let original = self.store.arena.facts(self.game);
        original.is_strong(player, self.universe) && !reduced.is_strong(player, self.universe)
    }

    /// Returns the simplest option of `player` that reverses through an end. Modulo all games no
    /// option does (Lemma 5.1), so none is asked for.
    fn replacement(&mut self, player: Player) -> Result<Id, Error> {
        if self.universe == Named::Dicot {
            return self.store.intern(Sides::from_fn(|_| vec![Id::ZERO]));
        }
        // The game is at least some dead end, and so at least the murder of that end's rank.
        let mut rank = 0;
        loop {
            let murder = self.store.murder(rank, player)?;
            if self.prefers(player, self.game, murder)? {
                let options = Sides::seen_by(player, Vec::new(), vec![murder]);
                return self.store.intern(options);
            }
            rank += 1;
        }
    }
}
