//! How much memory each table gets.
//!
//! The work depends only on n, so the sizes of the tables can be foreseen. Nothing but speed and
//! the point at which a job is refused depends on the forecasts.

use ungar_symbolic::Limits;

use super::stop::Stop;

/// With more letters, positions in the tables would not fit 32 bits.
pub(super) const MAX_LETTERS: usize = 18;

/// The items in a table for 14 letters, and the factor by which they grow with each letter.
struct Forecast(f64, f64);

impl Forecast {
    fn items(&self, letters: usize) -> usize {
        // Small tables grow more slowly, and it costs nothing to overrate them.
        let factor = if letters < 14 { 3.0 } else { self.1 };
        (self.0 * factor.powf(letters as f64 - 14.0) + 1e3) as usize
    }
}

/// The nodes of five letters, of six, and so on.
const NODES: [Forecast; 6] = [
    Forecast(34e3, 2.7),
    Forecast(112e3, 3.9),
    Forecast(108e3, 4.65),
    Forecast(58e3, 5.3),
    Forecast(20e3, 6.2),
    Forecast(5.3e3, 6.8),
];
const WORDS: Forecast = Forecast(18e3, 3.2);
const RECORDS: Forecast = Forecast(9e6, 6.8);

#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub(super) letters: usize,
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
    pub(super) fn new(letters: usize, limits: &Limits) -> Result<Self, Stop> {
        let nodes: [usize; MAX_LETTERS + 1] = std::array::from_fn(|l| {
            if l < 5 {
                0
            } else if l < 11 {
                NODES[l - 5].items(letters)
            } else {
                NODES[5].items(letters) >> (l - 10)
            }
        });
        let e = |k: &str, d: f64| std::env::var(k).map_or(d, |v| v.parse().unwrap());
        super::atomics::NO.store(e("NO", 0.) > 0., std::sync::atomic::Ordering::Relaxed);
        let records = (RECORDS.items(letters) as f64 * e("M", 0.17)) as usize;
        Ok(Self {
            letters,
            nodes: nodes.map(|n| 2 * n + 10000),
            words: 3 * WORDS.items(letters),
            records,
            node_index: nodes.iter().sum::<usize>() * 3 / 2,
            word_index: WORDS.items(letters) * 3 / 2,
            leaf_index: nodes[6] * 2,
            block_index: nodes[7] * 2,
            record_index: records / 16,
        })
    }
}
