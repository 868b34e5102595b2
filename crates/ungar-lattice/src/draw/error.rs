//! What can go wrong with a picture.

use std::path::PathBuf;

use crate::Error;
use crate::io::FileError;

/// Why a picture could not be made or saved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DrawError {
    /// The picture would pass one of its size limits.
    #[error("too large to draw: a picture may have at most {limit} {parts}")]
    #[non_exhaustive]
    TooLarge {
        /// The limit.
        limit: usize,
        /// What it counts, in words.
        parts: &'static str,
    },
    /// A nibble was to be marked in a row that has no cell.
    #[error("the row with index {row} has no cell to nibble")]
    #[non_exhaustive]
    NoCell {
        /// The row, counted from 0.
        row: usize,
    },
    /// The path's extension names no format that the picture has.
    #[error("{}: the name of this picture must end in one of .{}", .path.display(), .known.join(", ."))]
    #[non_exhaustive]
    Extension {
        /// The path.
        path: PathBuf,
        /// The extensions that would do.
        known: Vec<&'static str>,
    },
    /// The path holds a file that is not one of our pictures.
    #[error("{} exists, and is not a picture that ungar drew", .path.display())]
    #[non_exhaustive]
    Occupied {
        /// The path.
        path: PathBuf,
    },
    /// The poset could not be listed.
    #[error(transparent)]
    Lattice(#[from] Error),
    /// The file could not be written.
    #[error(transparent)]
    File(#[from] FileError),
}

/// Fails unless `count` of these `parts` is within `limit`.
pub(super) fn check_size(count: usize, limit: usize, parts: &'static str) -> Result<(), DrawError> {
    if count > limit {
        return Err(DrawError::TooLarge { limit, parts });
    }
    Ok(())
}
