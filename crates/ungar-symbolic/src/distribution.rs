//! Splitting a count by the value of a statistic.

use num_bigint::BigUint;
use ungar_limits::{Limits, Meter, Progress};

use crate::count::{Count, Counts, with_counts};
use crate::layer::{Layer, narrow};
use crate::product::{Pairs, StatisticStep};
use crate::{Diagram, Error};

impl Diagram {
    /// Returns the number of words with each value 0, 1, 2, … of a [statistic](Self#statistics),
    /// up to the largest value that occurs.
    ///
    /// Works from the last layer back with a polynomial for each reachable pair of a node and a
    /// state, and holds the polynomials of two layers at a time.
    ///
    /// # Errors
    /// [`Error::Limit`], or [`Error::TooLarge`] if a value does not fit in 32 bits.
    #[doc(alias = "histogram", alias = "generating function")]
    pub fn distribution(
        &self,
        statistic: impl Fn(usize, u32, u32) -> (u32, u32),
        limits: &Limits,
    ) -> Result<Vec<BigUint>, Error> {
        self.distribution_of(&statistic, limits)
    }

    fn distribution_of(
        &self,
        statistic: StatisticStep,
        limits: &Limits,
    ) -> Result<Vec<BigUint>, Error> {
        if self.is_empty() {
            return Ok(Vec::new());
        }
        let meter = &mut Meter::holding(limits, self.memory());
        let mut pairs = Pairs::reachable(self, statistic, meter)?;
        let length = self.layers.len();
        let ends = pairs[length].len();
        let mut spans: Vec<_> = (0..=ends as u32)
            .map(|start| Span { start, lowest: 0 })
            .collect();
        let mut coefficients = Counts::ones(ends);
        let mut held = 0;
        for (index, layer) in self.layers.iter().enumerate().rev() {
            coefficients.make_room(layer.alphabet);
            let pass = Pass {
                index,
                layer,
                statistic,
                pairs: &pairs[index],
                pairs_below: &pairs[index + 1],
                spans_below: &spans,
                coefficient_bytes: coefficients.bytes_each(),
            };
            let before = meter.held();
            (spans, coefficients) = with_counts!(&coefficients, below => pass.run(below, meter)?);
            let freed = std::mem::replace(&mut held, meter.held() - before);
            meter.release(freed + pairs.pop().map_or(0, |pairs| pairs.bytes()));
            let done = (length - index) as u64;
            limits.report(Progress::new("layers counted", done, Some(length as u64)));
        }
        let (lowest, len) = (spans[0].lowest as usize, spans[1].start as usize);
        meter.hold((lowest + len) as u64 * size_of::<BigUint>() as u64)?;
        let mut counts = vec![BigUint::ZERO; lowest];
        counts.extend((0..len).map(|index| coefficients.get(index)));
        Ok(counts)
    }
}

/// Where a polynomial's coefficients begin, and the degree of the first. They end where the next
/// polynomial's begin.
#[derive(Clone, Copy)]
struct Span {
    start: u32,
    lowest: u32,
}

/// The step from the polynomials of one layer to those of the layer before it.
struct Pass<'a> {
    index: usize,
    layer: &'a Layer,
    statistic: StatisticStep<'a>,
    pairs: &'a Pairs,
    pairs_below: &'a Pairs,
    spans_below: &'a [Span],
    coefficient_bytes: u64,
}

impl Pass<'_> {
    fn run<C: Count>(&self, below: &[C], meter: &mut Meter) -> Result<(Vec<Span>, Counts), Error>
    where
        Counts: From<Vec<C>>,
    {
        meter.hold(((self.pairs.len() + 1) * size_of::<Span>()) as u64)?;
        let mut spans = Vec::with_capacity(self.pairs.len() + 1);
        let mut coefficients = Vec::new();
        let mut terms = Vec::new();
        for (node, state) in self.pairs.iter() {
            terms.clear();
            let (mut lowest, mut end) = (usize::MAX, 0);
            for (letter, child) in self.layer.branches(node) {
                let (state, gain) = (self.statistic)(self.index, state, letter);
                let pair = self.pairs_below.position(child, state);
                let (span, next) = (self.spans_below[pair], self.spans_below[pair + 1]);
                let term = &below[span.start as usize..next.start as usize];
                let degree = span.lowest.checked_add(gain).ok_or(Error::TooLarge)? as usize;
                lowest = lowest.min(degree);
                end = end.max(degree.saturating_add(term.len()));
                terms.push((degree, term));
            }
            narrow(end)?;
            meter.hold((end - lowest) as u64 * self.coefficient_bytes)?;
            let start = coefficients.len();
            spans.push(Span {
                start: narrow(start)?,
                lowest: lowest as u32,
            });
            coefficients.resize(start + end - lowest, C::zero());
            for &(degree, term) in &terms {
                let sums = &mut coefficients[start + degree - lowest..];
                sums.iter_mut()
                    .zip(term)
                    .for_each(|(sum, count)| *sum += count);
            }
        }
        spans.push(Span {
            start: narrow(coefficients.len())?,
            lowest: 0,
        });
        Ok((spans, coefficients.into()))
    }
}
