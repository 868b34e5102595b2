//! The classical theory of impartial misère games: simplest forms and genus symbols.

use std::fmt;

use hashbrown::HashMap;

use crate::form::Id;
use crate::forms::outcome::Sides;
use crate::sizes::map_bytes;
use crate::{Error, Form, Player, Store};

/// Conway's genus symbol of an impartial game G: its Grundy value, and the misère Grundy values of G,
/// G + ∗2, G + ∗2 + ∗2, …, of which the last two that are listed alternate for ever.
///
/// It prints as `2^1520`, with commas between the values if one has several digits.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Genus {
    grundy: u32,
    /// At least two values, and no more than are needed.
    misere: Vec<u32>,
}

impl Genus {
    /// Returns the Grundy value in normal play.
    pub fn grundy(&self) -> u32 {
        self.grundy
    }

    /// Returns the misère Grundy value of the game with this many `copies` of ∗2 added.
    pub fn misere_grundy(&self, copies: usize) -> u32 {
        let tail = self.misere.len() - 2;
        self.misere[copies
            .checked_sub(tail)
            .map_or(copies, |beyond| tail + beyond % 2)]
    }

    fn from_options(options: &[&Self]) -> Self {
        let settled = options
            .iter()
            .map(|option| option.misere.len())
            .max()
            .unwrap_or(2);
        let mut misere: Vec<u32> = Vec::new();
        // Once the options alternate, a value determines the next but one.
        while misere.len() <= settled || misere[misere.len() - 1] != misere[misere.len() - 3] {
            let in_game = options
                .iter()
                .map(|option| option.misere_grundy(misere.len()));
            // A move in a ∗2 leaves nothing of it, or a ∗, which flips the last bit.
            let in_copy = misere
                .last()
                .into_iter()
                .flat_map(|&value| [value, value ^ 1]);
            let is_over = options.is_empty() && misere.is_empty();
            misere.push(mex(in_game.chain(in_copy)) + u32::from(is_over));
        }
        while matches!(misere[..], [.., a, _, b] if a == b) {
            misere.pop();
        }
        let grundy = mex(options.iter().map(|option| option.grundy));
        Self { grundy, misere }
    }
}

fn mex(values: impl Iterator<Item = u32>) -> u32 {
    let mut values: Vec<u32> = values.collect();
    values.sort_unstable();
    (values.into_iter()).fold(0, |least, value| least + u32::from(value == least))
}

impl fmt::Display for Genus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = if self.misere.iter().all(|&value| value < 10) {
            ""
        } else {
            ","
        };
        let values: Vec<String> = self.misere.iter().map(u32::to_string).collect();
        f.pad(&format!("{}^{}", self.grundy, values.join(separator)))
    }
}

/// # Impartial games
impl Store {
    /// Returns the misère canonical form of an impartial game. Two are equivalent modulo impartial
    /// games exactly if these are identical (Grundy and Smith; Conway).
    ///
    /// A game whose options are canonical simplifies to H if it has all the options of H, and each of
    /// its other options has H as an option; if H is 0, the game must also be an N-position. The result
    /// is the [canonical form](Self::canonical) modulo dicots too, found here without comparisons, in
    /// about the size of the form times the number of options of a follower.
    ///
    /// # Errors
    /// [`Error::NotImpartial`], and the [common errors](Store#common-errors).
    ///
    /// # Examples
    /// ```
    /// let mut store = ungar_misere::Store::new();
    /// let game = store.parse("*2+*")?;
    /// assert_eq!(store.impartial_canonical(game)?, store.nimber(3)?);
    /// # Ok::<(), ungar_misere::Error>(())
    /// ```
    #[inline]
    pub fn impartial_canonical(&mut self, form: Form) -> Result<Form, Error> {
        let mut simplest: HashMap<Id, Id> = HashMap::new();
        for follower in self.impartial_followers(form)? {
            let options = self.arena.options(follower, Player::Left).iter();
            let options: Vec<Id> = options.map(|option| simplest[option]).collect();
            self.spend(options.len(), || map_bytes(&simplest))?;
            let game = self.intern(Sides([options.clone(), options]))?;
            simplest.insert(follower, self.simplification(game).unwrap_or(game));
        }
        Ok(self.handle(simplest[&self.id(form)?]))
    }

    /// Returns the genus symbol of an impartial game. Takes about the size of the form times the length
    /// of the symbol.
    ///
    /// # Errors
    /// [`Error::NotImpartial`], and the [common errors](Store#common-errors).
    ///
    /// # Examples
    /// ```
    /// let mut store = ungar_misere::Store::new();
    /// let (star, wild) = (store.parse("*")?, store.parse("g={*2|*2}; {0,g|0,g}")?);
    /// assert_eq!(store.genus(star)?.to_string(), "1^031");
    /// assert_eq!(store.genus(wild)?.misere_grundy(0), 2);
    /// # Ok::<(), ungar_misere::Error>(())
    /// ```
    pub fn genus(&mut self, form: Form) -> Result<Genus, Error> {
        let mut symbols: HashMap<Id, Genus> = HashMap::new();
        for follower in self.impartial_followers(form)? {
            let options = self.arena.options(follower, Player::Left).iter();
            let options: Vec<&Genus> = options.map(|option| &symbols[option]).collect();
            self.spend(1 + options.len(), || 2 * map_bytes(&symbols))?;
            symbols.insert(follower, Genus::from_options(&options));
        }
        Ok(symbols[&self.id(form)?].clone())
    }

    fn impartial_followers(&self, form: Form) -> Result<Vec<Id>, Error> {
        let followers = self.arena.followers(&[self.id(form)?]);
        match followers
            .iter()
            .find(|&&id| !self.arena.has_equal_sides(id))
        {
            Some(&partizan) => Err(Error::NotImpartial {
                notation: self.culprit(partizan)?,
            }),
            None => Ok(followers),
        }
    }

    /// Returns the game to which one with canonical options simplifies, if there is one.
    fn simplification(&self, game: Id) -> Option<Id> {
        let options = |form| self.arena.options(form, Player::Left);
        let is_option = |option: &Id, form| options(form).binary_search(option).is_ok();
        // Options of H are older than H, and H is older than the options that lead to it. So the
        // newest option is one of those.
        let mut candidates = options(*options(game).last()?).iter().copied();
        candidates.find(|&h| {
            options(game).starts_with(options(h))
                && (options(game)[options(h).len()..].iter()).all(|&other| is_option(&h, other))
                && (h != Id::ZERO || self.arena.facts(game).of[Player::Left].wins)
        })
    }
}
