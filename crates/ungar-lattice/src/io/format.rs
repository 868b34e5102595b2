//! The names of the formats, and of the two ways to read an edge.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use super::text::is_among;
use super::{FileError, Result};

/// A way to write down a poset. Parses from, and prints as, the name given with each variant.
///
/// ```
/// use ungar_lattice::io::Format;
/// assert_eq!("sage-dict".parse(), Ok(Format::SageDict));
/// assert_eq!(Format::Digraph6.to_string(), "digraph6");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `pairs`: lines such as `a < b`, `a<b<c` or `a -> b`, or two columns split by spaces, tabs,
    /// commas or semicolons. A line with one label is a lone element.
    Pairs,
    /// `table`: pairs or lists of covers, under a header or a title. They are in the columns that
    /// the header names, or else in the first two.
    #[doc(alias = "CSV", alias = "TSV")]
    Table,
    /// `edgelist`: a NetworkX edge list. Columns after the second are data of the edge.
    #[doc(alias = "NetworkX")]
    EdgeList,
    /// `adjlist`: a NetworkX adjacency list. Each line is an element, then elements above it.
    AdjacencyList,
    /// `sage-covers`: a list of pairs in any brackets, as SageMath, FindStat, Macaulay2, Maple and
    /// Mathematica print them, or a tuple `(elements, relations)`.
    #[doc(alias = "SageMath")]
    SageCovers,
    /// `sage-dict`: a Python dictionary from each element to a list of elements above it.
    SageDict,
    /// `json`: NetworkX's node-link JSON. Needs the `json` feature.
    Json,
    /// `dot`: the Graphviz language.
    #[doc(alias = "Graphviz")]
    Dot,
    /// `digraph6`: one line as nauty, SageMath or GAP writes it. Elements are named 0, 1, 2, ….
    #[doc(alias = "nauty", alias = "dig6")]
    Digraph6,
    /// `matrix`: a square 0/1 matrix of the covers or of the order, with or without labels. A 1 in
    /// row x and column y puts x below y.
    #[doc(alias = "adjacency matrix")]
    Matrix,
    /// `graphml`: GraphML, as NetworkX, igraph, Gephi and yEd write it.
    GraphMl,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Pairs,
        Self::Table,
        Self::EdgeList,
        Self::AdjacencyList,
        Self::SageCovers,
        Self::SageDict,
        Self::Json,
        Self::Dot,
        Self::Digraph6,
        Self::Matrix,
        Self::GraphMl,
    ];

    pub(super) fn name(self) -> &'static str {
        let names =
            "pairs table edgelist adjlist sage-covers sage-dict json dot digraph6 matrix graphml";
        names.split(' ').nth(self as usize).unwrap_or_default()
    }

    /// Returns the format in which to write the file at `path`: `wanted`, or else the one that the
    /// extension names. With `.txt`, `.dat` or no extension, that is [`Pairs`](Self::Pairs).
    ///
    /// # Errors
    /// [`FileError::Extension`] if the extension is that of another kind of file, such as `.tex`;
    /// or if it is unknown and no format is `wanted`.
    ///
    /// # Examples
    /// ```
    /// use ungar_lattice::io::Format;
    /// assert_eq!(Format::for_path("p.csv", None), Ok(Format::Table));
    /// assert!(Format::for_path("p.tex", Some(Format::Pairs)).is_err());
    /// ```
    pub fn for_path(path: impl AsRef<Path>, wanted: Option<Self>) -> Result<Self, FileError> {
        let path = path.as_ref().to_owned();
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let only = |format: Self| &Self::ALL[format as usize..][..1];
        let allowed: &[Self] = match &*extension.to_lowercase() {
            "" | "txt" | "dat" => Self::ALL,
            "csv" => &[Self::Table, Self::Matrix],
            "py" | "sage" => &[Self::SageCovers, Self::SageDict],
            "gv" => &[Self::Dot],
            "xml" => &[Self::GraphMl],
            "d6" | "dig6" => &[Self::Digraph6],
            name if is_among(name, FOREIGN) => &[],
            name => (name.parse().ok().or(wanted)).map_or(&[], only),
        };
        let format = allowed.iter().find(|&&x| wanted.is_none_or(|y| x == y));
        format.copied().ok_or(FileError::Extension { path })
    }
}

/// The extensions of pictures, documents and other files that no format here can fill.
const FOREIGN: &str = "tex tikz svg pdf png jpg jpeg gif eps ps html md doc docx xls xlsx ods tsv \
                       gml gexf net tgf g6 s6 mtx npy npz pkl sobj ipynb yaml yml gz zip";

/// Which end of each pair or edge a file names first. Parses from, and prints as, `up` or `down`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Edges {
    /// The lower element comes first.
    Up,
    /// The upper element comes first. This gives the dual of the other reading.
    Down,
}

const EDGES: [&str; 2] = ["up", "down"];

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(EDGES[*self as usize])
    }
}

pub(super) fn by_name<T: Copy>(text: &str, all: &[T], name: fn(T) -> &'static str) -> Result<T> {
    let found = all.iter().find(|&&x| name(x).eq_ignore_ascii_case(text));
    found.copied().ok_or_else(|| FileError::UnknownName {
        name: text.to_owned(),
        known: all.iter().map(|&x| name(x)).collect(),
    })
}

impl FromStr for Format {
    type Err = FileError;

    fn from_str(text: &str) -> Result<Self, FileError> {
        by_name(text, Self::ALL, Self::name)
    }
}

impl FromStr for Edges {
    type Err = FileError;

    fn from_str(text: &str) -> Result<Self, FileError> {
        by_name(text, &[Self::Up, Self::Down], |x| EDGES[x as usize])
    }
}
