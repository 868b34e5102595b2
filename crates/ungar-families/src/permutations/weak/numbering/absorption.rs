//! The time that a Markov chain on Sₙ takes to the bottom, without visiting the moves one by one.
//!
//! Each permutation needs a weighted sum of the values of its moves. Those with the same first i
//! digits form a *block* of consecutive numbers, and a move among these digits carries the whole
//! block onto an earlier one. So the sum over such moves is made for a block at a time: it is the sum
//! for i − 1 digits, and one more earlier block for each factor that ends at the last digit.
//! That takes about n steps for a permutation, which has (1/ln 2)ⁿ moves on average.

use std::ops::Range;

use ungar_game::{Error, Limits, Progress};
use ungar_limits::Meter;

use super::codes::{Code, ENDING, LehmerCodes, MAX_LETTERS};

/// E(T) and E(T²), or a weighted sum of them.
type Moments = [f64; 2];

/// Returns the moments of the time from the top, less its first step, if each cover is chosen with
/// chance `p` and left with chance `q`. There must be a digit before the ending.
pub(super) fn absorption(
    codes: &LehmerCodes,
    [p, q]: [f64; 2],
    limits: &Limits,
) -> Result<Moments, Error> {
    let (n, head) = (codes.n, codes.head);
    let sizes = (0..=head).map(|i| codes.places[i] * (n - i) as u64);
    let mut meter = Meter::new(limits);
    meter.hold((sizes.clone().sum::<u64>()).saturating_mul(size_of::<Moments>() as u64))?;
    let zeros = |size| {
        Ok(vec![
            [0.0; 2];
            usize::try_from(size).or(Err(Error::Overflow))?
        ])
    };
    let stay: [f64; MAX_LETTERS] = std::array::from_fn(|covers| q.powi(covers as i32));
    // 1 − qᵏ, without the subtraction that would lose the digits of a small p.
    let leave = |covers| p * stay[..covers].iter().sum::<f64>();
    let mut chain = Chain {
        codes,
        p,
        q,
        stay,
        wait: std::array::from_fn(|covers| {
            if covers == 0 {
                0.0
            } else {
                leave(covers).recip()
            }
        }),
        endings: (0..codes.endings.len())
            .map(|ending| Ending::new(codes, ending, p, q))
            .collect(),
        code: [0; MAX_LETTERS],
        firsts: [0; MAX_LETTERS],
        sums: sizes.map(zeros).collect::<Result<_, Error>>()?,
        meter,
    };
    chain.sums[head].resize((ENDING + 1) * codes.endings.len(), [0.0; 2]);
    chain.solve(0, 0)?;
    // The sums of the top are the last that were made, and now include its trivial move.
    Ok(chain.endings[chain.endings.len() - 1].total(true, &chain.sums[head]))
}

struct Chain<'a> {
    codes: &'a LehmerCodes,
    p: f64,
    q: f64,
    /// For each number of covers, the chance that none is chosen, and the mean wait until one is.
    stay: [f64; MAX_LETTERS],
    wait: [f64; MAX_LETTERS],
    endings: Vec<Ending>,
    /// The digits chosen so far, and for each i the first number in the block of i of them.
    code: Code,
    firsts: [usize; MAX_LETTERS],
    /// For each i, and each permutation in that block, the sum over its moves among i digits. The
    /// trivial move is added once the permutation is solved, so `sums[0]` holds the answers.
    ///
    /// The block of the head is followed by as many again for each digit of the ending: the sums
    /// over the moves whose last factor starts in the head and ends at that digit.
    sums: Vec<Vec<Moments>>,
    meter: Meter,
}

/// What the permutations with one ending share.
struct Ending {
    digits: [u64; ENDING],
    covers: usize,
    /// The digits at which a factor from the head can end, and that only zeros follow.
    new_factors: Range<usize>,
    /// The entries of the head's sums that make up the whole sum, with their weights: if there is no
    /// descent from the head into the ending, and if there is.
    terms: [Vec<(usize, f64)>; 2],
}

impl Ending {
    fn new(codes: &LehmerCodes, ending: usize, p: f64, q: f64) -> Self {
        let code = codes.code(ending as u64);
        let digits: [u64; ENDING] = std::array::from_fn(|i| code[codes.head + i]);
        let run = 1
            + (1..ENDING)
                .take_while(|&i| digits[i - 1] > digits[i])
                .count();
        let moves_after = |skipped: usize, scale: f64| {
            let drops = &codes.endings[ending][skipped];
            let own = skipped * codes.endings.len() + ending;
            drops.iter().enumerate().map(move |(set, &drop)| {
                let (chosen, covers) = (set.count_ones() as i32, drops.len().ilog2() as i32);
                let weight = p.powi(chosen) * q.powi(covers - chosen);
                (own - drop as usize, scale * weight)
            })
        };
        // A factor that stops short of the end of the run leaves a cover unchosen.
        let spanned = (0..=run).flat_map(|i| moves_after(i, if i < run { q } else { 1.0 }));
        Self {
            digits,
            covers: codes.endings[ending][0].len().ilog2() as usize,
            new_factors: digits.iter().rposition(|&digit| digit > 0).unwrap_or(0)..run,
            terms: [moves_after(0, 1.0).collect(), spanned.collect()],
        }
    }

    /// Returns the weighted sum over all moves, from the `sums` of the head.
    #[inline]
    fn total(&self, falls: bool, sums: &[Moments]) -> Moments {
        let add = |total: Moments, &(at, weight): &(usize, f64)| {
            [0, 1].map(|moment| total[moment] + weight * sums[at][moment])
        };
        self.terms[usize::from(falls)].iter().fold([0.0; 2], add)
    }
}

impl Chain<'_> {
    /// Solves the block of the first `i` digits, among which there are so many descents.
    fn solve(&mut self, i: usize, covers: usize) -> Result<(), Error> {
        if i == self.codes.head {
            return self.solve_endings(covers);
        }
        let size = self.codes.places[i] as usize;
        for digit in 0..self.codes.n - i {
            let (offset, first) = (digit * size, self.firsts[i] + digit * size);
            (self.code[i], self.firsts[i + 1]) = (digit as u64, first);
            let falls = i > 0 && self.code[i - 1] > self.code[i];
            let (outer, inner) = self.sums.split_at_mut(i + 1);
            let scale = if falls { self.q } else { 1.0 };
            for (sum, shorter) in inner[0][..size].iter_mut().zip(&outer[i][offset..]) {
                *sum = shorter.map(|value| scale * value);
            }
            self.add_factors(i, i, first, 0..size);
            self.solve(i + 1, covers + usize::from(falls))?;
            if let [values, .., sums] = &mut self.sums[..=i] {
                let block = &mut sums[offset..offset + size];
                add(block, self.stay[covers], &values[first..]);
            }
        }
        Ok(())
    }

    /// Adds to `sums[last_start + 1][into]` the moves whose last factor starts at or before
    /// `last_start` and ends at a later digit `end`, for the numbers from `first`.
    fn add_factors(&mut self, last_start: usize, end: usize, first: usize, into: Range<usize>) {
        let (outer, inner) = self.sums.split_at_mut(last_start + 1);
        let falls_to = |i: usize| i > 0 && self.code[i - 1] > self.code[i];
        let mut start = end.min(last_start + 1);
        let mut chosen = (start..end).fold(1.0, |chance, _| chance * self.p);
        while falls_to(start) {
            start -= 1;
            chosen *= self.p;
            let weight = chosen * if falls_to(start) { self.q } else { 1.0 };
            let target = first - self.codes.drop_of(&self.code, start, end) as usize;
            let earlier = &outer[start][target - self.firsts[start]..];
            add(&mut inner[0][into.clone()], weight, earlier);
        }
    }

    fn solve_endings(&mut self, head_covers: usize) -> Result<(), Error> {
        let (head, len) = (self.codes.head, self.endings.len());
        let first = self.firsts[head];
        if self.meter.is_due(len as u64) {
            let total = Some(self.sums[0].len() as u64);
            (self.meter).check_in(Progress::new("elements solved", first as u64, total))?;
        }
        let falling = len.min((self.code[head - 1] * self.codes.places[head]) as usize);
        for ending in 0..falling {
            for end in self.endings[ending].new_factors.clone() {
                self.code[head..head + ENDING].copy_from_slice(&self.endings[ending].digits);
                let at = (end + 1) * len + ending;
                let into = at..at + self.codes.places[head + end] as usize;
                self.sums[head][into.clone()].fill([0.0; 2]);
                self.add_factors(head - 1, head + end, first + ending, into);
            }
        }
        let (outer, inner) = self.sums.split_at_mut(head);
        let (values, sums) = (&mut outer[0][first..first + len], &mut inner[0][..]);
        let stay = self.stay[head_covers];
        for (i, (ending, value)) in self.endings.iter().zip(values).enumerate() {
            let total = ending.total(i < falling, sums);
            let wait = self.wait[head_covers + usize::from(i < falling) + ending.covers];
            let mean = (1.0 + total[0]) * wait;
            *value = [mean, (2.0 * mean - 1.0 + total[1]) * wait];
            add(&mut sums[i..=i], stay, &[*value]);
        }
        Ok(())
    }
}

fn add(sums: &mut [Moments], weight: f64, terms: &[Moments]) {
    let pairs = sums.as_flattened_mut().iter_mut().zip(terms.as_flattened());
    pairs.for_each(|(sum, term)| *sum += weight * term);
}
