//! Skew shapes.

use std::fmt;
use std::str::FromStr;

use super::partition::Partition;
use crate::Error;
use crate::text::{Reader, spelled_as_text};

/// A skew shape λ/μ: the cells of an outer partition λ that are not in an inner one μ ≤ λ.
///
/// It is written `5,4,2,2/3,1`, or as λ alone if μ is empty. Play on it with
/// [`YoungInterval`](crate::YoungInterval).
///
/// ```
/// use ungar_families::SkewShape;
///
/// let shape: SkewShape = "5,4,2,2/3,1".parse()?;
/// assert_eq!(shape.rows().collect::<Vec<_>>(), [(3, 5), (1, 4), (0, 2), (0, 2)]);
/// assert!("2,1/2,2".parse::<SkewShape>().is_err());
/// # Ok::<(), ungar_families::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SkewShape {
    pub(super) outer: Partition,
    pub(super) inner: Partition,
}

impl SkewShape {
    /// Returns `outer`/`inner`.
    ///
    /// # Errors
    /// [`Error::SticksOut`] unless `outer` contains `inner`.
    pub fn new(outer: Partition, inner: Partition) -> Result<Self, Error> {
        match (0..inner.parts.len()).find(|&row| inner.part(row) > outer.part(row)) {
            Some(row) => Err(Error::SticksOut {
                row: row + 1,
                inner: inner.part(row),
                outer: outer.part(row),
            }),
            None => Ok(Self { outer, inner }),
        }
    }

    /// Returns λ.
    pub fn outer(&self) -> &Partition {
        &self.outer
    }

    /// Returns μ.
    pub fn inner(&self) -> &Partition {
        &self.inner
    }

    /// Returns the number of cells.
    pub fn size(&self) -> u64 {
        self.outer.size() - self.inner.size()
    }

    /// Returns the columns that each row of λ takes up, as half-open ranges `(start, end)` from 0.
    /// Some may be empty.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = (u64, u64)> + Clone {
        let rows = self.outer.parts.iter().enumerate();
        rows.map(|(row, &end)| (self.inner.part(row).into(), end.into()))
    }
}

impl From<Partition> for SkewShape {
    fn from(outer: Partition) -> Self {
        let inner = Partition::default();
        Self { outer, inner }
    }
}

impl fmt::Display for SkewShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.outer)?;
        if self.inner.parts.is_empty() {
            return Ok(());
        }
        write!(f, "/{}", self.inner)
    }
}

impl FromStr for SkewShape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (outer, inner) = Reader::whole(text, |reader| {
            let outer = reader.list()?;
            let inner = reader.eat('/').then(|| reader.list()).transpose()?;
            Ok((outer, inner.unwrap_or_default()))
        })?;
        Self::new(
            Partition::new(outer).map_err(|error| Error::Outer(error.into()))?,
            Partition::new(inner).map_err(|error| Error::Inner(error.into()))?,
        )
    }
}

spelled_as_text!(SkewShape);
