//! The two players, and who wins.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Index, IndexMut};

/// One of the two players of a partizan game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// The player whose options stand before the bar, and who prefers greater games.
    Left,
    /// The player whose options stand after the bar, and who prefers lesser games.
    Right,
}

impl Player {
    /// Left, then Right.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// Returns the other player.
    #[must_use]
    pub fn opponent(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Left => "Left",
            Self::Right => "Right",
        })
    }
}

/// Who wins a partizan game, for either choice of the first player.
///
/// Outcomes are partially ordered as Left sees them: L > N > R and L > P > R.
///
/// ```
/// use ungar_misere::{Outcome, Player};
/// assert!(Outcome::L > Outcome::P);
/// assert_eq!(Outcome::N.partial_cmp(&Outcome::P), None);
/// assert!(Outcome::N.wins_starting(Player::Right));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// Left wins, whoever starts.
    L,
    /// The next player wins: the one who starts.
    N,
    /// The previous player wins: the one who does not start.
    P,
    /// Right wins, whoever starts.
    R,
}

impl Outcome {
    /// Returns whether `player` wins when it is their turn.
    pub fn wins_starting(self, player: Player) -> bool {
        matches!(
            (self, player),
            (Self::N, _) | (Self::L, Player::Left) | (Self::R, Player::Right)
        )
    }

    /// Returns the outcome in which a player wins starting exactly if `wins` says so.
    pub(crate) fn from_starts(wins: Sides<bool>) -> Self {
        match wins.0 {
            [true, false] => Self::L,
            [true, true] => Self::N,
            [false, false] => Self::P,
            [false, true] => Self::R,
        }
    }

    /// Returns L, N or R as `lead` is in Left's favour, level, or in Right's.
    pub(crate) fn from_lead(lead: Ordering) -> Self {
        match lead {
            Ordering::Greater => Self::L,
            Ordering::Equal => Self::N,
            Ordering::Less => Self::R,
        }
    }
}

impl PartialOrd for Outcome {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            _ if self == other => Some(Ordering::Equal),
            (Self::L, _) | (_, Self::R) => Some(Ordering::Greater),
            (Self::R, _) | (_, Self::L) => Some(Ordering::Less),
            _ => None,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::L => "L",
            Self::N => "N",
            Self::P => "P",
            Self::R => "R",
        })
    }
}

/// A value for each player, Left's first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Sides<T>(pub(crate) [T; 2]);

impl<T> Sides<T> {
    pub(crate) fn from_fn(mut value: impl FnMut(Player) -> T) -> Self {
        Self([value(Player::Left), value(Player::Right)])
    }

    pub(crate) fn try_from_fn<E>(mut value: impl FnMut(Player) -> Result<T, E>) -> Result<Self, E> {
        Ok(Self([value(Player::Left)?, value(Player::Right)?]))
    }

    /// Gives `own` to `player` and `other` to the opponent.
    pub(crate) fn seen_by(player: Player, own: T, other: T) -> Self {
        match player {
            Player::Left => Self([own, other]),
            Player::Right => Self([other, own]),
        }
    }
}

impl<T> Index<Player> for Sides<T> {
    type Output = T;

    fn index(&self, player: Player) -> &T {
        &self.0[player as usize]
    }
}

impl<T> IndexMut<Player> for Sides<T> {
    fn index_mut(&mut self, player: Player) -> &mut T {
        &mut self.0[player as usize]
    }
}
