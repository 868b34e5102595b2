//! Lattices with labels from a file, and the text by which a saved table names its lattice.

use ungar_lattice::io::{self, FileError, Format, Reader};
use ungar_lattice::{ExplicitLattice, Ideal, Ideals, Limits};

use super::element::Value;
use super::{AnyElement, AnyLattice};
use crate::error::{OrRefused, ParseError, Result};

/// What starts the description of J(P). The rest is P, as node-link JSON.
const IDEALS: &str = "ideals\n";

/// An element is written as its label.
impl From<ExplicitLattice<String>> for AnyLattice {
    fn from(lattice: ExplicitLattice<String>) -> Self {
        Self::new(lattice, |_, label| Ok(label.to_owned())).called("the given lattice")
    }
}

/// An ideal is written as labels that generate it, with or without braces: `{a, b}`.
impl From<Ideals<String>> for AnyLattice {
    fn from(ideals: Ideals<String>) -> Self {
        Self::with_table(ideals, read_ideal).called("the given order ideals")
    }
}

impl AnyLattice {
    /// Returns the order ideal that these labels generate, in a lattice that was made from [`Ideals`].
    /// Unlike a list in a text, this has one meaning whatever the labels hold.
    ///
    /// # Errors
    /// If a label is unknown, or the ideal is not an element of this lattice.
    ///
    /// # Examples
    /// ```
    /// use ungar::prelude::*;
    ///
    /// let labels = ["a", "b", "a, b"].map(String::from);
    /// let lattice = AnyLattice::from(Ideals::new(ExplicitPoset::new(labels.clone(), [])?));
    /// assert_eq!(lattice.lower_covers(&lattice.ideal_of(&labels[..2])?).len(), 2);
    /// assert_eq!(lattice.lower_covers(&lattice.ideal_of(&labels[2..])?).len(), 1);
    /// assert!("weak:3".parse::<AnyLattice>()?.ideal_of(&[]).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn ideal_of(&self, generators: &[String]) -> Result<AnyElement> {
        let no_labels = || ParseError::malformed("its elements are not sets of labels").about(self);
        let ideals: &Ideals<String> = self.inner.as_any().downcast_ref().ok_or_else(no_labels)?;
        let x = AnyElement {
            value: Value::Ideal(ideals.generated_by(generators).or_refused()?),
            ..self.inner.bottom()
        };
        self.checked(x)
    }

    /// Returns the text from which [`from_description`](Self::from_description) rebuilds a family or
    /// a lattice of ideals. As the [description](ungar_game::Table::with_description) of a table, it
    /// lets the `ungar` program open that table by itself.
    ///
    /// # Errors
    /// As for [`io::to_string`].
    pub fn description(&self) -> std::result::Result<String, FileError> {
        Ok(match self.downcast_ref::<Ideals<String>>() {
            Some(ideals) => IDEALS.to_owned() + &io::to_string(ideals.poset(), Format::Json)?,
            None => self.to_string(),
        })
    }

    /// Returns the lattice that has this [`description`](Self::description).
    ///
    /// # Errors
    /// [`ParseError::Unknown`] if the text describes none; [`ParseError::Limit`].
    pub fn from_description(description: &str, limits: &Limits) -> Result<Self> {
        let Some(json) = description.strip_prefix(IDEALS) else {
            return description.parse();
        };
        let reader = Reader::new().with_format(Format::Json);
        match reader.with_limits(limits.clone()).parse(json) {
            Err(FileError::Limit(limit)) => Err(ParseError::Limit(limit)),
            poset => Ok(Ideals::new(poset.or_refused()?).into()),
        }
    }
}

fn read_ideal(ideals: &Ideals<String>, text: &str) -> Result<Ideal> {
    let is_label = |text: &str| ideals.poset().index_of(text).is_some();
    let inside = (text.strip_prefix('{')).and_then(|text| text.strip_suffix('}'));
    // Braces come first, so that an ideal reads back as it was written.
    let lists = inside.into_iter().chain([text]);
    let readings: Vec<_> = lists.map(|list| split_labels(list, is_label)).collect();
    let is_sound = |labels: &&Vec<String>| labels.iter().all(|label| is_label(label));
    match readings.iter().find(is_sound) {
        None if text == "-" => Ok(Ideal::default()),
        labels => (ideals.generated_by(labels.unwrap_or(&readings[0]))).or_refused(),
    }
}

/// Splits a list at its commas, except where that would cut a label that holds one.
fn split_labels(list: &str, is_label: impl Fn(&str) -> bool) -> Vec<String> {
    /// The most commas looked for in one label.
    const COMMAS: usize = 256;
    let mut labels = Vec::new();
    let mut rest = list.trim();
    while !rest.is_empty() {
        let ends = rest
            .match_indices(',')
            .map(|(end, _)| end)
            .chain([rest.len()]);
        let longest = ends
            .clone()
            .take(COMMAS + 1)
            .filter(|&end| is_label(rest[..end].trim()))
            .last();
        let end = longest.or(ends.clone().next()).unwrap_or(rest.len());
        labels.push(rest[..end].trim().to_owned());
        rest = rest.get(end + 1..).unwrap_or("").trim();
    }
    labels
}
