//! Saving and loading tables.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use ungar_internal::files::{check_writable, write_whole};

use super::format::{self, Reader};
use super::{Encoding, Scope, Table, TableFileError, Tabulate};
use crate::{Error, Limits};

impl<L: Tabulate> Table<L> {
    /// Saves the table, so that this and every later release can [`load`](Self::load) it on any
    /// platform. A file at `path` is replaced in one step, or not at all.
    ///
    /// Before a long job, try the destination with [`TableFile::check_replaceable`].
    ///
    /// # Format
    /// Numbers are little-endian. Eight bytes `UNGARTB\n` and the version, 1 in 32 bits, are followed
    /// by four sections. A section is its length in 64 bits, the CRC-32 of those eight bytes, its
    /// content, and the CRC-32 of that. They hold:
    ///
    /// 1. the [description](Self::with_description), in UTF-8;
    /// 2. the lattice's [identity](Encoding::identity);
    /// 3. the name of the theorem on which the table rests, if any, in UTF-8;
    /// 4. for each layer, in 32 bits, the place in a word of the letter that it reads.
    ///
    /// Then come two [diagrams](ungar_symbolic::Diagram::write), with their own checksums: all the
    /// elements, and the Eeta wins.
    ///
    /// # Errors
    /// [`TableFileError::Write`]; [`TableFileError::Limit`].
    ///
    /// # Examples
    /// ```
    /// use ungar_game::{Limits, Table, TableFile};
    /// use ungar_lattice::{ExplicitPoset, Ideals};
    ///
    /// # let directory = tempfile::tempdir()?;
    /// let path = directory.path().join("fence.table");
    /// let fence = Ideals::new(ExplicitPoset::from_pairs([(1, 2), (3, 2), (3, 4), (5, 4)])?);
    ///
    /// TableFile::check_replaceable(&path)?;
    /// let table = Table::new(&fence, &Limits::new())?.with_description("a fence");
    /// table.save(&path)?;
    ///
    /// assert_eq!(TableFile::open(&path)?.description(), "a fence");
    /// assert_eq!(Table::load(&fence, &path, &Limits::new())?.census(), table.census());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), TableFileError> {
        let identity = identity(self.encoding(), self.top.as_deref(), &self.limits)?;
        write_whole(&path, |mut out| {
            format::write(&mut out, &self.description, &identity, &self.solved)
        })
        .map_err(|error| cannot_write(path.as_ref(), error))
    }

    /// Loads a table that was [saved](Self::save) for `lattice`. It keeps `limits` for later work.
    ///
    /// Every byte is covered by a checksum, and memory is taken only as the data arrives. That
    /// guards against accidents; to test a table from a stranger, [`verify`](Self::verify) it.
    ///
    /// # Errors
    /// A [`TableFileError`] that tells apart a foreign, newer, truncated or damaged file, and the
    /// table of another lattice.
    pub fn load(
        lattice: impl Into<Scope<L>>,
        path: impl AsRef<Path>,
        limits: &Limits,
    ) -> Result<Self, TableFileError> {
        let mut reader = Reader::open(path.as_ref(), limits)?;
        let description = reader.text()?;
        let scope = lattice.into();
        let encoding = scope.words()?.encoding;
        let top = scope.top_word(limits)?;
        if reader.section()? != identity(encoding, top.as_deref(), limits)? {
            return Err(TableFileError::OtherLattice {
                path: path.as_ref().to_owned(),
            });
        }
        let solved = reader.tabulation(&encoding.alphabets(limits)?)?;
        Ok(scope.with(solved, limits)?.with_description(description))
    }
}

/// What can be known of a saved [`Table`] without its lattice. See [`Table::save`] for an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableFile {
    description: String,
}

impl TableFile {
    /// Reads the head of a saved table, and nothing of its diagrams.
    ///
    /// # Errors
    /// [`TableFileError::NotATable`] for any other kind of file; otherwise as for [`Table::load`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self, TableFileError> {
        let description = Reader::open(path.as_ref(), &Limits::new())?.text()?;
        Ok(Self { description })
    }

    /// Returns the text given to [`Table::with_description`].
    pub fn description(&self) -> &str {
        &self.description
    }

    /// Checks that [`Table::save`] could write to `path` now, and leaves no trace.
    /// It cannot tell whether the disk will have room.
    ///
    /// # Errors
    /// [`TableFileError::Write`].
    pub fn check_writable(path: impl AsRef<Path>) -> Result<(), TableFileError> {
        let path = path.as_ref();
        check_writable(path).map_err(|error| cannot_write(path, error))
    }

    /// As [`check_writable`](Self::check_writable), and also that saving would lose nothing but a
    /// table: what is at `path`, if anything, is empty or starts as a table does.
    ///
    /// # Errors
    /// [`TableFileError::NotATable`] for any other file; [`TableFileError::Read`];
    /// [`TableFileError::Write`].
    pub fn check_replaceable(path: impl AsRef<Path>) -> Result<(), TableFileError> {
        Self::check_writable(&path)?;
        let (path, mut start) = (path.as_ref().to_owned(), Vec::new());
        let len = format::SIGNATURE.len() as u64;
        match File::open(&path).and_then(|file| file.take(len).read_to_end(&mut start)) {
            Ok(_) if start.is_empty() || start == format::SIGNATURE => Ok(()),
            Ok(_) => Err(TableFileError::NotATable { path }),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            Err(error) => Err(TableFileError::Read { path, error }),
        }
    }
}

/// That of a principal ideal is `below`, then its top's word with its length first, then that of the lattice.
fn identity<X>(
    encoding: &dyn Encoding<Element = X>,
    top: Option<&[u32]>,
    limits: &Limits,
) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    if let Some(top) = top {
        bytes.extend(b"below");
        bytes.extend(
            [top.len() as u32]
                .iter()
                .chain(top)
                .flat_map(|n| n.to_le_bytes()),
        );
    }
    bytes.extend(encoding.identity(limits)?);
    Ok(bytes)
}

fn cannot_write(path: &Path, error: io::Error) -> TableFileError {
    TableFileError::Write {
        path: path.to_owned(),
        error,
    }
}
