//! The file of a checkpoint.
//!
//! Nodes never change once they are made, so an update only appends those that are new. It counts
//! from the moment that the head of the file is given the new length, which is one small write, made
//! once the rest is on disk. Whatever lies past that length is ignored.
//!
//! Numbers are little-endian. The head is [`SIGNATURE`], the length in 64 bits and its CRC-32. Then
//! come entries: a kind and a size in 32 bits each, so many bytes, and the CRC-32 of all the entries
//! so far, checksums aside. The first two entries are texts: the release that made the file with the
//! format, as in `0.1.1, format 1`, and the lattice. Only the format decides whether a file is read.

use std::fs::{File, TryLockError};
use std::io::{self, BufReader, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use crc32fast::Hasher;
use ungar_internal::files::{check_writable, flush_to_disk};

use crate::error::{CheckpointFault as Fault, Error};

const SIGNATURE: [u8; 8] = *b"UNGARCP\n";
const HEAD: usize = 20;

/// Its number must rise whenever an entry changes its meaning.
const FORMAT: &str = ", format 1";

/// The kind of the two entries of text.
const TEXT: u32 = 0;

/// The most bytes in an entry.
const LARGEST: usize = 1 << 18;

/// What a reader says of entries that pass their checksums, but that no job would write.
pub(crate) const NONSENSE: Fault = Fault::Damaged("an entry makes no sense");

/// Where a job keeps its work, and on which lattice that is.
#[derive(Debug)]
pub struct Checkpoint<'a> {
    /// The file.
    pub path: &'a Path,
    /// The name of the lattice. A file that holds work under another name is refused.
    pub lattice: String,
}

/// Is shown the kind and the numbers of an entry.
pub(crate) type Replay<'a> = dyn FnMut(u32, &[u32]) -> Result<(), Error> + 'a;

impl<'a> Checkpoint<'a> {
    /// Opens the file, or makes an empty one, and passes each entry that is sound to `replay`.
    /// A file that is refused has not been written to.
    pub(crate) fn open(&self, replay: &mut Replay) -> Result<Journal<'a>, Error> {
        let fail = |fault: Fault| fault.at(self.path);
        let file = self.lock().map_err(fail)?;
        let mut reader = Reader::new(&file).map_err(fail)?;
        let version = reader.text().map_err(fail)?;
        if !version.ends_with(FORMAT) {
            return Err(fail(Fault::OtherVersion(version)));
        }
        let lattice = reader.text().map_err(fail)?;
        if lattice != self.lattice {
            return Err(fail(Fault::OtherLattice(lattice)));
        }
        while reader.position < reader.length {
            let (kind, bytes) = reader.entry().map_err(fail)?;
            let (numbers, []) = bytes.as_chunks() else {
                return Err(fail(NONSENSE));
            };
            let numbers = numbers.iter().copied().map(u32::from_le_bytes);
            replay(kind, &Vec::from_iter(numbers))?;
        }
        let (length, checksum, now) = (reader.length, reader.checksum, Instant::now());
        Ok(Journal {
            path: self.path,
            size: file.metadata().map_err(cannot_read).map_err(fail)?.len(),
            file,
            length,
            checksum,
            pending: (TEXT, Vec::new()),
            failure: None,
            opened: now,
            updated: now,
        })
    }

    /// Locks the file before it looks inside, so that of two jobs that start together only one begins it.
    fn lock(&self) -> Result<File, Fault> {
        check_writable(self.path).map_err(cannot_write)?;
        let mut options = File::options();
        let file = options.read(true).write(true).create(true).open(self.path);
        let mut file = file.map_err(cannot_write)?;
        // Many clusters have file systems without locks. There a rival is caught at the next write.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(Fault::InUse);
        }
        if file.metadata().map_err(cannot_read)?.len() == 0 {
            let mut checksum = Hasher::new();
            let version = [env!("CARGO_PKG_VERSION"), FORMAT].concat();
            let texts = [&version, &self.lattice].map(String::as_bytes);
            let entries = texts.map(|text| entry(TEXT, text, &mut checksum)).concat();
            let bytes = [head((HEAD + entries.len()) as u64), entries].concat();
            let begun = file.write_all(&bytes).and_then(|()| flush_to_disk(&file));
            // An empty file can be begun again.
            begun
                .or_else(|error| file.set_len(0).and(Err(error)))
                .map_err(cannot_write)?;
            file.rewind().map_err(cannot_read)?;
        }
        Ok(file)
    }
}

fn head(length: u64) -> Vec<u8> {
    let length = length.to_le_bytes();
    [
        &SIGNATURE[..],
        &length,
        &crc32fast::hash(&length).to_le_bytes(),
    ]
    .concat()
}

fn entry(kind: u32, content: &[u8], checksum: &mut Hasher) -> Vec<u8> {
    let size = content.len() as u32;
    let mut bytes = [&kind.to_le_bytes(), &size.to_le_bytes(), content].concat();
    checksum.update(&bytes);
    bytes.extend(checksum.clone().finalize().to_le_bytes());
    bytes
}

fn cannot_read(error: io::Error) -> Fault {
    match error.kind() {
        ErrorKind::UnexpectedEof => Fault::Truncated,
        kind => Fault::Read(kind, error.to_string()),
    }
}

fn cannot_write(error: io::Error) -> Fault {
    Fault::Write(error.kind(), error.to_string())
}

struct Reader<'a> {
    input: BufReader<&'a File>,
    position: u64,
    length: u64,
    checksum: Hasher,
}

impl<'a> Reader<'a> {
    fn new(file: &'a File) -> Result<Self, Fault> {
        let mut start = Vec::new();
        (file.take(HEAD as u64).read_to_end(&mut start)).map_err(cannot_read)?;
        if start.iter().zip(&SIGNATURE).any(|(a, b)| a != b) {
            return Err(Fault::Foreign);
        }
        if start.len() < HEAD {
            return Err(Fault::Truncated);
        }
        let length = u64::from_le_bytes(start.as_chunks().0[1]);
        if start != head(length) {
            return Err(Fault::Damaged("a checksum does not match"));
        }
        Ok(Self {
            input: BufReader::new(file),
            position: HEAD as u64,
            length,
            checksum: Hasher::new(),
        })
    }

    fn bytes(&mut self, count: usize) -> Result<Vec<u8>, Fault> {
        self.position += count as u64;
        if count > LARGEST || self.position > self.length {
            return Err(Fault::Damaged("an entry has an impossible size"));
        }
        let mut bytes = vec![0; count];
        self.input.read_exact(&mut bytes).map_err(cannot_read)?;
        Ok(bytes)
    }

    fn entry(&mut self) -> Result<(u32, Vec<u8>), Fault> {
        let start = self.bytes(8)?;
        let [kind, size] = [0, 1].map(|i| u32::from_le_bytes(start.as_chunks().0[i]));
        let content = self.bytes(size as usize)?;
        self.checksum.update(&start);
        self.checksum.update(&content);
        match self.bytes(4)? == self.checksum.clone().finalize().to_le_bytes() {
            true => Ok((kind, content)),
            false => Err(Fault::Damaged("a checksum does not match")),
        }
    }

    fn text(&mut self) -> Result<String, Fault> {
        match self.entry()? {
            (TEXT, bytes) => String::from_utf8(bytes).or(Err(NONSENSE)),
            _ => Err(NONSENSE),
        }
    }
}

/// A checkpoint that is open for updates.
pub(crate) struct Journal<'a> {
    path: &'a Path,
    file: File,
    /// The size of the file as this job left it. Any other means that a second job has written to it.
    size: u64,
    /// The length and the checksum, with all that has been appended.
    length: u64,
    checksum: Hasher,
    /// The kind and the content of the next entry.
    pending: (u32, Vec<u8>),
    /// Once a write has failed, nothing more is written.
    failure: Option<Fault>,
    opened: Instant,
    updated: Instant,
}

impl Journal<'_> {
    /// Returns whether it is time for an update.
    pub(crate) fn is_due(&self) -> bool {
        let interval = self.opened.elapsed() / 100;
        self.updated.elapsed() >= interval.clamp(Duration::from_secs(1), Duration::from_secs(60))
    }

    /// Adds `numbers` to the next update. They are replayed in one entry, perhaps with their
    /// neighbours of the same `kind`, which is not 0.
    pub(crate) fn record(&mut self, kind: u32, numbers: &[u32]) {
        if kind != self.pending.0 || self.pending.1.len() + size_of_val(numbers) > LARGEST {
            self.end_entry();
        }
        self.pending.0 = kind;
        (self.pending.1).extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
    }

    /// Makes all that has been recorded part of the checkpoint.
    pub(crate) fn update(&mut self) -> Result<(), Error> {
        self.end_entry();
        self.attempt(flush_to_disk);
        self.write(0, &head(self.length));
        self.attempt(flush_to_disk);
        self.updated = Instant::now();
        (self.failure.clone()).map_or(Ok(()), |fault| Err(fault.at(self.path)))
    }

    fn end_entry(&mut self) {
        if !self.pending.1.is_empty() {
            let bytes = entry(self.pending.0, &self.pending.1, &mut self.checksum);
            self.write(self.length, &bytes);
            self.length += bytes.len() as u64;
            self.pending.1.clear();
        }
    }

    fn write(&mut self, position: u64, bytes: &[u8]) {
        if self.failure.is_none() && self.file.metadata().is_ok_and(|now| now.len() != self.size) {
            self.failure = Some(Fault::InUse);
        }
        self.size = self.size.max(position + bytes.len() as u64);
        self.attempt(|mut file| {
            file.seek(SeekFrom::Start(position))?;
            file.write_all(bytes)
        });
    }

    fn attempt(&mut self, action: impl FnOnce(&File) -> io::Result<()>) {
        if self.failure.is_none() {
            self.failure = action(&self.file).map_err(cannot_write).err();
        }
    }
}
