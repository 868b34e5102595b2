//! Lehmer codes, and the drops of their moves.

use std::ops::Range;

/// 21! does not fit in 64 bits.
pub(super) const MAX_LETTERS: usize = 20;

pub(super) type Code = [u64; MAX_LETTERS];

/// How many of the last digits make up the *ending* of a code, whose drops are tabulated.
pub(super) const ENDING: usize = 5;

pub(crate) struct LehmerCodes {
    pub(super) n: usize,
    /// The value of a unit in each digit.
    pub(super) places: Code,
    /// How many digits come before the ending.
    pub(super) head: usize,
    /// For each ending, and each count of its first digits that are skipped, the drops of the moves
    /// among the rest.
    pub(super) endings: Vec<Vec<Vec<u64>>>,
}

impl LehmerCodes {
    pub fn new(n: usize) -> Option<Self> {
        let place = |i: usize| (1..n.saturating_sub(i) as u64).product();
        let mut codes = Self {
            n,
            places: (n <= MAX_LETTERS).then(|| std::array::from_fn(place))?,
            head: n.saturating_sub(ENDING),
            endings: Vec::new(),
        };
        let drops_of = |ending| {
            let (code, mut drops) = (codes.code(ending), Vec::new());
            let from = |start| {
                codes.fill_drops(&code, start..n, &mut drops);
                drops[n].clone()
            };
            (codes.head..=n).map(from).collect()
        };
        codes.endings = (0..(1..=n.min(ENDING) as u64).product())
            .map(drops_of)
            .collect();
        Some(codes)
    }

    #[inline]
    pub(super) fn code(&self, mut number: u64) -> Code {
        let mut code = [0; MAX_LETTERS];
        for (digit, place) in code[..self.n].iter_mut().zip(self.places) {
            (*digit, number) = (number / place, number % place);
        }
        code
    }

    /// Returns the drop of reversing the factor from `start` to `end`, both included.
    #[inline]
    pub(super) fn drop_of(&self, code: &Code, start: usize, end: usize) -> u64 {
        // A letter keeps the smaller ones that come after the factor, and loses those inside it.
        let change = |k: usize| code[start + k].wrapping_sub(code[end - k] - k as u64);
        let changes = (0..end + 1 - start).map(|k| change(k).wrapping_mul(self.places[start + k]));
        changes.fold(0, u64::wrapping_add)
    }

    /// Visits each of `numbers` with its code, the drops of its head, and those of its ending.
    #[inline]
    pub(super) fn for_each_code(
        &self,
        numbers: Range<u64>,
        mut visit: impl FnMut(u64, &Code, &[Vec<u64>], &[Vec<u64>]),
    ) {
        let (n, head) = (self.n, self.head);
        let (mut code, mut heads) = (self.code(numbers.start), Vec::new());
        let mut ending = (numbers.start % self.endings.len() as u64) as usize;
        self.fill_drops(&code, 0..head, &mut heads);
        for number in numbers {
            visit(number, &code, &heads, &self.endings[ending]);
            if let Some(i) = (0..n).rev().find(|&i| code[i] + 1 < (n - i) as u64) {
                code[i] += 1;
                code[i + 1..n].fill(0);
                ending += 1;
                if i < head {
                    ending = 0;
                    self.fill_drops(&code, 0..head, &mut heads);
                }
            }
        }
    }

    /// Makes `drops[i]`, for each i in or at the end of `digits`, the drops of the moves among the
    /// `digits` before i. The first is that of the trivial move, and the last that of the maximal one.
    pub(super) fn fill_drops(&self, code: &Code, digits: Range<usize>, drops: &mut Vec<Vec<u64>>) {
        drops.resize(self.n + 1, Vec::new());
        drops[digits.start].clear();
        drops[digits.start].push(0);
        for end in digits.clone() {
            let (earlier, later) = drops.split_at_mut(end + 1);
            later[0].clone_from(&earlier[end]);
            for start in (digits.start..end)
                .rev()
                .take_while(|&i| code[i] > code[i + 1])
            {
                let drop = self.drop_of(code, start, end);
                later[0].extend(earlier[start].iter().map(|other| other + drop));
            }
        }
    }
}
