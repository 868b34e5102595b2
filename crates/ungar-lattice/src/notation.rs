//! Writing an element by its labels, so that it reads back as the same element whatever they are.
//!
//! A label stands as it is, unless it would then mean something else. Such a label is put in double
//! quotes, with the escapes of a Rust string.

use std::borrow::Cow;

use ungar_internal::is_blank;

use crate::label::{outside_brackets, unquote};
use crate::{Error, ExplicitLattice, Ideal, Ideals, Poset};

/// Returns `label` in the form that [`ExplicitLattice::parse_element`] and the command line read.
///
/// That is the label itself, unless it is empty, holds a control character, has a blank at either
/// end, or starts as a quotation, a file (`@`) or an option (`-`) does.
///
/// ```
/// use ungar_lattice::quote_label;
///
/// assert_eq!(["a, b", "-1", " a", "@a"].map(quote_label), ["a, b", "-1", r#"" a""#, r#""@a""#]);
/// ```
pub fn quote_label(label: &str) -> Cow<'_, str> {
    let is_option = |rest: &str| !rest.bytes().all(|byte| byte.is_ascii_digit());
    let is_argument = label.starts_with('@') || label.strip_prefix('-').is_some_and(is_option);
    quote_if(is_argument, label)
}

/// Writes a set of labels. One that holds a comma or leaves a bracket open is quoted too.
pub(crate) fn write_set(labels: impl Iterator<Item = String>) -> String {
    let item = |label: String| {
        let is_one_item = bare_end(&format!("{label},")) == label.len();
        quote_if(!is_one_item, &label).into_owned()
    };
    format!("{{{}}}", Vec::from_iter(labels.map(item)).join(", "))
}

fn quote_if(is_misleading: bool, label: &str) -> Cow<'_, str> {
    let is_plain = !label.is_empty()
        && !label.starts_with('"')
        && !label.contains(char::is_control)
        && label.trim_matches(is_blank) == label;
    match is_plain && !is_misleading {
        true => label.into(),
        false => format!("{label:?}").into(),
    }
}

/// Returns the place of the first comma outside brackets, or else the end.
fn bare_end(list: &str) -> usize {
    let comma = outside_brackets(list).find(|&(_, c)| c == ',');
    comma.map_or(list.len(), |(at, _)| at)
}

/// Reads the quoted label at the start of `text`, and returns it with the rest.
fn leading_quotation(text: &str) -> Option<(String, &str)> {
    let mut is_escaped = false;
    let closes = |c: char| {
        let closes = c == '"' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        closes
    };
    let (quotation, rest) = text.split_at(text.strip_prefix('"')?.find(closes)? + 2);
    Some((unquote(quotation)?, rest.trim_start_matches(is_blank)))
}

/// Splits a list at its commas. A broken quotation is taken for part of a label.
fn split_list(mut list: &str) -> Vec<String> {
    let mut labels = Vec::new();
    loop {
        list = list.trim_start_matches(is_blank);
        if list.is_empty() {
            return labels;
        }
        let quoted = leading_quotation(list);
        let quoted = quoted.filter(|(_, rest)| rest.is_empty() || rest.starts_with(','));
        let (label, rest) = quoted.unwrap_or_else(|| {
            let (label, rest) = list.split_at(bare_end(list));
            (label.trim_end_matches(is_blank).to_owned(), rest)
        });
        labels.push(label);
        list = rest.get(1..).unwrap_or("");
    }
}

impl ExplicitLattice<String> {
    /// Reads an element: its label, which may be [in quotes](quote_label).
    ///
    /// # Errors
    /// [`Error::NotAnElement`].
    pub fn parse_element(&self, text: &str) -> Result<String, Error> {
        let label = match leading_quotation(text) {
            Some((label, "")) if self.contains(&label) => label,
            _ => text.to_owned(),
        };
        self.check(&label).map(|()| label)
    }
}

impl Ideals<String> {
    /// Reads an ideal from labels that generate it, as [`label`](Poset::label) writes them: `{a, b}`.
    /// The braces may be left out, and `-` is the empty ideal. A label that holds a comma outside
    /// brackets needs double quotes, unless it stands alone and the text has no other meaning.
    ///
    /// # Errors
    /// [`Error::NotAnElement`] for a label that is not in P.
    ///
    /// # Examples
    /// ```
    /// use ungar_lattice::{ExplicitPoset, Ideals, Poset};
    ///
    /// let ideals = Ideals::new(ExplicitPoset::new(["a", "b", "a, b"].map(String::from), [])?);
    /// for text in ["{a, b}", r#"{"a, b"}"#] {
    ///     assert_eq!(ideals.label(&ideals.parse_element(text)?), text);
    /// }
    /// # Ok::<(), ungar_lattice::Error>(())
    /// ```
    pub fn parse_element(&self, text: &str) -> Result<Ideal, Error> {
        let text = text.trim_matches(is_blank);
        let inside = (text.strip_prefix('{')).and_then(|text| text.strip_suffix('}'));
        let lists = [inside.unwrap_or(text), text];
        // The first reading is the one in which ideals are written, so it must win.
        self.generated_by(&split_list(lists[0])).or_else(|error| {
            let alone = lists.map(|list| vec![list.trim_matches(is_blank).to_owned()]);
            let nothing = (text == "-").then(Vec::new);
            let mut others = [split_list(text)].into_iter().chain(alone).chain(nothing);
            (others.find_map(|labels| self.generated_by(&labels).ok())).ok_or(error)
        })
    }
}
