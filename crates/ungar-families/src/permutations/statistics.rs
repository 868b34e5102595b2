//! Statistics on permutations that a [`Table`] of the weak order counts without visiting them.
//!
//! A table reads Lehmer codes. The digits of some consecutive letters show their relative order, and
//! all the digits so far show the letters themselves.

use std::fmt;
use std::hash::Hash;

use ungar_game::{Automaton, Error, Table, Tabulate};

use super::permutation::{Buffer, Permutation};

/// The number of consecutive occurrences of some patterns.
///
/// # Examples
/// ```
/// use ungar_families::WeakOrder;
/// use ungar_families::permutations::Occurrences;
/// use ungar_game::{BigUint, Limits, Table};
///
/// let table = Table::new(WeakOrder::new(7), &Limits::new())?;
/// let by_peaks = table.census_by(&Occurrences::peaks())?;
/// assert_eq!(by_peaks.eeta(), [4u32, 185, 406, 15].map(BigUint::from));
///
/// let pattern = Occurrences::of(["1423".parse()?]);
/// let twice = table.select(&pattern, 2..)?;
/// assert_eq!(twice.iter().map(|w| pattern.count_in(&w)).collect::<Vec<_>>(), [2; 7]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Occurrences {
    /// For each pattern, the indices of its letters from the least to the greatest. The patterns
    /// are sorted, and none is repeated.
    patterns: Vec<Vec<u32>>,
}

impl Occurrences {
    /// Counts the factors that are in the same relative order as one of `patterns`. The empty
    /// pattern never counts.
    pub fn of(patterns: impl IntoIterator<Item = Permutation>) -> Self {
        let patterns = patterns.into_iter().filter(|pattern| !pattern.is_empty());
        let mut patterns = Vec::from_iter(patterns.map(|pattern| pattern.indices().into_vec()));
        patterns.sort_unstable();
        patterns.dedup();
        Self { patterns }
    }

    /// Counts the letters that exceed both their neighbours: the patterns 132 and 231.
    pub fn peaks() -> Self {
        Self::of([[0, 2, 1], [1, 2, 0]].map(Permutation::from_word))
    }

    /// Returns the number of occurrences in `w`.
    pub fn count_in(&self, w: &Permutation) -> usize {
        let count = |word: &[u32], pattern: &Vec<u32>| {
            (word
                .windows(pattern.len())
                .filter(|factor| starts(factor, pattern)))
            .count()
        };
        w.with_word(|word| {
            self.patterns
                .iter()
                .map(|pattern| count(word, pattern))
                .sum()
        })
    }
}

/// Returns whether `letters` are in the same relative order as the first letters of a pattern.
fn starts(letters: &[u32], pattern: &[u32]) -> bool {
    (pattern
        .iter()
        .filter_map(|&index| letters.get(index as usize)))
    .is_sorted()
}

/// Returns numbers in the same relative order as the letters that have these consecutive digits.
fn relative_order(digits: &[u32]) -> Buffer<u32> {
    let mut letters = Buffer::from_slice(digits);
    for (index, &digit) in digits.iter().enumerate().rev() {
        (letters[index + 1..].iter_mut()).for_each(|later| *later += u32::from(*later >= digit));
    }
    letters
}

/// The state is the digits of the longest factor at the end that could grow into an occurrence.
impl Automaton<Permutation> for Occurrences {
    type State = Vec<u32>;

    fn start(&self) -> Vec<u32> {
        Vec::new()
    }

    fn step(&self, state: &Vec<u32>, _: usize, digit: u32) -> (Vec<u32>, u32) {
        let digits = [state, &[digit][..]].concat();
        let letters = relative_order(&digits);
        let last = |len: usize| {
            letters
                .len()
                .checked_sub(len)
                .map(|start| &letters[start..])
        };
        let ends_here =
            |pattern: &&Vec<u32>| last(pattern.len()).is_some_and(|l| starts(l, pattern));
        let could_grow = |&start: &usize| {
            let factor = &letters[start..];
            (self.patterns.iter())
                .any(|pattern| factor.len() < pattern.len() && starts(factor, pattern))
        };
        let start = (0..digits.len()).find(could_grow).unwrap_or(digits.len());
        (
            digits[start..].to_vec(),
            self.patterns.iter().filter(ends_here).count() as u32,
        )
    }
}

/// A statistic that reads the letters of a permutation from left to right, with a state of your own.
///
/// It must also remember which letters have been read, so it costs a table far more than
/// [`Occurrences`] does.
///
/// # Examples
/// ```
/// use ungar_families::WeakOrder;
/// use ungar_families::permutations::ByLetter;
/// use ungar_game::{BigUint, Limits, Table};
///
/// let table = Table::new(WeakOrder::new(4), &Limits::new())?;
/// let fixed_points = ByLetter::new((), |_, index, letter| ((), u32::from(letter == index + 1)));
/// assert_eq!(table.census_by(&fixed_points)?.elements(), [9u32, 8, 6, 0, 1].map(BigUint::from));
///
/// let records = ByLetter::new(0, |&most, _, letter| (letter.max(most), u32::from(letter > most)));
/// assert_eq!(table.census_by(&records)?.elements(), [0u32, 6, 11, 6, 1].map(BigUint::from));
/// # Ok::<(), ungar_game::Error>(())
/// ```
#[derive(Clone)]
pub struct ByLetter<S, F> {
    start: S,
    step: F,
}

impl<S, F: Fn(&S, usize, usize) -> (S, u32)> ByLetter<S, F> {
    /// `step(state, index, letter)` gives the next state and what the statistic gains. Indices count
    /// from 0, and letters from 1.
    pub fn new(start: S, step: F) -> Self {
        Self { start, step }
    }
}

/// The first part of the state is the letters read so far, less one, in rising order.
impl<S: Clone + Eq + Hash, F: Fn(&S, usize, usize) -> (S, u32)> Automaton<Permutation>
    for ByLetter<S, F>
{
    type State = (Vec<u32>, S);

    fn start(&self) -> Self::State {
        (Vec::new(), self.start.clone())
    }

    fn step(&self, (read, state): &Self::State, index: usize, digit: u32) -> (Self::State, u32) {
        let letter = (read.iter()).fold(digit, |letter, &used| letter + u32::from(used <= letter));
        let mut read = read.clone();
        read.insert(read.partition_point(|&used| used < letter), letter);
        let (state, gain) = (self.step)(state, index, letter as usize + 1);
        ((read, state), gain)
    }
}

impl<S: fmt::Debug, F> fmt::Debug for ByLetter<S, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("ByLetter").field("start", &self.start)).finish_non_exhaustive()
    }
}

/// Returns the patterns of `len` letters that no Eeta win of a weak order contains consecutively, in
/// lexicographic order. That is a fact about this n alone.
///
/// # Errors
/// [`Error::Limit`], at once if a list of all the patterns would not fit.
///
/// # Examples
/// ```
/// use ungar_families::WeakOrder;
/// use ungar_families::permutations::absent_patterns;
/// use ungar_game::{Limits, Table};
///
/// let absent = absent_patterns(&Table::new(WeakOrder::new(9), &Limits::new())?, 4)?;
/// assert!(absent.contains(&"1324".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn absent_patterns<L: Tabulate<Element = Permutation>>(
    table: &Table<L>,
    len: usize,
) -> Result<Vec<Permutation>, Error> {
    let count = (1..=len as u64)
        .try_fold(1, u64::checked_mul)
        .unwrap_or(u64::MAX);
    table
        .limits()
        .check(count.saturating_mul(2 * size_of::<Permutation>() as u64))?;
    let codes = super::weak::numbering::LehmerCodes::new(len).ok_or(Error::Overflow)?;
    let mut is_absent = bitvec::bitvec![1; count as usize];
    table.for_each_factor(len, |digits| {
        let letters = relative_order(digits);
        let digit = |i: usize| {
            letters[i..]
                .iter()
                .filter(|&&later| later < letters[i])
                .count()
        };
        is_absent.set(
            (0..len).fold(0, |number, i| number * (len - i) + digit(i)),
            false,
        );
    })?;
    let pattern = |number| ungar_game::Numbering::element(&codes, number as u64);
    Ok(is_absent.iter_ones().map(pattern).collect())
}
