//! How the elements of each lattice are read, written and drawn.

use ungar_families::{
    Boolean, Chain, CoxeterWeakOrder, Divisors, Dominance, MTamari, Noncrossing, Partition,
    Permutation, PlanePartitionBox, RootIdeals, SetPartitions, ShiftedStaircase, SkewShape,
    StrictPartition, Tamari, TamariElement, UpToRank, WeakOrder, Young, YoungFibonacci,
    YoungInterval,
};
use ungar_game::Theory;
use ungar_lattice::draw::YoungPicture;
use ungar_lattice::{ExplicitLattice, Finite, Ideal, Ideals};

use crate::failure::{Failure, Result};

/// A lattice that the program can talk about.
pub trait Notation: Theory + Finite + Clone + Sync {
    /// Reads a value of the element type, which may not be in this lattice.
    fn read(&self, text: &str) -> Result<Self::Element>;

    /// Writes `x` in the style of `sample`, where the lattice has more than one.
    fn write_like(&self, x: &Self::Element, _sample: &str) -> String {
        self.label(x)
    }

    /// Returns `x` as a bar of chocolate, if the elements of this lattice are shapes.
    fn bar(&self, _x: &Self::Element) -> Option<Bar> {
        None
    }
}

/// A position of Nibble.
pub enum Bar {
    Skew(SkewShape),
    Shifted(StrictPartition),
}

impl Bar {
    /// Returns where each row starts and ends.
    pub fn rows(&self) -> Vec<(u64, u64)> {
        match self {
            Self::Skew(shape) => shape.rows().collect(),
            Self::Shifted(shape) => shape.rows().collect(),
        }
    }

    /// Draws the bar with its winning nibble.
    pub fn draw(&self) -> Result<YoungPicture> {
        Ok(match self {
            Self::Skew(shape) => shape.draw()?,
            Self::Shifted(shape) => shape.draw()?,
        })
    }
}

macro_rules! read_by {
    (|$self:ident, $text:ident| $read:expr; $($lattice:ty),*) => {$(
        impl Notation for $lattice {
            fn read(&$self, $text: &str) -> Result<Self::Element> {
                Ok($read?)
            }
        }
    )*};
}

read_by!(|self, text| text.parse(); UpToRank<YoungFibonacci>, PlanePartitionBox, RootIdeals);
read_by!(
    |self, text| self.parse_element(text);
    Chain, Boolean, Divisors, SetPartitions, Noncrossing, Dominance, MTamari, CoxeterWeakOrder
);

impl Notation for WeakOrder {
    fn read(&self, text: &str) -> Result<Permutation> {
        Ok(text.parse()?)
    }

    fn write_like(&self, w: &Permutation, sample: &str) -> String {
        permutation_like(w, sample)
    }
}

impl Notation for Tamari {
    fn read(&self, text: &str) -> Result<TamariElement> {
        Ok(text.parse()?)
    }

    fn write_like(&self, w: &TamariElement, sample: &str) -> String {
        permutation_like(w.permutation(), sample)
    }
}

/// Writes `3,1,2`, `312` or `[3, 1, 2]`.
fn permutation_like(w: &Permutation, sample: &str) -> String {
    let joined = |comma| {
        w.letters()
            .map(|letter| letter.to_string())
            .collect::<Vec<_>>()
            .join(comma)
    };
    if sample.starts_with('[') {
        format!("[{}]", joined(", "))
    } else if !sample.is_empty() && sample.bytes().all(|byte| byte.is_ascii_digit()) {
        joined("")
    } else {
        w.to_string()
    }
}

impl Notation for UpToRank<Young> {
    fn read(&self, text: &str) -> Result<Partition> {
        Ok(text.parse()?)
    }

    fn bar(&self, x: &Partition) -> Option<Bar> {
        Some(Bar::Skew(x.clone().into()))
    }
}

impl Notation for ShiftedStaircase {
    fn read(&self, text: &str) -> Result<StrictPartition> {
        Ok(text.parse()?)
    }

    fn bar(&self, x: &StrictPartition) -> Option<Bar> {
        Some(Bar::Shifted(x.clone()))
    }
}

/// An element λ of \[μ, ν\] may also be written λ/μ.
impl Notation for YoungInterval {
    fn read(&self, text: &str) -> Result<Partition> {
        let (shape, own): (SkewShape, _) = (text.parse()?, self.shape());
        if text.contains('/') && shape.inner() != own.inner() {
            return Err(Failure::input(format!(
                "the inner partition should be {}",
                own.inner()
            )));
        }
        Ok(shape.outer().clone())
    }

    fn write_like(&self, x: &Partition, sample: &str) -> String {
        if sample.contains('/') {
            format!("{x}/{}", self.shape().inner())
        } else {
            x.to_string()
        }
    }

    fn bar(&self, x: &Partition) -> Option<Bar> {
        SkewShape::new(x.clone(), self.shape().inner().clone())
            .ok()
            .map(Bar::Skew)
    }
}

impl Notation for &ExplicitLattice<String> {
    fn read(&self, text: &str) -> Result<String> {
        Ok(text.to_owned())
    }
}

/// An ideal is a list of labels that generate it, with or without braces.
impl Notation for &Ideals<String> {
    fn read(&self, text: &str) -> Result<Ideal> {
        let is_label = |text: &str| self.poset().index_of(text).is_some();
        let inside = text
            .strip_prefix('{')
            .and_then(|text| text.strip_suffix('}'));
        // Braces come first, so that an ideal reads back as it was written.
        let readings = inside
            .into_iter()
            .chain([text])
            .map(|list| split_labels(list, is_label));
        let readings: Vec<_> = readings.collect();
        match readings
            .iter()
            .find(|labels| labels.iter().all(|label| is_label(label)))
        {
            Some(labels) => Ok(self.generated_by(labels)?),
            None if text == "-" => Ok(Ideal::default()),
            None => Ok(self.generated_by(&readings[0])?),
        }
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
