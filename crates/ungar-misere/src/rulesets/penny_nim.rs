//! Penny Nim.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use super::components::{
    distinct_places, parse_components, parse_size, replaced, write_components,
};
use crate::forms::named::MAX_NIMBER;
use crate::{Error, Form, Outcome, Player, Store};

/// How a stack of [`PennyNim`] lies, which says who may move in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Face {
    /// Heads up, written `H`: only Right may move.
    Heads,
    /// On its side, written `S`: either player may move.
    Sideways,
    /// Tails up, written `T`: only Left may move.
    Tails,
}

impl Face {
    /// Returns how `player` leaves a stack, which is the one way in which they cannot move in it.
    fn left_by(player: Player) -> Self {
        match player {
            Player::Left => Self::Heads,
            Player::Right => Self::Tails,
        }
    }

    fn letter(self) -> char {
        match self {
            Self::Heads => 'H',
            Self::Sideways => 'S',
            Self::Tails => 'T',
        }
    }
}

/// A position of Penny Nim. Left takes at least one coin from a stack that is tails up or sideways,
/// and leaves the rest heads up. Right takes from one that is heads up or sideways, and leaves the
/// rest tails up. Every stack is alternating.
///
/// It is written as a letter and a size for each stack, such as `H1 S5 T2`, or `-` for none.
///
/// ```
/// use ungar_misere::{Outcome, PennyNim, Player};
/// let position: PennyNim = "S5 T2".parse()?;
/// assert_eq!(position.outcome(), Outcome::N);
/// assert_eq!(position.winning_move(Player::Right).unwrap().to_string(), "T1 T2");
/// # Ok::<(), ungar_misere::Error>(())
/// ```
///
/// # The outcome
/// Call a stack *tall* if it has two coins or more. Let x be the number of single coins that are
/// tails up less the number that are heads up, and y the same for tall stacks. Let t and s count
/// the single coins and the tall stacks that are sideways.
///
/// - If y = 0 and |x| ≤ t, the outcome is N when s is odd or x + t is even, and otherwise P.
/// - In every other case it is L, N or R as x is less than, equal to or greater than t · sign y.
///
/// # Proof
/// By induction on the coins it is enough that the formula obeys the rule of play everywhere: a
/// player wins starting exactly if they have no move, or one after which the other loses starting.
///
/// The formula reads only the signs of x − t, x + t and y and the parities of x + t and s. A move
/// changes x − t and x + t by at most 1 and y by at most 2, and which changes a player can make
/// depends only on which of nine kinds of stack are present: three faces, with 1, 2, or at least 3
/// coins. So whether the rule is obeyed depends only on the *type* of a position: the kinds
/// present, the two parities, x − t and x + t clamped to ±2, and y clamped to ±3.
///
/// Every type occurs with at most five stacks of each kind. Indeed, take a smallest position of the
/// type. Two sideways tall stacks of a kind can go if a third remains. A heads and a tails stack,
/// both single or both tall, can go if their kinds remain; so one face has at most one single coin,
/// and one face at most two tall stacks. If |y| > 3, a tall stack of the other face can go, so that
/// face has at most five. For single coins let x ≥ 0. If x ≤ 1, two sideways coins can go when
/// t ≥ 5. If t ≤ 1, two tails can go when x ≥ 5. Otherwise x, t ≥ 2, and one of each can go.
///
/// That leaves a finite check, which this crate's test `the_penny_nim_formula_is_proved` makes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct PennyNim {
    stacks: Vec<(Face, u64)>,
}

impl PennyNim {
    /// Returns the position with these stacks, each a face and a number of coins.
    /// Empty stacks are dropped.
    pub fn new(stacks: impl IntoIterator<Item = (Face, u64)>) -> Self {
        let mut stacks: Vec<_> = stacks.into_iter().filter(|&(_, coins)| coins > 0).collect();
        stacks.sort_unstable();
        Self { stacks }
    }

    /// Returns the stacks, in order of face and then of size.
    pub fn stacks(&self) -> &[(Face, u64)] {
        &self.stacks
    }

    /// Returns the positions to which `player` can move, each once.
    pub fn options(&self, player: Player) -> impl Iterator<Item = Self> + use<> {
        self.options_among(distinct_places(&self.stacks), player, u64::MAX)
    }

    /// Returns the misère outcome, by [the formula](Self#the-outcome), in linear time.
    pub fn outcome(&self) -> Outcome {
        let (mut x, mut y, mut t, mut s) = (0_i64, 0_i64, 0_i64, 0_i64);
        for &stack in &self.stacks {
            match stack {
                (Face::Tails, 1) => x += 1,
                (Face::Heads, 1) => x -= 1,
                (Face::Sideways, 1) => t += 1,
                (Face::Tails, _) => y += 1,
                (Face::Heads, _) => y -= 1,
                (Face::Sideways, _) => s += 1,
            }
        }
        let lead = match y.cmp(&0) {
            Ordering::Equal if x.abs() <= t => {
                let starter_wins = s % 2 == 1 || (x + t) % 2 == 0;
                return if starter_wins { Outcome::N } else { Outcome::P };
            }
            _ => t * y.signum() - x,
        };
        Outcome::from_lead(lead.cmp(&0))
    }

    /// Returns the position after a winning move for `player`, in the time of a few sorts. It is
    /// `None` if they lose, and also if they have no move and so have won.
    pub fn winning_move(&self, player: Player) -> Option<Self> {
        // Leaving more than two coins is as good as leaving two, so one stack of each kind will do.
        let kind = |&(face, coins): &(Face, u64)| (face, coins.min(3));
        let kinds: Vec<_> = self.stacks.iter().map(kind).collect();
        self.options_among(distinct_places(&kinds), player, 3)
            .find(|option| !option.outcome().wins_starting(player.opponent()))
    }

    /// Returns the form of the position, by the rules alone.
    ///
    /// # Errors
    /// [`Error::TooLarge`] for a stack of more than 4096 coins, and [`Error::Limit`].
    #[inline]
    pub fn form(&self, store: &mut Store) -> Result<Form, Error> {
        let tallest = (self.stacks.iter()).fold(0, |tallest, stack| stack.1.max(tallest));
        Error::check_size("the height of a stack in a form", tallest, MAX_NIMBER)?;
        store.unfold(self.clone(), Self::options)
    }

    /// Returns the results of the moves in the stacks at `places` that leave fewer than `bound`
    /// coins there.
    fn options_among(
        &self,
        places: Vec<usize>,
        player: Player,
        bound: u64,
    ) -> impl Iterator<Item = Self> + use<> {
        let (stacks, turned) = (self.stacks.clone(), Face::left_by(player));
        let open = (places.into_iter()).filter(|&place| self.stacks[place].0 != turned);
        let open = Vec::from_iter(open.map(|place| (place, self.stacks[place].1.min(bound))));
        open.into_iter()
            .flat_map(|(place, coins)| (0..coins).map(move |rest| (place, rest)))
            .map(move |(place, rest)| Self::new(replaced(&stacks, place, [(turned, rest)])))
    }
}

impl FromStr for PennyNim {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let stack = |word: &str| {
            [Face::Heads, Face::Sideways, Face::Tails]
                .into_iter()
                .find_map(|face| Some((face, parse_size(word.strip_prefix(face.letter())?)?)))
        };
        parse_components(text, "H, S or T and a number of coins below 2^64", stack).map(Self::new)
    }
}

impl fmt::Display for PennyNim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_components(f, &self.stacks, |(face, coins)| {
            format!("{}{coins}", face.letter())
        })
    }
}
