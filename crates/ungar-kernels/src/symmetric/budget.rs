//! How much memory each table gets.
//!
//! The work depends only on n, so the sizes of the tables can be foreseen. Nothing but speed and
//! the point at which a job is refused depends on the forecasts.

use ungar_symbolic::Limits;

use super::bits::{BLOCK, LEAF, MAX_LETTERS, WORD};
use super::memo::witness_bytes;
use super::node::node_bytes;
use super::stop::{Stop, TOO_MANY_LETTERS};

/// The items in a table for 14 letters, and the factor by which they grow with each letter.
struct Forecast(f64, f64);

impl Forecast {
    fn items(&self, letters: usize) -> usize {
        // Small tables grow more slowly, and it costs nothing to overrate them.
        let factor = if letters < 14 { 3.0 } else { self.1 };
        (self.0 * factor.powf(letters as f64 - 14.0) + 1e3) as usize
    }
}

/// The nodes of [`WORD`] letters, of one more, and so on. From the last on, each length has under
/// half the nodes of the one before. The memo takes all that these leave, so a forecast that is too
/// low ends a job late, at its memory limit. They are fitted to 14 and 18 letters, and overrate the rest.
const NODES: [Forecast; 6] = [
    Forecast(34e3, 2.8),
    Forecast(112e3, 4.1),
    Forecast(108e3, 4.95),
    Forecast(58e3, 5.6),
    Forecast(20e3, 6.3),
    Forecast(5.3e3, 6.85),
];

/// Returns how many nodes of each length to expect in the answer for so many `letters`.
pub(super) fn forecast_nodes(letters: usize) -> [usize; MAX_LETTERS + 1] {
    let mut nodes = [0; MAX_LETTERS + 1];
    for (i, nodes) in nodes[WORD..=letters].iter_mut().enumerate() {
        let last = i.min(NODES.len() - 1);
        *nodes = NODES[last].items(letters) >> (i - last);
    }
    nodes
}

/// The distinct words in the records of the memo.
const WORDS: Forecast = Forecast(18e3, 3.2);

/// The slots of the memo, if it dropped nothing.
const RECORDS: Forecast = Forecast(9e6, 6.8);

/// The memo plans to keep one part in `AMPLE` of that, which costs little time, and one part in
/// `SCANT` is still workable.
const AMPLE: usize = 6;
const SCANT: usize = 12;

/// The slots of records for each slot of their index.
const SLOTS_PER_ENTRY: usize = 16;

/// The room in each table, as a number of items. A list takes memory only for the items that it
/// has, and an index takes it all.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub(super) letters: usize,
    /// For each length.
    pub(super) nodes: [usize; MAX_LETTERS + 1],
    pub(super) words: usize,
    pub(super) records: usize,
    pub(super) node_index: usize,
    pub(super) word_index: usize,
    pub(super) leaf_index: usize,
    pub(super) block_index: usize,
    pub(super) record_index: usize,
}

impl Budget {
    /// Divides the memory limit. The memo gets what the answer itself leaves, and the job is refused
    /// if that is too little for it to finish in reasonable time.
    pub(super) fn new(letters: usize, limits: &Limits) -> Result<Self, Stop> {
        if letters > MAX_LETTERS {
            return Err(TOO_MANY_LETTERS.into());
        }
        let nodes = forecast_nodes(letters);
        let words = WORDS.items(letters);
        let mut budget = Self {
            letters,
            // A job checks what it does use.
            nodes: nodes.map(|nodes| 2 * nodes + 1000),
            words: 3 * words,
            records: 0,
            node_index: nodes.iter().sum::<usize>() * 3 / 2,
            word_index: words * 3 / 2,
            leaf_index: nodes[LEAF] * 2,
            block_index: nodes[BLOCK] * 2,
            record_index: 0,
        };
        let bytes = |length| node_bytes(length) + witness_bytes(length);
        let lists = (WORD..=letters).map(|length| nodes[length] as u64 * bytes(length));
        let (lists, words) = (lists.sum::<u64>(), 16 * words as u64);
        // Room that is not used costs nothing, except on Windows, which commits it at once.
        let spare = if cfg!(windows) { lists + 2 * words } else { 0 };
        let answer = lists + words + spare + budget.index_bytes();

        let records = RECORDS.items(letters);
        limits.check(answer + 4 * (records / SCANT) as u64)?;
        let slots = ((records / AMPLE) as u64).min((limits.memory() - answer) / 4) as usize;
        budget.record_index = slots / (SLOTS_PER_ENTRY + 1);
        budget.records = slots - budget.record_index;
        Ok(budget)
    }

    fn index_bytes(&self) -> u64 {
        let of_answers = self.nodes[WORD] + self.node_index + self.leaf_index + self.block_index;
        4 * (of_answers + self.word_index) as u64
    }
}
