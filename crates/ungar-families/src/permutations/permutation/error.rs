//! Why something is not a permutation.

use crate::error::ParseError;

pub(super) const MAX_LEN: usize = 1 << 27;

/// Why a text or a list of numbers does not give a [`Permutation`](crate::Permutation).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PermutationError {
    /// The text is not a list of numbers.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// A letter is 0, or exceeds the number of letters.
    #[error("the letter {letter} is out of range: a permutation of this length uses 1 to {len}")]
    #[non_exhaustive]
    OutOfRange {
        /// The letter.
        letter: usize,
        /// The number of letters.
        len: usize,
    },
    /// A letter occurs twice.
    #[error("the letter {letter} occurs twice, so this is not a permutation")]
    #[non_exhaustive]
    Repeated {
        /// The letter.
        letter: usize,
        /// Where it comes again, counting from 0.
        index: usize,
    },
    /// The text is in round brackets, and is one permutation as a cycle and another in one line.
    #[error(
        "round brackets could hold a cycle or one-line notation; \
         write {cycle} for the cycle, or {one_line} for the one-line permutation"
    )]
    #[non_exhaustive]
    Ambiguous {
        /// The cycle, in one-line notation, abridged if it is long.
        cycle: String,
        /// The other reading, in the same form.
        one_line: String,
    },
    /// The text is in round brackets, and makes sense only as cycles.
    #[error(
        "cycle notation is not read; write the permutation in one line, as [2,1,3] for (1,2)(3)"
    )]
    Cycles,
    /// Two entries of a word to be standardised are equal.
    #[error("the entries at indices {first} and {second} are equal, so neither is the smaller")]
    #[non_exhaustive]
    Tie {
        /// Where the earlier one is, counting from 0.
        first: usize,
        /// Where the later one is.
        second: usize,
    },
    /// A digit of a Lehmer code exceeds the number of digits after it.
    #[error("the digit {digit} at index {index} of a Lehmer code may be at most {most}")]
    #[non_exhaustive]
    LehmerDigit {
        /// The digit.
        digit: usize,
        /// Where it is, counting from 0.
        index: usize,
        /// The number of digits after it.
        most: usize,
    },
    /// There are more than [`MAX_LEN`](crate::Permutation::MAX_LEN) letters.
    #[error("a permutation may have at most {MAX_LEN} letters")]
    TooLong,
}
