//! The weak orders of types A, B and D in terms of their codes, for the exact check of a table.
//!
//! This follows the definition, and shares nothing with the solvers: a move picks some descents, and
//! undoes descents among those generators until none is left. Generators that are joined in the
//! Coxeter diagram act on one block of letters, and the digits outside that block do not change.

use ungar_game::extend::WordMoves;

use super::permutation::Permutation;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Type {
    A,
    B,
    D,
}

/// The codes of words of `len` letters. A digit is the rank of a letter among the values that are
/// left: 1, …, `len` at first, and outside type A their negatives too.
pub(super) struct CodeMoves {
    kind: Type,
    len: usize,
    /// In type A, the greatest element, with letters from 0, unless every permutation is one.
    top: Option<Vec<u32>>,
}

/// A generator, as it acts on a block.
#[derive(Clone, Copy)]
enum Generator {
    /// Exchanges the letter at this place with the one before it.
    Swap(usize),
    /// Negates the last letter.
    Negate,
    /// Exchanges the last two letters, and negates both.
    NegatingSwap,
}

impl Generator {
    /// Applies the generator if it is a descent of `letters`, and returns whether it was.
    fn lower(self, letters: &mut [i32]) -> bool {
        match (self, letters) {
            (Self::Swap(i), letters) if letters[i - 1] > letters[i] => letters.swap(i - 1, i),
            (Self::Negate, [.., a]) if *a > 0 => *a = -*a,
            (Self::NegatingSwap, [.., a, b]) if *a + *b > 0 => (*a, *b) = (-*b, -*a),
            _ => return false,
        }
        true
    }
}

impl CodeMoves {
    pub(super) fn whole(kind: Type, len: usize) -> Self {
        let top = None;
        Self { kind, len, top }
    }

    /// Returns the codes of the permutations below `top`.
    pub(super) fn below(top: &Permutation) -> Self {
        let whole = Self::whole(Type::A, top.len());
        let top = Some(top.letters().map(|letter| letter as u32 - 1).collect());
        Self { top, ..whole }
    }

    /// Returns the values that are left when `left` letters are, in rising order.
    fn values(&self, left: usize) -> Vec<i32> {
        let least = if self.kind == Type::A {
            1
        } else {
            -(left as i32)
        };
        Vec::from_iter((least..=left as i32).filter(|&value| value != 0))
    }

    /// In type D the last letter comes out negative, whatever its true sign. The other sign would
    /// only exchange the roles of the last two generators.
    fn decode(&self, left: usize, digits: &[u32]) -> Vec<i32> {
        let mut values = self.values(left);
        let letter = |&digit: &u32| {
            let letter = values[digit as usize];
            values.retain(|value| value.abs() != letter.abs());
            letter
        };
        digits.iter().map(letter).collect()
    }

    fn encode(&self, left: usize, letters: &[i32]) -> Vec<u32> {
        let mut values = self.values(left);
        let digit = |letter: &i32| {
            let digit = values.partition_point(|value| value < letter);
            values.retain(|value| value.abs() != letter.abs());
            digit as u32 * u32::from(self.kind != Type::D || !values.is_empty())
        };
        letters.iter().map(digit).collect()
    }

    /// Returns the sets of generators that act on all of a block of `len` letters, and no further.
    fn generator_sets(&self, len: usize, ends_word: bool) -> Vec<Vec<Generator>> {
        let swaps = |len| (1..len).map(Generator::Swap);
        let mut sets = Vec::from_iter((len > 1).then(|| swaps(len).collect()));
        match self.kind {
            Type::B if ends_word => sets.push(swaps(len).chain([Generator::Negate]).collect()),
            Type::D if ends_word && len > 1 => {
                let with_fork = |len| swaps(len).chain([Generator::NegatingSwap]).collect();
                sets.extend([len - 1, len].map(with_fork));
            }
            _ => {}
        }
        sets
    }
}

impl WordMoves for CodeMoves {
    /// The state is the pattern of the letters of the top that are left. A letter may come next if
    /// that makes no inversion which the top lacks: no smaller one stands before it there.
    fn read(&self, left: &mut Vec<u32>, place: usize, digit: u32) -> bool {
        let Some(top) = &self.top else {
            return true;
        };
        if place == 0 {
            left.clone_from(top);
        }
        match left.iter().position(|&letter| letter <= digit) {
            Some(first) if left[first] == digit => left.remove(first),
            _ => return false,
        };
        left.iter_mut()
            .for_each(|letter| *letter -= u32::from(*letter > digit));
        true
    }

    fn rewrite(&self, before: usize, block: &[u32], visit: &mut dyn FnMut(&[u32])) -> bool {
        let left = self.len - before;
        let letters = self.decode(left, block);
        for generators in self.generator_sets(block.len(), block.len() == left) {
            if generators.iter().all(|s| s.lower(&mut letters.clone())) {
                let mut lowered = letters.clone();
                while generators.iter().any(|s| s.lower(&mut lowered)) {}
                visit(&self.encode(left, &lowered));
            }
        }
        letters.is_sorted_by(|a, b| a > b)
    }
}
