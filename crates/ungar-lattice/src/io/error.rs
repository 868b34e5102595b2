//! What can go wrong with a file.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::Format;
use crate::label::quoted;
use crate::{Error, LimitError};

/// Why a poset could not be read or written. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// The operating system refused.
    #[error("{}{message}", .path.as_ref().map_or(String::new(), |path| format!("{}: ", path.display())))]
    #[non_exhaustive]
    Io {
        /// The file, unless the input was a stream.
        path: Option<PathBuf>,
        /// The kind of failure.
        kind: ErrorKind,
        /// What the system said.
        message: String,
    },
    /// The text breaks the rules of its format.
    #[error("line {line}, column {column}: {cause}")]
    #[non_exhaustive]
    Syntax {
        /// The line.
        line: usize,
        /// The column, in characters.
        column: usize,
        /// What is wrong there.
        cause: String,
    },
    /// A [`Table`](super::Table) has no reading, or more than one.
    #[error("row {row}, column {column}: {cause}")]
    #[non_exhaustive]
    Cell {
        /// The row. The names of the columns are row 0.
        row: usize,
        /// The column. The names of the rows are column 0.
        column: usize,
        /// What is wrong there.
        cause: String,
    },
    /// Two formats fit the text and give different posets. Choose one with
    /// [`Reader::with_format`](super::Reader::with_format).
    #[error("line {line}: {cause}; choose the format `{}` or `{}`", .formats[0], .formats[1])]
    #[non_exhaustive]
    Ambiguous {
        /// The first line on which the readings differ.
        line: usize,
        /// The two readings, in words.
        cause: String,
        /// The formats that give them, in the same order.
        formats: [Format; 2],
    },
    /// The text does not say which end of an edge is the lower. Say so with
    /// [`Reader::with_edges`](super::Reader::with_edges).
    #[error(
        "{cause}, so the direction of the order is unknown; give it as `up` if each edge names its \
         lower element first, or as `down` if its upper, as in SageMath's undirected DOT"
    )]
    #[non_exhaustive]
    Direction {
        /// What hides the direction.
        cause: String,
    },
    /// The text holds nothing but blank lines, comments and headings, and no format was given.
    #[error("the input names no element")]
    Empty,
    /// A word is not the name of a [`Format`] or of a direction of [`Edges`](super::Edges).
    #[error("{} is not one of {}", quoted(.name), .known.join(", "))]
    #[non_exhaustive]
    UnknownName {
        /// The word.
        name: String,
        /// The names that would do.
        known: Vec<&'static str>,
    },
    /// The extension of a file to be written names no format, or not the one that was asked for.
    #[error(
        "{}: the extension names no format of posets, or another than was asked for; use .txt, .csv, \
         .json, .dot, .graphml or .d6, and draw the poset for a picture",
        .path.display()
    )]
    #[non_exhaustive]
    Extension {
        /// The file.
        path: PathBuf,
    },
    /// The format needs a feature of this crate that is switched off.
    #[error("the {format} format needs the `{format}` feature of ungar-lattice")]
    #[non_exhaustive]
    Unsupported {
        /// The format.
        format: Format,
    },
    /// The text is well formed, but it has a cycle, lacks a meet or repeats a label.
    #[error(transparent)]
    Lattice(Error),
    /// The job reached one of its limits.
    #[error(transparent)]
    Limit(#[from] LimitError),
}

impl From<Error> for FileError {
    fn from(error: Error) -> Self {
        match error {
            Error::Limit(limit) => Self::Limit(limit),
            other => Self::Lattice(other),
        }
    }
}

impl FileError {
    pub(crate) fn io(path: Option<&Path>, error: &std::io::Error) -> Self {
        Self::Io {
            path: path.map(Path::to_owned),
            kind: error.kind(),
            message: error.to_string(),
        }
    }

    /// Blames the character that starts at byte `offset` of `text`.
    pub(super) fn syntax(text: &str, offset: usize, cause: impl Into<String>) -> Self {
        let (line, column) = position(text, offset);
        let cause = cause.into();
        Self::Syntax {
            line,
            column,
            cause,
        }
    }

    pub(super) fn line_of(text: &str, offset: usize) -> usize {
        position(text, offset).0
    }
}

/// Returns the line and column of a byte. Lines end in LF, CRLF or CR.
fn position(text: &str, offset: usize) -> (usize, usize) {
    let before = &text[..text.floor_char_boundary(offset)];
    let breaks = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
    let line = before.rsplit(['\n', '\r']).next().unwrap_or(before);
    (breaks + 1, line.chars().count() + 1)
}
