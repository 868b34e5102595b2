//! Arguments that may stand for a file.

use crate::failure::{Failure, Result};

/// Returns the argument itself, or the text of FILE if it is written `@FILE`.
pub fn argument_text(argument: &str) -> Result<String> {
    let Some(path) = argument.strip_prefix('@') else {
        return Ok(argument.to_owned());
    };
    let text = std::fs::read_to_string(path)
        .map_err(|error| Failure::input(format!("cannot read {path}: {error}")))?;
    Ok(text.trim_matches(ungar_internal::is_blank).to_owned())
}
