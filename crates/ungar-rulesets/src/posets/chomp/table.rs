//! One value for every bar inside a given one, in an array indexed by lexicographic rank.

use ungar_game::{LimitError, Limits, Progress};

use super::bar::Bar;

/// Which value a table holds.
#[derive(Clone, Copy)]
pub(super) enum Value {
    Grundy,
    /// 0 at a P-position of misère play, and otherwise 1.
    Misere,
    Remoteness,
}

/// Ranks the bars inside `shape`. The empty bar has rank 0.
pub(super) struct Ranking {
    shape: Bar,
    /// For each row and length: the ways to fill that row and those below it with shorter rows.
    /// A rank is the sum of these over the rows.
    shorter: Vec<Vec<u64>>,
    /// The number of bars. It saturates.
    pub count: u64,
}

impl Ranking {
    /// Takes memory in proportion to the squares of `shape`, of which a table allows 2¹⁶ − 1.
    pub fn new(shape: Bar) -> Option<Self> {
        let squares: u64 = shape.rows().iter().map(|&row| u64::from(row)).sum();
        u16::try_from(squares).ok()?;
        let mut shorter = Vec::new();
        // The ways to fill the rows below, with none longer than the index.
        let mut at_most = vec![1u64];
        for &longest in shape.rows().iter().rev() {
            let mut ways = vec![0u64];
            for length in 0..=usize::from(longest) {
                ways.push(ways[length].saturating_add(at_most[length.min(at_most.len() - 1)]));
            }
            at_most = ways[1..].to_vec();
            shorter.push(ways);
        }
        shorter.reverse();
        let count = at_most[at_most.len() - 1];
        Some(Self {
            shape,
            shorter,
            count,
        })
    }

    fn rank(&self, bar: &Bar) -> usize {
        let terms = bar.rows().iter().zip(&self.shorter);
        terms
            .map(|(&length, ways)| ways[usize::from(length)] as usize)
            .sum()
    }

    /// Advances `rows`, which keeps its empty rows, to the bar of the next rank.
    fn advance(&self, rows: &mut [u16]) {
        let can_grow = |&row: &usize| {
            rows[row] < self.shape.rows()[row] && (row == 0 || rows[row] < rows[row - 1])
        };
        if let Some(row) = (0..rows.len()).rev().find(can_grow) {
            rows[row] += 1;
            rows[row + 1..].fill(0);
        }
    }

    /// Visits the ranks of the options of `rows`, which has this `rank`. A bite one row higher in the
    /// same column shortens one more row, so each rank is one subtraction from the last.
    #[inline]
    fn for_each_option(
        &self,
        rows: &[u16],
        rank: usize,
        ranks: &mut [usize],
        mut visit: impl FnMut(usize),
    ) {
        ranks[..rows[0].into()].fill(rank);
        for (row, (&length, ways)) in rows.iter().zip(&self.shorter).enumerate().rev() {
            let (first, length) = (usize::from(row == 0), usize::from(length));
            let whole = ways[length];
            for (rank, cut) in ranks[first..length].iter_mut().zip(&ways[first..length]) {
                *rank -= (whole - cut) as usize;
                visit(*rank);
            }
        }
    }
}

pub(super) struct Table {
    ranking: Ranking,
    /// No value exceeds the number of squares.
    values: Vec<u16>,
}

impl Table {
    /// Fills the table in order of rank, in which every option comes before its bar.
    pub fn new(ranking: Ranking, value: Value, limits: &Limits) -> Result<Self, LimitError> {
        let bytes = ranking.count.saturating_mul(size_of::<u16>() as u64);
        limits.check(bytes)?;
        let mut rows = vec![0; ranking.shape.rows().len()];
        let mut ranks = vec![0; ranking.shape.rows()[0].into()];
        // For each value, the last bar that had it among its options.
        let squares: u16 = ranking.shape.rows().iter().sum();
        let mut last_seen = vec![0; usize::from(squares) + 1];
        let mut values = vec![0];
        // If the limit is beyond the machine, the table grows as it goes and the clock still counts.
        let _ = values.try_reserve_exact(ranking.count as usize - 1);
        for rank in 1..ranking.count as usize {
            if rank % 4096 == 0 {
                let (done, total) = (rank as u64, Some(ranking.count));
                limits.report(Progress::new("positions searched", done, total));
                limits.check(bytes)?;
            }
            ranking.advance(&mut rows);
            ranking.for_each_option(&rows, rank, &mut ranks, |option| {
                last_seen[usize::from(values[option])] = rank;
            });
            let is_seen = |&value: &u16| last_seen[usize::from(value)] == rank;
            let below_squares = || 0..rows.iter().sum();
            values.push(match value {
                Value::Grundy => below_squares().take_while(is_seen).count() as u16,
                Value::Misere => u16::from(rank == 1 || is_seen(&0)),
                Value::Remoteness => (below_squares().step_by(2).find(is_seen))
                    .or_else(|| below_squares().rfind(is_seen))
                    .map_or(0, |best| best + 1),
            });
        }
        Ok(Self { ranking, values })
    }

    pub fn shape(&self) -> &Bar {
        &self.ranking.shape
    }

    pub fn get(&self, bar: &Bar) -> Option<u16> {
        (bar.fits_in(self.shape())).then(|| self.values[self.ranking.rank(bar)])
    }
}
