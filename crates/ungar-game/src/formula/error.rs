//! Why a formula cannot be read or given a value.

use crate::error::abridged;

/// Why a text is not a [`Formula`](crate::Formula), or an assignment does not suit one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FormulaError {
    /// Something else stands where `expected` should.
    #[error(
        "expected {expected} at line {line}, column {column}, but found {}",
        describe(.found)
    )]
    #[non_exhaustive]
    Unexpected {
        /// What the notation calls for.
        expected: &'static str,
        /// The word or symbol found, or `None` at the end of the text.
        found: Option<String>,
        /// The line, counting from 1.
        line: usize,
        /// The column, counting characters from 1.
        column: usize,
    },
    /// A parenthesis has no partner.
    #[error("the parenthesis at line {line}, column {column} is unmatched")]
    #[non_exhaustive]
    Unmatched {
        /// The line, counting from 1.
        line: usize,
        /// The column, counting characters from 1.
        column: usize,
    },
    /// The assignment leaves out a variable.
    #[error("the variable `{}` has no value", abridged(.variable))]
    #[non_exhaustive]
    Unassigned {
        /// Its name.
        variable: String,
    },
    /// The assignment makes a variable both true and false.
    #[error("the variable `{}` is given both values", abridged(.variable))]
    #[non_exhaustive]
    Conflict {
        /// Its name.
        variable: String,
    },
}

fn describe(found: &Option<String>) -> String {
    match found {
        Some(word) => format!("`{}`", abridged(word).escape_debug()),
        None => "nothing".to_owned(),
    }
}
