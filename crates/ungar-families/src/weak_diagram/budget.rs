//! How much memory each table gets.
//!
//! The work depends only on n, so the sizes of the tables can be foreseen. Nothing but speed and
//! the point at which a job is refused depends on the forecasts.

use ungar_symbolic::Limits;

use super::stop::Stop;

/// With more letters, positions in the tables would not fit 32 bits.
pub(super) const MAX_LETTERS: usize = 18;

/// The bytes that a table takes for 14 letters, and the factor by which that grows with each letter.
struct Forecast(f64, f64);

impl Forecast {
    fn bytes(&self, letters: usize) -> u64 {
        (self.0 * self.1.powf(letters as f64 - 14.0) + 3e4) as u64
    }
}

const NODES: Forecast = Forecast(36e6, 4.7);
const BITS: Forecast = Forecast(21.5e6, 3.6);
const WORDS: Forecast = Forecast(3.5e6, 3.6);
const RECORDS: Forecast = Forecast(47e6, 6.0);

/// The bytes of each table. An arena takes only what it uses, and an index takes it all.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub(super) nodes: u64,
    pub(super) bits: u64,
    pub(super) words: u64,
    pub(super) records: u64,
    pub(super) node_index: u64,
    pub(super) word_index: u64,
    pub(super) leaf_index: u64,
    pub(super) block_index: u64,
    pub(super) record_index: u64,
}

impl Budget {
    /// Divides the memory limit. The memo gets what the answer itself leaves, and the job is refused
    /// if that is too little for it to finish in reasonable time.
    pub(super) fn new(letters: usize, limits: &Limits) -> Result<Self, Stop> {
        if letters > MAX_LETTERS {
            return Err(Stop::Full);
        }
        let [nodes, bits, words, records] =
            [NODES, BITS, WORDS, RECORDS].map(|table| table.bytes(letters));
        let indices = [nodes / 9, words, bits / 9, nodes / 18, records / 24];
        let [
            node_index,
            word_index,
            leaf_index,
            block_index,
            record_index,
        ] = indices;
        let fixed = nodes + bits + words + indices.iter().sum::<u64>();
        limits.check(fixed + records / 2)?;
        Ok(Self {
            nodes: 2 * nodes,
            bits: 3 * bits,
            words: 3 * words,
            records: (2 * records).min(limits.memory() - fixed),
            node_index,
            word_index,
            leaf_index,
            block_index,
            record_index,
        })
    }
}
