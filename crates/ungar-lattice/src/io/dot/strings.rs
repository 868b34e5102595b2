//! Labels as Graphviz spells them, with its backslash escapes and character entities.

use std::fmt::Write;

/// Returns a DOT string that Graphviz shows as `label`, and that [`unescape`] reads back.
pub(crate) fn quote(label: &str) -> String {
    let mut text = String::from('"');
    for c in label.chars() {
        match c {
            '"' | '\\' => text.extend(['\\', c]),
            '&' => text.push_str("&amp;"),
            _ if c.is_control() => drop(write!(text, "&#{};", u32::from(c))),
            _ => text.push(c),
        }
    }
    text + "\""
}

/// Returns the text of the `label` attribute of the node called `name`.
pub(super) fn unescape(attribute: &str, name: &str) -> String {
    let (mut label, mut chars) = (String::new(), attribute.chars());
    while let Some(c) = chars.next() {
        match c {
            '\\' => match chars.next() {
                Some('N') => label.push_str(name),
                Some('n' | 'l' | 'r') => label.push('\n'),
                Some('\\') | None => label.push('\\'),
                Some(other) => label.extend(['\\', other]),
            },
            '&' => {
                let (c, rest) = entity(chars.as_str()).unwrap_or(('&', chars.as_str()));
                label.push(c);
                chars = rest.chars();
            }
            _ => label.push(c),
        }
    }
    label
}

/// Reads what follows an `&`, and returns the character and the rest of the text.
fn entity(text: &str) -> Option<(char, &str)> {
    let len = text.bytes().take(9).position(|byte| byte == b';')?;
    let c = match &text[..len] {
        "amp" => '&',
        "lt" => '<',
        "gt" => '>',
        "quot" => '"',
        other => char::from_u32(other.strip_prefix('#')?.parse().ok()?)?,
    };
    Some((c, &text[len + 1..]))
}
