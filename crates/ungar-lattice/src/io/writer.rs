//! Writing a poset in any format.

use std::path::Path;

use super::{FileError, Format, digraph6, dot, graphml, lists, matrix, rows, write_text};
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
    let listed = list_in_order(poset, &limits)?;
    let hasse = listed.hasse();
    let labels = || distinct(listed.labels().iter().map(|x| poset.label(x)).collect());
    let text = match format {
        Format::Pairs => pairs(hasse, &labels()?, " < ", ""),
        Format::Table => "lower,upper\n".to_owned() + &pairs(hasse, &labels()?, ",", ""),
        Format::EdgeList => pairs(hasse, &labels()?, " ", " {}"),
        Format::AdjacencyList => adjacency_list(hasse, &labels()?),
        Format::SageCovers => lists::write_covers(hasse, &labels()?),
        Format::SageDict => lists::write_dict(hasse, &labels()?),
        #[cfg(feature = "json")]
        Format::Json => super::json::write(hasse, &labels()?),
        #[cfg(not(feature = "json"))]
        Format::Json => return Err(FileError::Unsupported { format }),
        Format::Dot => {
            let labels = labels()?;
            dot::write(hasse, "", |x| format!("label={}", dot::quote(&labels[x])))
        }
        Format::Digraph6 => return digraph6::write(hasse, &limits),
        Format::Matrix => matrix::write(hasse, &cells(&labels()?), &limits)?,
        Format::GraphMl => graphml::write(hasse, &labels()?),
    };
    // A comment tells a lone label such as `"&AO"` from the digraph6 of GAP.
    Ok(
        match text.starts_with('"') && digraph6::recognise(&text) != Ok(false) {
            true => text.replacen('\n', " # a label\n", 1),
            false => text,
        },
    )
}

/// Writes [`to_string`] to the file at `path`, [whole or not at all](super::write_whole).
///
/// # Errors
/// As for [`to_string`], or [`FileError::Io`].
pub fn write<P: Finite + ?Sized>(
    path: impl AsRef<Path>,
    poset: &P,
    format: Format,
) -> Result<(), FileError> {
    write_text(path.as_ref(), &to_string(poset, format)?)
}

/// Lists `poset` in the order of its own [`Finite::elements`].
fn list_in_order<P: Finite + ?Sized>(
    poset: &P,
    limits: &Limits,
) -> Result<ExplicitPoset<P::Element>, Error> {
    let elements = poset.elements(limits)?;
    let covers = elements.iter().flat_map(|y| {
        let below = poset.lower_covers(y).into_iter();
        below.map(move |x| (x, y.clone()))
    });
    ExplicitPoset::new(elements.iter().cloned(), covers)
}

fn distinct(labels: Vec<String>) -> Result<Vec<String>, Error> {
    match first_repeat(&labels).cloned() {
        Some(label) => Err(Error::RepeatedLabel { label }),
        None => Ok(labels),
    }
}

fn cells(labels: &[String]) -> Vec<String> {
    labels.iter().map(|label| rows::cell(label)).collect()
}

/// Lone elements come last and in quotes, so that none is taken for a title or for digraph6.
fn pairs(hasse: &Hasse, labels: &[String], separator: &str, end: &str) -> String {
    let names = cells(labels);
    let row = |(x, y): (usize, usize)| format!("{}{separator}{}{end}\n", names[x], names[y]);
    let lone = hasse.isolated().map(|x| rows::quote(&labels[x]) + "\n");
    hasse.covers().map(row).chain(lone).collect()
}

fn adjacency_list(hasse: &Hasse, labels: &[String]) -> String {
    let names = cells(labels);
    let row = |x: usize| {
        let row = std::iter::once(x).chain(hasse.up(x));
        row.map(|y| names[y].as_str()).collect::<Vec<_>>().join(" ") + "\n"
    };
    let mut order: Vec<usize> = (0..hasse.len()).collect();
    let maximal: Vec<_> = order.extract_if(.., |x| hasse.up(*x).len() == 0).collect();
    order.extend(maximal);
    order.into_iter().map(row).collect()
}
