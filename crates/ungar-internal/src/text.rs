//! What counts as white space, and how a message quotes a text.

/// Returns whether `c` shows as nothing: white space, or a byte-order mark or zero-width space,
/// which come with pasted text.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')
}

/// Returns the first 60 characters of `text`, and `…` if there are more.
pub fn abridged(text: &str) -> String {
    abridged_to(text, 60, |_| false)
}

/// Returns the first `len` characters of `text`, and `…` if there are more, with those that pass
/// `is_hidden` spelled out as in Rust.
pub fn abridged_to(text: &str, len: usize, is_hidden: fn(char) -> bool) -> String {
    let (mut start, mut chars) = (String::new(), text.chars());
    for c in chars.by_ref().take(len) {
        match is_hidden(c) {
            true => start.extend(c.escape_default()),
            false => start.push(c),
        }
    }
    start + chars.next().map_or("", |_| "…")
}

/// Quotes the start of `text` on one line.
pub fn quoted(text: &str) -> String {
    format!("`{}`", abridged(text).escape_debug())
}
