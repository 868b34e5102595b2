//! What counts as white space, and how a message quotes a text.

/// Returns whether `c` shows as nothing: white space, or a byte-order mark or zero-width space,
/// which come with pasted text.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')
}

/// Returns the first 60 characters of `text`, and `…` if there are more.
pub fn abridged(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Quotes the start of `text` on one line.
pub fn quoted(text: &str) -> String {
    format!("`{}`", abridged(text).escape_debug())
}
