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
                let rest = chars.as_str();
                let len = rest
                    .bytes()
                    .take(32)
                    .position(|byte| byte == b';')
                    .unwrap_or(0);
                let number =
                    |digits, radix| char::from_u32(u32::from_str_radix(digits, radix).ok()?);
                let decoded = match rest.as_bytes()[..len] {
                    [b'#', b'x' | b'X', ..] => number(&rest[2..len], 16).map(String::from),
                    [b'#', ..] => number(&rest[1..len], 10).map(String::from),
                    _ => quick_xml::escape::resolve_html5_entity(&rest[..len]).map(String::from),
                };
                label += decoded.as_deref().unwrap_or("&");
                chars = decoded.map_or(rest, |_| &rest[len + 1..]).chars();
            }
            _ => label.push(c),
        }
    }
    label
}
