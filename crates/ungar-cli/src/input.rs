//! Arguments that may stand for a file.

use std::fmt::Display;

use ungar::lattice::io::decode;
use ungar_internal::is_blank;

use crate::failure::{Failure, Result};

/// Returns the argument itself, or the text of FILE if it is written `@FILE`.
pub fn argument_text(argument: &str) -> Result<String> {
    let Some(path) = argument.strip_prefix('@') else {
        return Ok(argument.to_owned());
    };
    let unreadable = |error: &dyn Display| Failure::input(format!("cannot read {path}: {error}"));
    let bytes = std::fs::read(path).map_err(|error| unreadable(&error))?;
    let text = decode(&bytes).map_err(|error| unreadable(&error))?;
    Ok(text.trim_matches(is_blank).to_owned())
}
