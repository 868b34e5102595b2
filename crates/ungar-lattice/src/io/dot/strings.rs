//! Labels as Graphviz spells them, with its backslash escapes and character entities.

use std::fmt::Write;

use quick_xml::escape;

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
            '&' if let Some((decoded, rest)) = entity(chars.as_str()) => {
                (label, chars) = (label + &decoded, rest.chars());
            }
            _ => label.push(c),
        }
    }
    label
}

/// Reads what follows an `&`, and returns what it stands for and the rest of the text.
fn entity(text: &str) -> Option<(String, &str)> {
    let (name, rest) = text.split_at(text.bytes().take(32).position(|byte| byte == b';')?);
    let decoded = match name {
        "#0" => "\0".into(),
        _ => escape::unescape(&format!("&{name};")).ok()?.into(),
    };
    Some((decoded, &rest[1..]))
}
