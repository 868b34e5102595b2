//! Hackenbush Sprigs.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use super::components::{distinct_places, parse_components, replaced, write_components};
use crate::forms::outcome::Sides;
use crate::{Error, Form, Outcome, Player, Store};

/// The most coloured edges in a sprig that is turned into a form. The work is cubic in it.
const MAX_EDGES: u64 = 1024;

/// The owner of each edge above the green one, from the ground up.
type Sprig = Vec<Player>;

/// A position of Hackenbush Sprigs. A sprig is a path that stands on the ground: a green edge, then
/// blue and red ones. Left cuts a blue or green edge and Right a red or green one, and everything
/// above the cut goes. Every position is a dicot.
///
/// It is written as a word for each sprig, read from the ground, such as `G GBB GRB`, or `-` for
/// none. The solution is that of McKay, Milley and Nowakowski (*Misère-play Hackenbush Sprigs*).
///
/// ```
/// use ungar_misere::{Outcome, Player, Sprigs, Store, Universe};
/// let position: Sprigs = "GB GRBR".parse()?;
/// assert_eq!(position.outcome(), Outcome::N);
/// assert_eq!(position.winning_move(Player::Left).unwrap().to_string(), "GB");
///
/// // A sprig is ∗ : x, where x is the value of its coloured edges in normal play.
/// let mut store = Store::new();
/// let sprig: Sprigs = "GRBB".parse()?;
/// let form = sprig.form(&mut store)?;
/// assert_eq!(store.canonical(form, Universe::Dicot)?, store.parse("*:-1/4")?);
/// # Ok::<(), ungar_misere::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sprigs {
    sprigs: Vec<Sprig>,
}

impl Sprigs {
    /// Returns the position with these sprigs, each given by the owners of the edges above its
    /// green one, from the ground up: Left for blue and Right for red.
    pub fn new(sprigs: impl IntoIterator<Item = Vec<Player>>) -> Self {
        let mut sprigs: Vec<Sprig> = sprigs.into_iter().collect();
        sprigs.sort_unstable_by(|a, b| a.iter().map(letter).cmp(b.iter().map(letter)));
        Self { sprigs }
    }

    /// Returns the sprigs as [`new`](Self::new) takes them, in alphabetical order of their words.
    pub fn sprigs(&self) -> &[Vec<Player>] {
        &self.sprigs
    }

    /// Returns the positions to which `player` can move, each once.
    pub fn options(&self, player: Player) -> impl Iterator<Item = Self> + use<> {
        let in_sprig =
            |place: usize| cuts(&self.sprigs[place], player).map(move |cut| (place, cut));
        let moves = Vec::from_iter(distinct_places(&self.sprigs).into_iter().flat_map(in_sprig));
        let position = self.clone();
        (moves.into_iter()).map(move |(place, cut)| position.after(place, cut))
    }

    /// Returns the misère outcome, in the time of a sort. Sprigs may be of any length.
    ///
    /// Cancel pairs of bare green edges, and pairs of sprigs with opposite values. The *advantage*
    /// Δ is the number of positive sprigs left less the number of negative ones. The *edge* ε is
    /// the least size of a positive value less that of a negative one, or 0 if one kind is missing.
    ///
    /// - With no bare edge left, the outcome is L, N or R as Δ is positive, zero or negative.
    /// - With one, it is L if Δ > 1, or if Δ ≥ 0 and ε > 0; R in the mirror cases; P if Δ = ε = 0;
    ///   and otherwise N.
    pub fn outcome(&self) -> Outcome {
        self.balance().outcome()
    }

    /// Returns the position after a winning move for `player`, in the time of a sort. It is `None`
    /// if they lose, and also if they have no move and so have won.
    pub fn winning_move(&self, player: Player) -> Option<Self> {
        let mut balance = self.balance();
        for place in distinct_places(&self.sprigs) {
            let sprig = &self.sprigs[place];
            balance.change(sprig, -1);
            // The green edge, or the player's highest edge, which dominates their lower ones.
            for cut in [None].into_iter().chain(cuts(sprig, player).skip(1).last()) {
                let stump = cut.map(|height| &sprig[..height]);
                stump.inspect(|stump| balance.change(stump, 1));
                if !balance.outcome().wins_starting(player.opponent()) {
                    return Some(self.after(place, cut));
                }
                stump.inspect(|stump| balance.change(stump, -1));
            }
            balance.change(sprig, 1);
        }
        None
    }

    /// Returns the form of the position, by the rules alone.
    ///
    /// # Errors
    /// [`Error::TooLarge`] for a sprig of more than 1024 coloured edges, and [`Error::Limit`].
    #[inline]
    pub fn form(&self, store: &mut Store) -> Result<Form, Error> {
        let longest = self.sprigs.iter().map(Vec::len).max().unwrap_or(0);
        Error::check_size("the length of a sprig in a form", longest as u64, MAX_EDGES)?;
        store.unfold(self.clone(), Self::options)
    }

    fn after(&self, place: usize, cut: Cut) -> Self {
        let stump = cut.map(|height| self.sprigs[place][..height].to_vec());
        Self::new(replaced(&self.sprigs, place, stump))
    }

    fn balance(&self) -> Balance {
        let mut balance = Balance::default();
        for sprig in &self.sprigs {
            balance.change(sprig, 1);
        }
        balance
    }
}

/// The number of coloured edges that a cut leaves, or `None` if it takes the green edge.
type Cut = Option<usize>;

/// Returns the cuts open to `player`, from the ground up.
fn cuts(sprig: &[Player], player: Player) -> impl Iterator<Item = Cut> {
    let coloured = (0..sprig.len()).filter(move |&height| sprig[height] == player);
    [None].into_iter().chain(coloured.map(Some))
}

/// The size of a sprig's value, as its sign expansion followed by `Equal`. These sort as the
/// numbers do, whatever their length.
type Magnitude = Vec<Ordering>;

/// What is left of a position when inverse pairs have cancelled.
#[derive(Default)]
struct Balance {
    has_star: bool,
    advantage: i64,
    /// How many sprigs of each size favour each player. No size is on both sides.
    favouring: Sides<BTreeMap<Magnitude, usize>>,
}

impl Balance {
    /// Adds a sprig if `sign` is 1. If it is −1, removes one by adding its inverse.
    fn change(&mut self, sprig: &[Player], sign: i64) {
        let Some(&owner) = sprig.first() else {
            self.has_star = !self.has_star;
            return;
        };
        let direction = |&edge| match edge == owner {
            true => Ordering::Greater,
            false => Ordering::Less,
        };
        let magnitude = Magnitude::from_iter(sprig.iter().map(direction).chain([Ordering::Equal]));
        let favoured = if sign > 0 { owner } else { owner.opponent() };
        self.advantage += Sides([1, -1])[favoured];
        let opposed = &mut self.favouring[favoured.opponent()];
        match opposed.get_mut(&magnitude) {
            Some(1) => drop(opposed.remove(&magnitude)),
            Some(count) => *count -= 1,
            None => *self.favouring[favoured].entry(magnitude).or_insert(0) += 1,
        }
    }

    fn outcome(&self) -> Outcome {
        if !self.has_star {
            return Outcome::from_lead(self.advantage.cmp(&0));
        }
        let edge = match self.favouring.0.each_ref().map(|sizes| sizes.keys().next()) {
            [Some(positive), Some(negative)] => positive.cmp(negative),
            _ => Ordering::Equal,
        };
        match (self.advantage, edge) {
            (2.., _) | (0 | 1, Ordering::Greater) => Outcome::L,
            (..=-2, _) | (0 | -1, Ordering::Less) => Outcome::R,
            (0, Ordering::Equal) => Outcome::P,
            _ => Outcome::N,
        }
    }
}

fn letter(owner: &Player) -> char {
    Sides(['B', 'R'])[*owner]
}

impl FromStr for Sprigs {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let owner = |colour| (Player::BOTH.into_iter()).find(|owner| letter(owner) == colour);
        let sprig = |word: &str| word.strip_prefix('G')?.chars().map(owner).collect();
        parse_components(text, "G followed by the letters B and R", sprig).map(Self::new)
    }
}

impl fmt::Display for Sprigs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = |sprig: &Sprig| ['G'].into_iter().chain(sprig.iter().map(letter)).collect();
        write_components(f, &self.sprigs, word)
    }
}
