//! Labels as text in each format, whatever characters they hold.

use unicode_width::UnicodeWidthStr;

/// The most characters of a label that a picture shows.
const MAX_CHARACTERS: usize = 200;

/// A label in the syntax of some format, and its width in characters as it is shown.
#[derive(Default)]
pub(super) struct Typeset {
    pub source: String,
    pub width: usize,
}

/// Returns `label` on one line, cut short if it is very long. Characters that steer the text
/// instead of showing are spelled out as in Rust.
pub(super) fn visible(label: &str) -> String {
    ungar_internal::abridged_to(label, MAX_CHARACTERS, |c| {
        let steers = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        c.is_control() || steers || matches!(c, '\u{fffe}' | '\u{ffff}')
    })
}

/// Escapes [`visible`] text for XML.
pub(super) fn for_svg(text: &str) -> Typeset {
    Typeset {
        source: (text.replace('&', "&amp;").replace('<', "&lt;")).replace('>', "&gt;"),
        width: text.width(),
    }
}

/// Escapes [`visible`] text for LaTeX's typewriter type, in ASCII and with no package, so that
/// every engine takes it. A character that LaTeX has no command for shows as `<U+4E2D>`.
pub(super) fn for_tikz(text: &str) -> Typeset {
    let mut typeset = Typeset::default();
    for c in text.chars() {
        let (source, width) = match c {
            _ if c.is_ascii_alphanumeric() || "().+*/=[]|@".contains(c) => (c.to_string(), 1),
            ' ' | '\u{a0}' => (r"\ ".to_owned(), 1),
            // Braces stop ligatures.
            ',' | '-' => (format!("{{{c}}}"), 1),
            // The typewriter fonts have all of ASCII in its usual places.
            _ if c.is_ascii() => (format!(r"{{\char{}}}", u32::from(c)), 1),
            _ => command(c).unwrap_or_else(|| {
                let code = format!("U+{:04X}", u32::from(c));
                (format!(r"{{\char60}}{code}{{\char62}}"), code.len() + 2)
            }),
        };
        typeset.source += &source;
        typeset.width += width;
    }
    typeset
}

/// Characters, and the commands that make them in mathematics.
const SYMBOLS: [(&str, &str); 4] = [
    (
        "αβγδεζηθικλμνξπρςστυφχψω",
        "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho \
         varsigma sigma tau upsilon varphi chi psi omega",
    ),
    (
        "ΓΔΘΛΞΠΣΥΦΨΩ",
        "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega",
    ),
    (
        "∅⊥⊤∧∨¬∩∪⊂⊆∈≤≥≠×·∘±⊕⊗∞",
        "emptyset bot top wedge vee neg cap cup subset subseteq in leq geq neq times cdot circ pm \
         oplus otimes infty",
    ),
    (
        "→←↑↓⟨⟩…ℓ",
        "rightarrow leftarrow uparrow downarrow langle rangle ldots ell",
    ),
];

/// An accent, the letters that bear it, and those letters bare.
const ACCENTS: [(&str, &str, &str); 7] = [
    ("'", "áéóúýćńśźÁÉÍÓÚ", "aeouycnszAEIOU"),
    ("`", "àèòùÀÈÌÒÙ", "aeouAEIOU"),
    ("^", "âêôûÂÊÎÔÛ", "aeouAEIOU"),
    ("\"", "äëöüÿÄËÏÖÜ", "aeouyAEIOU"),
    ("~", "ãñõÃÑÕ", "anoANO"),
    ("c", "çÇ", "cC"),
    ("v", "čěřšžČŠŽ", "cerszCSZ"),
];

/// Returns the LaTeX for a character beyond ASCII, and its width.
fn command(c: char) -> Option<(String, usize)> {
    let place = |list: &str| list.chars().position(|other| other == c);
    let symbol = SYMBOLS
        .iter()
        .find_map(|(list, names)| names.split(' ').nth(place(list)?));
    let accented = ACCENTS.iter().find_map(|(accent, list, bare)| {
        Some(format!(r"\{accent}{{{}}}", bare.chars().nth(place(list)?)?))
    });
    let letter = place("íìîïßæøåÆØÅ").map(|index| {
        let names = [
            r"'{\i}", r"`{\i}", r"^{\i}", r#""{\i}"#, "ss", "ae", "o", "aa", "AE", "O", "AA",
        ];
        format!(r"{{\{}}}", names[index])
    });
    let subscript = place("₀₁₂₃₄₅₆₇₈₉").map(|digit| format!("$_{digit}$"));
    let superscript = place("⁰¹²³⁴⁵⁶⁷⁸⁹").map(|digit| format!("$^{digit}$"));
    match accented.or(letter).or(subscript).or(superscript) {
        Some(source) => Some((source, 1)),
        None => symbol.map(|name| (format!(r"$\{name}$"), 2)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_line_up() {
        for (list, names) in SYMBOLS {
            assert_eq!(list.chars().count(), names.split(' ').count(), "{list}");
        }
        for (_, list, bare) in ACCENTS {
            assert_eq!(list.chars().count(), bare.len(), "{list}");
        }
        assert_eq!(for_tikz("ω₁é").source, r"$\omega$$_1$\'{e}");
    }
}
