//! Misère play of any game, as a game of normal play.

use std::fmt;
use std::ops::ControlFlow::{self, Continue};
use std::str::FromStr;

use ungar_game::{Answer, Error, Known, Limits, Outcome, Ruleset};
use ungar_internal::is_blank;

use self::MiserePosition::{At, End};

/// How [`End`] is written.
const END: &str = "end";

/// Misère play of a game: where it has no move, the player is given one last move, and so wins.
///
/// A [position](MiserePosition) is one of the game's, or the end after that last move. The solver's
/// answers about `At(p)` are those of misère play at p:
///
/// - the Grundy value is the **misère Grundy value**, the mex recursion from the value 1 at the end
///   of play. It is 0 exactly at the misère P-positions, but does not add by XOR;
/// - the winning move is a misère winning move;
/// - the remoteness is the misère remoteness, which is 1 at the end of play.
///
/// The game's own formulas for misère play are used, and all else is searched.
///
/// # Examples
/// ```
/// use ungar_rulesets::{MiserePlay, MiserePosition::At, Nim, Solver, Wythoff};
///
/// let mut nim = Solver::new(MiserePlay::new(Nim));
/// assert_eq!(nim.grundy(&"1,1".parse()?)?.value(), 1);
/// assert_eq!(nim.solve(&"1,5".parse()?)?.to_string(), "Atniss wins by moving to 0,1");
/// assert_eq!(Solver::new(MiserePlay::new(Wythoff::default())).grundy(&At([2, 2]))?.value(), 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct MiserePlay<G>(G);

/// A position of [`MiserePlay`]. It is read and printed as a position of the game, or as `end`.
///
/// ```
/// use ungar_rulesets::{Heaps, MiserePosition};
///
/// assert_eq!("3,5".parse(), Ok(MiserePosition::At(Heaps::from([3, 5]))));
/// assert_eq!("end".parse(), Ok(MiserePosition::<Heaps>::End));
/// assert_eq!(MiserePosition::<Heaps>::End.to_string(), "end");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum MiserePosition<P> {
    /// The last move, from a position where the game has none, has been made.
    End,
    /// Play is at this position of the game.
    At(P),
}

impl<P> MiserePosition<P> {
    /// Returns the position of the game, unless play has ended.
    pub fn in_play(&self) -> Option<&P> {
        match self {
            At(position) => Some(position),
            End => None,
        }
    }
}

impl<P: FromStr> FromStr for MiserePosition<P> {
    type Err = P::Err;

    fn from_str(text: &str) -> Result<Self, P::Err> {
        match text.trim_matches(is_blank) {
            END => Ok(End),
            _ => text.parse().map(At),
        }
    }
}

impl<P: fmt::Display> fmt::Display for MiserePosition<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            At(position) => position.fmt(f),
            End => f.pad(END),
        }
    }
}

impl<G: Ruleset> MiserePlay<G> {
    /// Returns misère play of `game`, which may be a reference.
    pub fn new(game: G) -> Self {
        Self(game)
    }
}

impl<G: Ruleset> Ruleset for MiserePlay<G> {
    type Position = MiserePosition<G::Position>;

    fn for_each_option<B>(
        &self,
        position: &Self::Position,
        mut visit: impl FnMut(&Self::Position) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let At(position) = position else {
            return Continue(());
        };
        let mut has_option = false;
        self.0.for_each_option(position, |option| {
            has_option = true;
            visit(&At(option.clone()))
        })?;
        if has_option {
            Continue(())
        } else {
            visit(&End)
        }
    }

    fn check(&self, position: &Self::Position) -> Result<(), Error> {
        (position.in_play()).map_or(Ok(()), |position| self.0.check(position))
    }

    fn label(&self, position: &Self::Position) -> String {
        (position.in_play()).map_or_else(|| END.to_owned(), |position| self.0.label(position))
    }

    fn known_outcome(&self, position: &Self::Position, limits: &Limits) -> Known<Answer<Outcome>> {
        (position.in_play()).map_or(Ok(None), |position| self.0.known_misere(position, limits))
    }

    fn known_grundy(&self, position: &Self::Position, limits: &Limits) -> Known<Answer<u64>> {
        (position.in_play()).map_or(Ok(None), |position| {
            self.0.known_misere_grundy(position, limits)
        })
    }
}
