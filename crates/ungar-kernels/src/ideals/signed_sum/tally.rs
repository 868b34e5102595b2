//! The signed counts of the prefixes that force one set.
//!
//! A count is a polynomial, with a coefficient for each value of the statistic. A coefficient is an
//! integer in two's complement, with as many 64-bit limbs as a bound on its size asks for.

use std::sync::Arc;

use ungar_symbolic::BigUint;

use crate::hash::{GOLDEN, mix};
use crate::ideals::frontier::{Marks, bit};

/// One way to treat the element, as a change to each markable set M.
pub(super) struct Choice<'a> {
    /// It applies only if M holds all of these.
    pub(super) needs: &'a [u64],
    /// M becomes (M ∖ `lost`) ∪ `gained`.
    pub(super) lost: &'a [u64],
    pub(super) gained: &'a [u64],
    /// Each of these slots also joins M, if M held all of the set beside it.
    pub(super) gained_if: &'a [(usize, Marks)],
    /// Whether the element is marked, which changes the sign.
    pub(super) marked: bool,
}

/// The lengths of the parts of a row.
#[derive(Clone, Copy, Default)]
struct Shape {
    /// The words of a set of slots.
    words: usize,
    coefficients: usize,
    limbs: usize,
}

impl Shape {
    /// Returns the shape of a row whose count is one number.
    const fn scalar(words: usize, limbs: usize) -> Self {
        Self {
            words,
            coefficients: 1,
            limbs,
        }
    }

    const fn row(self) -> usize {
        self.words + self.coefficients * self.limbs
    }
}

/// Rows, each a set of slots and a count. The first has the union of the other sets, and the number
/// of prefixes without marks. Each other has a markable set, and the sum of the signs of its prefixes.
#[derive(Clone)]
pub(super) struct Tally {
    rows: Arc<[u64]>,
    shape: Shape,
    /// The value that the first coefficient counts.
    lowest: usize,
    /// No coefficient exceeds 2 to this power in absolute value.
    bits: usize,
}

impl Tally {
    /// Returns the tally of the empty prefix, for sets of so many `words`.
    pub(super) fn one(words: usize) -> Self {
        let row = [vec![0; words], vec![1]].concat();
        Self {
            rows: row.repeat(2).into(),
            shape: Shape::scalar(words, 1),
            lowest: 0,
            bits: 0,
        }
    }

    /// Returns the tally with `gain` added to every value. The rows are shared.
    pub(super) fn raised(&self, gain: usize) -> Self {
        Self {
            lowest: self.lowest + gain,
            ..self.clone()
        }
    }

    /// Returns the elements that are markable after some prefix.
    pub(super) fn markable(&self) -> &[u64] {
        &self.rows[..self.shape.words]
    }

    pub(super) fn bytes(&self) -> u64 {
        size_of_val(&self.rows[..]) as u64
    }

    /// Returns the counts of the ideals and of the Eeta wins, when every element has been read.
    pub(super) fn totals(&self) -> [Vec<BigUint>; 2] {
        let number = |limbs: &[u64]| {
            BigUint::from_bytes_le(&Vec::from_iter(limbs.iter().flat_map(|l| l.to_le_bytes())))
        };
        let (ideals, eeta) = self.rows.split_at(self.shape.row());
        [ideals, eeta].map(|row| {
            let counts = row[self.shape.words..].chunks(self.shape.limbs).map(number);
            std::iter::repeat_n(BigUint::ZERO, self.lowest)
                .chain(counts)
                .collect()
        })
    }
}

/// Makes one tally after another, each as a sum of changed copies of others.
#[derive(Default)]
pub(super) struct Gatherer {
    rows: Vec<u64>,
    shape: Shape,
    lowest: usize,
    /// An open hash table of the places at which rows begin. That of the first, 0, means free.
    index: Vec<usize>,
    /// The set that is being looked up.
    set: Vec<u64>,
}

impl Gatherer {
    /// Begins a sum of at most two choices on each of `sources`, which come with their gains.
    pub(super) fn begin<'a>(&mut self, sources: impl Iterator<Item = (&'a Tally, usize)>) {
        let (mut lowest, mut end, mut bits, mut terms) = (usize::MAX, 0, 0, 0);
        for (source, gain) in sources {
            self.shape.words = source.shape.words;
            lowest = lowest.min(source.lowest + gain);
            end = end.max(source.lowest + gain + source.shape.coefficients);
            bits = bits.max(source.bits);
            terms += 2 * (source.rows.len() / source.shape.row());
        }
        let terms = (terms + terms / 4).next_power_of_two();
        self.lowest = lowest;
        self.shape.coefficients = end - lowest;
        // A sum is at most 2 to the power bits + log terms, and it needs a sign.
        self.shape.limbs = (bits + terms.ilog2() as usize + 2).div_ceil(64);
        self.rows.clear();
        self.rows.resize(self.shape.row(), 0);
        self.index.clear();
        self.index.resize(terms, 0);
        self.set.resize(self.shape.words, 0);
    }

    /// Adds the number of prefixes of `source`.
    pub(super) fn add_ideals(&mut self, source: &Tally, gain: usize) {
        let (from, to) = (source.shape, self.shape);
        let start = to.words + (source.lowest + gain - self.lowest) * to.limbs;
        let count = &source.rows[from.words..from.row()];
        add(&mut self.rows[start..], to, count, from, false);
    }

    /// Adds the signed counts of `source`, as `choice` changes them.
    pub(super) fn add(&mut self, source: &Tally, gain: usize, choice: &Choice) {
        let (from, to) = (source.shape, self.shape);
        let rows = &source.rows[from.row()..];
        let shift = source.lowest + gain - self.lowest;
        // With constant lengths, the loops over words and limbs disappear.
        let scalar = Shape::scalar;
        match (to.coefficients, to.words, from.limbs, to.limbs) {
            (1, 1, 1, 1) => self.add_rows(rows, scalar(1, 1), scalar(1, 1), 0, choice),
            (1, 2, 1, 1) => self.add_rows(rows, scalar(2, 1), scalar(2, 1), 0, choice),
            (1, 2, 2, 2) => self.add_rows(rows, scalar(2, 2), scalar(2, 2), 0, choice),
            _ => self.add_rows(rows, from, to, shift, choice),
        }
    }

    #[inline(always)]
    fn add_rows(&mut self, rows: &[u64], from: Shape, to: Shape, shift: usize, choice: &Choice) {
        let words = to.words;
        let [needs, lost, gained] = [choice.needs, choice.lost, choice.gained].map(|s| &s[..words]);
        let (set, mask) = (&mut self.set[..words], self.index.len() - 1);
        for row in rows.chunks_exact(from.row()) {
            let (old, count) = row.split_at(words);
            let holds = |part: &[u64]| (0..words).all(|i| part[i] & !old[i] == 0);
            if !holds(needs) {
                continue;
            }
            for i in 0..words {
                set[i] = old[i] & !lost[i] | gained[i];
            }
            for (slot, _) in choice.gained_if.iter().filter(|(_, above)| holds(above)) {
                let (word, bit) = bit(*slot);
                set[word] |= bit;
            }
            let hash = (set.iter()).fold(1, |hash, word| mix(hash ^ word, GOLDEN));
            let mut probe = hash as usize & mask;
            let start = loop {
                match self.index[probe] {
                    0 => {
                        let start = self.rows.len();
                        self.rows.extend_from_slice(set);
                        self.rows.resize(start + to.row(), 0);
                        self.index[probe] = start;
                        break start;
                    }
                    start if (0..words).all(|i| self.rows[start + i] == set[i]) => break start,
                    _ => probe = (probe + 1) & mask,
                }
            };
            let sum = &mut self.rows[start + words + shift * to.limbs..];
            add(sum, to, count, from, choice.marked);
        }
    }

    /// Returns the sum, without the rows that have cancelled.
    pub(super) fn finish(&mut self) -> Tally {
        let Shape { words, limbs, .. } = self.shape;
        let (row, mut kept, mut magnitudes) = (self.shape.row(), 0, 0);
        for start in (0..self.rows.len()).step_by(row) {
            let count = &self.rows[start + words..start + row];
            if count.iter().all(|&limb| limb == 0) {
                continue;
            }
            for &top in count[limbs - 1..].iter().step_by(limbs) {
                magnitudes |= (top as i64).unsigned_abs();
            }
            for i in 0..words {
                self.rows[i] |= self.rows[start + i];
            }
            if kept < start {
                self.rows.copy_within(start..start + row, kept);
            }
            kept += row;
        }
        Tally {
            rows: self.rows[..kept].into(),
            shape: self.shape,
            lowest: self.lowest,
            bits: 64 * limbs - magnitudes.leading_zeros() as usize,
        }
    }
}

/// Adds a count to the first coefficients of `sum`, or subtracts it.
#[inline(always)]
fn add(sum: &mut [u64], to: Shape, count: &[u64], from: Shape, subtract: bool) {
    let flip = u64::from(subtract).wrapping_neg();
    if to.limbs == 1 && from.limbs == 1 {
        for (sum, term) in sum[..count.len()].iter_mut().zip(count) {
            *sum = sum.wrapping_add((term ^ flip).wrapping_sub(flip));
        }
        return;
    }
    for index in 0..from.coefficients {
        let sum = &mut sum[index * to.limbs..][..to.limbs];
        let term = &count[index * from.limbs..][..from.limbs];
        let sign = (term[from.limbs - 1] as i64 >> 63) as u64;
        let mut carry = subtract;
        for (i, limb) in sum.iter_mut().enumerate() {
            (*limb, carry) = limb.carrying_add(term.get(i).unwrap_or(&sign) ^ flip, carry);
        }
    }
}
