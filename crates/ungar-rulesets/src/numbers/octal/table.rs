//! The Grundy values of single heaps, from 0 up, until their period is proved.
//!
//! Each value is the mex of about n/2 sums, but few of those need be looked at (the *sparse space*
//! of Berlekamp, Conway and Guy). Fix a mask, and call a value *rare* if it has an even number of the
//! mask's bits and *common* if not. The XOR of two common values is rare, so the splits that have a
//! heap of rare value give every common option. The first common value missing from those is the
//! mex, as soon as each smaller rare value has turned up among the other splits. That is exact for
//! any mask, and quick when few heaps have rare values.

use ungar_game::{LimitError, Limits, Progress};
use ungar_limits::Meter;

use super::code::{Code, NO_HEAP, ONE_HEAP, TWO_HEAPS};
use crate::Period;
use crate::sequence::eventual_period;

/// The memory for each heap: its value, its place among the rare, and the search for a period.
const HEAP_BYTES: u64 = 24;
/// For a heap beyond any table, the search for a period ends at this many values…
const MOST_TERMS: usize = 1 << 20;
/// …or after this many steps, which take a second or two…
const MOST_STEPS: u64 = 1 << 31;
/// …or when this many are rare, since each further value then costs at least as many steps.
const MOST_RARE: usize = 1 << 13;

#[derive(Default)]
pub(super) struct Table {
    values: Vec<u32>,
    /// The proved period. Once there is one, the table grows no more.
    pub period: Option<Period>,
    /// The number of options looked at so far.
    steps: u64,
    mask: u32,
    /// The nonempty heaps whose values are rare, in rising order.
    rare: Vec<usize>,
    /// For each value below a power of 2 that exceeds them all, the last heap with such an option.
    last_seen: Vec<usize>,
}

impl Table {
    pub fn len(&self) -> u64 {
        self.values.len() as u64
    }

    /// Returns the value of a heap that has been [reached](Self::reach).
    pub fn get(&self, heap: u64) -> u64 {
        let index = match &self.period {
            Some(period) if heap >= self.len() => {
                let start = period.start() as u64;
                start + (heap - start) % period.length() as u64
            }
            _ => heap,
        };
        self.values[index as usize].into()
    }

    /// Extends the table until it holds `heap` or has a period.
    pub fn reach(&mut self, code: &Code, heap: u64, limits: &Limits) -> Result<(), LimitError> {
        let bytes = heap.saturating_add(1).saturating_mul(HEAP_BYTES);
        let mut meter = Meter::holding(limits, self.len() * HEAP_BYTES);
        while self.period.is_none() && self.len() <= heap {
            let is_slow = self.steps >= MOST_STEPS || self.rare.len() >= MOST_RARE;
            if is_slow || self.values.len() >= MOST_TERMS {
                meter.make_room(bytes - meter.held())?;
            }
            meter.hold(HEAP_BYTES)?;
            let steps = self.push_value(code);
            self.steps += steps;
            if self.values.len().is_power_of_two() {
                self.choose_mask();
                self.period = self.proved_period(code);
            }
            if meter.is_due(steps) {
                meter.check_in(Progress::new("heaps", self.len(), heap.checked_add(1)))?;
            }
        }
        Ok(())
    }

    fn is_rare(&self, value: u32) -> bool {
        (value & self.mask).count_ones().is_multiple_of(2)
    }

    /// Appends the value of the next heap, and returns the number of options looked at.
    fn push_value(&mut self, code: &Code) -> u64 {
        let (heap, values) = (self.values.len(), &self.values[..]);
        let mut seen = std::mem::take(&mut self.last_seen);
        let rests = |bit| code.remainders(heap as u64, bit).map(|rest| rest as usize);
        let mut steps = code.most_taken() + seen.len();
        for rest in rests(NO_HEAP).chain(rests(ONE_HEAP)) {
            seen[values[rest] as usize] = heap;
        }
        for rest in rests(TWO_HEAPS) {
            for &rare in &self.rare[..self.rare.partition_point(|&rare| rare < rest)] {
                seen[(values[rare] ^ values[rest - rare]) as usize] = heap;
            }
            steps += self.rare.len();
        }
        let is_missing_common = |&value: &usize| seen[value] != heap && !self.is_rare(value as u32);
        let candidate = (0..seen.len())
            .find(is_missing_common)
            .unwrap_or(seen.len());
        let below = &mut seen[..candidate];
        let mut missing = below.iter().filter(|&&last| last != heap).count();
        // The kinds of split take turns in blocks, since one kind alone may never give some value.
        for first in (1..=heap / 2).step_by(256) {
            if missing == 0 {
                break;
            }
            for rest in rests(TWO_HEAPS) {
                for smaller in first..(first + 256).min(rest / 2 + 1) {
                    let value = values[smaller] ^ values[rest - smaller];
                    if let Some(last) = below.get_mut(value as usize) {
                        missing -= usize::from(*last != heap);
                        *last = heap;
                    }
                }
                steps += 256;
            }
        }
        let value = below.iter().take_while(|&&last| last == heap).count();
        seen.resize(seen.len().max((value + 1).next_power_of_two()), 0);
        self.last_seen = seen;
        self.values.push(value as u32);
        if heap > 0 && self.is_rare(value as u32) {
            self.rare.push(heap);
        }
        steps as u64
    }

    /// Takes the mask under which the fewest heaps are rare. The Walsh–Hadamard transform of the
    /// counts of the values gives, for every mask, the rare heaps less the common ones.
    fn choose_mask(&mut self) {
        let mut excess = vec![0i64; self.last_seen.len()];
        self.values
            .iter()
            .for_each(|&value| excess[value as usize] += 1);
        for bit in (0..excess.len().ilog2()).map(|place| 1 << place) {
            for low in (0..excess.len()).filter(|low| low & bit == 0) {
                let (a, b) = (excess[low], excess[low | bit]);
                (excess[low], excess[low | bit]) = (a + b, a - b);
            }
        }
        self.mask = (0..excess.len())
            .min_by_key(|&mask| excess[mask])
            .unwrap_or(0) as u32;
        let heaps = 1..self.values.len();
        self.rare = heaps
            .filter(|&heap| self.is_rare(self.values[heap]))
            .collect();
    }

    /// Returns the period that the table shows, if it is long enough for the Guy–Smith criterion.
    fn proved_period(&self, code: &Code) -> Option<Period> {
        let (start, length) = eventual_period(&self.values)?;
        let needed = 2 * start.max(1) + 2 * length + code.most_taken();
        (self.values.len() >= needed).then(|| Period::proved(start, length, 0))
    }
}
