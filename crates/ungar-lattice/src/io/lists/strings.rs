//! Strings as Python and JSON spell them.

use std::borrow::Cow;
use std::fmt::Write;

/// Returns `label` as a Python string.
pub(in crate::io) fn string(label: &str) -> String {
    format!("'{}'", escape(label))
}

pub(in crate::io) fn escape(label: &str) -> String {
    let mut text = String::new();
    for c in label.chars() {
        match c {
            '\\' | '\'' => text.extend(['\\', c]),
            _ if c.is_control() => drop(write!(text, "\\x{:02x}", u32::from(c))),
            '\u{fffe}' | '\u{ffff}' => drop(write!(text, "\\u{:x}", u32::from(c))),
            _ => text.push(c),
        }
    }
    text
}

/// Undoes the escapes of a Python or JSON string. Unknown ones are kept, as Python keeps them.
pub(in crate::io) fn unescape(inner: &str) -> Cow<'_, str> {
    if !inner.contains('\\') {
        return inner.into();
    }
    // JSON writes a character beyond U+FFFF as two escapes, so the text is put together in UTF-16.
    let (mut units, mut rest) = (Vec::new(), inner);
    while let Some((plain, escape)) = rest.split_once('\\') {
        units.extend(plain.encode_utf16());
        let hex = |len: usize| Some((u32::from_str_radix(escape.get(1..=len)?, 16).ok()?, 1 + len));
        let (code, len) = match escape.bytes().next() {
            Some(b'n') => Some((10, 1)),
            Some(b'r') => Some((13, 1)),
            Some(b't') => Some((9, 1)),
            Some(same @ (b'\\' | b'\'' | b'"')) => Some((same.into(), 1)),
            Some(b'x') => hex(2),
            Some(b'u') => hex(4),
            Some(b'U') => hex(8),
            _ => None,
        }
        .unwrap_or((b'\\'.into(), 0));
        match char::from_u32(code) {
            Some(c) => units.extend_from_slice(c.encode_utf16(&mut [0; 2])),
            None => units.push(u16::try_from(code).unwrap_or(0xfffd)),
        }
        rest = &escape[len..];
    }
    units.extend(rest.encode_utf16());
    String::from_utf16_lossy(&units).into()
}
