//! Partizan Kayles.

use std::fmt;
use std::str::FromStr;

use super::components::{
    distinct_places, parse_components, parse_size, replaced, write_components,
};
use crate::{Error, Form, Outcome, Player, Store};

/// The longest row that is turned into a form. A row has about as many followers as there are
/// partitions of its length.
const MAX_ROW: u64 = 60;

/// A position of Partizan Kayles: rows of pins, from which Left removes one pin and Right two
/// adjacent pins. A removal may split a row. Every position is dead-ending.
///
/// It is written as the lengths of the rows, such as `1 2 9`, or `-` if there are none.
/// The solution is Milley's (*Partizan Kayles and misère invertibility*).
///
/// ```
/// use ungar_misere::{Outcome, PartizanKayles, Player};
/// let position: PartizanKayles = "5 7".parse()?;
/// assert_eq!(position.outcome(), Outcome::N);
/// assert_eq!(position.winning_move(Player::Left).unwrap().to_string(), "2 2 7");
/// # Ok::<(), ungar_misere::Error>(())
/// ```
///
/// # An inverse that is not a conjugate
/// Modulo Kayles positions, the rows of one and two pins, 1 and {1 | 0}, sum to zero. Yet one is a
/// win for Right and the other for the previous player (section 4.1 of the survey).
///
/// ```
/// use ungar_misere::{Comparison, Outcome, PartizanKayles, Store, Universe};
/// let (one, two) = (PartizanKayles::new([1]), PartizanKayles::new([2]));
/// assert_eq!((one.outcome(), two.outcome()), (Outcome::R, Outcome::P));
/// let both = PartizanKayles::new([1, 2]);
/// assert_eq!(both.class(), 0);
///
/// // Among all dead-ending games they do not cancel.
/// let mut store = Store::new();
/// let (sum, zero) = (both.form(&mut store)?, store.zero());
/// assert_eq!(store.compare(sum, zero, Universe::DeadEnding)?, Comparison::Incomparable);
/// # Ok::<(), ungar_misere::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct PartizanKayles {
    rows: Vec<u64>,
}

impl PartizanKayles {
    /// Returns the position with rows of these lengths. Empty rows are dropped.
    pub fn new(rows: impl IntoIterator<Item = u64>) -> Self {
        let mut rows: Vec<u64> = rows.into_iter().filter(|&pins| pins > 0).collect();
        rows.sort_unstable();
        Self { rows }
    }

    /// Returns the lengths of the rows, shortest first.
    pub fn rows(&self) -> &[u64] {
        &self.rows
    }

    /// Returns the positions to which `player` can move, each once.
    pub fn options(&self, player: Player) -> impl Iterator<Item = Self> + use<> {
        let position = self.clone();
        self.moves(player, u64::MAX)
            .map(move |(place, parts)| position.after(place, parts))
    }

    /// Returns the class of the position in the misère quotient, which is the group of integers:
    /// the number of rows of length 2 mod 3, less the number of length 1 mod 3. Two positions are
    /// equivalent modulo Kayles exactly if their classes are equal.
    pub fn class(&self) -> i64 {
        self.rows.iter().copied().map(class_of_row).sum()
    }

    /// Returns the misère outcome, in linear time: R if the [class](Self::class) is negative, and
    /// otherwise N, P or R as it is 0, 1 or 2 mod 3.
    pub fn outcome(&self) -> Outcome {
        outcome_of_class(self.class())
    }

    /// Returns the position after a winning move for `player`, in linear time. It is `None` if they
    /// lose, and also if they have no move and so have won.
    pub fn winning_move(&self, player: Player) -> Option<Self> {
        let class = self.class();
        let is_winning = |&(place, parts): &(usize, [u64; 2])| {
            let gain = parts.map(class_of_row).iter().sum::<i64>() - class_of_row(self.rows[place]);
            !outcome_of_class(class + gain).wins_starting(player.opponent())
        };
        // Only the lengths of the parts mod 3 matter.
        let (place, parts) = self.moves(player, 2).find(is_winning)?;
        Some(self.after(place, parts))
    }

    /// Returns the form of the position, by the rules alone.
    ///
    /// # Errors
    /// [`Error::TooLarge`] for a row of more than 60 pins, and [`Error::Limit`].
    #[inline]
    pub fn form(&self, store: &mut Store) -> Result<Form, Error> {
        let longest = self.rows.last().copied().unwrap_or(0);
        Error::check_size("the length of a row in a form", longest, MAX_ROW)?;
        store.unfold(self.clone(), Self::options)
    }

    /// Returns each move as the place of a row and the two parts that are left of it, of which the
    /// shorter has at most `max_shorter` pins.
    fn moves(
        &self,
        player: Player,
        max_shorter: u64,
    ) -> impl Iterator<Item = (usize, [u64; 2])> + use<> {
        let taken = match player {
            Player::Left => 1,
            Player::Right => 2,
        };
        let with_rest = |place: usize| Some((place, self.rows[place].checked_sub(taken)?));
        let places = distinct_places(&self.rows).into_iter();
        let rows: Vec<_> = places.filter_map(with_rest).collect();
        rows.into_iter().flat_map(move |(place, rest)| {
            (0..=max_shorter.min(rest / 2)).map(move |shorter| (place, [shorter, rest - shorter]))
        })
    }

    fn after(&self, place: usize, parts: [u64; 2]) -> Self {
        Self::new(replaced(&self.rows, place, parts))
    }
}

fn class_of_row(pins: u64) -> i64 {
    [0, -1, 1][(pins % 3) as usize]
}

fn outcome_of_class(class: i64) -> Outcome {
    match (class >= 0, class % 3) {
        (true, 0) => Outcome::N,
        (true, 1) => Outcome::P,
        _ => Outcome::R,
    }
}

impl FromStr for PartizanKayles {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse_components(text, "the length of a row, below 2^64", parse_size).map(Self::new)
    }
}

impl fmt::Display for PartizanKayles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_components(f, &self.rows, u64::to_string)
    }
}
