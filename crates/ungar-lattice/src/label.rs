//! How elements are named in messages and pictures.

use std::fmt::Debug;
use std::hash::Hash;

/// Returns the `Debug` text of `x`; for a string or a character, the text itself.
pub(crate) fn debug_label(x: &impl Debug) -> String {
    let text = format!("{x:?}");
    unquote(&text).unwrap_or(text)
}

/// Reads back one Rust string or character literal, as `Debug` writes them.
pub(crate) fn unquote(literal: &str) -> Option<String> {
    let quote = literal.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    let mut rest = literal[1..].strip_suffix(quote)?.chars();
    let mut text = String::new();
    while let Some(c) = rest.next() {
        text.push(match c {
            '\\' => match rest.next()? {
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                '0' => '\0',
                'u' => {
                    let digits: String = rest.by_ref().skip(1).take_while(|&c| c != '}').collect();
                    char::from_u32(u32::from_str_radix(&digits, 16).ok()?)?
                }
                other => other,
            },
            _ if c == quote => return None,
            _ => c,
        });
    }
    Some(text)
}

/// Returns how many brackets are open after `c`, if `depth` were open before it.
pub(crate) fn bracket_step(depth: usize, c: char) -> usize {
    match c {
        '(' | '[' | '{' | '⟨' => depth + 1,
        ')' | ']' | '}' | '⟩' => depth.saturating_sub(1),
        _ => depth,
    }
}

/// Returns the characters of `text` that are outside brackets or close them, with their offsets.
pub(crate) fn outside_brackets(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut depth = 0;
    text.char_indices().filter(move |&(_, c)| {
        depth = bracket_step(depth, c);
        depth == 0
    })
}

/// Returns the first of `labels` that equals an earlier one.
pub(crate) fn first_repeat<T: Eq + Hash + Copy>(labels: impl IntoIterator<Item = T>) -> Option<T> {
    let mut seen = hashbrown::HashSet::new();
    labels.into_iter().find(|&label| !seen.insert(label))
}

/// Quotes a label for a one-line message, keeping only the start of a long one.
pub(crate) fn quoted(label: &str) -> String {
    format!(
        "`{}`",
        ungar_internal::abridged_to(label, 80, char::is_control)
    )
}

/// Quotes and joins labels for a one-line message, leaving out the middle of a long list.
pub(crate) fn quoted_list(labels: &[String], separator: &str) -> String {
    const SHOWN: usize = 12;
    let mut items: Vec<String> = labels.iter().take(SHOWN).map(|x| quoted(x)).collect();
    if labels.len() > SHOWN + 1 {
        items.push(format!("({} more)", labels.len() - SHOWN - 1));
    }
    items.extend(labels.iter().skip(SHOWN).last().map(|x| quoted(x)));
    items.join(separator)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_are_their_own_labels() {
        for text in ["", "a b", "\"", "it's", "\\n", "\n\t\0\u{7f}", "é\u{301}λ"] {
            assert_eq!(debug_label(&text), text);
        }
        assert_eq!(debug_label(&'\''), "'");
        assert_eq!(debug_label(&("a", 1)), "(\"a\", 1)");
    }

    #[test]
    fn long_lists_keep_their_ends() {
        let labels: Vec<String> = (0..100).map(|i| i.to_string()).collect();
        assert!(quoted_list(&labels, " < ").ends_with("`11` < (87 more) < `99`"));
        assert_eq!(quoted_list(&labels[..2], ", "), "`0`, `1`");
    }
}
