//! The saved form of a diagram.

use std::io::{self, Read, Write};

use crc32fast::Hasher;
use ungar_limits::{Limits, Meter, Progress};

use crate::layer::{INDEX_BYTES, LAYER_BYTES, Layer, NONE, UniqueTable};
use crate::{Diagram, ReadError};

const SIGNATURE: [u8; 8] = *b"UNGARDD\n";
const VERSION: u32 = 1;
const BLOCK_BYTES: usize = 1 << 16;

/// The codes of edges. An edge to node k, once that has been mentioned, is `OLD_NODE` + k.
const NO_NODE: u64 = 0;
const NEW_NODE: u64 = 1;
const OLD_NODE: u64 = 2;

impl Diagram {
    /// Writes the diagram. Equal diagrams give equal bytes, on every platform.
    ///
    /// # Format
    /// Eight bytes `UNGARDD\n` and the version, 1, are followed by blocks. A block is its length n,
    /// the bitwise complement of n, n bytes of content, and the CRC-32 (as in zlib) of all the
    /// content so far. These numbers are 32-bit little-endian. Every block but the last has
    /// n = 65536, and none is empty.
    ///
    /// The content is a sequence of unsigned LEB128 numbers: the number of layers; 1 if the set
    /// has a word and 0 if not; then for each layer the size of its alphabet and, node by node and
    /// letter by letter, its edges. An edge is 0 for no child, 1 for a node of the next layer that
    /// has not been mentioned yet, and k + 2 for the one that was k-th to be mentioned, from 0.
    ///
    /// # Errors
    /// Any error of `writer`.
    #[doc(alias = "save", alias = "serialize")]
    pub fn write(&self, mut writer: impl Write) -> io::Result<()> {
        writer.write_all(&SIGNATURE)?;
        writer.write_all(&VERSION.to_le_bytes())?;
        let mut out = BlockWriter {
            writer,
            block: Vec::new(),
            checksum: Hasher::new(),
        };
        out.number(self.layers.len() as u64)?;
        out.number(u64::from(!self.is_empty()))?;
        for layer in &self.layers {
            out.number(layer.alphabet.into())?;
            let mut mentioned = 0;
            for &child in &layer.edges {
                out.number(match child {
                    NONE => NO_NODE,
                    _ if child < mentioned => OLD_NODE + u64::from(child),
                    _ => {
                        mentioned += 1;
                        NEW_NODE
                    }
                })?;
            }
        }
        out.end_block()
    }

    /// Reads what [`write`](Self::write) wrote, in this or any earlier release, and no further.
    ///
    /// Each block is checked before it is used, memory is taken only as the data arrives, and the
    /// result is checked to be canonical. The reader need not be buffered.
    ///
    /// # Errors
    /// A [`ReadError`] that tells foreign, newer, truncated and damaged data apart.
    #[doc(alias = "load", alias = "deserialize")]
    pub fn read(mut reader: impl Read, limits: &Limits) -> Result<Self, ReadError> {
        if read_array(&mut reader)? != SIGNATURE {
            return Err(ReadError::Unrecognized);
        }
        match u32::from_le_bytes(read_array(&mut reader)?) {
            0 => return Err(damaged("its version is 0")),
            VERSION => {}
            version => {
                return Err(ReadError::Newer {
                    version,
                    supported: VERSION,
                });
            }
        }
        let meter = &mut Meter::new(limits);
        let input = &mut BlockReader {
            reader,
            block: Vec::new(),
            used: 0,
            checksum: Hasher::new(),
        };
        let length = input.number_up_to(u64::from(NONE - 1))?;
        let mut width = input.number_up_to(1)? as u32;
        let root = if width == 0 { NONE } else { 0 };
        let mut layers = Vec::new();
        for done in 1..=length {
            let (layer, next_width) = read_layer(input, width, meter)?;
            check_nodes(&layer, meter)?;
            layers.push(layer);
            width = next_width;
            limits.report(Progress::new("layers read", done, Some(length)));
        }
        if width > 1 || input.used < input.block.len() {
            return Err(damaged("it goes on past its last layer"));
        }
        Ok(Self { layers, root })
    }
}

fn damaged(reason: &'static str) -> ReadError {
    ReadError::Damaged { reason }
}

/// Returns a layer of `width` nodes, and the width of the next.
fn read_layer(
    input: &mut BlockReader<impl Read>,
    width: u32,
    meter: &mut Meter,
) -> Result<(Layer, u32), ReadError> {
    meter.hold(LAYER_BYTES)?;
    let mut layer = Layer::new(input.number_up_to(u32::MAX.into())? as u32);
    if layer.alphabet == 0 {
        return Err(damaged("an alphabet is empty"));
    }
    let mut mentioned = 0u32;
    for _ in 0..u64::from(width) * u64::from(layer.alphabet) {
        meter.hold(4)?;
        layer.edges.push(
            match input.number_up_to(OLD_NODE + u64::from(mentioned) - 1)? {
                NO_NODE => NONE,
                NEW_NODE => {
                    mentioned = mentioned
                        .checked_add(1)
                        .ok_or(damaged("a layer is too wide"))?;
                    mentioned - 1
                }
                code => (code - OLD_NODE) as u32,
            },
        );
    }
    layer.edges.shrink_to_fit();
    Ok((layer, mentioned))
}

/// Checks that the nodes are nonempty and distinct, which the coding of edges does not ensure.
fn check_nodes(layer: &Layer, meter: &mut Meter) -> Result<(), ReadError> {
    let bytes = INDEX_BYTES * layer.width() as u64;
    meter.hold(bytes)?;
    let mut unique = UniqueTable::with_capacity(layer.width());
    for (node, children) in (0..).zip(layer.nodes()) {
        meter.work(children.len() as u64)?;
        if layer.branches(node).next().is_none() || unique.find(layer, children).is_some() {
            return Err(damaged("a node is empty or repeated"));
        }
        unique.insert(layer, node);
    }
    meter.release(bytes);
    Ok(())
}

fn read_array<const N: usize>(reader: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    reader.read_exact(&mut bytes)?;
    Ok(bytes)
}

struct BlockWriter<W> {
    writer: W,
    block: Vec<u8>,
    checksum: Hasher,
}

impl<W: Write> BlockWriter<W> {
    #[inline]
    fn number(&mut self, mut number: u64) -> io::Result<()> {
        loop {
            if self.block.len() == BLOCK_BYTES {
                self.end_block()?;
            }
            if number < 0x80 {
                self.block.push(number as u8);
                return Ok(());
            }
            self.block.push(number as u8 | 0x80);
            number >>= 7;
        }
    }

    fn end_block(&mut self) -> io::Result<()> {
        let length = self.block.len() as u32;
        self.checksum.update(&self.block);
        self.writer
            .write_all([length.to_le_bytes(), (!length).to_le_bytes()].as_flattened())?;
        self.block
            .extend(self.checksum.clone().finalize().to_le_bytes());
        self.writer.write_all(&self.block)?;
        self.block.clear();
        Ok(())
    }
}

struct BlockReader<R> {
    reader: R,
    block: Vec<u8>,
    used: usize,
    checksum: Hasher,
}

impl<R: Read> BlockReader<R> {
    #[inline]
    fn number_up_to(&mut self, largest: u64) -> Result<u64, ReadError> {
        let mut number = 0;
        for shift in [0, 7, 14, 21, 28] {
            if self.used == self.block.len() {
                self.next_block()?;
            }
            let byte = self.block[self.used];
            self.used += 1;
            number |= u64::from(byte & 0x7F) << shift;
            if number > largest {
                break;
            }
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err(damaged("a number is out of range"))
    }

    #[cold]
    fn next_block(&mut self) -> Result<(), ReadError> {
        let length = u32::from_le_bytes(read_array(&mut self.reader)?);
        let complement = u32::from_le_bytes(read_array(&mut self.reader)?);
        if length != !complement || !(1..=BLOCK_BYTES).contains(&(length as usize)) {
            return Err(damaged("a block has an impossible length"));
        }
        self.block.resize(length as usize, 0);
        self.reader.read_exact(&mut self.block)?;
        self.checksum.update(&self.block);
        if u32::from_le_bytes(read_array(&mut self.reader)?) != self.checksum.clone().finalize() {
            return Err(damaged("a checksum does not match"));
        }
        self.used = 0;
        Ok(())
    }
}
