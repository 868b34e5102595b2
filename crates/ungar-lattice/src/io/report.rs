//! What a reader made of a file.

use std::fmt;

use super::Format;

/// An account of a file that has been read, to show to whoever wrote it. It comes from
/// [`Reader::read_with_report`](super::Reader::read_with_report), and prints as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The format, as it was named or recognised.
    pub format: Format,
    /// The number of elements.
    pub elements: usize,
    /// The number of covers. Pairs that others imply are not counted.
    pub covers: usize,
    /// The lines, counted from 1, that were taken for titles or headers. Comments are not listed.
    pub skipped_lines: Vec<usize>,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 16;
        let plural = |count| if count == 1 { "" } else { "s" };
        let (elements, covers, skipped) = (self.elements, self.covers, self.skipped_lines.len());
        let (format, s) = (self.format, [elements, covers].map(plural));
        write!(f, "read as {format}: {elements} element{}", s[0])?;
        write!(f, ", {covers} cover{}", s[1])?;
        for (index, line) in self.skipped_lines.iter().take(SHOWN).enumerate() {
            match index {
                0 => write!(f, "; skipped line{} {line}", plural(skipped))?,
                _ => write!(f, ", {line}")?,
            }
        }
        if skipped > SHOWN {
            write!(f, " and {} more", skipped - SHOWN)?;
        }
        Ok(())
    }
}
