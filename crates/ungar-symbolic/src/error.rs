//! What can go wrong.

use std::io;

use ungar_limits::LimitError;

/// Why a diagram could not be built or examined.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A layer was given no letters.
    #[error("layer {layer} has an empty alphabet")]
    #[non_exhaustive]
    EmptyAlphabet {
        /// The layer, counting from zero.
        layer: usize,
    },
    /// A layer past the end of the words was named.
    #[error("there is no layer {layer} in words of {length} letters")]
    #[non_exhaustive]
    NoSuchLayer {
        /// The layer, counting from zero.
        layer: usize,
        /// The number of layers.
        length: usize,
    },
    /// A node was not given one child for each letter.
    #[error("a node of layer {layer} needs {expected} children, not {found}")]
    #[non_exhaustive]
    ChildCount {
        /// The layer of the node.
        layer: usize,
        /// The size of that layer's alphabet.
        expected: usize,
        /// The number of children given.
        found: usize,
    },
    /// A node was used as a child or as the root, but belongs to another layer.
    #[error("a node given for layer {layer} does not belong to that layer")]
    #[non_exhaustive]
    MisplacedNode {
        /// The layer to which it should have belonged.
        layer: usize,
    },
    /// A bitset is too short for the words that it should describe, or spans over 64 layers.
    #[error("a bitset from layer {layer} on needs a bit for each word, and at most 64 layers")]
    #[non_exhaustive]
    Bitset {
        /// The first layer of the bitset.
        layer: usize,
    },
    /// Two diagrams differ in their number of layers or in an alphabet.
    #[error("the two diagrams have different lengths or alphabets")]
    DifferentAlphabets,
    /// The layers, the entries of one layer or the values of a statistic outgrew 32 bits.
    #[error("the job needs 2^32 or more layers, entries in one layer or values of a statistic")]
    TooLarge,
    /// A limit was reached.
    #[error(transparent)]
    Limit(#[from] LimitError),
}

/// Why saved bytes could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The bytes do not start with the format's signature.
    #[error("the data does not start with the signature of its format")]
    Unrecognized,
    /// The bytes were written by a later release.
    #[error("the data has format version {version}, and this release reads only up to {supported}")]
    #[non_exhaustive]
    Newer {
        /// The version found.
        version: u32,
        /// The latest version that this release reads.
        supported: u32,
    },
    /// The bytes end too soon.
    #[error("the data is truncated")]
    Truncated,
    /// The bytes fail their checksum or break a rule of the format.
    #[error("the data is damaged: {reason}")]
    #[non_exhaustive]
    Damaged {
        /// What is wrong, for people.
        reason: &'static str,
    },
    /// The reader failed.
    #[error(transparent)]
    Io(io::Error),
    /// A limit was reached.
    #[error(transparent)]
    Limit(#[from] LimitError),
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::Truncated,
            _ => Self::Io(error),
        }
    }
}
