//! Words in the letters 1 and 2.

use std::str::FromStr;

use ungar_game::{Outcome, Player};

use crate::Error;
use crate::text::{Reader, spelled_as_text};

/// A word in the letters 1 and 2, written `2112`; the empty one is `-`. These are the elements of
/// the [`YoungFibonacci`](crate::YoungFibonacci) lattice.
///
/// ```
/// use ungar_families::FibonacciWord;
/// use ungar_game::Player;
///
/// let word: FibonacciWord = "1221".parse()?;
/// assert_eq!((word.rank(), word.winner_by_ones()), (6, Player::Eeta));
/// # Ok::<(), ungar_families::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FibonacciWord {
    pub(super) letters: Vec<u8>,
}

impl FibonacciWord {
    /// Returns the word with these letters.
    ///
    /// # Errors
    /// [`Error::BadLetter`] for a letter other than 1 and 2.
    pub fn new(letters: impl IntoIterator<Item = u8>) -> Result<Self, Error> {
        let letters: Vec<u8> = letters.into_iter().collect();
        match (1..)
            .zip(&letters)
            .find(|(_, letter)| !matches!(letter, 1 | 2))
        {
            Some((position, &letter)) => Err(Error::BadLetter { position, letter }),
            None => Ok(Self { letters }),
        }
    }

    /// Returns the letters.
    pub fn letters(&self) -> &[u8] {
        &self.letters
    }

    /// Returns the sum of the letters.
    pub fn rank(&self) -> u64 {
        self.letters.iter().map(|&letter| u64::from(letter)).sum()
    }

    /// Returns the winner from the number k of 1s that start the word. If a 2 occurs before the
    /// last letter, Eeta wins exactly when k is odd, and otherwise exactly when k is even.
    ///
    /// This settles Conjecture 6.1 (Choi and Gan, arXiv:2406.10927). For the proof, note that 1w
    /// has w as its only option. So if w is not empty, 2w is an Atniss win: it has both w and 1w
    /// as options. That leaves the words 1ᵏ and 1ᵏ2, and 2 is an Eeta win.
    #[doc(alias = "Conjecture 6.1")]
    pub fn winner_by_ones(&self) -> Player {
        outcome(&self.letters).winner()
    }
}

pub(super) fn outcome(letters: &[u8]) -> Outcome {
    let ones = leading(1, letters);
    Outcome::p_if((ones % 2 == 1) == (ones + 1 < letters.len()))
}

/// Returns how many copies of `letter` start the word.
pub(super) fn leading(letter: u8, letters: &[u8]) -> usize {
    letters.iter().take_while(|&&other| other == letter).count()
}

impl FromStr for FibonacciWord {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let twos = Reader::whole(text, |reader| match reader.peek() {
            None => Err(reader.unexpected("1 or 2")),
            Some(_) if reader.eat('-') => Ok(Vec::new()),
            Some(_) => reader.word(['1', '2'], "1 or 2"),
        })?;
        Self::new(twos.into_iter().map(|is_two| 1 + u8::from(is_two)))
    }
}

spelled_as_text!(FibonacciWord, letters split by "");
