//! Numbering permutations by their Lehmer codes.
//!
//! A permutation descends where its code does, and reversing a decreasing factor changes only that
//! factor's digits. So each factor lowers the number by an amount of its own, a *drop*, and the drop of
//! a move is the sum of those of its factors. Neighbouring numbers share their first digits, and
//! with them the drops of all the moves among those digits.

mod absorption;
mod codes;

use std::ops::Range;

use ungar_game::{Known, Limits, Numbering};

pub(crate) use self::codes::LehmerCodes;
use self::codes::MAX_LETTERS;
use crate::permutations::Permutation;

impl Numbering for LehmerCodes {
    type Element = Permutation;

    fn count(&self) -> u64 {
        (1..=self.n as u64).product()
    }

    fn number(&self, w: &Permutation) -> Option<u64> {
        let digits = (w.len() == self.n).then(|| w.lehmer_code())?;
        Some(
            (digits
                .iter()
                .zip(self.places)
                .map(|(&digit, place)| digit as u64 * place))
            .sum(),
        )
    }

    fn element(&self, number: u64) -> Permutation {
        let mut unused: smallvec::SmallVec<[u32; MAX_LETTERS]> = (0..self.n as u32).collect();
        let code = self.code(number % self.count());
        Permutation::from_word(
            code[..self.n]
                .iter()
                .map(|&digit| unused.remove(digit as usize)),
        )
    }

    fn moves_from(&self, numbers: Range<u64>, visit: &mut dyn FnMut(u64, &[u64]) -> bool) {
        let (head, mut targets) = (self.head, Vec::new());
        self.for_each_code(numbers, |number, code, heads, endings| {
            // A move is one in the head, one in the ending, and perhaps a factor that spans the two.
            // Counted from the end, there is a column for each of the first and a row for each of the
            // second, and as many rows again if there is a descent between them.
            let (width, height) = (heads[head].len(), endings[0].len());
            let is_spanned = head > 0 && code[head - 1] > code[head];
            let len = (width * height) << usize::from(is_spanned);
            targets.resize(targets.len().max(len), 0);
            let mut combine = |mut end: usize, number: u64, before: &[u64], after: &[u64]| {
                for drop in after {
                    let row = targets[end - before.len()..end].iter_mut().rev();
                    (row.zip(before)).for_each(|(target, other)| *target = number - drop - other);
                    end = end.wrapping_sub(width);
                }
            };
            combine(len, number, &heads[head], &endings[0]);
            let (falls, mut corner) = (|&i: &usize| code[i] > code[i + 1], len / 2);
            for start in (0..head).rev().take_while(falls) {
                let mut at = corner;
                for end in (head - 1..self.n - 1).take_while(falls).map(|i| i + 1) {
                    let after = &endings[end + 1 - head];
                    combine(
                        at,
                        number - self.drop_of(code, start, end),
                        &heads[start],
                        after,
                    );
                    at = at.wrapping_sub(width * after.len());
                }
                corner -= heads[start].len();
            }
            visit(number, &targets[..len - 1]);
        });
    }

    fn moves_by_covers(&self) -> bool {
        true
    }

    fn time_after_first_step(&self, chances: [f64; 2], limits: &Limits) -> Known<[f64; 2]> {
        let solve = || absorption::absorption(self, chances, limits);
        (self.head > 0).then(solve).transpose()
    }

    fn pops(&self, numbers: Range<u64>, images: &mut Vec<u64>) -> bool {
        let head = self.head;
        let greatest = |drops: &[u64]| drops[drops.len() - 1];
        self.for_each_code(numbers, |number, code, heads, endings| {
            let falls = |&i: &usize| code[i] > code[i + 1];
            let drop = match (0..head).rev().take_while(falls).last() {
                None => greatest(&heads[head]) + greatest(&endings[0]),
                Some(start) => {
                    let end = head + (head..self.n - 1).take_while(falls).count();
                    let after = greatest(&endings[end + 1 - head]);
                    greatest(&heads[start]) + self.drop_of(code, start, end) + after
                }
            };
            images.push(number - drop);
        });
        true
    }

    /// Exchanging each letter a with n + 1 − a reverses the order, the numbers and every move.
    fn moves_to(&self, number: u64, visit: &mut dyn FnMut(&[u64]) -> bool) -> bool {
        let code = self.code(self.count() - 1 - number);
        // The first `ends[i]` sources come from the moves among the digits before i.
        let mut sources: smallvec::SmallVec<[u64; 512]> = smallvec::smallvec![number];
        let mut ends = [1; MAX_LETTERS + 1];
        for end in 0..self.n {
            for start in (0..end).rev().take_while(|&i| code[i] > code[i + 1]) {
                let (rise, first) = (self.drop_of(&code, start, end), sources.len());
                sources.resize(first + ends[start], 0);
                let (earlier, new) = sources.split_at_mut(first);
                (new.iter_mut().zip(earlier)).for_each(|(new, other)| *new = *other + rise);
            }
            ends[end + 1] = sources.len();
        }
        visit(&sources[1..]);
        true
    }
}
