//! Telling a picture that may be drawn again from a file of the user's own.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use ungar_internal::files::check_writable;

use super::DrawError;
use crate::io::FileError;

/// More than the largest picture takes.
const MOST_BYTES: u64 = 256 << 20;

/// Checks that a picture could be saved at `path` with nothing lost: what is there, if anything, is
/// empty or is a picture that this module drew. It leaves no trace.
///
/// # Errors
/// [`DrawError::Occupied`] for any other file; [`DrawError::File`] if `path` cannot be written.
pub fn check_replaceable(path: impl AsRef<Path>) -> Result<(), DrawError> {
    let path = path.as_ref();
    let failed = |error| FileError::io(Some(path), &error);
    check_writable(path).map_err(failed)?;
    let mut text = String::new();
    match File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_string(&mut text)) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        Ok(_) if is_picture(&text) => Ok(()),
        _ => Err(DrawError::Occupied { path: path.into() }),
    }
}

/// Knows each format by how it starts and ends, so a document that merely holds a picture is none.
fn is_picture(text: &str) -> bool {
    let line = |index| text.lines().nth(index).unwrap_or("");
    let has_title = |index, before| {
        let titles = ["Hasse diagram. Elements: ", "Young diagram. Cells: "];
        (line(index).strip_prefix(before))
            .is_some_and(|rest| titles.iter().any(|title| rest.starts_with(title)))
    };
    let ends_at_first =
        |end: &str| (text.split_once(end)).is_some_and(|(_, rest)| rest.trim().is_empty());
    let is_svg = line(0).starts_with("<svg ") && has_title(1, "<title>") && ends_at_first("</svg>");
    let is_tikz = has_title(0, "% ")
        && line(2).starts_with(r"\begin{tikzpicture}")
        && ends_at_first(r"\end{tikzpicture}");
    let is_dot =
        text.lines()
            .take(3)
            .eq(["digraph {", "  rankdir=BT;", "  edge [arrowhead=none];"])
            && line(3).contains(r#"margin="0.08,0""#)
            && ends_at_first("\n}");
    let is_boxes = text
        .chars()
        .all(|c| matches!(c, '─'..='┼' | '×' | '∅' | ' ' | '\r' | '\n'));
    is_svg || is_tikz || is_dot || is_boxes
}
