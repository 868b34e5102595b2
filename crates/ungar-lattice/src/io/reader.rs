//! Reading a poset, with options.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use super::relation::Relation;
use super::{Edges, FileError, Format, Report, Result, Table, digraph6, recognise, text};
use crate::{ExplicitLattice, ExplicitPoset, Limits};

/// Reads posets in a given format, with a given direction of edges, or within given limits.
///
/// Reading takes time and memory linear in the text; [`Hasse::new`](crate::Hasse::new) has the
/// cost of dropping implied pairs.
///
/// ```
/// use ungar_lattice::Poset;
/// use ungar_lattice::io::{Edges, Format, Reader};
///
/// let reader = Reader::new().with_format(Format::AdjacencyList).with_edges(Edges::Down);
/// let poset = reader.parse("top left right")?;
/// assert_eq!(poset.lower_covers(&"top".into()), ["left", "right"]);
/// # Ok::<(), ungar_lattice::io::FileError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader {
    format: Option<Format>,
    edges: Option<Edges>,
    limits: Limits,
}

impl Reader {
    /// Returns a reader that recognises the format, and works within the default [`Limits`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the format. With `None` it is recognised from the content.
    #[must_use]
    pub fn with_format(mut self, format: impl Into<Option<Format>>) -> Self {
        self.format = format.into();
        self
    }

    /// Sets the direction of the edges. With `None` they run up, unless a header such as
    /// `upper,lower` says otherwise, and undirected edges are refused.
    #[must_use]
    pub fn with_edges(mut self, edges: impl Into<Option<Edges>>) -> Self {
        self.edges = edges.into();
        self
    }

    /// Sets the limits. The text itself counts towards the memory.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Reads the file at `path`, which is in UTF-8, or in UTF-16 with a byte-order mark.
    ///
    /// # Errors
    /// [`FileError::Io`]; else as for [`parse`](Self::parse).
    pub fn read(&self, path: impl AsRef<Path>) -> Result<ExplicitPoset<String>, FileError> {
        let path = path.as_ref();
        let file = File::open(path).map_err(|error| FileError::io(Some(path), &error))?;
        let len = file.metadata().map_or(0, |data| data.len());
        self.limits.check(len)?;
        self.parse(&text::decode(&text::load(file, Some(path), &self.limits)?)?)
    }

    /// Reads a stream, such as standard input, to its end.
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    pub fn read_from(&self, input: impl Read) -> Result<ExplicitPoset<String>, FileError> {
        Ok(self.read_with_report(input)?.0)
    }

    /// Reads a file, a stream or the bytes of a string, and also says what it found there.
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    ///
    /// # Examples
    /// ```
    /// let text = "My chain\nlower,upper\na,b\nb,c\na,c";
    /// let (_, report) = ungar_lattice::io::Reader::new().read_with_report(text.as_bytes())?;
    /// assert_eq!(report.to_string(), "read as table: 3 elements, 2 covers; skipped lines 1, 2");
    /// # Ok::<(), ungar_lattice::io::FileError>(())
    /// ```
    pub fn read_with_report(&self, input: impl Read) -> Result<(ExplicitPoset<String>, Report)> {
        self.parse_with_report(&text::decode(&text::load(input, None, &self.limits)?)?)
    }

    /// Reads `text`.
    ///
    /// # Errors
    /// [`FileError::Syntax`], with the line; [`FileError::Ambiguous`] or [`FileError::Direction`]
    /// if the text has two readings; [`FileError::Lattice`] for a cycle; [`FileError::Empty`];
    /// [`FileError::Unsupported`]; [`FileError::Limit`].
    pub fn parse(&self, text: &str) -> Result<ExplicitPoset<String>, FileError> {
        Ok(self.parse_with_report(text)?.0)
    }

    fn parse_with_report(&self, text: &str) -> Result<(ExplicitPoset<String>, Report)> {
        let text = text::trim_marks(text);
        let mut found = Relation::new(text, None, self.format, self.edges, &self.limits);
        found.charge(text.len() as u64)?;
        let format = recognise::read(text, &mut found)?;
        let (mut offset, mut line) = (0, 1);
        finish(found, format, &mut |at| {
            line += FileError::line_of(&text[offset..], at - offset) - 1;
            offset = at;
            line
        })
    }

    /// Reads a table that is in memory, by the rules for a table in a file. The report's
    /// [`format`](Report::format) says what the table was taken for.
    ///
    /// The formats that can be named are `pairs`, `table`, `edgelist`, `adjlist` and `matrix`.
    /// Under the first, the names of the rows and columns are ignored.
    ///
    /// # Errors
    /// [`FileError::Cell`] if the table has no reading or two; [`FileError::Direction`];
    /// [`FileError::Lattice`] for a cycle; [`FileError::Empty`]; [`FileError::UnknownName`] for
    /// another format; [`FileError::Limit`].
    pub fn read_table(&self, table: &Table) -> Result<(ExplicitPoset<String>, Report), FileError> {
        let stride = table.width() + 1;
        let mut found = Relation::new("", Some(stride), self.format, self.edges, &self.limits);
        let format = table.relate(&mut found)?;
        finish(found, format, &mut |at| at / stride)
    }

    /// Reads one digraph6 line, whatever the reader's format, and names the elements by their
    /// numbers in it. This is the quick way through a stream of many small posets.
    ///
    /// # Errors
    /// [`FileError::Syntax`], always with line 1; [`FileError::Lattice`] for a cycle;
    /// [`FileError::Limit`].
    ///
    /// # Examples
    /// ```
    /// use ungar_lattice::{Poset, io::Reader};
    ///
    /// let pentagon = Reader::new().parse_digraph6("&DWCOO?\n")?;
    /// assert_eq!(pentagon.lower_covers(&4), [1, 3]);
    /// # Ok::<(), ungar_lattice::io::FileError>(())
    /// ```
    pub fn parse_digraph6(&self, line: impl AsRef<[u8]>) -> Result<ExplicitPoset<usize>> {
        let line = String::from_utf8_lossy(line.as_ref());
        let edges = self.edges.unwrap_or(Edges::Up);
        digraph6::numbered(text::trim_marks(&line), edges, &self.limits)
    }
}

type Lines<'l> = &'l mut dyn FnMut(usize) -> usize;

fn finish(found: Relation, format: Format, line: Lines) -> Result<(ExplicitPoset<String>, Report)> {
    let is_in_rows = matches!(format, Format::Pairs | Format::Table);
    if found.named.is_none() && is_in_rows && found.labels().is_empty() {
        return Err(FileError::Empty);
    }
    let skipped_lines = found.skipped.iter().copied().map(line).collect();
    let (format, poset) = (found.named.unwrap_or(format), found.into_poset()?);
    let report = Report {
        format,
        elements: poset.len(),
        covers: petgraph::visit::EdgeCount::edge_count(poset.hasse()),
        skipped_lines,
    };
    Ok((poset, report))
}

/// Reads any [`Format`], recognising it from the content.
impl FromStr for ExplicitPoset<String> {
    type Err = FileError;

    fn from_str(text: &str) -> Result<Self, FileError> {
        Reader::new().parse(text)
    }
}

/// Reads any [`Format`], recognising it from the content, and checks that meets exist.
impl FromStr for ExplicitLattice<String> {
    type Err = FileError;

    fn from_str(text: &str) -> Result<Self, FileError> {
        Ok(Self::new(text.parse()?, &Limits::new())?)
    }
}
