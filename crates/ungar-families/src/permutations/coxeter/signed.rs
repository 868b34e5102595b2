//! The weak orders of types B and D, on signed permutations.
//!
//! An element is a word in which each of 1, …, n occurs once, with a sign. The identity is
//! −n, …, −1. The generators before the last exchange two neighbours; the last negates the last
//! letter in type B, and in type D exchanges the last two and negates both.
//!
//! The *code* has a digit for each letter: its rank among the values ±a that are left. In type D
//! the other signs decide the last, so the last digit is always 0.

use std::path::Path;

use ungar_game::Error;
use ungar_game::extend::WordRules;
use ungar_kernels::Checkpoint;
use ungar_kernels::automata::{Dfa, END, StateId, VisitRun, Wins, eeta_wins};
use ungar_limits::{LimitError, Limits, Meter};
use ungar_symbolic::Diagram;

use crate::permutations::permutation::Buffer;

#[derive(Clone, Copy)]
pub(super) struct Signed {
    pub(super) rank: u32,
    pub(super) is_type_d: bool,
}

impl Signed {
    /// Returns how many values a digit has when `left` letters are left.
    fn alphabet(self, left: u32) -> u32 {
        if self.is_type_d && left == 1 {
            1
        } else {
            2 * left
        }
    }

    pub(super) fn alphabets(self) -> Vec<u32> {
        (1..=self.rank)
            .rev()
            .map(|left| self.alphabet(left))
            .collect()
    }

    /// Multiplies `word` on the right by the generator `s`.
    pub(super) fn multiply(self, word: &mut [i32], s: usize) {
        match word {
            _ if s < word.len() => word.swap(s - 1, s),
            [.., a, b] if self.is_type_d => (*a, *b) = (-*b, -*a),
            [.., last] => *last = -*last,
            [] => {}
        }
    }

    pub(super) fn is_descent(self, word: &[i32], s: usize) -> bool {
        match word {
            _ if s < word.len() => word[s - 1] > word[s],
            [.., a, b] if self.is_type_d => a + b > 0,
            _ => word[s - 1] > 0,
        }
    }

    /// Returns the product of `generators`.
    pub(super) fn word<'a>(self, generators: impl IntoIterator<Item = &'a u8>) -> Buffer<i32> {
        let mut word = Buffer::from_iter(-(self.rank as i32)..0);
        (generators.into_iter()).for_each(|&s| self.multiply(&mut word, s.into()));
        word
    }

    /// Writes the code of a product of `generators`.
    pub(super) fn encode(self, generators: &[u8], code: &mut [u32]) {
        let word = self.word(generators);
        let digits = self.code(self.rank, word.iter());
        code.iter_mut()
            .zip(digits)
            .for_each(|(to, digit)| *to = digit);
    }

    /// Returns a reduced word for the element with this `code`. A digit that is too large counts as
    /// the largest.
    pub(super) fn decode(self, code: &[u32]) -> Vec<u8> {
        let n = self.rank as i32;
        let mut unused = Vec::from_iter((-n..=n).filter(|&value| value != 0));
        let letter = |&digit: &u32| {
            let letter = *unused.get(digit as usize).or(unused.last())?;
            unused.retain(|value| value.abs() != letter.abs());
            Some(letter)
        };
        let mut word = Vec::from_iter(code.iter().map_while(letter));
        if self.is_type_d && word.iter().filter(|&&letter| letter > 0).count() % 2 == 1 {
            word.iter_mut()
                .rev()
                .take(1)
                .for_each(|last| *last = -*last);
        }
        self.reduced_word(word)
    }

    /// Returns generators, as few as can be, whose product is `word`.
    pub(super) fn reduced_word(self, mut word: Vec<i32>) -> Vec<u8> {
        let mut generators = Vec::new();
        while let Some(s) = (1..=word.len()).find(|&s| self.is_descent(&word, s)) {
            self.multiply(&mut word, s);
            generators.push(s as u8);
        }
        generators.reverse();
        generators
    }

    pub(super) fn word_rules(self) -> WordRules {
        match self.is_type_d {
            // The two middle digits, those of the least value left, have the same length.
            true => WordRules::new(descent_step::<true>, |codes, layer, digit| {
                digit - u32::from(digit >= left(codes, layer))
            }),
            false => WordRules::new(descent_step::<false>, |_, _, digit| digit),
        }
    }

    /// Returns the codes of the Eeta wins.
    pub(super) fn wins(self, checkpoint: Option<&Path>, limits: &Limits) -> Result<Wins, Error> {
        if self.rank > 16 {
            let cause = "the weak orders of types B, C and D have a table only up to rank 16";
            return Err(ungar_game::LimitError::Capacity(cause).into());
        }
        // The bytes in use at rank 10, and their growth with each rank. A job that could run for
        // minutes is begun only if it has a quarter more, since its tables grow by steps.
        let (bytes, growth) = if self.is_type_d {
            (17e6, 5.8f64)
        } else {
            (56e6, 6.3)
        };
        limits.check((1.25 * bytes * growth.powi(self.rank as i32 - 10)) as u64)?;
        // A state is the number of letters left.
        let mut automaton = Dfa::new();
        for left in 1..=self.rank {
            automaton.add((0..self.alphabet(left)).map(|digit| (digit, left - 1)));
        }
        let runs = |_: &Dfa, left: StateId, visit: &mut VisitRun| {
            self.decreasing_runs(left, &mut Vec::new(), visit)?;
            // The longest element of the last `left` letters may also be undone in one move.
            let top = Vec::from_iter((1..=left).rev().map(|left| self.alphabet(left) - 1));
            match left != END && top[0] > 0 {
                true => visit(&top, &vec![0; top.len()]),
                false => Ok(()),
            }
        };
        let lattice = format!(
            "weak:{}{}",
            if self.is_type_d { 'D' } else { 'B' },
            self.rank
        );
        let checkpoint = checkpoint.map(|path| Checkpoint { path, lattice });
        Ok(eeta_wins(automaton, &runs, checkpoint, Meter::new(limits))?)
    }

    /// Visits the decreasing runs that go on from `run`, among the letters ±1, …, ±`n`.
    fn decreasing_runs(
        self,
        n: u32,
        run: &mut Vec<i32>,
        visit: &mut VisitRun,
    ) -> Result<(), LimitError> {
        for letter in -(n as i32)..run.last().copied().unwrap_or(n as i32 + 1) {
            if letter == 0 || run.contains(&-letter) {
                continue;
            }
            run.push(letter);
            if run.len() > 1 {
                visit(&self.code(n, run.iter()), &self.code(n, run.iter().rev()))?;
            }
            self.decreasing_runs(n, run, visit)?;
            run.pop();
        }
        Ok(())
    }

    /// Returns the code of the first `letters` of a word of `n`.
    fn code<'a>(self, n: u32, letters: impl Iterator<Item = &'a i32>) -> Buffer<u32> {
        // Bit a is set while ±a is left.
        let mut unused = (1u128 << (n + 1)) - 2;
        let digit = |(left, &letter): (u32, &i32)| {
            let bit = 1 << letter.unsigned_abs();
            unused ^= bit;
            let smaller = (unused & (bit - 1)).count_ones();
            let digit = if letter > 0 {
                left + smaller
            } else {
                left - 1 - smaller
            };
            digit.min(self.alphabet(left) - 1)
        };
        (1..=n).rev().zip(letters).map(digit).collect()
    }
}

/// Returns how many letters are left at a layer, its own included.
fn left(codes: &Diagram, layer: usize) -> u32 {
    (codes.alphabets().len() - layer) as u32
}

/// Counts descents. The state is the number of values left that are below the last letter.
fn descent_step<const IS_TYPE_D: bool>(
    codes: &Diagram,
    layer: usize,
    smaller: u32,
    digit: u32,
) -> (u32, u32) {
    let (left, descent) = (left(codes, layer), u32::from(digit < smaller));
    match left {
        // The last two generators commute, and this digit tells which of them are descents.
        2 if IS_TYPE_D => (0, descent + digit.div_ceil(2)),
        1 => (0, descent + digit),
        _ => (digit - u32::from(digit >= left), descent),
    }
}
