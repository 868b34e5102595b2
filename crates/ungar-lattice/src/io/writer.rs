//! Writing a poset in any format.

use std::path::Path;

use super::text::is_among;
use super::{FileError, Format, Result, digraph6, dot, graphml, labels, lists, spreadsheet, table};
use crate::label::first_repeat;
use crate::{Error, ExplicitPoset, Finite, Hasse, Limits};

/// Returns the covers of `poset` as text, each from lower to upper, with the elements named by
/// their [labels](crate::Poset::label). The poset is listed within the default [`Limits`].
///
/// Read in the same format, the text gives the same poset, whatever characters the labels hold.
/// The exception is digraph6, which has no labels and takes n²/6 bytes for n elements.
/// A matrix takes 2n² bytes.
///
/// # Errors
/// [`FileError::Lattice`] if two elements have one label; [`FileError::Limit`];
/// [`FileError::Unsupported`].
///
/// # Examples
/// ```
/// use ungar_lattice::ExplicitPoset;
/// use ungar_lattice::io::{self, Format};
///
/// let poset: ExplicitPoset<String> = "0<1 1<2 0<2".parse()?;
/// assert_eq!(io::to_string(&poset, Format::Pairs)?, "0 < 1\n1 < 2\n");
/// assert_eq!(io::to_string(&poset, Format::Digraph6)?, "&BP?\n");
/// # Ok::<(), io::FileError>(())
/// ```
pub fn to_string<P: Finite + ?Sized>(poset: &P, format: Format) -> Result<String, FileError> {
    let limits = Limits::new();
    let listed = list(poset, &limits)?;
    let hasse = listed.hasse();
    if format == Format::Digraph6 {
        return digraph6::write(hasse, &limits);
    }
    let mut names = Vec::from_iter(listed.labels().iter().map(|x| poset.label(x)));
    if let Some(label) = first_repeat(&names).cloned() {
        return Err(Error::RepeatedLabel { label }.into());
    } else if matches!(format, Format::Table | Format::Matrix) {
        let exposed = names.iter_mut().filter(|x| spreadsheet::needs_guard(x));
        exposed.for_each(|label| label.insert(0, '\''));
    }
    let text = match format {
        Format::Pairs => pairs(hasse, &names, " < ", ""),
        Format::Table => "lower,upper\n".to_owned() + &pairs(hasse, &names, ",", ""),
        Format::EdgeList => pairs(hasse, &names, " ", " {}"),
        Format::AdjacencyList => adjacency_list(hasse, &cells(&names)),
        Format::SageCovers => covers(hasse, &literals(&names, lists::string)),
        Format::SageDict => dictionary(hasse, &literals(&names, lists::string)),
        #[cfg(feature = "json")]
        Format::Json => json(hasse, &names),
        Format::Dot => dot::write(hasse, "", |x| format!("label={}", dot::quote(&names[x]))),
        Format::Matrix => matrix(hasse, &cells(&names), &limits)?,
        Format::GraphMl => graphml::write(hasse, &names),
        _ => return Err(FileError::Unsupported { format }),
    };
    // A comment tells a lone label such as `"&AO"` from the digraph6 of GAP.
    let word = text.split(['\n', ' ', ',']).next().unwrap_or("");
    let is_whole = text[word.len()..].starts_with('\n') && word.matches('"').count() == 2;
    let is_code = is_whole && matches!(word.as_bytes(), [b'"', b'&' | b'+', .., b'"']);
    Ok(text.replacen('\n', " # a label\n", is_code.into()))
}

/// Writes [`to_string`] to the file at `path`, [whole or not at all](super::write_whole). With
/// `None` for the format, the extension chooses it, as in [`Format::for_path`].
///
/// # Errors
/// As for [`Format::for_path`] and [`to_string`], or [`FileError::Io`].
pub fn write(
    path: impl AsRef<Path>,
    poset: &(impl Finite + ?Sized),
    format: impl Into<Option<Format>>,
) -> Result {
    let format = Format::for_path(path.as_ref(), format.into())?;
    super::write_text(path.as_ref(), &to_string(poset, format)?)
}

/// Lists `poset` in the order of its own [`Finite::elements`].
fn list<P: Finite + ?Sized>(poset: &P, limits: &Limits) -> Result<ExplicitPoset<P::Element>> {
    let elements = poset.elements(limits)?;
    let covers = elements.iter().flat_map(|y| {
        let below = poset.lower_covers(y).into_iter();
        below.map(move |x| (x, y.clone()))
    });
    Ok(ExplicitPoset::new(elements.iter().cloned(), covers)?)
}

/// Puts quotes on each label that could be taken for anything else.
fn cells(labels: &[String]) -> Vec<String> {
    let is_keyword = |x: &str| is_among(x, "graph digraph strict") || table::side(x).is_ne();
    let is_safe = |x: &str| labels::is_plain(x) && !is_keyword(x);
    let cell = |x: &String| if is_safe(x) { x.clone() } else { quote(x) };
    labels.iter().map(cell).collect()
}

fn quote(label: &str) -> String {
    format!("\"{}\"", label.replace('"', "\"\""))
}

fn matrix(hasse: &Hasse, names: &[String], limits: &Limits) -> Result<String, FileError> {
    limits.check(2 * (names.len() as u64).pow(2))?;
    let mut text: String = names.iter().flat_map(|name| [",", name]).collect();
    for (x, name) in names.iter().enumerate() {
        text.extend(["\n", name]);
        let mut above = hasse.up(x).peekable();
        text.extend((0..names.len()).map(|y| above.next_if_eq(&y).map_or(",0", |_| ",1")));
    }
    Ok(text + "\n")
}

/// Lone elements come last and in quotes, so that none is taken for a title or for digraph6.
fn pairs(hasse: &Hasse, labels: &[String], separator: &str, end: &str) -> String {
    let names = cells(labels);
    let row = |(x, y): (usize, usize)| format!("{}{separator}{}{end}\n", names[x], names[y]);
    let lone = hasse.isolated().map(|x| quote(&labels[x]) + "\n");
    hasse.covers().map(row).chain(lone).collect()
}

fn adjacency_list(hasse: &Hasse, names: &[String]) -> String {
    let row = |x| Vec::from_iter([x].into_iter().chain(hasse.up(x)).map(|y| &*names[y])).join(" ");
    let mut order = Vec::from_iter(0..hasse.len());
    order.sort_by_key(|&x| hasse.up(x).len() == 0);
    order.into_iter().map(|x| row(x) + "\n").collect()
}

/// Writes each label as an integer if it is a small one, and otherwise as a `string`.
fn literals(labels: &[String], string: fn(&str) -> String) -> Vec<String> {
    let literal = |label: &String| match label.parse::<i32>() {
        Ok(number) if number.to_string() == *label => label.clone(),
        _ => string(label),
    };
    labels.iter().map(literal).collect()
}

fn joined(items: impl Iterator<Item = String>) -> String {
    Vec::from_iter(items).join(",\n ")
}

/// Writes the list of covers, after the list of elements if the covers do not name them all.
fn covers(hasse: &Hasse, names: &[String]) -> String {
    let cover = |(x, y): (usize, usize)| format!("[{}, {}]", names[x], names[y]);
    match (hasse.isolated().next(), joined(hasse.covers().map(cover))) {
        (Some(_), covers) => format!("([{}],\n[{covers}])\n", names.join(", ")),
        (None, covers) => format!("[{covers}]\n"),
    }
}

fn dictionary(hasse: &Hasse, names: &[String]) -> String {
    let above = |x| Vec::from_iter(hasse.up(x).map(|y| &*names[y])).join(", ");
    let entries = (0..names.len()).map(|x| format!("{}: [{}]", names[x], above(x)));
    format!("{{{}}}\n", joined(entries))
}

#[cfg(feature = "json")]
fn json(hasse: &Hasse, labels: &[String]) -> String {
    let ids = literals(labels, |label| serde_json::json!(label).to_string());
    let edge = |x: usize, y: usize| format!(r#"{{"source": {}, "target": {}}}"#, ids[x], ids[y]);
    let nodes = joined(ids.iter().map(|id| format!(r#"{{"id": {id}}}"#)));
    let edges = joined(hasse.covers().map(|(x, y)| edge(x, y)));
    let head = r#""directed": true, "multigraph": false, "graph": {}"#;
    format!("{{{head},\n\"nodes\": [{nodes}],\n\"edges\": [{edges}]}}\n")
}
