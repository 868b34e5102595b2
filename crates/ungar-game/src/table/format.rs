//! The bytes of a saved table. The format is documented on [`Table::save`](crate::Table::save).

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;

use ungar_symbolic::{Diagram, ReadError};

use super::{TableFileError, Tabulation};
use crate::Limits;

pub(super) const SIGNATURE: [u8; 8] = *b"UNGARTB\n";
const VERSION: u32 = 1;

pub(super) fn write(
    out: &mut impl Write,
    description: &str,
    identity: &[u8],
    solved: &Tabulation,
) -> io::Result<()> {
    out.write_all(&SIGNATURE)?;
    out.write_all(&VERSION.to_le_bytes())?;
    let theorem = solved.theorem.as_deref().unwrap_or_default();
    let places: Vec<u8> = solved
        .places
        .iter()
        .flat_map(|place| place.to_le_bytes())
        .collect();
    for section in [
        description.as_bytes(),
        identity,
        theorem.as_bytes(),
        &places,
    ] {
        for bytes in [&(section.len() as u64).to_le_bytes(), section] {
            out.write_all(bytes)?;
            out.write_all(&crc32fast::hash(bytes).to_le_bytes())?;
        }
    }
    solved.elements.write(&mut *out)?;
    solved.eeta.write(out)
}

/// A saved table, whose parts must be asked for in order.
pub(super) struct Reader<'a> {
    path: &'a Path,
    input: BufReader<File>,
    limits: &'a Limits,
}

impl<'a> Reader<'a> {
    /// Opens a file and checks its signature and version.
    pub(super) fn open(path: &'a Path, limits: &'a Limits) -> Result<Self, TableFileError> {
        let file = File::open(path).map_err(|e| TableFileError::reading(path, e.into()))?;
        let mut reader = Self {
            path,
            input: BufReader::new(file),
            limits,
        };
        let start = reader.up_to(SIGNATURE.len() as u64)?;
        if start.is_empty() || !SIGNATURE.starts_with(&start) {
            return Err(reader.failed(ReadError::Unrecognized));
        }
        match u32::from_le_bytes(reader.array()?) {
            0 => Err(reader.damaged("its version is 0")),
            VERSION => Ok(reader),
            version => Err(TableFileError::Newer {
                path: path.to_owned(),
                version,
                supported: VERSION,
            }),
        }
    }

    pub(super) fn text(&mut self) -> Result<String, TableFileError> {
        String::from_utf8(self.section()?).map_err(|_| self.damaged("a text is not UTF-8"))
    }

    pub(super) fn section(&mut self) -> Result<Vec<u8>, TableFileError> {
        let length = self.array()?;
        self.checksum(&length)?;
        let length = u64::from_le_bytes(length);
        let bytes = self.up_to(length.min(self.limits.memory().saturating_add(1)))?;
        self.limits.check(bytes.len() as u64)?;
        self.checksum(&bytes)?;
        Ok(bytes)
    }

    /// Reads all that follows the identity, for words with these alphabets.
    pub(super) fn tabulation(mut self, alphabets: &[u32]) -> Result<Tabulation, TableFileError> {
        let theorem = Some(self.text()?).filter(|name| !name.is_empty());
        let places = self.section()?;
        let (places, rest) = places.as_chunks();
        let places = places.iter().copied().map(u32::from_le_bytes).collect();
        let solved = Tabulation {
            places,
            elements: self.diagram()?,
            eeta: self.diagram()?,
            theorem,
        };
        if !rest.is_empty() || !solved.fits(alphabets) {
            return Err(self.damaged("its layers do not match the lattice's words"));
        }
        if !self.up_to(1)?.is_empty() {
            return Err(self.damaged("it goes on past its end"));
        }
        Ok(solved)
    }

    fn diagram(&mut self) -> Result<Diagram, TableFileError> {
        // The table's own version fixes that of its diagrams.
        Diagram::read(&mut self.input, self.limits).map_err(|error| match error {
            ReadError::Unrecognized | ReadError::Newer { .. } => {
                self.damaged("a diagram has a wrong signature or version")
            }
            error => self.failed(error),
        })
    }

    fn checksum(&mut self, bytes: &[u8]) -> Result<(), TableFileError> {
        if u32::from_le_bytes(self.array()?) == crc32fast::hash(bytes) {
            Ok(())
        } else {
            Err(self.damaged("a checksum does not match"))
        }
    }

    /// Takes memory only as the bytes arrive.
    fn up_to(&mut self, length: u64) -> Result<Vec<u8>, TableFileError> {
        let mut bytes = Vec::new();
        let outcome = self.input.by_ref().take(length).read_to_end(&mut bytes);
        outcome
            .map(|_| bytes)
            .map_err(|error| self.failed(error.into()))
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], TableFileError> {
        let mut bytes = [0; N];
        let outcome = self.input.read_exact(&mut bytes);
        outcome
            .map(|()| bytes)
            .map_err(|error| self.failed(error.into()))
    }

    fn failed(&self, error: ReadError) -> TableFileError {
        TableFileError::reading(self.path, error)
    }

    fn damaged(&self, reason: &'static str) -> TableFileError {
        TableFileError::Damaged {
            path: self.path.to_owned(),
            reason,
        }
    }
}
